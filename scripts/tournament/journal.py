"""The PGN file of a match, which is also all that is needed to go on with it."""

import datetime
import io
import os
import re
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn

from referee import Control, Engine, Fault, Result
from tournament.adjudication import Thought

EVENT = "Engine match"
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
    """Each game names its match in a `Match` tag: a fingerprint, and which run of it this is."""

    def __init__(self, path: Path, fingerprint: str) -> None:
        self.path, self.fingerprint, self.run = path, fingerprint, 1
        # The games of the latest run, by their numbers in the schedule.
        self.outcomes: dict[int, Outcome] = {}
        # A pipe is kept open, or its reader would take the first game for the last.
        self.file = path.open("ab", buffering=0)
        self.has_games = path.is_file() and path.stat().st_size > 0
        if self.has_games:
            self.recall(self.mended(path.read_bytes()))

    def mended(self, content: bytes) -> bytes:
        """Takes away half a game of this match, as a full disk or a power cut leaves it."""
        start = content.rfind(f'[Event "{EVENT}"]'.encode())
        tail = content[start:] if start >= 0 else b""
        tags, _, moves = tail.replace(b"\r", b"").partition(b"\n\n")
        is_ours = self.fingerprint.encode() in tags or not moves
        if tail and is_ours and not GAME_END.search(moves):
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
            if fingerprint != self.fingerprint:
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
