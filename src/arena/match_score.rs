//! A match's score, as Elo with an error bar.

use std::fmt;

/// Standard errors on each side of a 95% confidence interval.
const CONFIDENCE: f64 = 1.96;
/// The half points that a pair of games can give, from two losses to two wins.
const PAIR_RESULTS: usize = 5;
/// Pairs of each result that are assumed beforehand. They keep a short or one-sided match from
/// claiming no error, or infinite Elo.
const PRIOR_PAIRS: f64 = 0.1;

/// One player's results over pairs of games, each pair from one opening with the colours swapped.
/// The pair is the unit (pentanomial statistics), since its two games are not independent.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct MatchScore {
    pairs: [u64; PAIR_RESULTS],
}

impl MatchScore {
    /// Counts a pair of games that gave the player 0 to 4 half points.
    pub fn add_pair(&mut self, half_points: usize) {
        self.pairs[half_points] += 1;
    }

    pub fn games(&self) -> u64 {
        2 * self.pairs.iter().sum::<u64>()
    }

    pub fn elo(&self) -> f64 {
        let share = self.share();
        400.0 * (share / (1.0 - share)).log10()
    }

    /// Half the width of the 95% confidence interval around [`Self::elo`].
    pub fn error(&self) -> f64 {
        let share = self.share();
        let elo_per_share = 400.0 / (std::f64::consts::LN_10 * share * (1.0 - share));
        elo_per_share * self.share_error()
    }

    /// How many error bars the score lies above an even one. Unlike in Elo, the bar is as long on
    /// both sides here, also in a one-sided match.
    pub fn lead(&self) -> f64 {
        (self.share() - 0.5) / self.share_error()
    }

    fn share_error(&self) -> f64 {
        let share = self.share();
        let variance = self.mean(|pair_share| (pair_share - share).powi(2));
        CONFIDENCE * (variance / self.weight()).sqrt()
    }

    fn share(&self) -> f64 {
        self.mean(|pair_share| pair_share)
    }

    fn weight(&self) -> f64 {
        self.pairs.iter().map(|&count| count as f64 + PRIOR_PAIRS).sum()
    }

    fn mean(&self, value: impl Fn(f64) -> f64) -> f64 {
        let term = |(half_points, &count): (usize, &u64)| {
            (count as f64 + PRIOR_PAIRS) * value(half_points as f64 / 4.0)
        };
        self.pairs.iter().enumerate().map(term).sum::<f64>() / self.weight()
    }
}

impl fmt::Display for MatchScore {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{:+.0} +/- {:.0} Elo in {} games",
            self.elo(),
            self.error(),
            self.games()
        )
    }
}
