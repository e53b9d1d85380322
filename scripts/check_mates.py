#!/usr/bin/env python3
"""Check an engine's mate claims against a file of problems with `bm #N`, the fastest mate known.

A claim is false if it has the wrong sign or is faster than that. An exact claim's line must be
as long as the claim, and end in mate. Exits with 1 if any claim or line is wrong.

Example:
  scripts/check_mates.py target/release/rokade mates.epd --nodes 1000000
"""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

import chess
import chess.engine
from tqdm import tqdm

import epd
from match import positive


def line_shows_mate(board: chess.Board, line: list[chess.Move], moves: int) -> bool:
    end = board.copy()
    for move in line:
        end.push(move)
    return len(line) == 2 * abs(moves) - (moves > 0) and end.is_checkmate()


def examine(
    engine: chess.engine.SimpleEngine, board: chess.Board, known: int, nodes: int
) -> set[str]:
    findings, claim = set(), None
    with engine.analysis(board, chess.engine.Limit(nodes=nodes), game=object()) as analysis:
        for info in analysis:
            if "score" not in info:
                continue
            claim = info["score"].relative.mate()
            is_exact = not info.get("lowerbound") and not info.get("upperbound")
            if claim is None or info.get("upperbound" if claim > 0 else "lowerbound"):
                continue
            if claim * known <= 0 or abs(claim) < abs(known):
                findings.add("false claims")
            if is_exact and not line_shows_mate(board, info.get("pv", []), claim):
                findings.add("broken lines")
    if claim and claim * known > 0:
        findings |= {"found", "found fastest"} if claim == known else {"found"}
    return findings


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engine")
    parser.add_argument("problems", type=Path)
    parser.add_argument("--nodes", type=positive, default=1_000_000)
    arguments = parser.parse_args()
    counts = Counter(
        dict.fromkeys(("problems", "found", "found fastest", "false claims", "broken lines"), 0)
    )
    try:
        with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
            for number, line in tqdm(list(epd.lines(arguments.problems)), disable=None):
                if not (known := re.search(r"bm #(-?\d+)", line)):
                    raise ValueError(f"line {number} has no 'bm #N'")
                findings = examine(engine, epd.position(line), int(known[1]), arguments.nodes)
                counts.update(["problems", *findings])
                if faults := findings & {"false claims", "broken lines"}:
                    tqdm.write(f"line {number}, {' and '.join(faults)}: {line}")
    except (OSError, ValueError, epd.EpdError, chess.engine.EngineError) as error:
        parser.error(str(error))
    print(", ".join(f"{count} {name}" for name, count in counts.items()))
    return int(bool(counts["false claims"] or counts["broken lines"]))


if __name__ == "__main__":
    sys.exit(main())
