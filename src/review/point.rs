//! The point of a line: what it gains for the side that starts it, and how far it must be shown.

use super::{
    motifs::{self, Found, Motif, Theme},
    playout::{PAWN, PIECE_FOR_PAWN, Playout, Prize, Trade},
    weakness::Weakness,
};
use crate::chess::{Game, Move, Outcome, Placed, Role, Verdict};

/// The motifs of a longer mate say little about its first move.
const MAX_MOTIF_MATE_PLIES: usize = 9;
/// So many checks in a row, with no end in sight, are a perpetual check.
const PERPETUAL_CHECKS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Gain {
    Mate {
        moves: u32,
        pattern: Option<Theme>,
    },
    Motif(Motif),
    /// Material that no motif explains.
    Material(Trade),
    /// The same, where the defender could also have chosen other troubles.
    LikelyMaterial(Trade),
    Draw(Outcome),
    PerpetualCheck,
    /// With no check to force it, so that either side could do something else.
    UnforcedRepetition,
    Ending(EndingChange),
    Weakness(Weakness),
}

/// As the side that has made the fault sees it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct EndingChange {
    /// None if it was no ending yet, or not clear.
    pub was: Option<Verdict>,
    /// None if it is worse, but not clearly lost.
    pub is: Option<Verdict>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Point {
    pub gain: Gain,
    /// Of all the motifs on the way, the main one first.
    pub themes: Vec<Theme>,
    /// The plies that show it.
    pub plies: usize,
    /// The centipawns of material that it wins, if that is what it is about.
    pub material: i32,
    pub sequel: Option<Sequel>,
    /// The change in an ending that a weakness brings about.
    pub result: Option<EndingChange>,
}

/// The material that a line goes on to win, where its point is something else.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Sequel {
    pub trade: Trade,
    pub plies: usize,
    /// Whether no defence saves it.
    pub is_sure: bool,
}

impl Point {
    pub fn plain(gain: Gain, plies: usize) -> Self {
        Self { gain, themes: Vec::new(), plies, material: 0, sequel: None, result: None }
    }

    /// The plies that show it, and its sequel.
    pub fn shown_plies(&self) -> usize {
        self.sequel.map_or(self.plies, |sequel| sequel.plies.max(self.plies))
    }

    /// The theme that a sentence about it names.
    pub fn named_theme(&self) -> Option<Theme> {
        match self.gain {
            Gain::Mate { pattern, .. } => pattern,
            Gain::Motif(motif) => motif.theme(),
            _ => None,
        }
    }

    /// If the line ends with the attacker giving mate.
    pub fn of_mate(line: &Playout) -> Option<Self> {
        let plies =
            Some(line.moves.len()).filter(|plies| plies % 2 == 1 && line.end().is_checkmate())?;
        let found =
            if plies <= MAX_MOTIF_MATE_PLIES { motifs::find(line, plies - 1) } else { Vec::new() };
        let pattern = motifs::mating_pattern(line.end()).filter(|_| plies <= MAX_MOTIF_MATE_PLIES);
        let gain = Gain::Mate { moves: plies.div_ceil(2) as u32, pattern };
        Some(Self { themes: themes(pattern, &found), ..Self::plain(gain, plies) })
    }

    pub fn of_prize(line: &Playout, prize: Prize) -> Self {
        let mut found = motifs::find(line, prize.ply);
        found.retain(|(_, each)| is_as_good_as_it_sounds(each.motif, line, prize));
        // A motif that only adds a little to what has been won already is not the point.
        let is_main = |(_, each): &&(usize, Found)| {
            each.harvest == prize.ply && 2 * line.last_takings(prize) >= prize.gain
        };
        let set_up = found.iter().find(is_main);
        let main = set_up.map(|(_, each)| each.motif);
        let themes = themes(main.and_then(Motif::theme), &found);
        // After a capture, what counts is the whole exchange and not the last piece in it.
        let is_exchange = line.follows_capture(0)
            && line.retakes(0)
            && matches!(main, Some(Motif::FreePiece { .. } | Motif::WinningCapture { .. }));
        let is_named = set_up.is_some_and(|&(ply, each)| deserves_name(each.motif, ply, line));
        let (gain, plies) = match main.filter(|_| !is_exchange && is_named) {
            Some(motif @ Motif::InBetweenMove { .. }) => {
                (Gain::Motif(motif), (prize.ply + 1).max(3))
            }
            Some(motif) => (Gain::Motif(motif), line.exchanged(prize.ply)),
            None => {
                let plies = line.paid(prize);
                let is_sure = line.is_direct(plies) && !line.can_be_retaken(plies);
                let kind = if is_sure { Gain::Material } else { Gain::LikelyMaterial };
                (kind(line.trade(plies)), plies)
            }
        };
        Self { gain, themes, plies, material: prize.gain, sequel: None, result: None }
    }

    /// If `line`, played on in `game`, ends in a draw by rule or comes back to a position.
    pub fn of_draw(game: &Game, line: &[Move]) -> Option<Self> {
        let (mut game, mut checks, mut has_pause) = (game.recent(), 0, false);
        let mut seen = vec![game.board().key()];
        for (ply, &chess_move) in line.iter().enumerate() {
            game.play(chess_move);
            if ply.is_multiple_of(2) {
                checks += usize::from(game.board().in_check());
                has_pause |= checks > 0 && !game.board().in_check();
            }
            let comes_back = seen.contains(&game.board().key());
            seen.push(game.board().key());
            let gain = match game.outcome().or(comes_back.then_some(Outcome::Repetition)) {
                None => continue,
                Some(Outcome::Checkmate { .. }) => return None,
                Some(Outcome::Repetition) if checks >= PERPETUAL_CHECKS && !has_pause => {
                    Gain::PerpetualCheck
                }
                Some(Outcome::Repetition) if checks == 0 && game.outcome().is_none() => {
                    Gain::UnforcedRepetition
                }
                Some(outcome) => Gain::Draw(outcome),
            };
            return Some(Self::plain(gain, ply + 1));
        }
        None
    }
}

/// Whether a motif that is set up at `ply` says more than the material would. One that comes later
/// must not depend on a choice of the defender's.
fn deserves_name(motif: Motif, ply: usize, line: &Playout) -> bool {
    match motif {
        Motif::Promotion { .. } => true,
        Motif::TrappedPiece { victim } => line.boards[0].placed(victim.1) == Some(victim),
        Motif::Pin { front: Placed(Role::Pawn, _), .. } => false,
        Motif::WinningCapture { taker, victim } => victim.0.outranks(taker.0) || !line.retakes(1),
        Motif::InBetweenMove { .. } if line.boards[ply].see(line.moves[ply], PIECE_FOR_PAWN) => {
            false
        }
        Motif::Deflection { .. } if line.victim(ply + 2).is_some_and(|it| it.0 == Role::Pawn) => {
            false
        }
        _ => line.is_forced(ply),
    }
}

/// A piece is not free, nor a capture winning, if the line gives much of it back elsewhere. Nor is
/// it trapped if it sells itself for another.
fn is_as_good_as_it_sounds(motif: Motif, line: &Playout, prize: Prize) -> bool {
    let promised = match motif {
        Motif::FreePiece { victim } => victim.0.see_value(),
        Motif::WinningCapture { taker, victim } => victim.0.see_value() - taker.0.see_value(),
        Motif::TrappedPiece { .. } => return line.trade(line.paid(prize)).takes_piece(),
        _ => return true,
    };
    line.settled_gain(prize.ply + 1) >= promised - PAWN
}

fn themes(main: Option<Theme>, found: &[(usize, Found)]) -> Vec<Theme> {
    let mut themes = Vec::from_iter(main);
    for theme in found.iter().filter_map(|(_, each)| each.motif.theme()) {
        if !themes.contains(&theme) {
            themes.push(theme);
        }
    }
    themes
}
