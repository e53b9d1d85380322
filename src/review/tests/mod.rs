mod explanation;
mod proof;
mod reasons;

use super::{Analysts, Blame, Judgement, Merit, Review, Standing, accuracy, attempts, warning};
use crate::{
    chess::{Colour, notation::pgn::Reader},
    engine::Settings,
    search::Limits,
    words::Words,
};

const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn analysts(threads: usize) -> Analysts {
    Analysts::new(&Settings { hash_mb: 1, ..Settings::default() }, threads).unwrap()
}

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

fn reviewed_by(pgn: &str, analysts: &mut Analysts, limits: &Limits) -> Review {
    let record = Reader::new(pgn.as_bytes()).next().unwrap().unwrap().unwrap();
    Review::of(&record.game_after(0), &record.main_line.plies, analysts, limits, &|| ())
}

fn reviewed(pgn: &str) -> Review {
    reviewed_by(pgn, &mut analysts(1), &nodes(5000))
}

/// What is said of the last move.
fn last_verdict(review: &Review) -> String {
    let last = review.moves.last().unwrap();
    Words::english().verdict(last.board(), last.played.unwrap(), last.fault.as_ref().unwrap())
}

#[test]
fn a_move_is_judged_by_the_chance_that_it_lost() {
    let judge = |best, played| Judgement::of(best, played, Colour::Black);
    let lead = |centipawns: i32| Standing::Centipawns(-centipawns);
    assert_eq!(judge(lead(20), lead(-20)), None);
    assert_eq!(judge(lead(0), lead(-80)), Some(Judgement::Inaccuracy));
    assert_eq!(judge(lead(0), lead(-150)), Some(Judgement::Mistake));
    assert_eq!(judge(lead(0), lead(-300)), Some(Judgement::Blunder));
    assert_eq!(judge(lead(1500), lead(1000)), None);
    let mate = |moves| Standing::Mate { winner: Colour::Black, moves };
    assert_eq!(judge(mate(1), lead(1500)), Some(Judgement::Inaccuracy));
    let mated = |moves| Standing::Mate { winner: Colour::White, moves };
    for (best, played) in [(mate(1), mate(2)), (mate(2), mate(4)), (mated(5), mated(1))] {
        assert_eq!(judge(best, played), Some(Judgement::Inaccuracy));
    }
    for (best, played) in [(mate(2), mate(2)), (mate(3), mate(6)), (mated(1), mated(1))] {
        assert_eq!(judge(best, played), None);
    }
}

#[test]
fn accuracy_follows_the_published_formula() {
    let first_movers =
        |chances: &[f64]| accuracy::mean(accuracy::of_moves(chances).into_iter().step_by(2));
    assert_eq!([first_movers(&[50.0]), first_movers(&[50.0, 60.0, 10.0])], [None, Some(100.0)]);
    // The moves have 100 and 41.02, and the weights 0.5 and 10: means of 43.83 and 58.18.
    assert!((first_movers(&[50.0, 50.0, 50.0, 30.0]).unwrap() - 51.0).abs() < 0.05);
    assert!((Standing::Centipawns(300).chance(Colour::White) - 75.1).abs() < 0.05);
}

#[test]
fn real_blunders_get_their_main_reason() {
    for (fen, played, reason) in [
        ("8/8/4p1R1/3p1n1k/3P1P2/5K2/8/8 w - - 0 53", "Rxe6", "allows a fork: a knight on d4"),
        (
            "r2q1rk1/pp1N1ppp/4pb2/8/5P2/1P1B4/P4PPP/R2Q1RK1 b - -",
            "Qxd7",
            "which wins the queen on d7 (2.Bxh7+ Kxh7 3.Qxd7).",
        ),
        // The a-pawn is moved to safety, since a missed capture of it would be as good a reason.
        ("r2qr1k1/5ppp/8/1Q1p4/P4P2/8/2P3PP/1R3R1K b - -", "Rb8", "(2.Qxb8 Qxb8 3.Rxb8 Rxb8)"),
        ("2b3k1/p4ppp/2n1pn2/8/8/2P3P1/q4PBP/1rNQK2R w K -", "Bxc6", "misses winning a rook."),
        (
            "rn2kb1r/pppq1ppp/4bB2/3Pp3/2B5/3P1Q2/PPP2PPP/RN2K1NR b KQkq -",
            "gxf6",
            "take the bishop on e6 (2.dxe6",
        ),
    ] {
        let mut analysts = Analysts::new(&Settings::default(), 1).unwrap();
        let review =
            reviewed_by(&format!("[FEN \"{fen}\"] {played}"), &mut analysts, &nodes(400_000));
        assert!(last_verdict(&review).contains(reason), "{}", last_verdict(&review));
    }
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let standings = |threads| -> Vec<_> {
        let review = reviewed_by(SCHOLARS_MATE, &mut analysts(threads), &nodes(5000));
        review.moves.iter().map(|each| (each.before(), each.after, each.best_move())).collect()
    };
    assert_eq!(standings(1), standings(3));
}

#[test]
fn a_repetition_counts_where_it_ends_the_game_and_not_where_nobody_claims_it() {
    let ended = reviewed(
        "1. d4 d5 2. Nc3 Qd6 3. Nf3 Qg3 4. hxg3 Nf6 5. Nb1 Ng8 6. Nc3 Nf6 7. Nb1 Ng8 8. Nc3",
    );
    assert_eq!(
        last_verdict(&ended),
        "A blunder: it repeats the position a third time, which is a draw."
    );
    let went_on = reviewed(
        "1. d4 e6 2. Nf3 Qg5 3. Nxg5 Nc6 4. Nf3 Nb8 5. Ng5 Nc6 6. Nf3 Nb8 7. Ng5 Nc6 8. e4",
    );
    assert!(went_on.moves[4..].iter().all(|each| each.after.chance(Colour::White) > 90.0));
}

#[test]
fn a_null_move_is_not_judged() {
    let review = reviewed("1. e4 e5 2. Qh5 Nf6 3. -- Nxh5");
    assert_eq!((review.moves[4].judgement(), review.moves_of(Colour::White).count()), (None, 2));
}

#[test]
fn a_mate_in_one_is_missed_even_if_a_slower_mate_remains() {
    let review = reviewed("[FEN \"7k/8/5K2/8/8/8/8/6Q1 w - - 0 60\"] 60. Qg2");
    assert_eq!(last_verdict(&review), "An inaccuracy: it misses mate in one.");
}

#[test]
fn best_moments_are_only_those_that_take_finding() {
    let merit =
        |pgn: &str| reviewed_by(pgn, &mut analysts(1), &nodes(40_000)).moves.pop().unwrap().merit;
    let sacrifice = "[FEN \"r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - -\"] Qd8+";
    assert!(matches!(merit(sacrifice), Some(Merit::Sacrifice(_))));
    assert!(matches!(merit("1. e4 e5 2. Nf3 Qg5 3. Nxg5"), Some(Merit::Punishes(_))));
    assert_eq!(merit("[FEN \"8/3k4/8/8/3K4/3P4/8/8 b - -\"] Kd6"), Some(Merit::OnlyMove));
    for obvious in ["1. e4", "1. e4 d5 2. exd5 Qxd5", "1. e4 e5 2. Ba6"] {
        assert_eq!(merit(obvious), None, "{obvious}");
    }
}

#[test]
fn a_player_who_is_to_try_again_is_not_told_what_else_was_missed() {
    let pgn = "[FEN \"rnb1k2r/ppBq1p2/2p1pn1p/6p1/2BP4/2P2N2/PP1N1PPP/R2QR1K1 b kq -\"] Qxd4";
    let (mut analysts, limits) = (analysts(1), nodes(40_000));
    let review = reviewed_by(pgn, &mut analysts, &limits);
    let reviewed = &review.moves[0];
    assert!(
        last_verdict(&review).contains("It also misses a free bishop"),
        "{}",
        last_verdict(&review)
    );
    let coached = warning(&reviewed.game, reviewed.played.unwrap(), &mut analysts, &limits);
    let tried = attempts(&review, 0, &mut analysts, &limits).into_iter().filter_map(|it| it.fault);
    let mut faults = tried.chain([coached.unwrap()]);
    assert!(faults.all(|fault| fault.also.iter().all(|it| it.blame != Blame::Misses)));
}

#[test]
fn a_puzzle_accepts_every_good_move_and_explains_the_others() {
    let (mut analysts, limits) = (analysts(1), nodes(40_000));
    let review = reviewed_by(SCHOLARS_MATE, &mut analysts, &limits);
    let (board, found) = (review.moves[5].board(), attempts(&review, 5, &mut analysts, &limits));
    assert_eq!(found.len(), board.legal_moves().len());
    let is_good =
        |san| found.iter().any(|it| board.san(it.chess_move) == san && it.fault.is_none());
    assert!(is_good("g6") && is_good("Qe7") && !is_good("Nf6") && !is_good("Qg5"));
    assert!(
        found.iter().flat_map(|it| &it.fault).filter(|fault| fault.reason.is_some()).count() > 20
    );
}
