"""A match's score, and the Elo difference with its error bar."""

import math
import statistics
from collections import defaultdict
from dataclasses import dataclass, field

STANDARD_ERRORS_FOR_95_PERCENT = 1.96


def elo(share: float) -> float:
    if not 0 < share < 1:
        return math.copysign(math.inf, share - 0.5)
    return 400 * math.log10(share / (1 - share))


@dataclass
class Score:
    """The first engine's points, game by game, under the number of each game's opening."""

    pairs: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))

    def add(self, pair: int, points: float) -> None:
        self.pairs[pair].append(points)

    @property
    def points(self) -> list[float]:
        return [points for pair in self.pairs.values() for points in pair]

    @property
    def share(self) -> float:
        return statistics.fmean(self.points)

    def elo_error(self) -> float:
        """Half the 95% interval. An opening's two games are alike, so pairs are the samples."""
        means = [statistics.fmean(pair) for pair in self.pairs.values()]
        if len(means) < 2 or not 0 < self.share < 1:
            return math.inf
        error = STANDARD_ERRORS_FOR_95_PERCENT * statistics.stdev(means) / math.sqrt(len(means))
        return (elo(self.share + error) - elo(self.share - error)) / 2

    def tally(self) -> str:
        points = self.points
        return f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"

    def __str__(self) -> str:
        if not self.pairs:
            return "no game finished"
        return (
            f"{self.tally()} in {len(self.points)} games, {self.share:.1%}, "
            f"Elo {elo(self.share):+.0f} +/- {self.elo_error():.0f} (95%)"
        )
