//! A test for each rule of chess. Every case is run for White, and mirrored for Black.

use super::{game, mirrored, mirrored_ranks};
use crate::chess::{Board, CastlingStyle, Colour, Game, Outcome, Piece, Role, START_FEN, Square};

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

/// Turns text about White's case into text about this one.
type Spell = fn(&str) -> String;

/// The game after `moves`, for each colour.
fn both_colours(fen: &str, moves: &str) -> [(Game, Spell); 2] {
    let mut black = Game::new(&mirrored(&Board::from_fen(fen).unwrap()));
    black.play_uci(&mirrored_ranks(moves)).unwrap();
    [(game(fen, moves), str::to_owned), (black, mirrored_ranks)]
}

fn is_generated(game: &Game, text: &str) -> bool {
    game.board().legal_moves().iter().any(|each| each.uci(CastlingStyle::Standard) == text)
}

/// The last of `moves` is legal, and leaves the pieces as in `placement` if that is given.
#[track_caller]
fn allowed(fen: &str, moves: &str, placement: Option<&str>) {
    let (earlier, last) = moves.rsplit_once(' ').unwrap_or(("", moves));
    let [white, black] = both_colours(fen, earlier).map(|(game, spell)| {
        assert!(is_generated(&game, &spell(last)), "{last} is not generated");
        game.board().after(game.read_uci(&spell(last)).unwrap())
    });
    for board in [white, mirrored(&black)] {
        let fen = board.fen(CastlingStyle::Standard);
        assert!(
            placement.is_none_or(|placement| fen.split(' ').next() == Some(placement)),
            "{fen}"
        );
    }
}

/// The last of `moves` is illegal, for a reason that holds `reason`.
#[track_caller]
fn refused(fen: &str, moves: &str, reason: &str) {
    let (earlier, last) = moves.rsplit_once(' ').unwrap_or(("", moves));
    for (game, spell) in both_colours(fen, earlier) {
        assert!(!is_generated(&game, &spell(last)), "{last} is generated");
        let message = game.read_uci(&spell(last)).unwrap_err().to_string();
        assert!(message.contains(&spell(reason)), "{message}");
    }
}

#[track_caller]
fn ends(fen: &str, moves: &str, outcome: Option<Outcome>) {
    let [(white, _), (black, _)] = both_colours(fen, moves);
    let swap = |outcome| match outcome {
        Outcome::Checkmate { winner } => Outcome::Checkmate { winner: !winner },
        draw => draw,
    };
    assert_eq!((white.outcome(), black.outcome()), (outcome, outcome.map(swap)));
}

#[test]
fn each_side_starts_with_sixteen_pieces_in_their_places() {
    let board = Board::start();
    for (colour, back, front) in [(Colour::White, 0, 1), (Colour::Black, 7, 6)] {
        for (file, letter) in (0..).zip("rnbqkbnr".chars()) {
            let piece = Piece::new(colour, Role::from_letter(letter).unwrap());
            assert_eq!(board.piece_at(Square::new(file, back)), Some(piece));
            assert_eq!(
                board.piece_at(Square::new(file, front)),
                Some(Piece::new(colour, Role::Pawn))
            );
        }
    }
    assert_eq!(board.piece_count(), 32);
    assert_eq!(Board::chess960([518, 518]).key(), board.key());
}

#[test]
fn a1_is_dark_so_each_queen_starts_on_her_own_colour() {
    let is_dark = |name| Square::parse(name).unwrap().is_dark();
    assert_eq!(["a1", "h1", "d1", "d8"].map(is_dark), [true, false, false, true]);
}

#[test]
fn only_the_side_to_move_moves_and_only_a_piece_that_is_there() {
    refused(START_FEN, "e4e5", "there is no piece on e4");
    refused(START_FEN, "e7e5", "'s turn");
    refused(START_FEN, "e2e2", "the pawn on e2 has to go to another square");
    refused(START_FEN, "d1d2", "cannot take the pawn on d2, which is on its own side");
}

#[test]
fn a_pawn_steps_one_square_forward_onto_an_empty_square_never_backward() {
    allowed(START_FEN, "e2e3", None);
    refused(START_FEN, "e2e4 e7e6 e4e3", "a pawn never moves backward");
    refused(START_FEN, "g1f3 e7e6 f2f3", "the knight on f3 is in the way");
    refused(START_FEN, "e2e4 e7e6 e4d4", "a pawn steps one square ahead");
}

#[test]
fn a_pawn_may_step_two_from_its_starting_rank_if_both_squares_are_empty() {
    allowed(START_FEN, "e2e4", None);
    refused(START_FEN, "e2e3 e7e6 e3e5", "steps two only from its starting rank");
    refused(START_FEN, "g1f3 e7e6 f2f4", "the knight on f3 is in the way");
    refused("4k3/8/8/8/4n3/8/4P3/4K3 w - -", "e2e4", "cannot take the knight on e4");
}

#[test]
fn a_pawn_captures_one_square_diagonally_forward_and_only_so() {
    allowed(START_FEN, "e2e4 d7d5 e4d5", None);
    refused(START_FEN, "e2e4 e7e5 e4e5", "a pawn captures only diagonally");
    refused(START_FEN, "e2d3", "goes diagonally only to capture, and d3 is empty");
    refused("4k3/8/8/8/4P3/3p4/8/4K3 w - -", "e4d3", "never moves backward");
}

#[test]
fn a_pawn_on_the_last_rank_must_become_a_queen_rook_bishop_or_knight() {
    let fen = "8/P7/8/8/8/7k/1P6/K7 w - -";
    for letter in ["q", "r", "b", "n"] {
        allowed(
            fen,
            &format!("a7a8{letter}"),
            Some(&format!("{}7/8/8/8/8/7k/1P6/K7", letter.to_uppercase())),
        );
    }
    refused(fen, "a7a8", "a pawn that reaches a8 must become");
    refused(fen, "a7a8k", "but not a king");
    refused(fen, "b2b3q", "only on the last rank");
}

#[test]
fn a_knight_moves_one_and_two_at_right_angles_and_alone_jumps() {
    allowed(START_FEN, "g1f3", None);
    refused(START_FEN, "g1g3", "a knight moves one square one way and two at right angles");
    refused(START_FEN, "f1c4", "the pawn on e2 is in the way");
}

#[test]
fn bishops_rooks_and_queens_slide_along_their_lines_and_pass_no_piece() {
    let fen = "7k/8/8/8/3p4/8/8/R1BQ3K w - -";
    for slide in ["c1h6", "a1a8", "a1b1", "d1h5", "d1d4", "d1g1"] {
        allowed(fen, slide, None);
    }
    refused(fen, "c1c4", "a bishop moves diagonally");
    refused(fen, "a1b2", "a rook moves along ranks and files");
    refused(fen, "d1e3", "a queen moves along ranks, files and diagonals");
    refused(fen, "d1d5", "the pawn on d4 is in the way");
    refused(fen, "a1e1", "the bishop on c1 is in the way");
}

#[test]
fn a_king_steps_one_square_in_any_direction() {
    let fen = "7k/8/8/8/3K4/8/8/8 w - -";
    for to in ["c3", "c4", "c5", "d3", "d5", "e3", "e4", "e5"] {
        allowed(fen, &format!("d4{to}"), None);
    }
    refused(fen, "d4d6", "a king steps one square");
}

#[test]
fn no_move_may_leave_the_own_king_attacked() {
    let pin = "4r2k/8/8/8/8/7b/4R3/4K3 w - -";
    allowed(pin, "e2e5", None);
    refused(
        pin,
        "e2d2",
        "the rook on e2 is pinned: moving it would expose the king on e1 to the rook on e8",
    );
    refused(pin, "e1f1", "the king would be in check on f1, from the bishop on h3");
}

#[test]
fn a_check_is_met_by_moving_the_king_taking_the_attacker_or_blocking() {
    let fen = "R3r2k/8/8/8/8/8/4K3/2B5 w - -";
    for answer in ["e2d2", "a8e8", "c1e3"] {
        allowed(fen, answer, None);
    }
    refused(
        fen,
        "a8a7",
        "the king on e2 is in check from the rook on e8, and this move leaves it in check",
    );
    refused(fen, "e2e1", "the king would be in check on e1, from the rook on e8");
}

#[test]
fn no_legal_move_is_checkmate_in_check_and_otherwise_stalemate_whatever_the_material() {
    let mate = Some(Outcome::Checkmate { winner: Colour::White });
    ends("rr4rk/6pp/8/6N1/8/8/8/7K w - -", "g5f7", mate);
    ends("rr4rk/6pp/8/6N1/8/8/8/7K w - -", "g5e6", None);
    ends("k7/3Q4/8/8/8/8/8/7K w - -", "d7c7", Some(Outcome::Stalemate));
}

#[test]
fn a_third_occurrence_of_a_position_is_a_draw() {
    let cycle = "g1f3 g8f6 f3g1 f6g8";
    ends(START_FEN, cycle, None);
    ends(START_FEN, &[cycle; 2].join(" "), Some(Outcome::Repetition));
    // The first time, castling was still possible, so that was another position.
    ends(CASTLING, &["e1e2 e8e7 e2e1 e7e8"; 2].join(" "), None);
    // An en passant square counts only if the capture is legal.
    let shuffle = "h4h5 h1h2 h5h4 h2h1";
    ends("8/8/8/8/5p1k/8/4P3/7K w - -", &format!("e2e4 {shuffle} {shuffle}"), None);
    ends(
        "8/8/8/8/R4p1k/8/4P3/7K w - -",
        &format!("e2e4 {shuffle} {shuffle}"),
        Some(Outcome::Repetition),
    );
}

#[test]
fn a_hundred_half_moves_without_capture_or_pawn_move_draw_unless_the_last_mates() {
    let fen = "6k1/8/6K1/8/8/8/7P/Rn6 w - - 99 120";
    ends(fen, "a1a2", Some(Outcome::FiftyMoves));
    ends(fen, "h2h3", None);
    ends(fen, "a1b1", None);
    ends(fen, "a1a8", Some(Outcome::Checkmate { winner: Colour::White }));
}

#[test]
fn material_with_which_no_mate_is_possible_is_a_draw() {
    for pieces in ["K7", "KN6", "KB6", "KB1B1b2"] {
        ends(&format!("7k/8/8/8/8/8/8/{pieces} w - -"), "", Some(Outcome::InsufficientMaterial));
    }
    for pieces in ["KNN5", "KBb5", "KN1n4", "KN1b4", "KR6"] {
        ends(&format!("7k/8/8/8/8/8/8/{pieces} w - -"), "", None);
    }
}

#[test]
fn in_castling_the_king_moves_two_and_the_rook_lands_on_the_square_it_crossed() {
    allowed(CASTLING, "e1g1", Some("r3k2r/8/8/8/8/8/8/R4RK1"));
    allowed(CASTLING, "e1c1", Some("r3k2r/8/8/8/8/8/8/2KR3R"));
    refused("4k3/8/8/8/8/8/8/R3K3 w Q -", "e1g1", "there is no rook on that side");
}

#[test]
fn castling_needs_a_king_that_has_not_moved() {
    allowed(CASTLING, "a1b1 e8e7 e1g1", None);
    refused(CASTLING, "e1e2 a8b8 e2e1 b8a8 e1g1", "cannot castle: the king has moved");
    refused("4k3/8/8/8/8/8/8/4K2R w - -", "e1g1", "the king or the rook on h1 has moved");
}

#[test]
fn castling_needs_a_rook_that_has_not_moved() {
    allowed(CASTLING, "h1h2 a8b8 h2h1 b8a8 e1c1", None);
    refused(CASTLING, "h1h2 a8b8 h2h1 b8a8 e1g1", "cannot castle: the rook has moved from h1");
    refused("4k3/8/8/8/8/8/8/R3K2R w Q -", "e1g1", "the rook on h1 has moved before");
    refused("4k3/1b6/8/8/8/8/8/4K2R b K -", "b7h1 e1g1", "the rook on h1 has been taken");
}

#[test]
fn castling_needs_empty_squares_between_king_and_rook() {
    let fen = "4k3/8/8/8/8/8/8/RN2K2R w KQ -";
    allowed(fen, "e1g1", None);
    refused(fen, "e1c1", "cannot castle: the knight on b1 is in the way");
}

#[test]
fn castling_needs_a_king_that_is_not_in_check() {
    refused(
        "4r1k1/8/8/8/8/8/8/4K2R w K -",
        "e1g1",
        "cannot castle: the king is in check from the rook on e8",
    );
    allowed("4r1k1/6p1/8/8/8/8/4P3/4K2R w K -", "e1g1", None);
}

#[test]
fn castling_needs_the_crossed_square_unattacked() {
    let fen = "4k3/8/b7/8/8/8/8/R3K2R w KQ -";
    refused(fen, "e1g1", "cannot castle: the king would cross f1, which the bishop on a6 attacks");
    allowed(fen, "e1c1", None);
}

#[test]
fn castling_needs_the_landing_square_unattacked() {
    let fen = "4k1r1/8/8/8/8/8/8/R3K2R w KQ -";
    refused(fen, "e1g1", "the king would land on g1, which the rook on g8 attacks");
    allowed(fen, "e1c1", None);
    refused(
        "4k3/8/8/8/8/8/8/rR2K3 w B -",
        "e1b1",
        "would land on c1, which the rook on a1 attacks",
    );
}

#[test]
fn in_castling_the_rook_and_the_b_file_may_be_attacked() {
    allowed("rr2k2r/8/8/8/8/8/8/R3K2R w KQ -", "e1c1", None);
    allowed("rr2k2r/8/8/8/8/8/8/R3K2R w KQ -", "e1g1", None);
}

#[test]
fn a_pawn_that_has_just_stepped_two_may_be_taken_en_passant() {
    let fen = "4k3/3p4/8/4P3/8/8/8/4K3 b - -";
    allowed(fen, "d7d5 e5d6", Some("4k3/8/3P4/8/8/8/8/4K3"));
    refused(fen, "d7d6 e1e2 d6d5 e5d6", "it has not just stepped two squares");
    refused(
        "4k3/3p4/8/K3P2r/8/8/8/8 b - -",
        "d7d5 e5d6",
        "en passant would expose the king on a5 to the rook on h5",
    );
}

#[test]
fn the_right_to_take_en_passant_lapses_after_one_move() {
    let fen = "4k3/3p4/8/4P3/8/8/8/4K3 b - -";
    allowed(fen, "e8e7 e1e2 d7d5 e5d6", None);
    refused(fen, "d7d5 e1e2 e8e7 e5d6", "the right to take the pawn on d5 en passant has lapsed");
}
