#!/usr/bin/env python3
"""Measure Rokade beside Stockfish and Ethereal, in one run. Run it on an idle machine.

Each figure is the median of its rounds, in which the engines take turns. A ratio is taken within
each round, since a machine's speed drifts.

Example:
  scripts/benchmark.py target/release/rokade --stockfish stockfish --ethereal ethereal-chess
"""

import argparse
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import psutil

from match import positive

POSITIONS = {
    "opening": ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    "middlegame": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    "endgame": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
}
HASH_MEGABYTES = 16
SEARCH_SECONDS = 0.7


class Uci:
    """A bare pipe to an engine, since a library's overhead would blur millisecond figures."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def ask(self, commands: str, answer: str = "") -> list[str]:
        """Sends lines, and reads up to one that starts with `answer`."""
        if not self.process.stdin or not self.process.stdout:
            raise OSError("the engine has no pipes")
        print(commands, file=self.process.stdin, flush=True)
        lines: list[str] = []
        while answer and not (lines and lines[-1].startswith(answer)):
            lines.append(self.process.stdout.readline())
            if not lines[-1]:
                raise OSError(f"the engine ended before it said {answer}")
        return lines


@contextmanager
def started(path: str, threads: int = 1) -> Iterator[Uci]:
    with subprocess.Popen(
        [path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            engine = Uci(process)
            engine.ask("uci", "uciok")
            engine.ask(f"setoption name Hash value {HASH_MEGABYTES}")
            engine.ask(f"setoption name Threads value {threads}\nisready", "readyok")
            yield engine
        finally:
            process.kill()


def perft_speed(position: str, path: str) -> float:
    fen, depth = POSITIONS[position]
    with started(path) as engine:
        start = time.perf_counter()
        last = engine.ask(f"position fen {fen}\ngo perft {depth}", "Nodes searched")[-1]
        return int(last.split()[-1]) / (time.perf_counter() - start) / 1e6


def search_speed(path: str, threads: int = 1, network: str | None = None) -> float:
    speeds = []
    with started(path, threads) as engine:
        if network:
            answer = engine.ask(f"setoption name EvalFile value {network}\nisready", "readyok")
            if len(answer) > 1:
                raise OSError(f"{path}: {answer[0].strip()}")
        for fen, _ in POSITIONS.values():
            lines = engine.ask(
                f"position fen {fen}\ngo movetime {SEARCH_SECONDS * 1000:.0f}", "bestmove"
            )
            speeds.append(int(re.findall(r" nps (\d+)", "".join(lines))[-1]))
    return statistics.harmonic_mean(speeds) / 1e6


def thread_scaling(path: str) -> float:
    return search_speed(path, threads=2) / search_speed(path)


def start_milliseconds(path: str) -> float:
    start = time.perf_counter()
    with started(path):
        return 1000 * (time.perf_counter() - start)


def stop_milliseconds(path: str) -> float:
    with started(path) as engine:
        engine.ask("position startpos\ngo infinite")
        time.sleep(SEARCH_SECONDS / 2)
        start = time.perf_counter()
        engine.ask("stop", "bestmove")
        return 1000 * (time.perf_counter() - start)


def megabytes_beyond_hash(path: str) -> float:
    with started(path) as engine:
        engine.ask(
            f"ucinewgame\nposition startpos\ngo movetime {SEARCH_SECONDS * 1000:.0f}", "bestmove"
        )
        return psutil.Process(engine.process.pid).memory_info().rss / 2**20 - HASH_MEGABYTES


def vector_speed(rokade: str, vectors: str) -> float:
    command = [rokade, "bench", "--depth=11", f"--vectors={vectors}"]
    return (
        int(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[-2])
        / 1e6
    )


def compare(
    title: str, measure: Callable[[str], float], subjects: dict[str, str], rounds: int
) -> None:
    results = [[measure(subject) for subject in subjects.values()] for _ in range(rounds)]
    cells = []
    for index, name in enumerate(subjects):
        figure = statistics.median(result[index] for result in results)
        ratio = statistics.median(result[0] / result[index] for result in results)
        cells.append(f"{name} {figure:.2f}" + (f" (ratio {ratio:.2f})" if index else ""))
    print(f"{title:<34}", ", ".join(cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rokade")
    parser.add_argument("--stockfish", default="stockfish", metavar="PATH")
    parser.add_argument("--ethereal", default="ethereal-chess", metavar="PATH")
    parser.add_argument("--vectors", default="avx2", help="the path to set beside the plain one")
    parser.add_argument(
        "--earlier",
        nargs=2,
        metavar=("PATH", "NETWORK"),
        help="also compare the search with an earlier Rokade's, both with that network",
    )
    parser.add_argument("--rounds", type=positive, default=3)
    arguments = parser.parse_args()
    counters = {"Rokade": arguments.rokade, "Stockfish": arguments.stockfish}
    engines = {**counters, "Ethereal": arguments.ethereal}
    paths = {name: name for name in (arguments.vectors, "plain")}
    rows: list[tuple[str, Callable[[str], float], dict[str, str]]] = [
        *(
            (f"perft, {name}, M leaves/s", partial(perft_speed, name), counters)
            for name in POSITIONS
        ),
        ("search, M nodes/s", search_speed, engines),
        ("bench by vector path, M nodes/s", partial(vector_speed, arguments.rokade), paths),
        ("two threads' nodes/s over one's", thread_scaling, engines),
        ("start to readyok, ms", start_milliseconds, engines),
        ("stop to bestmove, ms", stop_milliseconds, engines),
        ("memory beyond Hash, MB", megabytes_beyond_hash, engines),
    ]
    if arguments.earlier:
        earlier, network = arguments.earlier
        versions = {"Rokade": arguments.rokade, "earlier": earlier}
        rows.append(("same network, M nodes/s", partial(search_speed, network=network), versions))
    try:
        for title, measure, subjects in rows:
            compare(title, measure, subjects, arguments.rounds)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"benchmark.py: {error}\n")


if __name__ == "__main__":
    main()
