#!/usr/bin/env python3
"""See how an engine without tables judges random three- and four-piece positions.

A drawn one should score within 100 centipawns of zero, and a won one above that for the winner.

Example:
  scripts/check_verdicts.py target/release/rokade syzygy/ --positions 200
"""

import argparse
import random
from collections import Counter

import chess
import chess.engine
import chess.syzygy

from match import positive

MARGIN = 100
MATE_SCORE = 30_000


def random_position(generator: random.Random) -> chess.Board:
    while True:
        board = chess.Board.empty()
        board.turn = generator.choice(chess.COLORS)
        others = generator.choices("PNBRQpnbrq", k=generator.choice([1, 2, 2, 2]))
        squares = generator.sample(chess.SQUARES, 2 + len(others))
        for square, letter in zip(squares, ["K", "k", *others], strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid() and not board.is_game_over():
            return board


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("engine")
    add("tables", help="a folder of Syzygy tables")
    add("--positions", type=positive, default=200, help="of each kind; default: 200")
    add("--nodes", type=positive, default=100_000, help="default: 100000")
    add("--network", help="for the engine's EvalFile")
    add("--seed", type=int, default=0)
    arguments = parser.parse_args()
    generator, limit = random.Random(arguments.seed), chess.engine.Limit(nodes=arguments.nodes)
    tried, right = Counter[str](), Counter[str]()
    try:
        with (
            chess.syzygy.open_tablebase(arguments.tables) as tables,
            chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine,
        ):
            engine.configure({"SyzygyPath": "", "EvalFile": arguments.network or ""})
            while tried.total() < 2 * arguments.positions:
                board = random_position(generator)
                # A win that the fifty-move rule spoils is a draw.
                sign = int(tables.probe_wdl(board) / 2)
                kind = "won" if sign else "drawn"
                if tried[kind] == arguments.positions:
                    continue
                found = engine.analyse(board, limit, game=object())["score"].relative
                score = found.score(mate_score=MATE_SCORE)
                tried[kind] += 1
                if sign * score > MARGIN if sign else abs(score) <= MARGIN:
                    right[kind] += 1
                else:
                    print(f"{kind}, but {score:+}: {board.fen()}")
    except (OSError, KeyError, chess.engine.EngineError) as error:
        parser.error(str(error))
    for kind in sorted(tried):
        print(f"{kind}: {right[kind]} of {tried[kind]} right")


if __name__ == "__main__":
    main()
