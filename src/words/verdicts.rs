//! What a review or a coach says of a move.

use super::phrases::{Words, capitalised, text};
use crate::{
    chess::{Board, Colour, Move, Outcome, Placed, Role, Verdict},
    review::{
        Blame, EndingChange, Fault, FollowUp, Gain, Idea, Judgement, Merit, Motif, Point, Reason,
        Review, ReviewedMove, Sequel, Theme, Threat, Trade, Weakness,
    },
};

/// With a winning chance this near to none or all, a game is decided.
const DECIDED_CHANCE: f64 = 10.0;

impl Words {
    /// Such as "A blunder: it allows mate in one (4.Qxf7#)." The better move is not named.
    pub fn verdict(self, board: &Board, played: Move, fault: &Fault) -> String {
        let judgement = self.text(judgement_id(fault.judgement), &[]);
        let line = self.line(&board.after(played), &fault.refutation);
        let sentence = |id: &str, found: &Reason| {
            let reason = self.clause(board, played, fault, found);
            let has_line = matches!(found.point.gain, Gain::Material(_) | Gain::LikelyMaterial(_));
            let needs_line = !(has_line || line.is_empty() || found.blame == Blame::Misses);
            let id = format!("{id}{}", if needs_line { ".with-line" } else { "" });
            let sentence = text!(self, &id, judgement, reason, line);
            match (found.blame, found.point.gain) {
                (Blame::Ignores, Gain::Mate { .. }) => {
                    format!("{sentence} {}", text!(self, "verdict-threatened-mate"))
                }
                _ => sentence,
            }
        };
        match (&fault.reason, &fault.also) {
            (None, _) if line.is_empty() => format!("{judgement}."),
            (None, _) => text!(self, "verdict-without-reason", judgement, line),
            (Some(reason), None) => sentence("verdict", reason),
            (Some(reason), Some(also)) => {
                format!("{} {}", sentence("verdict", reason), sentence("verdict-also", also))
            }
        }
    }

    /// What follows "it" in a sentence about the move.
    pub fn reason(self, board: &Board, played: Move, fault: &Fault) -> Option<String> {
        let clauses = fault.reasons().map(|found| self.clause(board, played, fault, found));
        clauses.reduce(|first, second| text!(self, "reason-also", first, second))
    }

    fn clause(self, board: &Board, played: Move, fault: &Fault, found: &Reason) -> String {
        let reason = match (found.blame, found.point.gain) {
            (Blame::Misses, Gain::Material(trade)) => {
                text!(self, "reason-misses-material", material = self.trade(trade))
            }
            (Blame::Misses, Gain::LikelyMaterial(trade)) => {
                text!(self, "reason-misses-likely-material", material = self.trade(trade))
            }
            (Blame::Misses, Gain::Weakness(weakness)) => self.weakness(weakness, ".missed"),
            (Blame::Misses, gain) => text!(self, "reason-misses", gain = self.gain(gain)),
            (_, gain @ (Gain::Material(trade) | Gain::LikelyMaterial(trade))) => {
                let id = if matches!(gain, Gain::Material(_)) {
                    "reason-loses"
                } else {
                    "reason-likely-loses"
                };
                let line = self.line(&board.after(played), &fault.refutation);
                text!(self, id, material = self.trade(trade), line)
            }
            (_, Gain::Draw(outcome)) if found.point.plies == 0 => {
                self.text(draw_ids(outcome)[0], &[])
            }
            (_, gain) => self.allowed(gain),
        };
        let reason = match (found.point.result, found.point.sequel) {
            (Some(result), _) => {
                text!(self, "reason-and", first = reason, second = self.gain(Gain::Ending(result)))
            }
            (_, Some(sequel)) => self.with_sequel(reason, found.blame, found.point.gain, sequel),
            _ => reason,
        };
        let is_ignored =
            found.blame == Blame::Ignores && !matches!(found.point.gain, Gain::Mate { .. });
        let reason = if is_ignored { text!(self, "reason-ignores", reason) } else { reason };
        let Some(FollowUp { threat, ply }) = found.point.follow_up else { return reason };
        let threat = self.threatened(threat);
        if found.blame == Blame::Misses {
            let id = if ply == 0 { "follow-up.missed" } else { "follow-up.missed-next" };
            return text!(self, id, reason, threat);
        }
        let before =
            fault.refutation[..ply].iter().fold(board.after(played), |it, &each| it.after(each));
        text!(self, "follow-up", reason, move = self.line(&before, &fault.refutation[ply..=ply]), threat)
    }

    fn threatened(self, threat: Threat) -> String {
        match threat {
            Threat::Mate => text!(self, "threat-mate"),
            Threat::Tactic(motif) => text!(self, "threat-tactic", motif = self.motif(motif)),
            Threat::Piece(piece) => text!(self, "threat-piece", piece),
        }
    }

    /// The cause comes first: a weakness costs material, and material decides an ending.
    fn with_sequel(self, reason: String, blame: Blame, gain: Gain, sequel: Sequel) -> String {
        let material = self.trade(sequel.trade);
        if blame == Blame::Misses {
            return text!(self, "reason-could-win", reason, material);
        }
        let cost =
            text!(self, if sequel.is_sure { "sequel-sure" } else { "sequel-likely" }, material);
        let is_ending = matches!(gain, Gain::Ending(_));
        let (first, second) = if is_ending { (cost, reason) } else { (reason, cost) };
        text!(self, "reason-and", first, second)
    }

    fn allowed(self, gain: Gain) -> String {
        match gain {
            Gain::Motif(Motif::FreePiece { victim }) => text!(self, "reason-undefended", victim),
            Gain::Motif(Motif::WinningCapture { taker, victim }) => {
                text!(self, "reason-lets-take", taker, victim)
            }
            Gain::Ending(_) | Gain::Weakness(_) | Gain::UnforcedRepetition => self.gain(gain),
            _ => text!(self, "reason-allows", gain = self.gain(gain)),
        }
    }

    fn gain(self, gain: Gain) -> String {
        match gain {
            Gain::Mate { moves, pattern } => {
                let id = match pattern {
                    Some(Theme::BackRankMate) => "gain-back-rank-mate",
                    Some(Theme::SmotheredMate) => "gain-smothered-mate",
                    _ => "gain-mate",
                };
                text!(self, id, moves = self.count(moves))
            }
            Gain::Motif(motif) => self.motif(motif),
            Gain::Material(trade) | Gain::LikelyMaterial(trade) => self.trade(trade),
            Gain::Draw(outcome) => self.text(draw_ids(outcome)[1], &[]),
            Gain::UnforcedRepetition => text!(self, "reason-only-repetition"),
            Gain::PerpetualCheck => text!(self, "gain-perpetual-check"),
            Gain::Ending(EndingChange { was, is }) => text!(
                self,
                match (was, is) {
                    (Some(Verdict::Win), None) => "reason-won-to-worse",
                    (_, None) => "reason-to-worse",
                    (Some(Verdict::Win), Some(Verdict::Draw)) => "reason-won-to-drawn",
                    (Some(Verdict::Win), _) => "reason-won-to-lost",
                    (Some(Verdict::Draw), _) => "reason-drawn-to-lost",
                    (_, Some(Verdict::Draw)) => "reason-to-drawn",
                    _ => "reason-to-lost",
                }
            ),
            Gain::Weakness(weakness) => self.weakness(weakness, ""),
        }
    }

    fn motif(self, motif: Motif) -> String {
        let some = |piece: Placed| self.piece_on(piece, article(piece.0));
        match motif {
            Motif::FreePiece { victim } => self.piece_on(victim, "free"),
            Motif::WinningCapture { taker, victim } => {
                text!(self, "motif-winning-capture", taker, victim)
            }
            Motif::Fork { by, targets: [first, second] } => {
                text!(self, "motif-fork", by = some(by), first, second)
            }
            Motif::Pin { by, front, behind } => {
                text!(self, "motif-pin", by = some(by), front, behind)
            }
            Motif::PinnedDefender { defender, square } => {
                text!(self, "motif-pinned-defender", defender, square)
            }
            Motif::Skewer { by, front, behind } => {
                text!(self, "motif-skewer", by = some(by), front, behind)
            }
            Motif::DiscoveredAttack { by, uncovered, target: Placed(Role::King, _) } => {
                text!(self, "motif-discovered-check", by = some(by), uncovered)
            }
            Motif::DiscoveredAttack { by, uncovered, target } => {
                text!(self, "motif-discovered-attack", by = some(by), uncovered, target)
            }
            Motif::DoubleCheck { by, uncovered } => {
                text!(self, "motif-double-check", by = some(by), uncovered)
            }
            Motif::TrappedPiece { victim } => text!(self, "motif-trapped-piece", victim),
            Motif::CapturingDefender { defender, square } => {
                text!(self, "motif-capturing-defender", defender, square)
            }
            Motif::Deflection { defender, square } => {
                text!(self, "motif-deflection", defender, square)
            }
            Motif::Attraction { lured: Placed(role, square) } => {
                text!(self, "motif-attraction", piece = self.role(role, "the"), square)
            }
            Motif::InBetweenMove { by: Placed(role, to), square } => {
                text!(self, "motif-in-between-move", piece = self.role(role, "the"), to, square)
            }
            Motif::Promotion { square } => text!(self, "motif-promotion", square),
        }
    }

    /// Such as "two rooks for a queen".
    fn trade(self, Trade { taken, given }: Trade) -> String {
        let pieces = |counts: [u8; 5]| {
            let named =
                Role::ALL.into_iter().zip(counts).rev().filter_map(|(role, count)| match count {
                    0 => None,
                    1 => Some(self.role(role, "a")),
                    _ => Some(text!(
                        self,
                        "pieces",
                        count = self.count(count.into()),
                        pieces = self.role(role, "several")
                    )),
                });
            self.list(named.collect(), "list-and")
        };
        let (taken, given) = (pieces(taken), pieces(given));
        if given.is_empty() { taken } else { text!(self, "gain-trade", taken, given) }
    }

    fn weakness(self, weakness: Weakness, form: &str) -> String {
        let id = |name: &str| format!("{name}{form}");
        match weakness {
            Weakness::KingInTheOpen(side) => text!(self, &id("weakness-king-in-the-open"), side),
            Weakness::KingAttacked(side) => text!(self, &id("weakness-king-attacked"), side),
            Weakness::KingHunted(side) => text!(self, &id("weakness-king-hunted"), side),
            Weakness::Shelter(side) => text!(self, "weakness-shelter", side),
            Weakness::NoCastling(side) => text!(self, "weakness-no-castling", side),
            Weakness::Uncastled(side) => text!(self, "weakness-uncastled", side),
            Weakness::IdleKing(side) => text!(self, "weakness-idle-king", side),
            Weakness::BadExchange(square) => text!(self, "weakness-bad-exchange", square),
            Weakness::WrongCapture(square) => text!(self, "weakness-wrong-capture", square),
            Weakness::Threat(threat) => {
                text!(self, &id("weakness-threat"), threat = self.threatened(threat))
            }
            Weakness::Combination => text!(self, &id("weakness-combination")),
            Weakness::Attack => text!(self, &id("weakness-attack")),
            Weakness::Promotion(square) => text!(self, &id("weakness-promotion"), square),
            Weakness::Race => text!(self, &id("weakness-race")),
            Weakness::Uprooting(side) => text!(self, &id("weakness-uprooting"), side),
            Weakness::Sacrifice(square) => text!(self, &id("weakness-sacrifice"), square),
            Weakness::Exchange(square) => text!(self, &id("weakness-exchange"), square),
            Weakness::Doubling(side, square) => text!(self, &id("weakness-doubling"), side, square),
            Weakness::Capture(piece) => text!(self, &id("weakness-capture"), piece),
            Weakness::Check => text!(self, &id("weakness-check")),
            Weakness::PawnBreak(square) => text!(self, &id("weakness-pawn-break"), square),
            Weakness::NoBishopPair(side) => text!(self, "weakness-bishop-pair", side = !side),
            Weakness::TradedOff(role) => {
                text!(self, &id("weakness-traded-off"), pieces = self.role(role, "several"))
            }
            Weakness::DrivenAway { by, piece } => {
                text!(self, &id("weakness-driven-away"), by = self.role(by, article(by)), piece)
            }
            Weakness::RookOnSeventh(square) => text!(self, &id("weakness-rook-on-seventh"), square),
            Weakness::ShutIn(piece) => text!(self, "weakness-shut-in", piece),
            Weakness::PassedPawn(side, square) => {
                text!(self, &id("weakness-passed-pawn"), side, square)
            }
        }
    }

    /// What a faulty move has done to its side's chances.
    pub fn swing(self, reviewed: &ReviewedMove) -> String {
        let side = reviewed.board().turn();
        let [before, after] = [reviewed.before(), reviewed.after].map(|it| it.chance(side));
        capitalised(&if before < DECIDED_CHANCE {
            text!(self, "swing-already-losing", side)
        } else if after > 100.0 - DECIDED_CHANCE {
            text!(self, "swing-still-winning", side)
        } else {
            text!(self, "swing", side, before = self.percent(before), after = self.percent(after))
        })
    }

    pub fn better_line(self, reviewed: &ReviewedMove, fault: &Fault) -> String {
        let board = reviewed.board();
        let (line, standing) =
            (self.line(board, &fault.better_line), self.standing(reviewed.before(), board.turn()));
        text!(self, "better", line, standing)
    }

    pub fn better_move(self, board: &Board, fault: &Fault) -> String {
        text!(self, "better-move", move = self.san(board, fault.better_line[0]))
    }

    pub fn merit(self, merit: &Merit) -> String {
        match merit {
            Merit::Sacrifice(piece) => text!(self, "merit-sacrifice", piece = *piece),
            Merit::OnlyMove => text!(self, "merit-only-move"),
            Merit::Punishes(point) => text!(self, "merit-punishes", idea = self.achievement(point)),
        }
    }

    /// A sentence about a move that is played on `board`.
    pub fn idea(self, board: &Board, idea: &Idea) -> String {
        let shown =
            |moves: &[Move]| if moves.len() > 1 { self.line(board, moves) } else { String::new() };
        let (idea, line) = match idea {
            Idea::Achieves(point, moves) => (self.achievement(point), shown(moves)),
            Idea::Threatens(point, threat) => (self.threat(point), self.letters.spell(threat)),
            Idea::Leads(moves) => (text!(self, "idea-leads"), self.line(board, moves)),
            &Idea::TakesBack(victim) => (text!(self, "idea-takes-back", victim), String::new()),
            &Idea::Saves(piece) => (text!(self, "idea-saves", piece), String::new()),
            &Idea::Trades(victim) => (text!(self, "idea-trades", victim), String::new()),
            &Idea::Develops(role) => {
                (text!(self, "idea-develops", piece = self.role(role, "a")), String::new())
            }
            &Idea::GainsSquares(role) => {
                (text!(self, "idea-gains-squares", piece = self.role(role, "the")), String::new())
            }
            Idea::StopsMate => (text!(self, "idea-stops-mate"), String::new()),
            Idea::AnswersCheck => (text!(self, "idea-answers-check"), String::new()),
            Idea::Castles => (text!(self, "idea-castles"), String::new()),
            Idea::ClaimsCentre => (text!(self, "idea-claims-centre"), String::new()),
            Idea::PushesPassedPawn => (text!(self, "idea-pushes-passed-pawn"), String::new()),
            Idea::ActivatesKing => (text!(self, "idea-activates-king"), String::new()),
        };
        text!(self, if line.is_empty() { "idea" } else { "idea-with-line" }, idea, line)
    }

    fn achievement(self, point: &Point) -> String {
        match point.gain {
            Gain::Mate { moves: 1, .. } => text!(self, "idea-mates"),
            Gain::Motif(Motif::FreePiece { victim }) => {
                text!(self, "idea-takes", victim = self.piece_on(victim, "free"))
            }
            Gain::Motif(Motif::WinningCapture { victim, .. }) => text!(self, "idea-takes", victim),
            Gain::Motif(motif) => text!(self, "idea-wins-by", gain = self.motif(motif)),
            Gain::Material(trade) => text!(self, "idea-wins", material = self.trade(trade)),
            Gain::LikelyMaterial(trade) => {
                text!(self, "idea-likely-wins", material = self.trade(trade))
            }
            gain => text!(self, "idea-forces", gain = self.gain(gain)),
        }
    }

    fn threat(self, point: &Point) -> String {
        match point.gain {
            Gain::Motif(Motif::FreePiece { victim } | Motif::WinningCapture { victim, .. }) => {
                text!(self, "idea-threatens-to-take", victim)
            }
            Gain::Material(trade) | Gain::LikelyMaterial(trade) => {
                text!(self, "idea-threatens-to-win", material = self.trade(trade))
            }
            gain => text!(self, "idea-threatens", gain = self.gain(gain)),
        }
    }

    /// A side's accuracy, and how many faults it made of each kind.
    pub fn side_summary(self, review: &Review, side: Colour) -> String {
        let Some(accuracy) = review.accuracy(side) else { return text!(self, "review-side-idle") };
        let faults = self.fault_counts(review.fault_counts(side));
        text!(self, "review-side", accuracy = self.percent(accuracy), faults)
    }

    pub(super) fn fault_counts(self, counts: [usize; 3]) -> String {
        let counted = |(kind, count)| text!(self, &format!("{}.count", judgement_id(kind)), count);
        Judgement::ALL.into_iter().zip(counts).map(counted).collect::<Vec<_>>().join(", ")
    }
}

/// For a piece that a line brings to its square. A side has one king, and as a rule one queen.
fn article(role: Role) -> &'static str {
    if role >= Role::Queen { "the" } else { "a" }
}

fn judgement_id(judgement: Judgement) -> &'static str {
    ["inaccuracy", "mistake", "blunder"][judgement as usize]
}

/// For a draw that the move itself brings about, and for one that comes later in a line.
fn draw_ids(outcome: Outcome) -> [&'static str; 2] {
    match outcome {
        Outcome::Repetition => ["reason-repeats", "gain-repetition"],
        Outcome::FiftyMoves => ["reason-fifty-moves", "gain-fifty-moves"],
        Outcome::InsufficientMaterial => {
            ["reason-insufficient-material", "gain-insufficient-material"]
        }
        Outcome::Stalemate | Outcome::Checkmate { .. } => ["reason-stalemates", "gain-stalemate"],
    }
}
