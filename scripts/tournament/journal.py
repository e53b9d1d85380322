"""The PGN file of a match, which is also all that is needed to go on with it."""

import datetime
import io
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn

from referee import Control, Engine, Fault, Result
from tournament.adjudication import Thought

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

EVENT = "Engine match"
FIRST_TAG = f'[Event "{EVENT}"]'.encode()
# Windows lets nobody else read locked bytes, so the lock is on one far beyond the games.
WINDOWS_LOCK_OFFSET = 1 << 40
RESULTS = {chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}
TERMINATIONS = {
    Fault.ILLEGAL_MOVE: "rules infraction",
    Fault.CRASH: "abandoned",
    Fault.TIME_LOSS: "time forfeit",
}
GAME_END = re.compile(rb"\s(1-0|0-1|1/2-1/2|\*)(\s|$)")


class JournalError(Exception):
    """A file that does not hold the match that is to go on."""


@dataclass(frozen=True)
class Outcome:
    winner: chess.Color | None
    fault: Fault | None


class Journal:
    """Each game names its match in a `Match` tag: a fingerprint, and which run of it this is.

    `MatchFiles` holds a digest of the engines' files. Version 0.1.0 did not write that tag, so a
    game without it is taken to have had the files of today.
    """

    def __init__(self, path: Path, fingerprint: str, files: str) -> None:
        self.path, self.fingerprint, self.files, self.run = path, fingerprint, files, 1
        # The games of the latest run, by their numbers in the schedule.
        self.outcomes: dict[int, Outcome] = {}
        # A pipe is kept open, or its reader would take the first game for the last.
        self.file = path.open("ab", buffering=0)
        if path.is_file() and not lock(self.file):
            self.file.close()
            raise JournalError(f"{path} is in use by another match")
        content = self.mended(path.read_bytes()) if path.is_file() else b""
        self.has_games = bool(content)
        self.recall(content)

    def mended(self, content: bytes) -> bytes:
        """Takes away half a game of a match, as a full disk or a power cut leaves it."""
        if (start := start_of_cut_game(content)) is not None:
            self.file.truncate(start)
            content = content[:start]
        if content and not content.replace(b"\r", b"").endswith(b"\n\n"):
            self.file.write(b"\n\n")
        return content

    def recall(self, content: bytes) -> None:
        text = io.StringIO(content.decode(errors="replace"), newline=None)
        winners = {result: winner for winner, result in RESULTS.items()}
        faults = {termination: fault for fault, termination in TERMINATIONS.items()}
        while (tags := chess.pgn.read_headers(text)) is not None:
            fingerprint, _, run = tags.get("Match", "").partition("/")
            if (fingerprint, tags.get("MatchFiles", self.files)) != (self.fingerprint, self.files):
                continue
            try:
                if int(run) > self.run:
                    self.run, self.outcomes = int(run), {}
                outcome = Outcome(winners[tags["Result"]], faults.get(tags.get("Termination", "")))
                if int(run) == self.run:
                    self.outcomes[int(tags["Round"]) - 1] = outcome
            except (KeyError, ValueError) as error:
                cause = "a game of this match has lost its Match, Round or Result"
                raise JournalError(f"{self.path}: {cause}") from error

    def start_anew(self) -> None:
        self.run, self.outcomes = self.run + 1, {}

    def append(
        self, number: int, engines: dict[chess.Color, Engine], control: Control, result: Result
    ) -> None:
        game = chess.pgn.Game.from_board(result.board)
        ending = "adjudication" if result.is_adjudicated else "normal"
        game.headers.update(
            Event=EVENT,
            Date=datetime.date.today().strftime("%Y.%m.%d"),
            Round=str(number + 1),
            White=one_line(engines[chess.WHITE].name),
            Black=one_line(engines[chess.BLACK].name),
            Result=RESULTS[result.winner],
            Match=f"{self.fingerprint}/{self.run}",
            MatchFiles=self.files,
            Termination=TERMINATIONS[result.fault] if result.fault else ending,
            **control_tags(*(engines[side].control or control for side in chess.COLORS)),
        )
        moves = list(game.mainline())
        comments = ["book"] * (len(moves) - len(result.thoughts)) + [*map(brief, result.thoughts)]
        for move, comment in zip(moves, comments, strict=True):
            move.comments = [comment]
        game.end().comments.append(one_line(result.reason))
        # One write, so that a kill leaves a whole game or none.
        record = f"{game}\n\n".encode()
        if self.file.write(record) != len(record):
            raise OSError(f"cannot write all of a game to {self.path}")
        if self.path.is_file():
            os.fsync(self.file.fileno())


def lock(file: io.FileIO) -> bool:
    """False if another process holds the file. The lock ends with the process."""
    try:
        if sys.platform == "win32":
            file.seek(WINDOWS_LOCK_OFFSET)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def start_of_cut_game(content: bytes) -> int | None:
    """Where the last game starts, if a match wrote it and it lacks its end."""
    if (start := content.rfind(FIRST_TAG)) >= 0:
        tags, _, moves = content[start:].replace(b"\r", b"").partition(b"\n\n")
        if (b'[Match "' in tags or not moves) and not GAME_END.search(moves):
            return start
    last_line = content.rpartition(b"\n")[2]
    return len(content) - len(last_line) if last_line and FIRST_TAG.startswith(last_line) else None


def control_tags(white: Control, black: Control) -> dict[str, str]:
    """PGN has one tag for both clocks, so odds get the two that Cute Chess writes."""
    if str(white) == str(black):
        return {"TimeControl": str(white)}
    return {"WhiteTimeControl": str(white), "BlackTimeControl": str(black)}


def brief(thought: Thought) -> str:
    """As other match runners write it: the mover's score in pawns, or a mate in plies."""
    time = f"{thought.seconds:.3f}s"
    if thought.score is None:
        return time
    if (moves := thought.score.relative.mate()) is None:
        score = f"{(thought.score.relative.score() or 0) / 100:+.2f}"
    else:
        score = f"+M{2 * moves - 1}" if moves > 0 else f"-M{-2 * moves}"
    return f"{score}/{thought.depth} {time}"


def one_line(text: str) -> str:
    """python-chess escapes the quotes in a tag, but refuses a line break."""
    return " ".join(text.split())
