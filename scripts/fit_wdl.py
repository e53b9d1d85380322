#!/usr/bin/env python3
"""Fit the win/draw/loss model of src/eval/chances.rs to self-play games, by maximum likelihood.

Example:
  rokade selfplay long.vf --nodes 5000 --positions 200000 && scripts/fit_wdl.py long.vf
"""

import argparse
import math
from collections import Counter
from itertools import product
from pathlib import Path

import chess

import game_file

PIECE_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
STARTING_MATERIAL = 78
MAX_SCORE = 1000
SCORE_BIN = 10

# Positions by material, score and the game's points.
Counts = Counter[tuple[int, int, float]]


def count(paths: list[Path]) -> Counts:
    counts: Counts = Counter()
    for path in paths:
        for board, score, points in game_file.positions(path):
            if abs(score) <= MAX_SCORE:
                material = sum(
                    PIECE_VALUES.get(piece.piece_type, 0) for piece in board.piece_map().values()
                )
                counts[material, SCORE_BIN * round(score / SCORE_BIN), points] += 1
    return counts


def surprise(model: list[float], counts: Counts) -> float:
    """The mean negative log-likelihood of the results."""
    if min(model) <= 0:
        return math.inf
    even_empty, even_full, spread_empty, spread_full = model
    total = 0.0
    for (material, score, points), positions in counts.items():
        phase = min(material / STARTING_MATERIAL, 1)
        even = even_empty + phase * (even_full - even_empty)
        spread = spread_empty + phase * (spread_full - spread_empty)
        won, lost = ((1 + math.tanh((lead - even) / spread / 2)) / 2 for lead in (score, -score))
        total -= positions * math.log(max({1: won, 0.5: 1 - won - lost, 0: lost}[points], 1e-12))
    return total / counts.total()


def fit(counts: Counts) -> list[float]:
    """A compass search, which is enough for four smooth parameters."""
    model, step = [150.0, 150.0, 100.0, 100.0], 32.0
    best = surprise(model, counts)
    while step >= 1:
        before = best
        for index, change in product(range(len(model)), (step, -step)):
            trial = [value + change * (place == index) for place, value in enumerate(model)]
            if (loss := surprise(trial, counts)) < best:
                model, best = trial, loss
        if best == before:
            step /= 2
    return model


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", type=Path, nargs="+", help="files from rokade selfplay")
    try:
        counts = count(parser.parse_args().games)
    except OSError as error:
        parser.error(str(error))
    if not counts:
        parser.error("the files hold no position")
    model = fit(counts)
    print(f"{counts.total()} positions, mean negative log-likelihood {surprise(model, counts):.4f}")
    print(f"EVEN_CHANCE_SCORE = {model[:2]}\nSPREAD = {model[2:]}")


if __name__ == "__main__":
    main()
