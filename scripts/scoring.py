"""A match's score, and the Elo difference with its error bar."""

import math
import statistics
from collections import defaultdict
from dataclasses import dataclass, field

STANDARD_ERRORS_FOR_95_PERCENT = 1.96
RISK = 0.05
# What a pair of games can give, and how many pairs of each result are assumed beforehand. Those
# keep a short or one-sided match from claiming no error.
PAIR_SHARES = [0, 0.25, 0.5, 0.75, 1]
PRIOR_PAIRS = 0.1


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

    def estimate(self) -> tuple[float, float]:
        """The expected share of the points, and half its 95% interval.

        An opening's two games are alike, so pairs are the samples (pentanomial statistics). This
        is the formula of `src/arena`, so that `rokade learn` and a match agree on a result.
        """
        samples = [statistics.fmean(pair) for pair in self.pairs.values()]
        weights = [1.0] * len(samples) + [PRIOR_PAIRS] * len(PAIR_SHARES)
        samples += PAIR_SHARES
        share = statistics.fmean(samples, weights)
        variance = statistics.fmean([(each - share) ** 2 for each in samples], weights)
        return share, STANDARD_ERRORS_FOR_95_PERCENT * math.sqrt(variance / sum(weights))

    def rating(self) -> str:
        """The Elo difference. Where the interval has an open end, the other end is given."""
        share, error = self.estimate()
        low, high = elo(share - error), elo(share + error)
        estimate = f"{round(elo(share)):+}, "
        if self.share in (0, 1):
            # A clean sweep has no spread to go by, but an exact bound.
            bound = elo(RISK ** (1 / len(self.pairs)))
            low, high = (bound, math.inf) if self.share else (-math.inf, -bound)
            estimate = ""
        match math.isfinite(low), math.isfinite(high):
            case True, True:
                elo_per_share = 400 / (math.log(10) * share * (1 - share))
                return f"{round(elo(share)):+} +/- {elo_per_share * error:.0f} (95%)"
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
