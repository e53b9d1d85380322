#!/usr/bin/env python3
"""Measures the reasons that `rokade review` gives.

For a PGN file: how many blunders and mistakes get a reason. For a CSV file of Lichess's puzzles:
how often the motifs of the puzzle's first move, which is the mistake, agree with its themes.

Example: scripts/check_reasons.py target/release/rokade games.pgn puzzles.csv
"""

import argparse
import csv
import json
import subprocess
from pathlib import Path
from typing import Any

LINE_MOTIFS = {"fork", "pin", "skewer", "discoveredAttack"}
MOTIFS = LINE_MOTIFS | {
    "hangingPiece",
    "doubleCheck",
    "trappedPiece",
    "capturingDefender",
    "deflection",
    "attraction",
    "intermezzo",
    "promotion",
    "backRankMate",
    "smotheredMate",
}
MAX_RATING = 2000


def reviewed_moves(review: list[str], pgn: bytes) -> list[dict[str, Any]]:
    output = subprocess.run(review, input=pgn, stdout=subprocess.PIPE, check=True).stdout
    return [move for line in output.splitlines() for move in json.loads(line)["moves"]]


def share(found: list[bool]) -> str:
    return f"{sum(found)} of {len(found)}" + (f" ({sum(found) / len(found):.1%})" if found else "")


def check_games(review: list[str], path: Path) -> None:
    moves = reviewed_moves(review, path.read_bytes())
    for judgement in ("blunder", "mistake"):
        explained = [bool(move["reason"]) for move in moves if move["judgement"] == judgement]
        print(f"{path.name}: {judgement}s with a reason: {share(explained)}")


def check_puzzles(review: list[str], path: Path) -> None:
    with path.open(encoding="utf-8-sig") as file:
        puzzles = [row for row in csv.DictReader(file) if int(row["Rating"]) < MAX_RATING]
    pgn = "".join(f'[FEN "{row["FEN"]}"]\n\n{row["Moves"].split()[0]} *\n\n' for row in puzzles)
    pairs = [
        (set(move["motifs"]), set(row["Themes"].split()))
        for move, row in zip(reviewed_moves(review, pgn.encode()), puzzles, strict=True)
    ]
    named = [bool(motifs & themes) for motifs, themes in pairs if themes & MOTIFS]
    borne_out = [motif in themes for motifs, themes in pairs for motif in motifs & LINE_MOTIFS]
    print(f"{path.name}: puzzles with one of their themes named: {share(named)}")
    print(f"{path.name}: forks, pins, skewers and discoveries among them: {share(borne_out)}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engine")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--nodes", help="for each position (default: as in a review)")
    arguments = parser.parse_args()
    review = [arguments.engine, "review", "-", "--json"]
    review += ["--nodes", arguments.nodes] if arguments.nodes else []
    for path in arguments.files:
        (check_puzzles if path.suffix.lower() == ".csv" else check_games)(review, path)


if __name__ == "__main__":
    main()
