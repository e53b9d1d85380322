//! Reviewing a game: every position is searched, and then every move that looks bad or very good.

use super::{
    accuracy::{self, MoveAccuracy},
    analysts::{Analysts, Question},
    assessment::{Assessment, Standing},
    comparison::Comparison,
    explanation,
    judgement::{self, Judgement},
    merit::{self, Merit},
    motifs::Theme,
    reason::Fault,
};
use crate::{
    chess::{Board, Colour, Game, Move, Outcome, notation::pgn::Ply},
    search::Limits,
};

/// The other moves of a position are searched with these parts of the usual effort, the second time
/// only if the first finds them all bad.
const ALTERNATIVE_DIVISORS: [u32; 2] = [20, 2];
/// A mistake with no plain tactic behind it is searched again with so many times the usual effort.
const DEEPER_FACTOR: u32 = 3;

pub struct Review {
    /// One for each ply of the game.
    pub moves: Vec<ReviewedMove>,
}

pub struct ReviewedMove {
    /// Up to the move, with the history that the review went by.
    pub game: Game,
    /// None for a null move, which is not judged.
    pub played: Option<Move>,
    /// Of the position before the move.
    pub(super) best: Assessment,
    pub after: Standing,
    pub(super) accuracy: MoveAccuracy,
    pub fault: Option<Fault>,
    pub merit: Option<Merit>,
}

impl Review {
    /// Reviews `plies` that are played on from `start`. `tick` is called once for each position.
    pub fn of(
        start: &Game,
        plies: &[Ply],
        analysts: &mut Analysts,
        limits: &Limits,
        tick: &(impl Fn() + Sync),
    ) -> Self {
        let games = positions(start, plies);
        let questions: Vec<_> = games.iter().map(Question::best).collect();
        let mut assessments = analysts.assess(&questions, limits, tick);
        let mut turns: Vec<_> = (plies.iter().enumerate())
            .map(|(index, ply)| Turn {
                game: &games[index],
                lead_in: index
                    .checked_sub(1)
                    .and_then(|it| Some((*games[it].board(), plies[it].chess_move?))),
                played: ply
                    .chess_move
                    .map(|it| assessments[index + 1].preceded_by(it, games[index].board().turn())),
                best: assessments[index].clone(),
                is_only_move: false,
            })
            .collect();
        look_again_at_surprises(&mut turns, analysts, limits);
        check_suspects(&mut turns, analysts, limits);
        look_deeper(&mut turns, &mut assessments[1..], analysts, limits);
        find_only_moves(&mut turns, analysts, limits);
        let faults = analysts.each(&turns, |turn, analysts| {
            explanation::fault(&turn.comparison()?, analysts, limits)
        });

        let first_mover = start.board().turn();
        let chances: Vec<_> =
            assessments.iter().map(|it| it.standing.chance(first_mover)).collect();
        let mut moves: Vec<ReviewedMove> = Vec::new();
        for (((turn, after), accuracy), fault) in
            turns.iter().zip(&assessments[1..]).zip(accuracy::of_moves(&chances)).zip(faults)
        {
            let last_fault = moves.last().and_then(|last| last.fault.as_ref());
            moves.push(ReviewedMove {
                game: turn.game.clone(),
                played: turn.played.as_ref().map(|played| played.moves[0]),
                best: turn.best.clone(),
                after: after.standing,
                accuracy,
                fault,
                merit: turn
                    .comparison()
                    .and_then(|it| Merit::of(&it, turn.is_only_move, last_fault)),
            });
        }
        Self { moves }
    }

    pub fn moves_of(&self, side: Colour) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |each| each.board().turn() == side && each.played.is_some())
    }

    /// In per cent; none for a side that has not moved.
    pub fn accuracy(&self, side: Colour) -> Option<f64> {
        accuracy::mean(self.moves_of(side).map(|each| each.accuracy))
    }

    /// In the order of [`Judgement::ALL`].
    pub fn fault_counts(&self, side: Colour) -> [usize; 3] {
        Judgement::ALL
            .map(|kind| self.moves_of(side).filter(|it| it.judgement() == Some(kind)).count())
    }
}

impl ReviewedMove {
    /// The position before the move.
    pub fn board(&self) -> &Board {
        self.game.board()
    }

    pub fn best_move(&self) -> Option<Move> {
        self.best.moves.first().copied()
    }

    /// The standing that the best move would have kept.
    pub fn before(&self) -> Standing {
        self.best.standing
    }

    /// The winning chance that the move lost, in percentage points.
    pub fn loss(&self) -> f64 {
        judgement::loss(self.before(), self.after, self.board().turn())
    }

    pub fn judgement(&self) -> Option<Judgement> {
        self.fault.as_ref().map(|fault| fault.judgement)
    }

    /// Such as `??` or `!`, or empty.
    pub fn sign(&self) -> &'static str {
        let is_hard = self.merit.as_ref().is_some_and(Merit::is_hard);
        self.judgement().map_or(if is_hard { "!" } else { "" }, Judgement::sign)
    }

    /// The motifs that the move allows or misses, or else carries out.
    pub fn themes(&self) -> Vec<Theme> {
        let of_fault = self.fault.iter().flat_map(Fault::reasons).map(|it| &it.point);
        let points = of_fault.chain(self.merit.as_ref().and_then(Merit::point));
        Theme::distinct(points.flat_map(|it| &it.themes).copied())
    }
}

/// The game before each ply, and after the last. Players who have played on past a draw that they
/// could claim are judged as if there had been none to claim, or the chances would swing to and fro.
fn positions(start: &Game, plies: &[Ply]) -> Vec<Game> {
    let mut games = vec![start.recent()];
    for (index, ply) in plies.iter().enumerate() {
        let mut next = games[index].recent();
        ply.play_in(&mut next);
        games.push(next);
    }
    let is_claimable =
        |game: &Game| matches!(game.outcome(), Some(Outcome::Repetition | Outcome::FiftyMoves));
    let Some(last_unclaimed) = games[..plies.len()].iter().rposition(is_claimable) else {
        return games;
    };
    for game in &mut games[..=last_unclaimed] {
        *game = game.without_history();
    }
    for index in last_unclaimed..plies.len() {
        games[index + 1] = games[index].recent();
        plies[index].play_in(&mut games[index + 1]);
    }
    games
}

/// A move with what the searches say of it. Both assessments are of the position before it.
struct Turn<'a> {
    game: &'a Game,
    lead_in: Option<(Board, Move)>,
    played: Option<Assessment>,
    best: Assessment,
    is_only_move: bool,
}

impl Turn<'_> {
    fn comparison(&self) -> Option<Comparison<'_>> {
        let (game, lead_in) = (self.game, self.lead_in);
        Some(Comparison { game, lead_in, played: self.played.as_ref()?, better: &self.best })
    }

    /// Whether the move that was played is the search's choice, and there was another.
    fn is_chosen(&self) -> bool {
        self.played.as_ref().is_some_and(|played| played.moves.first() == self.best.moves.first())
            && self.game.board().legal_moves().len() > 1
    }

    fn judgement_of(&self, best: &Assessment, other: &Assessment) -> Option<Judgement> {
        Judgement::of(best.standing, other.standing, self.game.board().turn())
    }
}

/// The search of the next position may show what was wrong with the search's own choice. The best of
/// the other moves is then the one to compare with.
fn look_again_at_surprises(turns: &mut [Turn], analysts: &mut Analysts, limits: &Limits) {
    let is_surprise = |turn: &&mut Turn| {
        turn.is_chosen() && turn.played.iter().any(|it| turn.judgement_of(&turn.best, it).is_some())
    };
    let surprises: Vec<_> = turns.iter_mut().filter(is_surprise).collect();
    let questions: Vec<_> =
        surprises.iter().map(|it| Question::without(it.game, it.best.moves[0])).collect();
    for (turn, other) in surprises.into_iter().zip(analysts.assess(&questions, limits, &|| ())) {
        let chance = |line: &Assessment| line.standing.chance(turn.game.board().turn());
        let played = turn.played.clone().filter(|played| chance(played) >= chance(&other));
        turn.best = played.unwrap_or(other);
    }
}

/// The position after a move has been searched a ply further than the one before it, so a move
/// may be blamed for trouble that was coming anyway. This gives the better move the same look.
fn check_suspects(turns: &mut [Turn], analysts: &mut Analysts, limits: &Limits) {
    let is_suspect =
        |turn: &&mut Turn| turn.comparison().is_some_and(|it| it.judgement().is_some());
    let suspects: Vec<_> = turns.iter_mut().filter(is_suspect).collect();
    let moves = suspects.iter().map(|turn| (turn.game, turn.best.moves[0]));
    let found = assess_after(moves, analysts, limits);
    for (turn, after) in suspects.into_iter().zip(found) {
        turn.best = after.preceded_by(turn.best.moves[0], turn.game.board().turn());
    }
}

/// Where the lines show no plain tactic, the search may have misjudged the move or not yet seen its
/// point. `afters` are the assessments of the positions after the moves.
fn look_deeper(
    turns: &mut [Turn],
    afters: &mut [Assessment],
    analysts: &mut Analysts,
    limits: &Limits,
) {
    let is_obscure =
        |(turn, _): &(&mut Turn, _)| turn.comparison().is_some_and(|it| it.is_obscure());
    let obscure: Vec<_> = turns.iter_mut().zip(afters).filter(is_obscure).collect();
    let rivals = |turn: &Turn| {
        [turn.played.as_ref().unwrap_or(&turn.best), &turn.best].map(|it| it.moves[0])
    };
    let both = obscure.iter().flat_map(|(turn, _)| rivals(turn).map(|each| (turn.game, each)));
    let found = assess_after(both, analysts, &limits.multiplied(DEEPER_FACTOR));
    for ((turn, after), pair) in obscure.into_iter().zip(found.chunks(2)) {
        let ([played, better], mover) = (rivals(turn), turn.game.board().turn());
        turn.played = Some(pair[0].preceded_by(played, mover));
        turn.best = pair[1].preceded_by(better, mover);
        *after = pair[0].clone();
    }
}

/// The position after each move.
fn assess_after<'a>(
    moves: impl Iterator<Item = (&'a Game, Move)>,
    analysts: &mut Analysts,
    limits: &Limits,
) -> Vec<Assessment> {
    let games: Vec<_> = moves.map(|(game, each)| game.recent_after(each)).collect();
    let questions: Vec<_> = games.iter().map(Question::best).collect();
    analysts.assess(&questions, limits, &|| ())
}

fn find_only_moves(turns: &mut [Turn], analysts: &mut Analysts, limits: &Limits) {
    let may_be_only = |turn: &&mut Turn| {
        turn.is_chosen() && turn.comparison().is_some_and(|it| merit::is_worth_finding(&it))
    };
    let mut candidates: Vec<_> = turns.iter_mut().filter(may_be_only).collect();
    for divisor in ALTERNATIVE_DIVISORS {
        let questions: Vec<_> =
            candidates.iter().map(|it| Question::without(it.game, it.best.moves[0])).collect();
        let mut others = analysts.assess(&questions, &limits.divided(divisor), &|| ()).into_iter();
        candidates.retain(|turn| {
            others.next().and_then(|other| turn.judgement_of(&turn.best, &other))
                == Some(Judgement::Blunder)
        });
    }
    for turn in candidates {
        turn.is_only_move = true;
    }
}
