//! Accuracy by Lichess's formula (<https://lichess.org/page/accuracy>), so that the figures compare.

/// A move's accuracy is `SCALE * exp(-DECAY * loss) - OFFSET`, and a point for the search's doubt.
const SCALE: f64 = 103.1668;
const DECAY: f64 = 0.04354;
const OFFSET: f64 = 3.1669;
const DOUBT: f64 = 1.0;
/// Lichess counts no lead as more than ten pawns, which is this chance.
const MAX_CHANCE: f64 = 97.545;
/// A move weighs as much as the chances vary around it, over a tenth of the game within these limits.
const WINDOW_PLIES: [usize; 2] = [2, 8];
const WEIGHTS: [f64; 2] = [0.5, 12.0];

#[derive(Clone, Copy, Default, Debug)]
pub struct MoveAccuracy {
    percent: f64,
    weight: f64,
}

/// One for each move. `chances` are the first mover's, at the start and after each move.
pub fn of_moves(chances: &[f64]) -> Vec<MoveAccuracy> {
    let chances: Vec<_> =
        chances.iter().map(|it| it.clamp(100.0 - MAX_CHANCE, MAX_CHANCE)).collect();
    let plies = chances.len() - 1;
    let size = (plies / 10).clamp(WINDOW_PLIES[0], WINDOW_PLIES[1]);
    let of_move = |ply: usize| {
        let loss =
            (chances[ply] - chances[ply + 1]) * if ply.is_multiple_of(2) { 1.0 } else { -1.0 };
        let window = &chances[(ply + 2).saturating_sub(size)..][..size];
        let mean = window.iter().sum::<f64>() / size as f64;
        let variance = window.iter().map(|each| (each - mean).powi(2)).sum::<f64>() / size as f64;
        MoveAccuracy {
            percent: (SCALE * (-DECAY * loss).exp() - OFFSET + DOUBT).clamp(0.0, 100.0),
            weight: variance.sqrt().clamp(WEIGHTS[0], WEIGHTS[1]),
        }
    };
    (0..plies).map(of_move).collect()
}

/// Halfway between the weighted and the harmonic mean, in per cent; none of no moves.
pub fn mean(moves: impl Iterator<Item = MoveAccuracy>) -> Option<f64> {
    let (mut count, mut weights, mut weighted, mut inverses) = (0.0, 0.0, 0.0, 0.0);
    for MoveAccuracy { percent, weight } in moves {
        count += 1.0;
        weights += weight;
        weighted += weight * percent;
        inverses += percent.max(1.0).recip();
    }
    (count > 0.0).then(|| (weighted / weights).midpoint(count / inverses))
}
