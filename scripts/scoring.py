"""A match's score, and the Elo difference with its error bar."""

import math
import statistics
from collections import defaultdict
from dataclasses import dataclass, field

STANDARD_ERRORS_FOR_95_PERCENT = 1.96
RISK = 0.05


def elo(share: float) -> float:
    if not 0 < share < 1:
        return math.copysign(math.inf, share - 0.5)
    return 400 * math.log10(share / (1 - share))


@dataclass
class Score:
    """One engine's points, game by game, under the number of each pair of games."""

    pairs: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))

    def add(self, pair: int, points: float) -> None:
        self.pairs[pair].append(points)

    @property
    def points(self) -> list[float]:
        return [points for pair in self.pairs.values() for points in pair]

    @property
    def share(self) -> float:
        return statistics.fmean(self.points)

    def share_error(self) -> float:
        """Half the 95% interval. An opening's two games are alike, so pairs are the samples."""
        means = [statistics.fmean(pair) for pair in self.pairs.values()]
        if len(set(means)) > 1:
            return STANDARD_ERRORS_FOR_95_PERCENT * statistics.stdev(means) / math.sqrt(len(means))
        # With no spread to go by: the most pairs that could end otherwise, and yet all go unseen.
        unseen = 1 - math.pow(RISK, 1 / len(means))
        return unseen * max(self.share, 1 - self.share)

    def rating(self) -> str:
        """The Elo difference. Where the interval has an open end, the other end is given."""
        share, error = self.share, self.share_error()
        low, high = elo(share - error), elo(share + error)
        estimate = f"{round(elo(share)):+}, " if 0 < share < 1 else ""
        match math.isfinite(low), math.isfinite(high):
            case True, True:
                return f"{round(elo(share)):+} +/- {(high - low) / 2:.0f} (95%)"
            case True, False:
                return f"{estimate}at least {round(low):+} (95%)"
            case False, True:
                return f"{estimate}at most {round(high):+} (95%)"
            case _:
                return f"{estimate}too few games for a bound"

    def tally(self) -> str:
        points = self.points
        return f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"

    def __str__(self) -> str:
        if not self.pairs:
            return "no game finished"
        return f"{self.tally()} in {len(self.points)} games, {self.share:.1%}, Elo {self.rating()}"


def table(scores: dict[str, Score]) -> str:
    """The engines that have played, best first. Each one's Elo is against its own opponents."""
    played = [(name, score) for name, score in scores.items() if score.pairs]
    rows = [("Engine", "Games", "Results", "Score", "Elo")] + [
        (name, str(len(score.points)), score.tally(), f"{score.share:.1%}", score.rating())
        for name, score in sorted(played, key=lambda entry: -entry[1].share)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
