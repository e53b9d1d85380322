"""No result is claimed that python-chess's own probes show cannot be had.

ROKADE_SYZYGY names a folder with all tables of up to four pieces, and ROKADE_POSITIONS says how
many random positions to try.
"""

import os
import random
from collections import Counter
from pathlib import Path

import chess
import chess.engine
import chess.syzygy
import pytest

FOLDER = os.environ.get("ROKADE_SYZYGY")
POSITIONS = int(os.environ.get("ROKADE_POSITIONS", 300))
CLAIM = 19_000
PLAYED_OUT_PLIES = 3

pytestmark = pytest.mark.skipif(not FOLDER, reason="needs ROKADE_SYZYGY")


def random_position(generator, tables):
    """Half of the counters lie within three plies of where the result turns."""
    while True:
        board = chess.Board.empty()
        pieces = "Kk" + "".join(generator.choices("QRBNPqrbnp", k=generator.choice([1, 2, 2, 2])))
        for letter, square in zip(pieces, generator.sample(chess.SQUARES, 4), strict=False):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = generator.choice(chess.COLORS)
        if board.is_valid() and not board.is_game_over():
            edge = 100 - abs(tables.probe_dtz(board)) + generator.randint(-3, 3)
            board.halfmove_clock = generator.choice([generator.randrange(100), min(edge, 99)])
            return board


def result(board, tables):
    """1 if the side to move wins before the count runs out, -1 if it loses, and else 0."""
    if board.is_checkmate() or board.halfmove_clock == 0:
        return int(tables.probe_wdl(board) / 2)
    distance = tables.probe_dtz(board)
    end = board.halfmove_clock + abs(distance)
    if distance == 0 or end > 100:
        return 0
    # A distance may be a ply too short, which matters only at the very edge.
    if end < 100 or abs(distance) > PLAYED_OUT_PLIES:
        return 1 if distance > 0 else -1
    replies = (result(after, tables) for after in successors(board))
    return int(-1 in replies) if distance > 0 else -all(reply == 1 for reply in replies)


def successors(board):
    for move in board.legal_moves:
        after = board.copy(stack=False)
        after.push(move)
        yield after


def test_no_result_is_claimed_that_cannot_be_had(rokade, tmp_path):
    for table in Path(FOLDER).glob("*.rtbw"):
        (tmp_path / table.name).symlink_to(table.absolute())
    generator, counts, false_claims = random.Random(1), Counter(), []
    popen = chess.engine.SimpleEngine.popen_uci
    with (
        chess.syzygy.open_tablebase(FOLDER) as tables,
        popen(rokade) as full,
        popen(rokade) as half,
    ):
        full.configure({"SyzygyPath": FOLDER})
        half.configure({"SyzygyPath": str(tmp_path)})
        for _ in range(POSITIONS):
            board = random_position(generator, tables)
            truth = result(board, tables)
            counts["decided"] += truth != 0
            counts["drawn by the count"] += truth == 0 and tables.probe_wdl(board) != 0
            for name, engine in (("with distances", full), ("without", half)):
                answer = engine.play(
                    board, chess.engine.Limit(nodes=500), info=chess.engine.INFO_SCORE
                )
                score = answer.info["score"].relative.score(mate_score=2 * CLAIM)
                claim = (score > CLAIM) - (score < -CLAIM)
                counts[f"claimed {name}"] += claim != 0
                after = board.copy()
                after.push(answer.move)
                if claim not in (0, truth) or (claim > 0 and result(after, tables) != -1):
                    false_claims.append((name, board.fen(), score, answer.move))
    print(dict(counts))
    assert false_claims == []
    # Saying nothing would pass too, if it were not for this.
    assert counts["claimed with distances"] > 0.85 * counts["decided"]
    assert counts["claimed without"] > 0
