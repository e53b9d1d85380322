"""Where games start: EPD lines, PGN games, a Polyglot book, or common openings."""

import io
import itertools
import random
import tempfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn
import chess.polyglot

import epd

COMMON_OPENINGS = Path(__file__).with_name("openings.pgn")
# Once every common opening has been played, they come again with this many plies added.
VARYING_PLIES = 2
# Random choices to try for an opening that has not been played yet.
TRIES = 50
WORTH = dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 99), strict=True))


@dataclass(frozen=True)
class Openings:
    # An endless run of starts, which depends on nothing but the generator.
    starts: Callable[[random.Random], Iterator[chess.Board]]
    # Differs between sources that give different starts.
    identity: str


def choose(path: Path | None = None, chess960: bool = False, plies: int = 16) -> Openings:
    """The kind of a file goes by its name."""
    if path is None:
        return Openings(random_arrays, "arrays") if chess960 else common(plies)
    if path.suffix.lower() == ".bin":
        return from_book(path, chess960, plies)
    lines = games(path, chess960, plies) if path.suffix.lower() == ".pgn" else None
    starts = lines or [(fen, []) for fen in epd.read(path, chess960)]

    def shuffled(generator: random.Random) -> Iterator[chess.Board]:
        order = itertools.cycle(generator.sample(starts, len(starts)))
        return (after(fen, moves, chess960) for fen, moves in order)

    return Openings(shuffled, f"{zlib.crc32(repr(starts).encode())} {chess960}")


def after(fen: str, moves: list[chess.Move], chess960: bool) -> chess.Board:
    board = chess.Board(fen, chess960=chess960)
    for move in moves:
        board.push(move)
    return board


class OpeningReader(chess.pgn.GameBuilder[chess.pgn.Game]):
    """Raises what python-chess would only log, and passes over variations."""

    def begin_variation(self) -> chess.pgn.SkipType:  # type: ignore[override]
        return chess.pgn.SKIP

    def end_variation(self) -> None:
        pass

    def handle_error(self, error: Exception) -> None:
        raise error


def games(path: Path, chess960: bool, plies: int) -> list[tuple[str, list[chess.Move]]]:
    """The start and first moves of each game in a PGN file, up to its last undecided position."""
    text, lines = io.StringIO(epd.read_text(path)), []
    for number in itertools.count(1):
        try:
            if (game := chess.pgn.read_game(text, Visitor=OpeningReader)) is None:
                break
            if type(start := game.board()) is not chess.Board:
                raise ValueError("it is neither standard chess nor Chess960")
            board = epd.playable(chess.Board(start.fen(), chess960=chess960))
            for move in itertools.islice(game.mainline_moves(), plies):
                board.push(board.parse_san(start.san_and_push(move)))
                if not move or board.is_game_over():
                    board.pop()
                    break
        except ValueError as error:
            raise epd.EpdError(f"{path}, game {number}: {error}") from error
        # python-chess takes any text for a game without moves.
        if game.variations or "FEN" in game.headers:
            lines.append((board.root().fen(), board.move_stack))
    if not lines:
        raise epd.EpdError(f"{path} holds no game")
    return lines


def from_book(path: Path, chess960: bool, plies: int) -> Openings:
    content = epd.read_bytes(path)
    # python-chess reads only a file that it can map, which a pipe is not.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (copy := Path(folder, "book.bin")).write_bytes(content)
        try:
            book = chess.polyglot.open_reader(copy)
        except OSError as error:
            raise epd.EpdError(f"{path} is cut off or no Polyglot book") from error
    arrays = range(960) if chess960 else []
    boards = [*map(chess.Board.from_chess960_pos, arrays)] or [chess.Board()]
    if not (known := [board for board in boards if book.get(board)]):
        raise epd.EpdError(f"{path} has no move for the starting position")

    def walk(generator: random.Random) -> chess.Board:
        board = generator.choice(known).copy()
        while board.ply() < plies and book.get(board):
            board.push(book.weighted_choice(board, random=generator).move)
            if board.is_game_over() or board.is_repetition(2):
                board.pop()
                break
        return board

    identity = f"{zlib.crc32(content)} {chess960} {plies}"
    return Openings(lambda generator: distinct(lambda: walk(generator)), identity)


def common(plies: int) -> Openings:
    listed = choose(COMMON_OPENINGS, plies=plies)

    def starts(generator: random.Random) -> Iterator[chess.Board]:
        lines, seen = listed.starts(generator), set[str]()

        def varied() -> chess.Board:
            board = next(lines)
            board = with_quiet_moves(board, generator) if board.epd() in seen else board
            seen.add(board.epd())
            return board

        return distinct(varied)

    return Openings(starts, f"common {listed.identity}")


def random_arrays(generator: random.Random) -> Iterator[chess.Board]:
    return distinct(
        lambda: with_quiet_moves(chess.Board.from_chess960_pos(generator.randrange(960)), generator)
    )


def distinct(make: Callable[[], chess.Board]) -> Iterator[chess.Board]:
    """Without a clock, engines would play the same game again from the same position."""
    seen = set()
    while True:
        for _ in range(TRIES):
            if (board := make()).epd() not in seen:
                break
        seen.add(board.epd())
        yield board


def with_quiet_moves(board: chess.Board, generator: random.Random) -> chess.Board:
    for _ in range(VARYING_PLIES):
        if moves := [move for move in list(board.legal_moves) if is_harmless(board, move)]:
            board.push(generator.choice(moves))
    return board


def is_harmless(board: chess.Board, move: chess.Move) -> bool:
    """Whether a move is quiet, leaves the king alone, and lets no capture win material outright."""
    if board.is_capture(move) or board.piece_type_at(move.from_square) == chess.KING:
        return False
    moved = board.copy(stack=False)
    moved.push(move)

    def gains(reply: chess.Move) -> bool:
        victim, taker = map(moved.piece_type_at, (reply.to_square, reply.from_square))
        is_defended = moved.is_attacked_by(board.turn, reply.to_square)
        return not is_defended or WORTH[victim or chess.PAWN] > WORTH[taker or chess.PAWN]

    return not moved.is_check() and not any(map(gains, moved.generate_legal_captures()))
