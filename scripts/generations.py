#!/usr/bin/env python3
"""Learn chess from bare material, a generation at a time.

Each generation plays games with the best network so far, trains a new one on the latest games,
and keeps it if it wins a match against the best. Stop it whenever you like: the same command
resumes. The best network is always FOLDER/best.nnue.

Example:
  scripts/generations.py ../selfplay --engine target/release/rokade --until 5
"""

import argparse
import asyncio
import contextlib
import json
import math
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple, TypedDict

from match import Match, positive
from referee import Control, Engine, StartError


class Plan(NamedTuple):
    nodes: int
    million_positions: float
    # How many of the latest generations' games are trained on.
    window: int
    width: int
    king_buckets: int
    output_buckets: int
    wdl: float
    lookahead: float
    epochs: int
    rate: float


# The last plan repeats.
SCHEDULE = [
    Plan(60, 0.6, 1, 32, 1, 1, 0.3, 0, 2, 0.004),
    Plan(60, 0.7, 1, 32, 1, 1, 0.3, 0, 2, 0.004),
    Plan(60, 0.7, 2, 32, 1, 1, 0.3, 0, 2, 0.004),
    Plan(60, 0.8, 2, 32, 1, 1, 0.3, 0, 2, 0.004),
    Plan(80, 1, 2, 32, 1, 1, 0.3, 0, 3, 0.004),
    Plan(80, 1, 2, 32, 1, 1, 0.25, 0, 3, 0.004),
    Plan(80, 1.5, 2, 64, 1, 1, 0.2, 0, 3, 0.004),
    Plan(100, 1.5, 3, 64, 1, 1, 0.2, 0, 3, 0.004),
    Plan(100, 2, 3, 64, 1, 1, 0.15, 0, 3, 0.004),
    Plan(100, 2.5, 3, 64, 1, 1, 0.15, 0, 4, 0.004),
    Plan(120, 3, 3, 128, 1, 1, 0.1, 0, 4, 0.004),
    Plan(120, 4, 4, 128, 1, 1, 0.1, 0, 4, 0.004),
    Plan(120, 7, 4, 128, 1, 4, 0.1, 0, 4, 0.003),
    Plan(120, 12, 4, 192, 1, 4, 0.1, 0, 4, 0.003),
    Plan(100, 16, 4, 192, 1, 4, 0.05, 0.7, 4, 0.003),
    Plan(100, 22, 4, 256, 1, 8, 0.05, 0.7, 3, 0.002),
    Plan(110, 30.9, 1, 256, 1, 8, 0.05, 0.7, 2, 0.001),
    Plan(110, 13, 2, 256, 1, 8, 0.05, 0.7, 2, 0.001),
    Plan(300, 9.9, 1, 256, 1, 8, 0.05, 0.7, 2, 0.0005),
    Plan(300, 7, 2, 256, 1, 8, 0.05, 0.7, 2, 0.0003),
]
MATCH_NODES = 2000


class Result(TypedDict):
    generation: int
    match: str
    kept: bool


class RunError(Exception):
    """Why the generations cannot go on."""


class Run:
    """A folder of games and networks. `results.json` has an entry for each finished generation."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.folder: Path = arguments.folder.resolve()
        self.engine = str(arguments.engine)
        self.threads: int = arguments.threads
        self.match_games: int = arguments.match_games
        self.scale: float = arguments.scale
        self.folder.mkdir(parents=True, exist_ok=True)
        self.results_file = self.folder / "results.json"
        self.results = read_results(self.results_file)

    def games(self, generation: int) -> Path:
        return self.folder / f"g{generation}.vf"

    def network(self, generation: int) -> Path:
        return self.folder / f"n{generation}.nnue"

    def best(self) -> Path | None:
        kept = [result["generation"] for result in self.results if result["kept"]]
        return self.network(kept[-1]) if kept else None

    def next_generation(self) -> None:
        generation = len(self.results) + 1
        plan = SCHEDULE[min(generation, len(SCHEDULE)) - 1]
        print(f"generation {generation}: {plan}", flush=True)
        if not self.network(generation).exists():
            self.play(generation, plan)
            self.train(generation, plan)
        match = self.challenge(generation)
        kept = match.score.share >= 0.5
        print(
            f"generation {generation}: {match.score}; {'kept' if kept else 'dropped'}", flush=True
        )
        if kept:
            replace(self.folder / "best.nnue", self.network(generation).read_bytes())
        self.results.append({"generation": generation, "match": str(match.score), "kept": kept})
        replace(self.results_file, json.dumps(self.results, indent=1).encode())

    def play(self, generation: int, plan: Plan) -> None:
        best = self.best()
        self.call(
            "selfplay",
            self.games(generation),
            f"--network={best}" if best else "--material-only",
            f"--nodes={plan.nodes}",
            f"--positions={round(plan.million_positions * 1e6 * self.scale)}",
            f"--seed={generation}",
        )

    def train(self, generation: int, plan: Plan) -> None:
        best = self.best()
        window = map(self.games, range(generation - plan.window + 1, generation + 1))
        self.call(
            "train",
            *(games for games in window if games.exists()),
            *([f"--start={best}"] if best else []),
            f"--output={self.network(generation)}",
            f"--width={plan.width}",
            f"--king-buckets={plan.king_buckets}",
            f"--output-buckets={plan.output_buckets}",
            f"--wdl={plan.wdl}",
            f"--lookahead={plan.lookahead}",
            f"--epochs={plan.epochs}",
            f"--rate={plan.rate}",
            f"--seed={generation}",
        )

    def challenge(self, generation: int) -> Match:
        # An empty file keeps any engine.toml from changing the players.
        settings = self.folder / "defaults.toml"
        settings.write_text("")
        command, best = [self.engine, f"--config={settings}"], self.best()
        challenger, holder = (
            Engine(command, options, may_remark=False)
            for options in (
                {"EvalFile": str(self.network(generation))},
                {"EvalFile": str(best)} if best else {"Positional": "false"},
            )
        )
        match = Match(
            (challenger, holder), Control(nodes=MATCH_NODES), self.match_games, seed=generation
        )
        asyncio.run(match.run(self.threads))
        if match.faults:
            raise RunError(f"the match had faults:\n{match.summary()}")
        return match

    def call(self, *arguments: str | Path) -> None:
        command: list[str | Path] = [self.engine, *arguments, f"--threads={self.threads}"]
        if status := subprocess.run(command, check=False).returncode:
            raise RunError(f"rokade {arguments[0]} ended with status {status}")


def read_results(path: Path) -> list[Result]:
    if not path.exists():
        return []
    try:
        return [
            Result(generation=entry["generation"], match=entry["match"], kept=entry["kept"])
            for entry in json.loads(path.read_text())
        ]
    except (ValueError, TypeError, KeyError) as error:
        raise RunError(f"{path} is damaged; delete it, and the matches are played again") from error


def replace(path: Path, content: bytes) -> None:
    """Writes a file in one step, so that a kill leaves the old one or the new one."""
    draft = path.with_suffix(".draft")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def factor(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number above zero, such as 0.5, not {text!r}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folder", type=Path, help="for games and networks; keep it outside the checkout")
    add("--engine", type=Path, default=shutil.which("rokade"), help="default: rokade on the PATH")
    add("--until", type=positive, default=len(SCHEDULE), metavar="N", help="the last generation")
    add("--threads", type=positive, default=os.cpu_count() or 1)
    add("--match-games", type=positive, default=200, metavar="N", help="default: 200")
    add("--scale", type=factor, default=1.0, help="multiplies each generation's positions")
    arguments = parser.parse_args()
    if not arguments.engine:
        parser.error("rokade is not on the PATH, so name it with --engine")
    arguments.engine = arguments.engine.absolute()
    # A kill then stops the engine too, which would otherwise keep its game file locked.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        run = Run(arguments)
        while len(run.results) < arguments.until:
            run.next_generation()
    except KeyboardInterrupt:
        return 130
    except (OSError, RunError, StartError) as error:
        print(f"generations.py: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
