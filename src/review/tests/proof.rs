//! Reasons that the lines suggest, and that further searches keep or turn down.

use super::{analysts, nodes};
use crate::{
    chess::{Board, Game},
    review::{Judgement, Standing, assessment::Assessment, comparison::Comparison, explanation},
    words::Words,
};

/// The reason that the lines put forward first, and the one that stands up. Each line comes with the
/// mover's lead after it.
pub fn reasons(fen: &str, played: (&str, i32), better: (&str, i32)) -> [String; 2] {
    let game = &Game::new(&Board::from_fen(fen).unwrap());
    let [played, better] = &[played, better].map(|(moves, lead)| {
        let mut line = game.clone();
        line.play_typed(moves).unwrap();
        let standing = Standing::Centipawns(game.board().turn().sign() * lead);
        Assessment { standing, moves: line.moves().to_vec() }
    });
    let comparison = Comparison { game, lead_in: None, played, better };
    let first = comparison.reasons(Judgement::Mistake).into_iter().next();
    let limits = nodes(100_000);
    let mut proved =
        analysts(1).each(&[comparison], |it, analysts| explanation::fault(it, analysts, &limits));
    [comparison.fault_for(Judgement::Mistake, first, None), proved.remove(0).unwrap()].map(
        |fault| Words::english().reason(game.board(), played.moves[0], &fault).unwrap_or_default(),
    )
}

const OPEN_GAME: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -";

#[test]
fn material_that_the_defender_could_save_is_no_reason() {
    let [first, proved] = reasons(OPEN_GAME, ("Nc3 Nf6 Ba6 bxa6", -350), ("Bb5 Nf6", 30));
    assert!(first.contains("a bishop") && !proved.contains("bishop"), "{first}; {proved}");
}

#[test]
fn material_that_no_defence_saves_is_lost_though_the_defender_has_a_choice() {
    let fen = "r1bq1rk1/1p3pp1/p1n2n1p/1B1pp3/8/4PN2/PPP2PPP/RN1Q1RK1 w - -";
    let [first, proved] =
        reasons(fen, ("Bd3 e4 Nbd2 Qb6 b3 Re8 h3 exd3 cxd3 Bf5", -370), ("Bxc6 bxc6 Nxe5 Qc7", 30));
    assert!(first.contains("could cost a bishop for a pawn"), "{first}");
    assert!(proved.starts_with("loses a bishop for a pawn"), "{proved}");
}

#[test]
fn several_pawns_are_not_surely_lost_if_the_score_falls_by_less() {
    let fen = "r2q1rk1/p1p3pp/2p1pn2/2b5/4pP2/2N4P/PPPP2P1/R1BQ1R1K b - -";
    let [_, proved] = reasons(fen, ("e5 fxe5 Nd5 Nxe4 Qe7 d3", -176), ("Qd4 Qe1 e5", 0));
    assert!(proved.contains("pawn") && !proved.contains("loses two pawns"), "{proved}");
}

#[test]
fn material_that_follows_is_lost_only_if_no_defence_saves_it() {
    let fen = "6k1/5pp1/7p/3r4/3P4/7P/5PP1/3R2K1 w - -";
    let proved = |line| reasons(fen, (line, -400), ("Kf1 Kf8", 0))[1].clone();
    assert_eq!(
        proved("Rb1 Rxd4 g3"),
        "leaves the pawn on d4 undefended, and turns a drawn ending into a lost one"
    );
    assert!(proved("Kh2 Kf8 Rb1 Rxd4 g3").starts_with("could cost a pawn, and turns"));
}

#[test]
fn material_that_the_better_move_gives_up_too_is_no_reason() {
    let fen = "1r1r2k1/ppB2pp1/2n1p1n1/3p1qPQ/8/2P1P3/PP1N1P2/R3K2R b KQ -";
    let [first, proved] = reasons(fen, ("Kf8 Bxb8 Rxb8 O-O-O", -136), ("Qc2 Rb1 Ra8 Bxd8 Rxd8", 0));
    assert!(
        first.contains("take the rook") && !proved.contains("take the rook"),
        "{first}; {proved}"
    );
}

#[test]
fn a_missed_pawn_explains_a_great_loss_only_if_no_other_move_is_as_good() {
    let fen = "r1bqk2r/p1pp1ppp/2p2n2/2b5/4P3/1N6/PPP2PPP/RNBQK2R b KQkq -";
    let played = ("d6 Nxc5 dxc5 Qxd8+ Kxd8 f3", -232);
    let [first, proved] = reasons(fen, played, ("Nxe4 Nxc5 Nxc5 O-O O-O", 119));
    assert_eq!(first, "misses a free pawn on e4");
    assert!(proved.starts_with("lets the queens come off"), "{proved}");
}

#[test]
fn what_a_missed_move_could_win_is_not_overstated() {
    let fen = "3r1rk1/ppp2ppp/5q2/4Pb2/1PP5/P6P/1B3PP1/R2Q1RK1 b - -";
    let better = ("Qg6 Qf3 Rd3 Qe2 Bxh3 f3 Rfd8 e6 Bxe6 Rad1", 255);
    let [first, proved] = reasons(fen, ("Qc6 Qh5 Be6", 0), better);
    assert!(first.contains("two pawns") && !proved.contains("two pawns"), "{first}; {proved}");
}

#[test]
fn a_missed_move_is_the_reason_only_if_others_are_not_as_good() {
    let [first, proved] = reasons(OPEN_GAME, ("a3 Nf6", -120), ("d4 d6", 30));
    assert_eq!([first, proved], ["misses a strong pawn break on d4", ""]);
    let fen = "r1b4r/ppk2ppp/2p5/6B1/2P5/2n3P1/P1P1B2P/2KR3R w - -";
    let chase = "Bf4+ Kb6 c5+ Kxc5 Be3+ Kb4 Rd4+ Ka5 Bd2 Re8 Bxc3+ Kb6 Bd3";
    let [_, proved] = reasons(fen, ("Rde1 Nxe2+ Rxe2 Be6", -160), (chase, 440));
    assert_eq!(proved, "misses a strong check, which could win a knight for a pawn");
}

#[test]
fn a_reply_is_the_reason_only_if_others_are_not_as_good() {
    let [first, proved] = reasons(OPEN_GAME, ("Nc3 d5 d3", 0), ("Bc4 Bc5", 150));
    assert_eq!([first, proved], ["allows a strong pawn break on d5", ""]);
    let fen = "r3k2r/1p1n1ppp/3p4/p1pB4/6b1/1PP3P1/P2N1P1P/R4RK1 b kq -";
    let [_, proved] = reasons(fen, ("Ra7 Rfe1+ Kd8", -220), ("O-O-O Bxf7", 27));
    assert!(proved.starts_with("allows a check"), "{proved}");
}

#[test]
fn a_threat_that_takes_a_search_to_see_must_be_real() {
    let fen = "r6r/ppqb2k1/2p1p3/8/N2P1bp1/3Q1N2/5PB1/RR4K1 w - -";
    let [first, proved] = reasons(fen, ("Nd2 b6", 150), ("Ne5 Bh2+", 425));
    assert!(!first.contains("threat"), "{first}");
    assert_eq!(proved, "misses a strong move that threatens mate");
    assert_eq!(reasons(OPEN_GAME, ("h3 a6", 0), ("a3 a6", 250)), ["", ""]);
}
