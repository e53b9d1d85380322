"""Reads the self-play game files that docs/formats.md describes."""

import struct
from collections.abc import Iterator
from pathlib import Path

import chess

HEADER = struct.Struct("<Q16sBBHhBB")
MOVE = struct.Struct("<Hh")
CASTLING_ROOK = 6
PROMOTION = 3


def start_position(occupancy: int, pieces: bytes, state: int) -> chess.Board:
    board = chess.Board.empty(chess960=True)
    for index, square in enumerate(chess.SquareSet(occupancy)):
        is_black, role = divmod(pieces[index // 2] >> 4 * (index % 2) & 15, 8)
        if role == CASTLING_ROOK:
            board.castling_rights |= chess.BB_SQUARES[square]
        piece_type = chess.ROOK if role == CASTLING_ROOK else role + 1
        board.set_piece_at(square, chess.Piece(piece_type, not is_black))
    board.turn = state < 0x80
    board.ep_square = state & 0x7F if state & 0x7F < 64 else None
    return board


def positions(path: Path) -> Iterator[tuple[chess.Board, int, float]]:
    """Each position with its score and the game's points, both for White. The board is reused."""
    with path.open("rb") as file:
        while len(header := file.read(HEADER.size)) == HEADER.size:
            occupancy, pieces, state, clock, number, _, result, _ = HEADER.unpack(header)
            board = start_position(occupancy, pieces, state)
            board.halfmove_clock, board.fullmove_number = clock, number
            while len(entry := file.read(MOVE.size)) == MOVE.size and any(entry):
                bits, score = MOVE.unpack(entry)
                yield board, score, result / 2
                promotion = chess.KNIGHT + (bits >> 12 & 3) if bits >> 14 == PROMOTION else None
                board.push(chess.Move(bits & 63, bits >> 6 & 63, promotion))
