"""Positions from EPD and FEN files, as an editor or a shell saves them."""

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
# A counter's operation, or else a string or a comment, in which there is none.
COUNTER = re.compile(r'\b(hmvc|fmvn)\s+([^;\s]+)|"(?:\\.|[^"])*"|\s#(?!-?\d).*')


class EpdError(Exception):
    """A file that gives no positions, with the place and the cause."""


def read_bytes(path: Path) -> bytes:
    """The contents of a file or a pipe."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise EpdError(f"cannot read {path}: {error.strerror}") from error
    if len(content) > MAX_FILE_BYTES:
        raise EpdError(f"{path} is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    return content


def read_text(path: Path) -> str:
    content = read_bytes(path)
    # Positions and moves are ASCII, so a code page can only spoil what is not read.
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    # Files that have been joined still have their own byte order marks.
    return re.sub("(?:\r\n|\r|\n)\ufeff?", "\n", text)


def lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.strip()


def position(line: str, chess960: bool = False) -> chess.Board:
    words = re.split("[;#]", line)[0].split()
    if len(words) < 4:
        raise ValueError("a position has four fields: pieces, turn, castling, en passant")
    written = takewhile(lambda word: not word[0].isalpha(), words[4:6])
    counters = {"hmvc": "0", "fmvn": "1"} | dict(zip(("hmvc", "fmvn"), written, strict=False))
    counters |= {opcode: value for opcode, value in COUNTER.findall(line) if opcode}
    return playable(chess.Board(" ".join([*words[:4], *counters.values()]), chess960=chess960))


def playable(board: chess.Board) -> chess.Board:
    if faults := board.status() & UNPLAYABLE:
        raise ValueError(f"the position cannot be played ({chess.Status(faults).name})")
    if board.status() & chess.Status.INVALID_CASTLING_RIGHTS:
        hint = "" if board.chess960 else "; is it Chess960?"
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
