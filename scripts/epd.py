"""Positions from EPD and FEN files, in whatever encoding an editor or a shell saved them."""

import codecs
import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import chess

# The faults that leave no game to play. Unusual material or checks do not.
UNPLAYABLE = (
    chess.Status.MISSING_KING
    | chess.Status.TOO_MANY_KINGS
    | chess.Status.PAWNS_ON_BACKRANK
    | chess.Status.OPPOSITE_CHECK
)
MAX_FILE_BYTES = 256 << 20


class EpdError(Exception):
    """A file that gives no positions, with the place and the cause."""


def decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    if b"\0" in content[:2]:
        return content.decode("utf-16-be" if content[0] == 0 else "utf-16-le", errors="replace")
    # Positions are ASCII, so a code page can only be in comments, which are not read.
    return content.decode("utf-8-sig", errors="replace")


def lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES or not path.is_file():
            raise EpdError(f"{path} is not a regular file of at most {MAX_FILE_BYTES >> 20} MB")
        text = decode(path.read_bytes())
    except OSError as error:
        raise EpdError(f"cannot read {path}: {error.strerror}") from error
    # Files that have been joined still have their own byte order marks.
    for number, line in enumerate(re.split("(?:\r\n|\r|\n)\ufeff?", text), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.strip()


def position(line: str, chess960: bool = False) -> chess.Board:
    words = re.split("[;#]", line)[0].split()
    if len(words) < 4:
        raise ValueError("a position has four fields: pieces, turn, castling, en passant")
    counters = takewhile(lambda word: not word[0].isalpha(), words[4:6])
    board = chess.Board(" ".join([*words[:4], *counters]), chess960=chess960)
    if faults := board.status() & UNPLAYABLE:
        raise ValueError(f"the position cannot be played ({chess.Status(faults).name})")
    if board.status() & chess.Status.INVALID_CASTLING_RIGHTS:
        hint = "" if chess960 else "; is it Chess960?"
        raise ValueError(f"the castling rights do not fit the pieces{hint}")
    return board


def read(path: Path, chess960: bool = False) -> list[str]:
    """The FEN of each position in a file."""
    fens = []
    for number, line in lines(path):
        try:
            fens.append(position(line, chess960).fen())
        except ValueError as error:
            raise EpdError(f"{path}, line {number}: {error}") from error
    if not fens:
        raise EpdError(f"{path} holds no position")
    return fens
