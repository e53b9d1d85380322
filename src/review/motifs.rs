//! Tactical motifs, each recognised by playing a line out. A threat counts only if the line carries
//! it out.

use serde::Serialize;

use super::playout::{PAWN, Playout, can_win_on, takings};
use crate::chess::{Board, Placed, Role, Square, between};

/// What is set up after the attacker's third move is too far off to be the reason for anything.
const LAST_SETTING_PLY: usize = 4;

/// The kinds of motif, named as Lichess names the themes of its puzzles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    HangingPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    DoubleCheck,
    TrappedPiece,
    CapturingDefender,
    Deflection,
    Attraction,
    Intermezzo,
    Promotion,
    BackRankMate,
    SmotheredMate,
}

impl Theme {
    /// Each one once, in the order in which they first come.
    pub(super) fn distinct(themes: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut distinct = Vec::new();
        for theme in themes {
            if !distinct.contains(&theme) {
                distinct.push(theme);
            }
        }
        distinct
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Motif {
    /// Nothing guards it.
    FreePiece {
        victim: Placed,
    },
    /// The capture gains although the piece is guarded.
    WinningCapture {
        taker: Placed,
        victim: Placed,
    },
    Fork {
        by: Placed,
        targets: [Placed; 2],
    },
    /// The piece in front cannot leave without a loss.
    Pin {
        by: Placed,
        front: Placed,
        behind: Placed,
    },
    /// It seems to guard `square`, but is pinned to its king.
    PinnedDefender {
        defender: Placed,
        square: Square,
    },
    /// The piece in front leaves, and the one behind is taken.
    Skewer {
        by: Placed,
        front: Placed,
        behind: Placed,
    },
    /// `by` steps aside, so that `uncovered` attacks `target`, which may be the king.
    DiscoveredAttack {
        by: Placed,
        uncovered: Placed,
        target: Placed,
    },
    DoubleCheck {
        by: Placed,
        uncovered: Placed,
    },
    TrappedPiece {
        victim: Placed,
    },
    CapturingDefender {
        defender: Placed,
        square: Square,
    },
    Deflection {
        defender: Placed,
        square: Square,
    },
    /// A piece has to take on that square, and is attacked there.
    Attraction {
        lured: Placed,
    },
    /// `by` forces a reply before the recapture on `square`.
    InBetweenMove {
        by: Placed,
        square: Square,
    },
    Promotion {
        square: Square,
    },
}

impl Motif {
    pub fn theme(self) -> Option<Theme> {
        Some(match self {
            Self::FreePiece { victim: Placed(Role::Pawn, _) } | Self::WinningCapture { .. } => {
                return None;
            }
            Self::FreePiece { .. } => Theme::HangingPiece,
            Self::Fork { .. } => Theme::Fork,
            Self::Pin { .. } | Self::PinnedDefender { .. } => Theme::Pin,
            Self::Skewer { .. } => Theme::Skewer,
            Self::DiscoveredAttack { .. } => Theme::DiscoveredAttack,
            Self::DoubleCheck { .. } => Theme::DoubleCheck,
            Self::TrappedPiece { .. } => Theme::TrappedPiece,
            Self::CapturingDefender { .. } => Theme::CapturingDefender,
            Self::Deflection { .. } => Theme::Deflection,
            Self::Attraction { .. } => Theme::Attraction,
            Self::InBetweenMove { .. } => Theme::Intermezzo,
            Self::Promotion { .. } => Theme::Promotion,
        })
    }
}

/// A motif, and the ply at which the line cashes it in.
#[derive(Clone, Copy)]
pub struct Found {
    pub motif: Motif,
    pub harvest: usize,
}

/// The motifs of a line up to its ply `last`, each with the ply that sets it up: the earliest first,
/// and among those the most telling.
pub fn find(line: &Playout, last: usize) -> Vec<(usize, Found)> {
    let steps = (0..=last).step_by(2).map(|ply| AttackingMove { line, ply, last });
    let detectors = [
        AttackingMove::discovered_attack,
        AttackingMove::fork,
        AttackingMove::skewer_or_pin,
        AttackingMove::pinned_victim,
        AttackingMove::trapped_piece,
        AttackingMove::capturing_defender,
        AttackingMove::deflection,
        AttackingMove::attraction,
        AttackingMove::in_between_move,
        AttackingMove::promotion,
        AttackingMove::pinned_defender,
        AttackingMove::capture,
    ];
    let found = steps.flat_map(|step| {
        let is_in_time = move |found: &Found| {
            step.ply <= LAST_SETTING_PLY || matches!(found.motif, Motif::Promotion { .. })
        };
        detectors
            .iter()
            .filter_map(move |detect| detect(step))
            .filter(is_in_time)
            .map(move |found| (step.ply, found))
    });
    found.collect()
}

/// The pattern of a checkmate, if it has a name.
pub fn mating_pattern(board: &Board) -> Option<Theme> {
    let (side, king) = (board.turn(), board.king(board.turn()));
    let is_own = |square| board.piece_at(square).is_some_and(|piece| piece.colour() == side);
    let ring = || Square::all().filter(move |square| square.distance(king) == 1);
    let checkers = || board.attackers_of(king, !side);
    if ring().all(is_own) && checkers().any(|checker| checker.0 == Role::Knight) {
        return Some(Theme::SmotheredMate);
    }
    let is_back_rank = king.rank() == side.back_rank()
        && checkers().any(|checker| checker.1.rank() == king.rank())
        && ring().filter(|square| square.rank() != king.rank()).all(is_own);
    is_back_rank.then_some(Theme::BackRankMate)
}

/// One of the attacker's moves, which may set a motif up.
#[derive(Clone, Copy)]
struct AttackingMove<'a> {
    line: &'a Playout,
    ply: usize,
    last: usize,
}

impl<'a> AttackingMove<'a> {
    fn before(self) -> &'a Board {
        &self.line.boards[self.ply]
    }

    fn after(self) -> &'a Board {
        &self.line.boards[self.ply + 1]
    }

    /// The attacker's next move, if the line needs it.
    fn next(self) -> Option<usize> {
        Some(self.ply + 2).filter(|&next| next <= self.last)
    }

    /// Its next two.
    fn harvests(self) -> impl Iterator<Item = usize> {
        [self.ply + 2, self.ply + 4].into_iter().filter(move |&ply| ply <= self.last)
    }

    fn gains(self, ply: usize) -> bool {
        self.line.boards[ply].see(self.line.moves[ply], 1)
    }

    fn mates(self, ply: usize) -> bool {
        self.line.boards[ply + 1].is_checkmate()
    }

    /// Whether a move captures, promotes or mates.
    fn cashes_in(self, ply: usize) -> bool {
        !self.line.boards[ply].is_quiet(self.line.moves[ply]) || self.mates(ply)
    }

    /// Whether the defender has to do something about an attack by `by` on `target`.
    fn is_threat(self, by: Placed, target: Placed) -> bool {
        target.0.outranks(by.0)
            || target.0 == Role::King
            || !self.after().is_attacked(target.1, self.after().turn())
    }

    fn capture(self) -> Option<Found> {
        let victim = self.line.victim(self.ply).filter(|_| self.ply == 0)?;
        let taker = self.before().placed(self.line.moves[0].from())?;
        if !self.after().is_attacked(victim.1, self.after().turn()) {
            return Some(Found { motif: Motif::FreePiece { victim }, harvest: 0 });
        }
        let can_retake = self.after().legal_moves().iter().any(|reply| reply.to() == victim.1);
        let is_one_exchange = (1..=self.last).all(|ply| self.line.retakes(ply));
        let harvest = if is_one_exchange { self.last } else { 0 };
        let motif = Motif::WinningCapture { taker, victim };
        (self.gains(0) || !can_retake).then_some(Found { motif, harvest })
    }

    fn promotion(self) -> Option<Found> {
        let chess_move = Some(self.line.moves[self.ply]).filter(|it| it.promotion().is_some())?;
        Some(Found { motif: Motif::Promotion { square: chess_move.to() }, harvest: self.ply })
    }

    fn fork(self) -> Option<Found> {
        let (line, by) = (self.line, self.line.arrived(self.ply)?);
        let targets = self.after().targets_of(by.1);
        let threatened =
            || targets.iter().filter(|&&it| it.0 != Role::Pawn && self.is_threat(by, it));
        if line.retakes(self.ply + 1) {
            // The forking piece is taken, but only by giving up more.
            let harvest = self.next().filter(|&next| line.retakes(next))?;
            let [first, second] = [0, 1].map(|place| threatened().nth(place).copied());
            let motif = Motif::Fork { by, targets: [first?, second?] };
            return line.victim(harvest)?.0.outranks(by.0).then_some(Found { motif, harvest });
        }
        self.harvests().filter(|&harvest| self.gains(harvest)).find_map(|harvest| {
            let won = *targets.iter().find(|it| line.takes(harvest, it.1, self.ply + 1))?;
            let other = *threatened().find(|&&other| other != won)?;
            let is_by_forker =
                line.follow(by.1, self.ply + 1, harvest) == Some(line.moves[harvest].from());
            let targets = if other.0 > won.0 { [other, won] } else { [won, other] };
            let is_main = won.0 != Role::Pawn || harvest == self.last;
            (is_by_forker && is_main && self.is_threat(by, won) && !self.mates(harvest))
                .then_some(Found { motif: Motif::Fork { by, targets }, harvest })
        })
    }

    /// The defender moves a piece off a slider's line, and the piece behind it is taken.
    fn skewer_or_pin(self) -> Option<Found> {
        let (line, harvest) = (self.line, self.next()?);
        let by = self.after().placed(line.moves[harvest].from())?;
        let front = self.after().placed(line.moves[self.ply + 1].from())?;
        let behind = line
            .victim(harvest)
            .filter(|_| !line.retakes(harvest) && self.gains(harvest) && !self.mates(harvest))?;
        let is_lined_up = between(by.1, behind.1).any(|square| square == front.1);
        let motif = if behind.0.outranks(front.0) {
            Motif::Pin { by, front, behind }
        } else if self.is_threat(by, front) {
            Motif::Skewer { by, front, behind }
        } else {
            return None;
        };
        is_lined_up.then_some(Found { motif, harvest })
    }

    /// A pinned piece cannot run, so the line may take its time over it.
    fn pinned_victim(self) -> Option<Found> {
        let line = self.line;
        (self.ply + 2..=self.last).step_by(2).find_map(|harvest| {
            let mut pieces = self.after().pieces();
            let (square, _) =
                pieces.find(|&(square, _)| line.takes(harvest, square, self.ply + 1))?;
            let (front, (by, behind)) =
                (self.after().placed(square)?, self.after().pin_on(square)?);
            let waits = (self.ply + 1..harvest).step_by(2).all(|ply| {
                line.boards[ply].placed(square) == Some(front)
                    && line.boards[ply].pin_on(square).is_some()
            });
            let last_chance = line.moves[harvest - 1];
            let stays_on_line = last_chance.from() != square
                || between(behind.1, by.1).chain([by.1]).any(|it| it == last_chance.to());
            let price = if last_chance.from() == square {
                takings(&line.boards[harvest - 1], last_chance)
            } else {
                0
            };
            let is_won = line.boards[harvest].see(line.moves[harvest], price + 1);
            let could_trade = !front.0.outranks(by.0) && self.after().reaches(square, by.1);
            let is_main = front.0 != Role::Pawn || harvest == self.last && !self.mates(harvest);
            let is_held = waits && stays_on_line && !could_trade && self.is_threat(by, behind);
            let is_new = self.before().pin_on(square).is_none()
                || self.after().reaches(line.moves[self.ply].landing(), square);
            (is_held && is_won && is_main && is_new)
                .then_some(Found { motif: Motif::Pin { by, front, behind }, harvest })
        })
    }

    /// The move would lose its piece, or not mate, if a pinned piece could take.
    fn pinned_defender(self) -> Option<Found> {
        let (after, Placed(role, square)) = (self.after(), self.line.arrived(self.ply)?);
        let is_pinned = |defender: &Placed| {
            after
                .pin_on(defender.1)
                .is_some_and(|(by, behind)| behind.0 == Role::King && by.1 != square)
        };
        let defender = after.attackers_of(square, after.turn()).find(is_pinned)?;
        let is_safe = !after.legal_moves().iter().any(|reply| reply.to() == square);
        let would_lose = role.outranks(defender.0) || !after.is_attacked(square, !after.turn());
        let is_forcing = after.in_check() || self.line.victim(self.ply).is_some() || self.ply == 0;
        let motif = Motif::PinnedDefender { defender, square };
        let harvest = if self.cashes_in(self.ply) { self.ply } else { self.next()? };
        (is_safe && is_forcing && (would_lose || self.mates(self.ply)))
            .then_some(Found { motif, harvest })
    }

    fn discovered_attack(self) -> Option<Found> {
        let (line, after, by) = (self.line, self.after(), self.line.arrived(self.ply)?);
        let vacated = Some(line.moves[self.ply]).filter(|it| !it.is_castling())?.from();
        let sliders =
            after.attackers_of(vacated, !after.turn()).filter(|it| it.0.slides() && *it != by);
        let opened = sliders.flat_map(|uncovered| {
            let is_behind = move |it: &Placed| between(uncovered.1, it.1).any(|at| at == vacated);
            after
                .targets_of(uncovered.1)
                .into_iter()
                .filter(is_behind)
                .map(move |it| (uncovered, it))
        });
        opened.into_iter().find_map(|(uncovered, target)| {
            let motif = Motif::DiscoveredAttack { by, uncovered, target };
            if target.0 == Role::King {
                let is_double = after.reaches(by.1, target.1);
                let motif = if is_double { Motif::DoubleCheck { by, uncovered } } else { motif };
                return Some(Found { motif, harvest: self.next().unwrap_or(self.ply) });
            }
            let harvest = self.next()?;
            let takes_target = line.moves[harvest].from() == uncovered.1
                && line.moves[harvest].to() == target.1
                && !line.retakes(harvest)
                && self.gains(harvest);
            takes_target.then_some(Found { motif, harvest })
        })
    }

    fn trapped_piece(self) -> Option<Found> {
        let (after, passed) = (self.after(), self.after().passed()?);
        self.harvests().find_map(|harvest| {
            let mut pieces = after.pieces().filter(|(_, piece)| piece.role() != Role::Pawn);
            let (square, piece) = pieces.find(|it| self.line.takes(harvest, it.0, self.ply + 1))?;
            let moves = after.legal_moves();
            let has_no_way_out = moves.iter().filter(|it| it.from() == square).all(|&flight| {
                let taken = takings(after, flight);
                taken < piece.role().see_value() - PAWN
                    && can_win_on(&after.after(flight), flight.to(), taken)
            });
            let is_pinned = after.pin_on(square).is_some_and(|(_, behind)| behind.0 == Role::King);
            let motif = Motif::TrappedPiece { victim: Placed(piece.role(), square) };
            (has_no_way_out && !is_pinned && can_win_on(&passed, square, 0))
                .then_some(Found { motif, harvest })
        })
    }

    /// The square that the attacker's next move cashes in on, if the defender's reply is not to it.
    fn next_target(self) -> Option<(usize, Square)> {
        let harvest = self.next().filter(|&it| self.cashes_in(it) && !self.line.retakes(it))?;
        (self.gains(harvest) || self.mates(harvest))
            .then(|| (harvest, self.line.moves[harvest].to()))
    }

    fn capturing_defender(self) -> Option<Found> {
        let (defender, (harvest, square)) = (self.line.victim(self.ply)?, self.next_target()?);
        let is_needed = self.mates(harvest) || !can_win_on(self.before(), square, 0);
        let is_by_other = self.line.moves[harvest].from() != defender.1;
        (self.before().reaches(defender.1, square) && is_needed && is_by_other)
            .then_some(Found { motif: Motif::CapturingDefender { defender, square }, harvest })
    }

    fn deflection(self) -> Option<Found> {
        let (line, (harvest, square)) = (self.line, self.next_target()?);
        let (reply, strike) = (line.moves[self.ply + 1], line.moves[harvest]);
        let defender = self.after().placed(reply.from())?;
        let is_forced = line.retakes(self.ply + 1) || self.after().in_check();
        let guarded = self.after().reaches(defender.1, square)
            || strike.promotion().is_some()
                && defender.1.file() == square.file()
                && self.after().reaches(defender.1, strike.from());
        let has_left =
            !line.boards[harvest].reaches(reply.landing(), square) && square != defender.1;
        let is_cheap = line
            .victim(harvest)
            .is_none_or(|victim| !victim.0.outranks(line.boards[harvest].mover(strike).role()));
        (is_forced && guarded && has_left && is_cheap && self.ply < LAST_SETTING_PLY)
            .then_some(Found { motif: Motif::Deflection { defender, square }, harvest })
    }

    fn attraction(self) -> Option<Found> {
        let (line, next) = (self.line, self.next().filter(|_| self.line.retakes(self.ply + 1))?);
        let lured = line.arrived(self.ply + 1).filter(|lured| lured.0 >= Role::Rook)?;
        let is_attacked = line.boards[next + 1].reaches(line.moves[next].landing(), lured.1);
        let is_won =
            self.harvests().any(|harvest| harvest > next && line.takes(harvest, lured.1, next));
        (is_attacked && (lured.0 == Role::King || is_won))
            .then_some(Found { motif: Motif::Attraction { lured }, harvest: next })
    }

    fn in_between_move(self) -> Option<Found> {
        let line = self.line;
        let earlier = self.ply.checked_sub(1).map(|ply| (line.boards[ply], line.moves[ply]));
        let (_, capture) =
            earlier.or(line.lead_in).filter(|(board, it)| board.victim(*it).is_some())?;
        let (square, by) = (capture.to(), line.arrived(self.ply)?);
        let is_put_off = line.takes(self.ply + 2, square, self.ply)
            && line.moves[self.ply + 2].to() == square
            && self.before().legal_moves().iter().any(|each| each.to() == square);
        let is_forcing = self.after().in_check() || line.victim(self.ply).is_some();
        let harvest = self.next().unwrap_or(self.ply);
        (is_put_off && is_forcing)
            .then_some(Found { motif: Motif::InBetweenMove { by, square }, harvest })
    }
}
