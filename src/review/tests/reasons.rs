//! Each kind of reason, where it holds and where it must not be given. The lines are given, so that
//! no search has a say.

use crate::{
    chess::{Board, Game, START_FEN},
    review::{
        Standing, Theme, assessment::Assessment, comparison::Comparison, judgement::Judgement,
    },
    words::Words,
};

/// A line that ends in `#` claims to mate. Otherwise it may end in the mover's lead, such as `=-300`.
/// Without that, the played move is 250 centipawns worse than the better one.
fn compared<T>(fen: &str, played: &str, better: &str, ask: impl Fn(Comparison) -> T) -> T {
    let start = Game::new(&Board::from_fen(fen).unwrap());
    let assess = |line: &str, lead: i32| {
        let (moves, lead) =
            line.split_once(" =").map_or((line, lead), |(it, lead)| (it, lead.parse().unwrap()));
        let mut game = start.clone();
        game.play_typed(moves).unwrap();
        let (winner, moves) = (!game.board().turn(), game.moves().len().div_ceil(2) as u32);
        let by_lead = Standing::Centipawns(start.board().turn().sign() * lead);
        let standing = if line.ends_with('#') { Standing::Mate { winner, moves } } else { by_lead };
        Assessment { standing, moves: game.moves().to_vec() }
    };
    let (played, better) = (&assess(played, -125), &assess(better, 125));
    ask(Comparison { game: &start, lead_in: None, played, better })
}

/// The main reason, its themes, and the plies of the refutation that are shown.
fn explained(fen: &str, played: &str, better: &str) -> (String, Vec<Theme>, usize) {
    compared(fen, played, better, |comparison| {
        let main = comparison.reasons(Judgement::Mistake).into_iter().next();
        let fault = comparison.fault_for(Judgement::Blunder, main, None);
        let text = Words::english().reason(comparison.board(), comparison.played.moves[0], &fault);
        let themes = fault.reason.map(|it| it.point.themes).unwrap_or_default();
        (text.unwrap_or_default(), themes, fault.refutation.len())
    })
}

#[track_caller]
fn holds(fen: &str, played: &str, better: &str, expected: &str) {
    let (reason, ..) = explained(fen, played, better);
    assert!(reason.contains(expected), "{played}: {reason:?}");
}

#[track_caller]
fn fails(fen: &str, played: &str, better: &str, unwanted: &str) {
    let (reason, ..) = explained(fen, played, better);
    assert!(!reason.contains(unwanted), "{played}: {reason:?}");
}

#[test]
fn a_move_is_no_fault_if_its_line_soon_meets_the_better_one() {
    let judged = |played| compared(START_FEN, played, "e4 e5 Nf3 Nc6", |it| it.judgement());
    assert_eq!(judged("Nf3 Nc6 e4 e5"), None);
    assert_eq!(judged("Nf3 Nc6 e4 e6"), Some(Judgement::Blunder));
}

#[test]
fn an_inaccuracy_is_put_down_only_to_material_that_clearly_goes() {
    let has_reason = |fen, played, better| {
        compared(fen, played, better, |it| !it.reasons(Judgement::Inaccuracy).is_empty())
    };
    let fen = "r2qk2r/ppp2ppp/8/8/3P4/8/PP3PPP/R1B1KQ1R w - -";
    assert!(has_reason(fen, "a3 Qxd4 =-120", "Be3 =0"));
    assert!(!has_reason(fen, "a3 Qxd4 =-80", "Be3 =0"));
    // The game is decided anyway.
    assert!(!has_reason(fen, "a3 Qxd4 =400", "Be3 =550"));
    // The better move loses a piece too.
    let fen = "1kb4r/pppr4/5p1p/5P1B/6n1/PPN5/1KP1N1Pb/R6R b - -";
    assert!(!has_reason(fen, "Rg8 Bxg4 Be5 =-300", "Ne3 Rxh2 Rd2 Rc1 =-170"));
    let fen = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R b KQkq -";
    assert!(!has_reason(fen, "Ke7 O-O =-120", "d6 O-O =0"));
}

#[test]
fn only_a_mistake_with_no_plain_tactic_is_searched_deeper() {
    let fen = "r2qk2r/ppp2ppp/8/8/3P4/8/PP3PPP/R1B1KQ1R w - -";
    let is_obscure = |played| compared(fen, played, "Be3 =0", |it| it.is_obscure());
    assert_eq!(
        ["a3 Qxd4 =-200", "a3 a6 =-200", "a3 a6 =-80"].map(is_obscure),
        [false, true, false]
    );
}

#[test]
fn a_mate_is_allowed_only_if_it_is_shown_and_could_be_avoided() {
    let fen = "r5k1/8/8/8/8/8/5PPP/6K1 w - -";
    holds(fen, "Kh1 Ra1#", "h3", "mate in one");
    fails(fen, "Kh1 Ra2#", "h3", "mate in");
    holds(fen, "Kh1 Ra1#", "Kf1 Kf8 Kg1 Ra1#", "mate in one");
    fails(fen, "Kh1 Kf8 Kg1 Ra1#", "Kf1 Kf8 Kg1 Ra1#", "mate");
}

#[test]
fn a_mate_is_missed_only_if_the_move_gives_it_up() {
    let fen = "k7/8/2K5/8/8/8/8/7R w - -";
    holds(fen, "Rh2", "Kb6 Kb8 Rh8#", "misses mate in two");
    fails(fen, "Kc7 Ka7 Ra1#", "Kb6 Kb8 Rh8#", "misses mate");
}

#[test]
fn a_mate_is_named_by_its_pattern() {
    holds("r5k1/8/8/8/8/8/5PPP/6K1 w - -", "Kh1 Ra1#", "h3", "allows a back-rank mate in one");
    fails("1r6/8/8/8/8/6k1/P7/6K1 w - -", "a3 Rb1#", "Kf1", "back-rank");
    let fen = "6k1/8/8/8/6n1/8/P5PP/6RK w - -";
    holds(fen, "a3 Nf2#", "h3", "allows a smothered mate in one");
    fails("6r1/8/8/8/6n1/8/P6P/k6K w - -", "a3 Nf2#", "h3", "smothered");
}

#[test]
fn a_draw_is_named_only_if_the_line_reaches_it() {
    let fen = "k7/8/1K6/8/8/8/8/2Q5 w - -";
    holds(fen, "Qc7 =0", "Qc8#", "gives stalemate, which is a draw");
    fails(fen, "Qc2 Kb8 =0", "Qc8#", "stalemate");
    let fen = "6k1/RR6/8/8/7q/8/6P1/6K1 w - -";
    holds(fen, "Rc7 Qe1+ Kh2 Qh4+ Kg1 =0", "Rb1 =500", "allows a perpetual check");
    fails(fen, "Rc7 Qe1+ Kh2 Qh4+ Kg1 =-90", "Rb1 =500", "perpetual");
    holds(fen, "Rc7 Qd4+ Kh1 Qe4 Kg1 Qd4+ =0", "Rb1 =500", "allows a draw by repetition");
    let (pawn, won) = ("8/8/8/3k4/8/8/4P3/4K3 w - -", "Kd2 =500");
    holds(pawn, "e4+ Kxe4 =0", won, "too little left to mate");
    fails(pawn, "Kd1 Kd6 Kc1 Kc6 Kb1 Kb6 Ka1 Kc5 Ka2 Kd4 Ka3 Ke3 Ka4 Kxe2 =0", won, "too little");
    // Nothing forces it.
    holds(fen, "Rc7 Qh5 Rcb7 Qh4 Rc7 =0", "Rb1 =500", "nothing better than repeating moves");
    fails(fen, "Rc7 Qh5 Rcb7 Qh4 Rc7 =0", "Rb1 =200", "repe");
    holds(fen, "Rc7 Qh5 Rcb7 Qh4 Rc7 =0", "Rb8+ Qd8 Rxd8#", "mate in two");
    holds(
        &fen.replace(" w ", " b "),
        "Qh5 =-500",
        "Qe1+ Kh2 Qh4+ Kg1 =0",
        "misses a perpetual check",
    );
}

#[test]
fn a_piece_is_undefended_only_if_nothing_takes_back_and_it_was_not_traded() {
    let fen = "6k1/6p1/5n2/8/8/8/8/5RK1 b - -";
    assert_eq!(
        explained(fen, "g6 Rxf6 Kg7 Ra6", "Kh7"),
        ("leaves the knight on f6 undefended".to_owned(), vec![Theme::HangingPiece], 1)
    );
    fails(fen, "Kh8 Rxf6 gxf6", "Kh7", "knight");
    fails("6k1/8/5n2/3N4/8/8/8/3R2K1 b - -", "Nxd5 Rxd5", "Kf7", "undefended");
    // The better move loses it too.
    fails(fen, "g6 Rxf6", "g5 Rxf6", "knight");
    // Taking it costs White the queen.
    fails("3r2k1/6p1/5n2/8/8/8/3Q4/5RK1 b - -", "g6 Rxf6 Rxd2", "Kh7", "undefended");
}

#[test]
fn a_threat_is_ignored_only_if_it_was_there_before() {
    let fen = "6k1/6p1/5n2/4P3/8/8/8/6K1 b - -";
    holds(
        fen,
        "Kh8 exf6 gxf6",
        "Nd5",
        "ignores a threat, and lets the pawn on e5 take the knight on f6",
    );
    fails("6k1/3n2p1/8/4P3/8/8/8/6K1 b - -", "Nf6 exf6 gxf6", "Kf7", "ignores");
    fails("6k1/6p1/5n2/4B3/8/8/8/6K1 b - -", "Kh8 Bxf6 gxf6", "Nd5", "take the knight");
}

#[test]
fn a_free_piece_is_missed_only_if_it_is_free_and_not_taken() {
    let fen = "6k1/8/8/3r4/8/1B2N3/8/6K1 w - -";
    holds(fen, "Kf2 Kf8 Kf3 Rd6", "Nxd5 Kf8", "misses a free rook on d5");
    fails(fen, "Bxd5+ Kf8", "Nxd5 Kf8", "rook");
    holds(
        "6k1/8/2p5/3r4/8/4N3/8/6K1 w - -",
        "Kf2 Rd8",
        "Nxd5 cxd5",
        "misses a winning capture: the knight on e3 takes",
    );
    fails("6k1/8/2p5/3n4/8/4N3/8/6K1 w - -", "Kf2 Kf8", "Nxd5 cxd5", "capture");
}

#[test]
fn a_fork_must_have_two_targets_and_win_one() {
    let fork = "a fork: a knight on c7 attacks both the king on e8 and the rook on a8";
    let fen = "r3k3/7p/8/3N4/8/8/8/6K1 b - -";
    holds(fen, "h6 Nc7+ Kd7 Nxa8", "Kd7", &format!("allows {fork}"));
    holds(&fen.replace(" b ", " w "), "Kf2", "Nc7+ Kd7 Nxa8", &format!("misses {fork}"));
    fails(fen, "h6 Nb6 h5 Nxa8", "Kd7", "fork");
    fails("r2bk3/7p/8/3N4/8/8/8/6K1 b - -", "h6 Nc7+ Bxc7 Kf2", "Kd7", "fork");
}

#[test]
fn a_pin_needs_a_dearer_piece_behind_and_must_win() {
    let fen = "4k3/7p/8/4q3/8/8/5K2/3R4 b - -";
    let pin = "allows a pin: a rook on e1 pins the queen on e5 to the king on e8";
    holds(fen, "h6 Re1 h5 Rxe5+", "Kf7", pin);
    holds(fen, "h6 Re1 Qxe1+ Kxe1", "Kf7", pin);
    fails("6k1/7p/8/4q3/8/8/5K2/3R4 b - -", "h6 Re1 h5 Rxe5", "Kf7", "pin");
    // It could trade itself off.
    fails("4k3/7p/8/4r3/8/8/5K2/3R4 b - -", "h6 Re1 h5 Rxe5+", "Kf7", "pin");

    let fen = "rnb1kbnr/ppp1pppp/8/3q4/8/2N5/PPPP1PPP/R1BQKBNR b KQkq -";
    holds(fen, "Qc6 Bb5 Bf5 d4 e6 Bxc6+ Nxc6", "Qd8 Nf3", "a bishop on b5 pins the queen on c6");
    // The king steps out of the pin, and the queen is lost only by staying.
    fails(fen, "Qc6 Bb5 Kd8 d4 e6 Bxc6 Nxc6", "Qd8 Nf3", "pin");
}

#[test]
fn a_defender_fails_only_if_it_is_pinned() {
    let fen = "6k1/p5p1/5n2/8/8/8/1B6/K5R1 b - -";
    holds(fen, "a6 Bxf6", "Kf7", "the pawn on g7 is pinned to its king, and cannot take on f6");
    fails(&fen.replace("K5R1", "K4R2"), "a6 Bxf6 gxf6 Rxf6", "Kf7", "pinned");
}

#[test]
fn a_skewer_must_win_the_piece_behind() {
    let fen = "4r3/7p/8/4k3/8/8/5K2/3R4 b - -";
    holds(
        fen,
        "h6 Re1+ Kf5 Rxe8",
        "Kf6",
        "a skewer: a rook on e1 attacks the king on e5, and wins the rook on e8",
    );
    fails("4r3/5b1p/8/4k3/8/8/5K2/3R4 b - -", "h6 Re1+ Kf5 Rxe8 Bxe8", "Kf6", "skewer");
}

#[test]
fn a_discovery_must_uncover_a_piece_and_win_something() {
    let fen = "rnbqkb1r/pppp1ppp/8/4N3/4n3/8/PPPPQPPP/RNB1KB1R b KQkq -";
    holds(
        fen,
        "Nf6 Nc6+ Be7 Nxd8 Kxd8",
        "Qe7",
        "a knight on c6 uncovers a check from the queen on e2",
    );
    fails(fen, "Nf6 Nc6+ Be7 Nxb8 Rxb8", "Qe7", "discovered");
    fails(
        &fen.replace("PPPPQPPP/RNB1", "PPPP1PPP/RNBQ"),
        "Nf6 Nc6 a6 Nxd8 Kxd8",
        "Qe7",
        "discovered",
    );

    let fen = "4k3/p2q4/8/8/4N3/8/8/K3R3 b - -";
    holds(&fen.replace("4N3/8/8/K3R3", "4N3/8/8/KR6"), "a6 Nf6+ Kd8 Nxd7 Kxd7", "Kd8", "fork");
    holds(
        fen,
        "a6 Nf6+ Kd8 Nxd7 Kxd7",
        "Kd8",
        "a double check, from a knight on f6 and the rook on e1",
    );
    fails(fen, "a6 Nc5+ Kd8 Nxd7 Kxd7", "Kd8", "double");
}

#[test]
fn a_piece_is_trapped_only_if_it_has_no_safe_square() {
    let fen = "2k5/ppp5/8/8/8/4B3/8/7K w - -";
    holds(fen, "Bxa7 b6 Kg2 Kb7 Bxb6 cxb6", "Kg2", "a trap: the bishop on a7 has no safe square");
    fails("2k5/1pp5/8/8/8/4B3/8/7K w - -", "Ba7 Kd7 Kg2 Kc8 Bb8 Kxb8", "Kg2", "trap");
    // It sells itself for a knight.
    fails("1nk5/ppp5/8/8/8/4B3/8/7K w - -", "Bxa7 b6 Kg2 Kb7 Bxb8 Kxb8", "Kg2", "trap");
}

#[test]
fn a_defender_is_captured_or_drawn_away_only_if_it_guarded_the_square() {
    let fen = "6k1/p5p1/5n2/3b2B1/8/8/8/K2R4 b - -";
    holds(fen, "a6 Bxf6 gxf6 Rxd5", "Bc6", "with the knight on f6 gone, d5 is not guarded");
    fails("6k1/p5p1/5n2/6B1/3b4/8/8/1K1R4 b - -", "a6 Bxf6 gxf6 Rxd4", "Bc5", "defender");

    let fen = "3qk3/p4p2/8/8/2B5/8/8/K2Q4 b - -";
    holds(
        fen,
        "a6 Bxf7+ Kxf7 Qxd8",
        "Qe7",
        "a deflection: the king on e8 is drawn away from guarding d8",
    );
    fails(fen, "a6 Bb3 Kf8 Qxd8+", "Qe7", "deflection");
}

#[test]
fn a_king_is_attracted_only_if_it_is_then_attacked_there() {
    let themes = |played| explained("6k1/p7/3q4/4N3/8/8/8/K6R b - -", played, "Qxe5+").1;
    assert_eq!(themes("a6 Rh8+ Kxh8 Nf7+ Kg7 Nxd6"), [Theme::Fork, Theme::Attraction]);
    assert!(!themes("a6 Rh8+ Kxh8 Nc4 Kg7 Nxd6").contains(&Theme::Attraction));
}

#[test]
fn an_in_between_move_must_put_a_recapture_off() {
    let fen = "r3k3/8/8/3N4/1b6/2N5/1P6/7K b - -";
    let themes = |played| explained(fen, played, "Ba5").1;
    assert!(themes("Bxc3 Nc7+ Kd7 bxc3 Ra1+ Kg2 Ra8 Nxa8").contains(&Theme::Intermezzo));
    assert!(!themes("Bxc3 bxc3 Ra6 Nc7+ Kd7 Nxa6").contains(&Theme::Intermezzo));
}

#[test]
fn a_promotion_must_gain() {
    let fen = "6k1/1P5p/8/8/8/8/r7/6K1 b - -";
    holds(fen, "h6 b8=Q+ Kh7", "Rb2", "allows a promotion on b8");
    fails(fen, "Rb2 b8=Q+ Rxb8", "Rb2", "promotion");
    // It comes as soon after the better move.
    let race = "e6 g2 e7 g1=Q e8=Q =0";
    fails("8/8/8/4P3/5K2/6p1/7k/8 w - -", "Kf3 g2 Ke4 g1=Q Kd5 =-800", race, "allows a promotion");
    // Far down a line, only a pawn that is passed already counts.
    let (fen, race) = ("6k1/6pp/8/8/1P6/8/8/6K1 b - -", "Kh8 b5 h6 b6 h5 b7 h4 b8=Q+ Kh7 =-700");
    holds(fen, race, "Kf7", "promotion");
    fails(&fen.replace("6pp", "p5pp"), race, "Kf7", "promotion");
}

#[test]
fn with_no_motif_the_cost_is_named_and_a_pawn_is_not_blamed_for_the_game() {
    let fen = "r2qk2r/ppp2pp1/7p/8/8/8/PPP2PPP/R1BQK2R w - -";
    holds(fen, "Bxh6 gxh6", "Be3", "loses a bishop for a pawn after 1...gxh6");
    let unforced = "3r1rk1/ppp2ppp/5q2/4pb2/1PPP4/P6P/1B3PP1/R2Q1RK1 w - -";
    holds(
        unforced,
        "dxe5 Qg6 Qe2 Bd3 Qe3 Bxf1 Rxf1 a6 =-250",
        "d5 c6",
        "could cost a rook for a bishop",
    );
    let greedy = "r3kr2/p1pp2Q1/2p4p/3qP3/1P1P1p1N/7K/1P3PPP/R2b4 b - -";
    holds(greedy, "Qxd4 Ng6 Qxb4 Rxd1 a5", "Qe6+ g4 Rg8", "loses a bishop for two pawns after");
    let traded = "r1bqk2r/ppp2ppp/2np1n2/2b1p1N1/2B1P3/2NP4/PPP2PPP/R1BQK2R b KQkq -";
    holds(traded, "Be6 Nxe6 fxe6 Bxe6 Qe7", "O-O O-O", "loses a pawn after");
    let fen = "r2qk2r/ppp2ppp/8/8/3P4/8/PP3PPP/R1B1KQ1R w - -";
    holds(fen, "a3 Qxd4", "Be3", "leaves the pawn on d4 undefended");
    fails(fen, "a3 Qxd4 =-700", "Be3", "pawn");
    let (fen, two) = ("6k1/6pp/1P6/4b3/2Pp4/B2P3P/3rprP1/R5RK w - -", "c5 Rxd3 g3 Bxg3 Bb4");
    holds(fen, &format!("{two} =-200"), "Bb4 =100", "could cost two pawns");
    fails(fen, &format!("{two} =-700"), "Bb4 =700", "two pawns");
}

#[test]
fn material_is_no_reason_if_the_other_move_ends_with_it_too() {
    let fen = "4r1k1/ppqb3p/6B1/3pb2Q/8/2P5/PP1B2PP/5RK1 b - -";
    fails(fen, "hxg6 Qxg6+ Bg7 Rf7 =-500", "Qb6+ Be3 Qxg6 Qd1 =500", "winning a bishop");
    let fen = "r1b1q2r/pppk3p/2np1p2/3QpN2/2B1P2p/3P4/PPP2KPP/RN6 w - -";
    fails(fen, "d4 Nxd4 Nxd4 exd4 Qf5+ Kd8", "Nc3 Kd8", "loses a pawn");
    // Nor is a pawn for which another is taken at once.
    let fen = "r2q1rk1/1b3ppp/8/1p1p4/3Q1P2/8/P1P1B1PP/1R3R1K b - -";
    fails(fen, "Bc6 Bxb5 Bxb5 Rxb5 Rxa2 Rxd5", "Ra4 Qd2", "loses a pawn");
    holds(fen, "Bc6 Bxb5 Bxb5 Rxb5 Rc8 c3", "Ra4 Qd2", "loses a pawn");
    // Nor is a move that comes in both lines.
    let fen = "rnb1k1nr/pppp1ppp/8/4p3/3bP2q/1PPP4/P3QPPP/RNB1KBNR b KQkq -";
    fails(fen, "Bc5 Nf3 Qe7", "Bb6 Nf3 Qe7", "drive");
}

#[test]
fn a_trade_is_named_only_if_it_is_unequal() {
    let fen = "r1bq1rk1/pppp1ppp/2n2n2/2b1p1N1/2B1P3/3P4/PPP2PPP/RNBQK2R w KQ -";
    let trade = "loses a bishop and a knight for a rook and a pawn after 1...Rxf7 2.Nxf7 Kxf7";
    holds(fen, "Bxf7+ Rxf7 Nxf7 Kxf7 O-O d6", "O-O d6", trade);
    fails(fen, "Be3 Bxe3 fxe3 d6 O-O", "O-O d6", "loses");
}

#[test]
fn an_ending_is_named_only_if_its_result_changes() {
    let fen = "8/4k3/8/4K3/4P3/8/8/8 w - -";
    holds(fen, "Kd4 Kd6 =0", "Kd5 =600", "turns a won ending into a drawn one");
    fails(fen, "Kf5 Kf7 =400", "Kd5 =900", "ending");
    holds(fen, "Kd4 Kd6 =-200", "Kd5 =600", "throws away a won ending");
    fails(fen, "Kd4 Kd6 =200", "Kd5 =600", "ending");
    let rooks = "6k1/5ppp/8/3r4/3P4/8/5PPP/3R2K1 w - -";
    holds(rooks, "Rb1 Rxd4 g3 =-400", "Kf1 Kf8 =0", "undefended, and turns a drawn ending into");
    fails(rooks, "Kh1 Kf8 g3 =-400", "Kf1 Kf8 =0", "pawn");
    // What is missed is no cost of the ending.
    let (fen, missed) = ("6k1/p4pp1/7p/8/8/8/5PPP/3R2K1 w - -", "Ra1 Kf8 Rxa7 Ke8 g3 =0");
    holds(fen, "Kh1 Kf8 =-400", missed, "turns a drawn ending into a lost one");
    fails(fen, "Kh1 Kf8 =-400", missed, "cost");
    // Nor is it news that an unclear ending is now lost.
    fails(fen, "Kh1 Kf8 =-400", "Kf1 Kf8 =-120", "ending");
    let pieces = "3rr1k1/5ppp/2n5/8/8/2N5/5PPP/3RR1K1 w - -";
    // An ending that is only worse counts if material follows.
    let better = "h3 h6 Rxd8 Rxd8 =50";
    holds(
        pieces,
        "Rxd8 Rxd8 h4 Rd4 h5 Rh4 Kf1 Rxh5 g3 Kf8 =-200",
        better,
        "a pawn, and leads to a worse ending",
    );
    fails(pieces, "Rxd8 Rxd8 g3 =-200", better, "ending");
    fails(pieces, "h3 h6 g3 =-200", "g3 h6 =50", "ending");
    fails(START_FEN, "a3 e5 =0", "e4 =600", "ending");
}

#[test]
fn what_costs_no_material_is_named_only_if_the_better_line_avoids_it() {
    let open = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R b KQkq -";
    let castled = "r1bq1rk1/ppp2ppp/2np1n2/2b1p1B1/2B1P3/2NP1N2/PPP2PPP/R2Q1RK1 b - -";
    let ending = "r3r1k1/pp3ppp/n5n1/2P5/1P6/P7/5PPP/R2R2K1 b - -";
    let hunted = "8/pp4pk/1rq5/8/8/8/P4PPP/3Q1RK1 b - -";
    let pawns = "r3r1k1/5ppp/p1n3n1/3P4/8/8/P4PPP/RN1R2K1 b - -";
    for (fen, played, better, harmless, reason) in [
        (open, "Ke7 O-O", "d6 O-O", "a6 O-O", "in the middle, unable to castle"),
        (open, "a6 a3", "O-O a3", "O-O h3", "when it was time to castle"),
        (START_FEN, "f3 e5", "e4 e5", "a3 e5", "part of its pawn shelter"),
        (castled, "Qe8 Bxf6 gxf6", "a5 a3", "a6 Bxf6 gxf6", "doubles Black's pawns"),
        (castled, "Bg4 h3 Bh5", "h6 Bh4", "Bg4 a3 Bh5", "lets a pawn drive the bishop on g4 away"),
        (castled, "a6 Na4 h6 Nxc5 dxc5 Be3", "Na5 Bb3", "a6 Na4 Ba7", "with the pair of bishops"),
        (
            ending,
            "h6 Rd7 Kh7 Rxb7 Kg8 h3 =-300",
            "Re7 h3",
            "h6 Rd6 Rab8 h3",
            "lets a rook reach its seventh rank, on d7",
        ),
        (pawns, "Na7 d6 h6 d7", "Nce5 h3", "Na7 h3", "get a passed pawn to d7"),
        (
            "r5k1/pp2r1pp/2n2p2/8/8/2N5/PP3PPP/R2R2K1 b - -",
            "h6 h3",
            "Kf7 h3 Ke6 a3",
            "Kf7 g3",
            "should head for the centre",
        ),
        (
            "6k1/pp4p1/1rq5/6N1/8/8/P4PPP/3Q1RK1 b - -",
            "a6 Qd3 a5 Qh7+ Kf8 h3",
            "a5 h3",
            "a6 h3",
            "gather against Black's king",
        ),
        (
            "r1bq3r/ppppk1pp/2n2n2/8/8/8/PPP2PPP/RN1Q1RK1 b - -",
            "Ke6 Nc3",
            "Re8 Nc3",
            "Kf7 Nc3",
            "out in the open",
        ),
        (
            "r2qk2r/p1pp1ppp/bp1b4/n2Pp3/1P6/P3BN2/2P2PPP/R2QK2R b KQkq -",
            "Nb7 h3",
            "Nc4 h3",
            "Nc4 h4",
            "the knight on b7 shut in",
        ),
        (
            "r2qr1k1/pp3ppp/2n5/8/8/2N5/PP3PPP/R2QR1K1 b - -",
            "h6 Qxd8 Raxd8",
            "Qf6 h3",
            "Qc7 h3",
            "lets the queens come off",
        ),
        (
            hunted,
            "a6 Qh5+ Kg8 Qe8+ Kh7 Qe4+ Kg8 h3",
            "Qf6 h3",
            "a6 Qh5+ Kg8 h3",
            "chased with checks",
        ),
        (hunted, "a6 Qd3+ Kg8 h3", "Qf6 h3", "a6 h3", "allows a strong check"),
        (castled, "a6 d4 Ba7", "a5 a3", "a6 a3", "allows a strong pawn break on d4"),
    ] {
        holds(fen, played, better, reason);
        fails(fen, harmless, better, reason);
    }
}

#[test]
fn material_that_follows_is_named_only_if_the_other_line_keeps_it() {
    let fen = "r1b4r/ppk2ppp/2p5/3n2B1/2P5/6P1/P1P1B2P/2KR3R b - -";
    let chase = "Nc3 Bf4+ Kb6 c5+ Kxc5 Be3+ Kb4 Rd4+ Ka5 Bd2 Re8 Bxc3+ Kb6 Bd3 =-240";
    let (reason, _, plies) = explained(fen, chase, "Nf6 h3 =0");
    assert_eq!(
        reason,
        "lets Black's king be chased with checks, and could cost a knight for a pawn"
    );
    assert_eq!(plies, 11);
    fails(fen, chase, "h6 cxd5 a6 =0", "cost");
}

#[test]
fn a_changed_ending_is_given_with_its_cause_if_there_is_one() {
    let fen = "8/1pp5/p2p3p/3P1Pk1/P5P1/1P5K/8/8 b - -";
    let reason = |better| explained(fen, "c6 Kg3 Kf6 =0", better).0;
    assert_eq!(
        reason("h5 Kg3 =800"),
        "misses a strong pawn break on h5, and turns a won ending into a drawn one"
    );
    assert_eq!(reason("a5 Kg3 =800"), "turns a won ending into a drawn one");
}

#[test]
fn what_decides_an_ending_is_named_only_if_the_other_line_lacks_it() {
    let rooks = "8/1pp5/p2p3p/3P1Pk1/P3K1P1/1P5R/8/2r5 w - -";
    let traded = "Kf3 Rc3+ Kg2 Rxh3 Kxh3 =-700";
    holds(rooks, traded, "f6 Re1+ Kd4 Rf1 =0", "lets the rooks come off");
    fails(rooks, traded, "Rh2 Rh1 Rxh1 Kf6 =-700", "come off");
    fails(rooks, "Kf3 Rc3+ Kg2 Rc2+ =-700", "f6 Re1+ Kd4 Rf1 =0", "come off");

    let race = "8/8/8/4P3/5K2/6p1/7k/8 w - -";
    let (slow, fast) = ("Kf3 g2 Ke4 g1=Q Kd5 =-800", "e6 g2 e7 g1=Q e8=Q =0");
    holds(race, slow, fast, "misses a pawn race in which both sides promote, and turns a drawn");
    fails(race, slow, "e6 g2 Kf5 g1=Q e7 =0", "promot");
    let (fen, holding) = ("8/8/2p2p2/p1k2P1p/P6P/4K1P1/8/8 b - -", "Kd6 Kf4 c5 =0");
    let run = "Kb6 Kf4 Kb7 g4 hxg4 h5 Kb6 h6 Kb7 h7 Kb6 h8=Q =-800";
    holds(fen, run, holding, "lets a pawn run through and promote on h8");
    fails(fen, "Kb6 Kf4 Kb7 g4 hxg4 h5 Kb6 h6 =-800", holding, "promot");
    // The move pushes that very pawn.
    let fen = "8/p7/1kb1R3/7P/4N3/3p1PK1/P3r3/8 b - -";
    fails(fen, "d2 Rd6 Re1 Rxd2 =-500", "Kc7 h6 d2 a3 d1=Q a4 =0", "misses a promotion");

    let pawns = "8/8/1kp2pp1/p3p2p/P1K1PP1P/6P1/8/8 w - -";
    holds(
        pawns,
        "f5 gxf5 exf5 Kc7 =-600",
        "fxe5 fxe5 Kd3 =0",
        "lets Black get a passed pawn to e5",
    );
    fails(pawns, "Kd3 Kc5 Ke3 =-600", "fxe5 fxe5 Kd3 =0", "passed");
}

#[test]
fn a_check_keeps_from_castling_only_if_the_king_has_to_move() {
    let fen = "r3k2r/1p1n1ppp/3p4/p1pB4/6b1/1PP3P1/P2N1P1P/R4RK1 b kq -";
    holds(fen, "Ra7 Rfe1+ Kd8 Nc4", "O-O a3", "allows a check that keeps Black from castling");
    fails(fen, "Ra7 Rfe1+ Ne5 a3", "O-O a3", "castling");
}

#[test]
fn a_pawn_is_no_reason_if_it_hangs_after_the_better_move_too() {
    let fen = "8/p7/1N2k3/1P3pp1/2P5/8/r1K4P/3R4 w - -";
    let played = "Kb1 Rxh2 Re1+ Kd6 Na4 Rh4 =400";
    fails(fen, played, "Kb3 Rxh2 Re1+ Kf7 Nd5 f4 Re7+ Kg6 Rxa7 Rh1 =700", "h2");
    let fen = "2r3k1/5ppp/p7/1n6/1B6/1P3P2/1P4PP/R5K1 b - -";
    fails(fen, "Rc7 Rxa6 f6", "h5 Rd1 f6", "undefended");
    holds(fen, "Rc7 Rxa6 f6", "Rc6 Rd1 f6", "leaves the pawn on a6 undefended");
}

#[test]
fn a_piece_is_not_missed_if_the_move_takes_it() {
    let fen = "r1bqk1nr/1pp2ppp/p2p4/3PN3/1bB1P3/2N5/PP3PPP/R1BQK2R b KQkq -";
    let better = "Bxc3+ bxc3 dxe5 O-O Ne7 =-240";
    fails(fen, "dxe5 Qa4+ b5 Bxb5+ axb5 Qxa8 Nf6 =-500", better, "misses");
    holds(fen, "dxe5 Qa4+ Bd7 Qxb4 b6 =-500", better, "a fork: the queen on a4");
}

#[test]
fn a_piece_that_is_taken_back_a_move_later_is_counted() {
    let fen = "r2qkr2/ppp2pQp/3p4/2b1p3/2P1n3/1P5P/PBNPPP1P/R3KB1R b KQq -";
    let better = "Nxf2 Rg1 Ne4 O-O-O Bxg1 Bg2 Nf6 Rxg1 Rg8 Qh6 =-380";
    holds(fen, "Qf6 Qxf6 Nxf6 =-800", better, "a rook and a pawn for a bishop");
}

#[test]
fn a_small_sacrifice_counts_only_if_it_is_accepted() {
    let fen = "5r2/5r1k/p5p1/1b2B2p/1P1P1P2/6R1/P3p1P1/2R1K3 b - -";
    holds(fen, "Kh6 a3", "Rxf4 Bxf4 Rxf4 a3", "misses a strong sacrifice on f4");
    fails(fen, "Kh6 a3", "Rxf4 a3 Kh6", "sacrifice");
}

#[test]
fn a_motif_is_not_missed_if_the_move_has_it_too() {
    let fen = "5r2/rp2k1pp/8/p1pbN3/8/1PP3P1/P6P/R3R1K1 w - -";
    let better = "Nc6+ Kd7 Nxa7 Ra8 Nb5 =600";
    holds(fen, "Ng6+ Kf7 Nxf8 Kxf8 Re5 =300", better, "misses winning a rook");
    holds(fen, "a3 Kd6 =0", better, "misses a double check");
}

#[test]
fn a_win_is_not_missed_if_it_only_comes_a_move_later() {
    let fen = "r1bqk2r/ppp2ppp/3p1n2/2b1p1Q1/1nP5/NP6/PB1PPPPP/R3KBNR b KQkq -";
    let better = "Bxf2+ Kd1 h6 Qxg7 Rh7 Qxh7 Nxh7 e3 =600";
    fails(fen, "Nc2+ Nxc2 Bxf2+ Kd1 h6 Qg3 Bxg3 hxg3 =250", better, "misses");
    holds(fen, "O-O e3 =100", better, "misses");
}

#[test]
fn a_threat_is_not_new_if_only_a_check_put_it_off() {
    let fen = "r1bk1r2/p1p1nBpp/2p5/1pb5/4P3/8/PPP2PPP/RNB2RK1 w - -";
    fails(fen, "Rd1+ Bd7 Be6 a6", "Bh5 Be6", "threatens");
}

#[test]
fn a_move_is_named_for_what_it_does_on_the_board() {
    let quiet = "r1bq1rk1/ppp2ppp/2np1n2/2b1p1B1/2B1P3/2NP1N2/PPP2PPP/R2Q1RK1";
    let (white, black) = (&format!("{quiet} w - -"), &format!("{quiet} b - -"));
    let bare = "r4rk1/ppp2ppp/2n5/8/8/2NB4/PPP2PPP/R2Q1RK1 b - -";
    let rooks = "3r1rk1/ppq2ppp/2n5/8/8/2N1Q3/PP3PPP/R2R2K1 w - -";
    let pawns = "rnbqkbnr/ppp1pppp/8/3p4/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -";
    let both = "r2q1rk1/ppp2ppp/2n5/8/3n4/2P2N2/PP3PPP/R2Q1RK1 w - -";
    for (fen, played, better, harmless, reason) in [
        (bare, "a6 Qh5 g6", "g6 a3", "a6 Qg4 g6", "allows a strong move that threatens mate"),
        (bare, "Ne5 Re1 f6", "g6 a3", "Ne5 a3 f6", "threatens the knight on e5"),
        (black, "a6 Bxf7+ Kh8", "Be6 a3", "a6 Bb3 Kh8", "allows a strong sacrifice on f7"),
        (rooks, "h3 Rxd1+ Rxd1 a6", "Kf1 a6", "h3 a6", "allows an exchange on d1"),
        (rooks, "Rxd8 Rxd8 h3 a6", "Kf1 a6", "h3 a6", "starts an exchange on d8"),
        (white, "a3 a6", "Bxf6 Qxf6 a3", "Bxf6 Qxf6 h3", "misses a good exchange on f6"),
        (pawns, "h6 exd5 Qxd5 Nc3", "e6 Nc3", "h6 Nc3 e6", "take the pawn on d5 to advantage"),
        (both, "cxd4 a6 a3", "Nxd4 a6 a3", "h3 a6", "takes on d4 with the wrong piece"),
    ] {
        holds(fen, played, better, reason);
        fails(fen, harmless, better, reason);
    }
    // So modest a move does not explain a great loss.
    fails(white, "a3 a6 =-300", "Bxf6 Qxf6 a3", "exchange");
    // Nor is it a chance in a game that is lost either way.
    fails(white, "a3 a6 =-500", "Bxf6 Qxf6 a3 =-300", "exchange");
}
