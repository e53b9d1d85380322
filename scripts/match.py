#!/usr/bin/env python3
"""Play a match between two UCI engines, each opening once with each colour.

Exits with 1 after any illegal move, crash or time loss, with 2 if the match cannot start, and
with 130 after Ctrl-C.

Example:
  scripts/match.py target/release/rokade stockfish --clock 4+0.04 --games 100 --pgn games.pgn
"""

import argparse
import asyncio
import contextlib
import datetime
import math
import random
import shlex
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn, TextIO

import chess
import chess.pgn
from tqdm import tqdm

import epd
from referee import Control, Engine, Fault, Player, Result, StartError, play
from scoring import Score

RANDOM_OPENING_PLIES = 4


@dataclass
class Match:
    engines: tuple[Engine, Engine]
    control: Control
    games: int
    # FENs; without any, each pair starts with a few random moves.
    openings: list[str] = field(default_factory=list)
    chess960: bool = False
    seed: int = 0
    pgn: TextIO | None = None
    score: Score = field(default_factory=Score)
    faults: Counter[Fault] = field(default_factory=Counter)

    async def run(self, concurrency: int) -> None:
        schedule = enumerate(self.starts())
        pairs = [(Player(self.engines[0]), Player(self.engines[1])) for _ in range(concurrency)]
        with tqdm(total=self.games, unit="game", disable=None, leave=False) as bar:
            tables = [asyncio.create_task(self.run_table(*pair, schedule, bar)) for pair in pairs]
            try:
                # `wait` leaves the tables alone on Ctrl-C, so that each is cancelled just once.
                ended, _ = await asyncio.wait(tables, return_when=asyncio.FIRST_EXCEPTION)
                for table in ended:
                    table.result()
            finally:
                for table in tables:
                    table.cancel()
                await asyncio.gather(*tables, return_exceptions=True)
                await asyncio.gather(*(player.stop() for pair in pairs for player in pair))

    def starts(self) -> Iterator[chess.Board]:
        generator = random.Random(self.seed)
        openings = generator.sample(self.openings, len(self.openings))
        for number in range(self.games):
            if number % 2 == 0 and openings:
                board = chess.Board(openings[number // 2 % len(openings)], chess960=self.chess960)
            elif number % 2 == 0:
                board = random_opening(generator, self.chess960)
            yield board.copy()

    async def run_table(
        self,
        first: Player,
        second: Player,
        schedule: Iterator[tuple[int, chess.Board]],
        bar: "tqdm[NoReturn]",
    ) -> None:
        await self.name_engines(first, second)
        for number, board in schedule:
            side = board.turn if number % 2 == 0 else not board.turn
            players = {side: first, not side: second}
            result = await play(board, players, self.control)
            self.score.add(number // 2, 0.5 if result.winner is None else result.winner == side)
            if result.fault:
                self.faults[result.fault] += 1
                bar.write(f"game {number + 1}: {result.reason}", file=sys.stderr)
            if self.pgn:
                print(self.record(number, players, result), end="\n\n", file=self.pgn, flush=True)
            bar.set_postfix_str(self.score.tally(), refresh=False)
            bar.update()

    @staticmethod
    async def name_engines(first: Player, second: Player) -> None:
        names = [(await player.start()).id.get("name", "engine") for player in (first, second)]
        if names[0] == names[1]:
            names = [f"{names[0]} (first)", f"{names[1]} (second)"]
        for player, name in zip((first, second), names, strict=True):
            player.engine.name = player.engine.name or name

    def record(self, number: int, players: dict[chess.Color, Player], result: Result) -> str:
        game = chess.pgn.Game.from_board(result.board)
        control = self.control
        game.headers.update(
            Event="Engine match",
            Date=datetime.date.today().strftime("%Y.%m.%d"),
            Round=str(number + 1),
            White=one_line(players[chess.WHITE].engine.name),
            Black=one_line(players[chess.BLACK].engine.name),
            Result={chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}[result.winner],
            TimeControl="-" if control.nodes else f"{control.base:g}+{control.increment:g}",
        )
        game.end().comments = [one_line(result.reason)]
        return str(game)

    def summary(self) -> str:
        faults = ", ".join(f"{self.faults[fault]} {fault.value}" for fault in Fault)
        return f"{self.engines[0].name} vs {self.engines[1].name}: {self.score}\n{faults}"


def random_opening(generator: random.Random, chess960: bool) -> chess.Board:
    while True:
        board = (
            chess.Board.from_chess960_pos(generator.randrange(960)) if chess960 else chess.Board()
        )
        while board.ply() < RANDOM_OPENING_PLIES and not board.is_game_over():
            board.push(generator.choice(list(board.legal_moves)))
        if not board.is_game_over():
            return board


def one_line(text: str) -> str:
    """python-chess escapes the quotes in a tag, but refuses a line break."""
    return " ".join(text.split())


def clock(text: str) -> tuple[float, float]:
    base, _, increment = text.partition("+")
    with contextlib.suppress(ValueError):
        seconds = float(base), float(increment or 0)
        if 0 < seconds[0] < math.inf and 0 <= seconds[1] < math.inf:
            return seconds
    raise argparse.ArgumentTypeError(f"write seconds plus increment, as in 4+0.04, not {text!r}")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above zero, not {text!r}")
    return int(text)


def whole(text: str) -> int:
    return 0 if text == "0" else positive(text)


def option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not {text!r}")
    return name.strip(), value


def command(text: str) -> list[str]:
    words = [text] if Path(text).is_file() else shlex.split(text)
    if not words:
        raise argparse.ArgumentTypeError("the command is empty")
    return words


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    for which in ("first", "second"):
        add(which, type=command, help=f"the {which} engine's path, or its command line in quotes")
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument(
        "--clock",
        type=clock,
        default="4+0.04",
        metavar="S+I",
        help="seconds for the game plus seconds a move (default: 4+0.04)",
    )
    limit.add_argument("--nodes", type=positive, help="nodes for each move, instead of a clock")
    add("--margin", type=whole, default=0, metavar="MS", help="overrun of the clock to forgive")
    add("--games", type=positive, default=20, help="default: 20")
    add("--concurrency", type=positive, default=1, metavar="N", help="games played at once")
    for flag, whose in (
        ("option", "both engines"),
        ("first-option", "the first"),
        ("second-option", "the second"),
    ):
        add(
            f"--{flag}",
            type=option,
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help=f"a UCI option for {whose}; may be repeated",
        )
    add(
        "--openings",
        type=Path,
        metavar="FILE",
        help="EPD or FEN lines (default: four random plies)",
    )
    add("--chess960", action="store_true")
    add("--seed", type=int, default=0, help="chooses the openings")
    add("--pgn", type=Path, metavar="FILE", help="append each game here as it ends")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    base, increment = arguments.clock
    match = Match(
        engines=(
            Engine(arguments.first, dict(arguments.option + arguments.first_option)),
            Engine(arguments.second, dict(arguments.option + arguments.second_option)),
        ),
        control=Control(base, increment, arguments.margin / 1000, arguments.nodes),
        games=arguments.games,
        chess960=arguments.chess960,
        seed=arguments.seed,
    )
    status = 0
    try:
        with contextlib.ExitStack() as files:
            if arguments.openings:
                match.openings = epd.read(arguments.openings, arguments.chess960)
            if arguments.pgn:
                match.pgn = files.enter_context(arguments.pgn.open("a", encoding="utf-8"))
            asyncio.run(match.run(min(arguments.concurrency, arguments.games)))
    except KeyboardInterrupt:
        status = 130
    except (epd.EpdError, StartError, OSError) as error:
        print(f"match.py: {error}", file=sys.stderr)
        status = 2
    if match.score.pairs:
        print(match.summary())
    return status or int(bool(match.faults))


if __name__ == "__main__":
    sys.exit(main())
