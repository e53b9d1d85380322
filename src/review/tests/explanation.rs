//! What completes a reason: the threat behind a move, and the other half of the fault.

use super::proof::reasons;

fn said(fen: &str, played: (&str, i32), better: (&str, i32)) -> String {
    let [_, proved] = reasons(fen, played, better);
    proved
}

#[test]
fn what_a_move_misses_is_named_beside_what_it_allows() {
    let fen = "rnb1k2r/ppBq1p2/2p1pn1p/6p1/2BP4/2P2N2/PP1N1PPP/R2QR1K1 b kq -";
    let played = ("Na6 Be5 Qe7 Bxa6 bxa6 Ne4 Nxe4 Bxh8 Nf6 Ne5", -800);
    let both = said(fen, played, ("Qxc7 Ne5 Nbd7", -345));
    assert!(
        both.starts_with("loses") && both.ends_with("; it also misses a free bishop on c7"),
        "{both}"
    );
    let one = said(fen, played, ("Qe7 Bg3 Nbd7", -345));
    assert!(!one.contains("also"), "{one}");
}

#[test]
fn a_check_is_a_reason_only_with_what_comes_of_it() {
    let fen = "r1b2qk1/pp3pp1/1bn2n1p/3p4/P7/1Q2P3/3P1PPP/RN2KBNR w KQ -";
    let after = |line| reasons(fen, (line, -253), ("Nf3 d4 Be2", 117));
    let [_, proved] = after("d4 Ba5+ Nd2 Ne4 Nf3");
    assert_eq!(proved, "allows a strong check; 2...Ne4 threatens the knight on d2");
    assert_eq!(after("d4 Ba5+ Nd2 Kh8 Nf3"), ["allows a strong check", ""]);
}

#[test]
fn a_tactic_is_threatened_only_if_the_move_makes_it_possible() {
    let fen = "r1bk1b1r/ppp3pp/2n2n2/8/4B3/5N2/PPP2PPP/R1B1R1K1 b - -";
    let after = |line| said(fen, (line, 197), ("Nxe4 Rxe4 Bf5", 518));
    let fork = "allows a strong move that threatens a fork: a knight on f7 attacks both the king";
    assert!(after("Nb4 Ng5 Kd7").starts_with(fork), "{}", after("Nb4 Ng5 Kd7"));
    // The knight could have forked at once.
    let fen = "r1bk1b1r/ppp3pp/2n2n2/6N1/4B3/8/PPP2PPP/R1B1R1K1 b - -";
    let idle = said(fen, ("a6 h3 Kd7", 0), ("Nxe4 Nf7+ Ke8", 300));
    assert!(!idle.contains("fork"), "{idle}");
}

#[test]
fn an_attack_is_a_move_whose_next_one_threatens() {
    let fen = "8/6rk/6p1/1R3b1p/2pQ1P2/2P3P1/qP4PK/8 b - -";
    let after = |line| said(fen, (line, -649), ("Qa7 Qxc4 Re7", 56));
    assert_eq!(after("Bd3 Qd8 Qa7 Rb8 Kh6"), "allows an attack; 3.Rb8 threatens mate");
    assert_eq!(after("Bd3 Kh3 Qa7 Kh2 Qa2"), "");
}

#[test]
fn a_combination_must_win_by_force() {
    let fen = "r3k2r/p1ppb1pp/1p3p2/2qbn3/3N4/4P1B1/P4PPP/2RQKB1R b kq -";
    let instead = |better| said(fen, ("Qb4+ Qd2 c6", 300), (better, 800));
    let forced = instead(
        "Qa5+ Ke2 Qa6+ Kd2 Bb4+ Rc3 Nc4+ Bxc4 Bxc3+ Kxc3 Qxc4+ Kd2 Qxa2+ Qc2 Qxc2+ Kxc2 Bxg2",
    );
    assert!(forced.starts_with("misses a combination that wins material"), "{forced}");
    let gift = instead("Qd6 h3 h6 a3 h5 a4 a6 Qd2 g6 Qb2 Kf7 Nb3 Bxb3 Be2");
    assert!(!gift.contains("combination"), "{gift}");
}

#[test]
fn a_piece_that_the_line_gives_away_by_choice_does_not_hide_the_tactic() {
    let fen = "r2qkb1r/p1p2ppp/2ppb3/4p3/3Pn3/4QN2/PPP2PPP/RNB1K2R b KQkq -";
    let played = ("Bd5 c4 Nxf2 Qxf2 Bxc4 Qc2 Bd5 O-O", -195);
    let [first, proved] = reasons(fen, played, ("Nf6 dxe5 dxe5 Qxe5 Bd6 Qd4 O-O", 84));
    assert!(!first.contains("deflection") && proved.contains("deflection"), "{first}; {proved}");
}
