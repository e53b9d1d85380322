//! The point of a line: what it gains for the side that starts it, and how far it must be shown.

use super::{
    motifs::{self, Found, Motif, Theme},
    playout::{PAWN, PIECE_FOR_PAWN, Playout, Prize, Trade},
    weakness::{Threat, Weakness},
};
use crate::chess::{Board, Game, Move, Outcome, Placed, Role, Verdict};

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
    pub follow_up: Option<FollowUp>,
    pub sequel: Option<Sequel>,
    /// The change in an ending that a weakness brings about.
    pub result: Option<EndingChange>,
}

/// What the move at `ply` threatens.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct FollowUp {
    pub threat: Threat,
    pub ply: usize,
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
        Self {
            gain,
            themes: Vec::new(),
            plies,
            material: 0,
            follow_up: None,
            sequel: None,
            result: None,
        }
    }

    /// The plies that show it, and all that follows.
    pub fn shown_plies(&self) -> usize {
        let further = [self.follow_up.map(|it| it.ply + 1), self.sequel.map(|it| it.plies)];
        further.into_iter().flatten().fold(self.plies, usize::max)
    }

    /// Whether it names a move or a result, but not what is good about the one or leads to the other.
    pub fn is_vague(&self) -> bool {
        let is_vague = match self.gain {
            Gain::Weakness(weakness) => weakness.is_vague(),
            gain => matches!(gain, Gain::Ending(_)),
        };
        is_vague && (self.follow_up, self.sequel) == (None, None)
    }

    /// Whether it wins no more than a pawn, and by no motif.
    pub fn is_bare_pawn(&self) -> bool {
        self.material <= PAWN && self.named_theme().is_none_or(|it| it == Theme::HangingPiece)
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
        Self { themes, material: prize.gain, ..Self::plain(gain, plies) }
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
        Motif::DiscoveredAttack { target: Placed(Role::Pawn, _), .. } if ply > 0 => false,
        // A player cannot yet see what there is to guard.
        Motif::Deflection { square, .. }
            if line.victim(ply + 2).is_some() && line.boards[0].placed(square).is_none() =>
        {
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
    let others = found.iter().filter_map(|(_, each)| each.motif.theme());
    Theme::distinct(main.into_iter().chain(others))
}

/// Whether the same moves win by the same motif from another position.
pub fn motif_works_on(start: &Board, moves: &[Move], motif: Motif) -> bool {
    let play =
        |board: Board, each: &Move| board.legal_moves().contains(each).then(|| board.after(*each));
    moves.iter().try_fold(*start, play).is_some() && start.see(moves[0], 0) && {
        let line = Playout::new(start, moves, None);
        let prize = line.prize(moves.len()).filter(|_| !line.retakes(1));
        prize.is_some_and(|it| Point::of_prize(&line, it).gain == Gain::Motif(motif))
    }
}
