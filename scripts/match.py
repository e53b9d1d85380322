#!/usr/bin/env python3
"""Play a match, a gauntlet or a round robin of UCI engines, each opening once with each colour.

With --pgn, the same command goes on after an interruption. Exits with 1 after any illegal move,
crash or time loss, with 2 if the match cannot start, and with 130 after Ctrl-C.

Example:
  scripts/match.py target/release/rokade stockfish --clock 4+0.04 --games 100 --pgn games.pgn
"""

import argparse
import asyncio
import contextlib
import math
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from epd import EpdError
from referee import Control, Engine, StartError
from tournament import openings
from tournament.adjudication import Adjudication
from tournament.engine_files import files_digest
from tournament.journal import Journal, JournalError
from tournament.schedule import Match

__all__ = ["Match", "clock", "option", "positive"]


def clock(text: str) -> tuple[float, float]:
    base, _, increment = text.partition("+")
    with contextlib.suppress(ValueError):
        seconds = float(base), float(increment or 0)
        if 0 < seconds[0] < math.inf and 0 <= seconds[1] < math.inf:
            return seconds
    raise argparse.ArgumentTypeError(f"write seconds plus increment, as in 4+0.04, not {text!r}")


def time_control(text: str) -> Control:
    """A clock, which as in 40/60 may be given anew after a number of moves."""
    moves, slash, seconds = text.rpartition("/")
    return Control(*clock(seconds), moves=positive(moves) if slash else None)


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


def add_limits(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("time")
    limit = group.add_mutually_exclusive_group()
    limit.add_argument(
        "--clock",
        type=time_control,
        default="4+0.04",
        metavar="[M/]S+I",
        help="seconds for the game, or for every M moves, plus seconds a move (default: 4+0.04)",
    )
    limit.add_argument("--nodes", type=positive, help="nodes for each move, instead of a clock")
    group.add_argument(
        "--margin", type=whole, default=0, metavar="MS", help="overrun of the clock to forgive"
    )


def add_engine_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("engines, which are numbered from 1; each flag may repeat")

    def add(flag: str, purpose: str, **details: Any) -> None:  # noqa: ANN401
        group.add_argument(flag, action="append", default=[], help=purpose, **details)

    for prefix, whose in (("", "all engines"), ("first-", "the first"), ("second-", "the second")):
        add(f"--{prefix}option", f"a UCI option for {whose}", type=option, metavar="NAME=VALUE")
    add("--option-for", "a UCI option for engine N", nargs=2, metavar=("N", "NAME=VALUE"))
    add("--clock-for", "time odds: engine N's own clock", nargs=2, metavar=("N", "CLOCK"))
    add("--nodes-for", "node odds: engine N's own limit", nargs=2, metavar=("N", "NODES"))
    add("--name-for", "engine N's name in the results", nargs=2, metavar=("N", "NAME"))


def add_adjudication(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("adjudication, on which both engines must agree").add_argument
    add("--resign", type=positive, metavar="CP", help="a side that is this far behind loses")
    add("--draw", type=whole, metavar="CP", help="scores this near zero are a draw")
    for flag, default, purpose in (
        ("--resign-moves", Adjudication.resign_moves, "moves in a row for --resign"),
        ("--draw-moves", Adjudication.draw_moves, "moves in a row for --draw"),
        ("--draw-after", Adjudication.draw_after, "no draw until this move has been played"),
    ):
        number = whole if flag == "--draw-after" else positive
        add(flag, type=number, default=default, metavar="N", help=f"{purpose} (default: {default})")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    for which in ("first", "second"):
        add(which, type=command, help=f"the {which} engine's path, or its command line in quotes")
    add("others", type=command, nargs="*", default=[], help="more engines, for a round robin")
    add("--gauntlet", action="store_true", help="the first engine plays each other; they do not")
    add("--games", type=positive, default=20, help="for each two engines that meet (default: 20)")
    add("--concurrency", type=positive, default=1, metavar="N", help="games played at once")
    add(
        "--openings",
        type=Path,
        metavar="FILE",
        help="games in a .pgn, a Polyglot .bin, or else EPD lines (default: common openings)",
    )
    add("--plies", type=whole, default=16, help="the most to take of a game or book (default: 16)")
    add("--chess960", action="store_true")
    add("--seed", type=int, default=0, help="chooses the openings")
    add("--pgn", type=Path, metavar="FILE", help="append each game here as it ends")
    add("--resume", action="store_true", help="go on with the match in --pgn; never start it anew")
    add_limits(parser)
    add_engine_flags(parser)
    add_adjudication(parser)
    arguments = parser.parse_intermixed_args()
    if arguments.resume and not arguments.pgn:
        parser.error("--resume needs the --pgn that holds the games so far")
    try:
        arguments.engines = engines(arguments)
    except argparse.ArgumentTypeError as error:
        parser.error(str(error))
    return arguments


def engines(arguments: argparse.Namespace) -> list[Engine]:
    commands = [arguments.first, arguments.second, *arguments.others]
    field = [Engine(words, dict(arguments.option)) for words in commands]
    field[0].options.update(arguments.first_option)
    field[1].options.update(arguments.second_option)

    def numbered(text: str) -> Engine:
        if positive(text) > len(field):
            raise argparse.ArgumentTypeError(f"there is no engine {text}, only {len(field)}")
        return field[int(text) - 1]

    for number, text in arguments.option_for:
        numbered(number).options.update([option(text)])
    for number, text in arguments.name_for:
        numbered(number).name = text
    for number, text in arguments.clock_for:
        numbered(number).control = replace(time_control(text), margin=arguments.margin / 1000)
    for number, text in arguments.nodes_for:
        if numbered(number).control:
            raise argparse.ArgumentTypeError(f"engine {number} is given two limits")
        numbered(number).control = Control(nodes=positive(text))
    return field


def prepare(arguments: argparse.Namespace) -> Match:
    match = Match(
        arguments.engines,
        replace(arguments.clock, margin=arguments.margin / 1000, nodes=arguments.nodes),
        arguments.games,
        openings.choose(arguments.openings, arguments.chess960, arguments.plies),
        arguments.seed,
        arguments.gauntlet,
        Adjudication(
            arguments.resign,
            arguments.resign_moves,
            arguments.draw,
            arguments.draw_moves,
            arguments.draw_after,
        ),
    )
    if arguments.pgn:
        journal = Journal(arguments.pgn, match.fingerprint(), files_digest(match.engines))
        match.keep(journal, arguments.resume)
    if match.played:
        print(f"{len(match.played)} games are in {arguments.pgn} already", file=sys.stderr)
    return match


def main() -> int:
    arguments = parse_arguments()
    match, status = None, 0
    try:
        match = prepare(arguments)
        asyncio.run(match.run(arguments.concurrency))
    except KeyboardInterrupt:
        status = 130
    except (EpdError, JournalError, StartError, OSError) as error:
        print(f"match.py: {error}", file=sys.stderr)
        status = 2
    if match and match.played:
        print(match.summary())
    return status or int(bool(match and match.faults))


if __name__ == "__main__":
    sys.exit(main())
