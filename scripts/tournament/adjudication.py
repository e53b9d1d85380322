"""Ending a game early, when both engines agree on how it stands."""

from dataclasses import dataclass

import chess
import chess.engine

# Beyond any score in centipawns.
MATE_SCORE = 1_000_000


@dataclass(frozen=True)
class Thought:
    """What an engine said of its move, and how long it took."""

    score: chess.engine.PovScore | None
    depth: int
    seconds: float


@dataclass(frozen=True)
class Adjudication:
    """Scores are in centipawns; without one, that rule is off."""

    resign_score: int | None = None
    resign_moves: int = 3
    draw_score: int | None = None
    draw_moves: int = 8
    draw_after: int = 40

    def winner(self, thoughts: list[Thought]) -> chess.Color | None:
        scores = latest_scores(thoughts, self.resign_moves)
        if self.resign_score is None or not scores:
            return None
        if min(scores) >= self.resign_score:
            return chess.WHITE
        return chess.BLACK if max(scores) <= -self.resign_score else None

    def is_drawn(self, thoughts: list[Thought], next_move_number: int) -> bool:
        scores = latest_scores(thoughts, self.draw_moves)
        if self.draw_score is None or not scores or next_move_number <= self.draw_after:
            return False
        return max(map(abs, scores)) <= self.draw_score


def latest_scores(thoughts: list[Thought], moves: int) -> list[int]:
    """Both engines' scores over their last moves, for White. Empty if any is missing."""
    scores = [thought.score for thought in thoughts[-2 * moves :] if thought.score]
    known = [score.white().score(mate_score=MATE_SCORE) for score in scores]
    return known if len(known) == 2 * moves else []
