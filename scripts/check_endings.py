#!/usr/bin/env python3
"""Play random endings that the tablebases call won, against a defender that uses them.

Exits with 1 unless the engine wins every one.

Example:
  scripts/check_endings.py target/release/rokade stockfish syzygy/ --games 200
"""

import argparse
import asyncio
import random
import sys
from pathlib import Path

import chess
import chess.syzygy
from tqdm import tqdm

from match import clock, option, positive
from referee import Control, Engine, Player, StartError, play

ENDINGS = "KBNvK,KQvKR,KBBvK,KRvK,KQvK,KPvK,KRvKP,KRvKB,KRvKN,KPvKP,KQvKP,KQvKN"
# The tables' result for a win that the fifty-move rule does not spoil.
WIN = 2


def won_position(
    ending: str, tables: chess.syzygy.Tablebase, generator: random.Random
) -> chess.Board:
    """The side to move has the pieces before the `v`, and cannot simply take something."""
    for _ in range(100_000):
        board = chess.Board.empty()
        board.turn = generator.choice(chess.COLORS)
        squares = iter(generator.sample(chess.SQUARES, len(ending)))
        for colour, letters in zip((board.turn, not board.turn), ending.split("v"), strict=True):
            for letter in letters:
                board.set_piece_at(
                    next(squares), chess.Piece(chess.Piece.from_symbol(letter).piece_type, colour)
                )
        if (
            board.is_valid()
            and not any(board.generate_legal_captures())
            and tables.probe_wdl(board) == WIN
        ):
            return board
    raise ValueError(f"found no won position of {ending}")


async def count_wins(boards: list[chess.Board], engines: list[Engine], control: Control) -> int:
    attacker, defender = map(Player, engines)
    wins = 0
    try:
        for board in tqdm(boards, disable=None):
            result = await play(
                board.copy(), {board.turn: attacker, not board.turn: defender}, control
            )
            if result.winner == board.turn and not result.fault:
                wins += 1
            else:
                tqdm.write(f"not won ({result.reason}): {board.fen()}")
    finally:
        await asyncio.gather(attacker.stop(), defender.stop())
    return wins


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("engine")
    add("defender")
    add("tables", type=Path, help="a folder of Syzygy tables")
    add("--games", type=positive, default=200)
    add("--endings", default=ENDINGS, help="default: %(default)s")
    add("--clock", type=clock, default="0.5+0.01", metavar="S+I", help="default: 0.5+0.01")
    add(
        "--option",
        type=option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="for the engine; SyzygyPath= takes its tables away",
    )
    add("--seed", type=int, default=0)
    arguments = parser.parse_args()
    generator, endings = random.Random(arguments.seed), arguments.endings.split(",")
    control = Control(arguments.clock[0], arguments.clock[1], margin=1)
    with_tables = {"SyzygyPath": str(arguments.tables)}
    engines = [
        Engine([arguments.engine], with_tables | dict(arguments.option), "engine"),
        Engine([arguments.defender], with_tables, "defender"),
    ]
    try:
        with chess.syzygy.open_tablebase(str(arguments.tables)) as tables:
            boards = [
                won_position(endings[game % len(endings)], tables, generator)
                for game in range(arguments.games)
            ]
        wins = asyncio.run(count_wins(boards, engines, control))
    except (OSError, ValueError, KeyError, StartError) as error:
        parser.error(str(error))
    print(f"won {wins} of {len(boards)}")
    return int(wins < len(boards))


if __name__ == "__main__":
    sys.exit(main())
