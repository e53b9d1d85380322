//! Random games, checked against the `shakmaty` library and against ourselves.

use fearless_simd::{Level, SimdMask, dispatch};
use proptest::prelude::*;
use shakmaty::{
    CastlingMode, Chess, EnPassantMode, Position, fen::Fen, san::SanPlus, uci::UciMove,
};

use super::{games, seeded};
use crate::chess::{
    Board, CastlingStyle, Change, Colour, FEATURE_LANES, Move, MoveGenerator, MoveList, Role,
    Square, notation::Letters,
};

fn oracle(board: &Board) -> Chess {
    let fen: Fen = board.fen(CastlingStyle::Chess960).parse().unwrap();
    fen.into_position(CastlingMode::Chess960).unwrap()
}

fn translate(chess_move: Move, position: &Chess) -> shakmaty::Move {
    format!("{chess_move:?}").parse::<UciMove>().unwrap().to_move(position).unwrap()
}

fn sorted(moves: impl Iterator<Item = String>) -> Vec<String> {
    let mut moves: Vec<_> = moves.collect();
    moves.sort();
    moves
}

/// Each square's attackers by their squares, since slots differ between two set-ups.
fn attack_map(board: &Board) -> Vec<Vec<String>> {
    let attackers = |square, colour| {
        let slots = board.attackers(square, colour).into_iter();
        sorted(slots.map(|slot| board.army(colour).square(slot).to_string()))
    };
    Square::all().flat_map(|square| Colour::ALL.map(|colour| attackers(square, colour))).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn moves_positions_and_draws_agree_with_the_oracle(game in games()) {
        let mut position = oracle(game.start());
        for (board, chess_move) in game.history() {
            let theirs = position.legal_moves();
            let counted = dispatch!(Level::new(), simd => board.count_legal_moves_on(simd));
            prop_assert_eq!([counted, board.count_legal_moves()], [theirs.len(); 2]);
            prop_assert_eq!(
                sorted(board.legal_moves().iter().map(|each| format!("{each:?}"))),
                sorted(theirs.iter().map(|each| each.to_uci(CastlingMode::Chess960).to_string()))
            );
            position.play_unchecked(translate(chess_move, &position));
            let after = board.after(chess_move);
            let fen = Fen::from_position(&position, EnPassantMode::Legal);
            prop_assert_eq!(after.fen(CastlingStyle::Standard), fen.to_string());
            prop_assert_eq!(after.in_check(), position.is_check());
            prop_assert_eq!(after.has_insufficient_material(), position.is_insufficient_material());
        }
    }

    #[test]
    fn a_feature_vector_sees_each_attack_by_a_cheaper_piece(game in games()) {
        let (board, enemy) = (game.board(), !game.board().turn());
        let value = |square| board.see_value_at(square);
        let is_danger = |square, piece| {
            let mut attackers = board.attackers(square, enemy).into_iter();
            attackers.any(|slot| (1..value(piece)).contains(&value(board.army(enemy).square(slot))))
        };
        for moves in board.legal_moves().chunks(FEATURE_LANES) {
            let found = dispatch!(Level::new(), simd => {
                let features = board.move_features(simd, moves);
                [features.leaves_danger.to_bitmask(), features.enters_danger.to_bitmask()]
            });
            for (lane, each) in moves.iter().enumerate() {
                let expected = [each.from(), each.to()].map(|square| is_danger(square, each.from()));
                prop_assert_eq!(found.map(|lanes| lanes >> lane & 1 == 1), expected);
            }
        }
    }

    #[test]
    fn a_board_updated_move_by_move_equals_one_read_from_its_fen(game in games()) {
        for style in [CastlingStyle::Standard, CastlingStyle::Chess960] {
            let fresh = Board::from_fen(&game.board().fen(style)).unwrap();
            prop_assert_eq!(fresh.setup(), game.board().setup());
            prop_assert_eq!(fresh.keys(), game.board().keys());
            prop_assert_eq!(fresh.surpluses(), game.board().surpluses());
            prop_assert_eq!(attack_map(&fresh), attack_map(game.board()));
        }
    }

    #[test]
    fn undoing_moves_gives_back_each_earlier_position(game in games()) {
        let mut position = oracle(game.start());
        for (ply, &chess_move) in game.moves().iter().enumerate() {
            if ply % 7 == 0 {
                let (undone, fen) = (game.rewound(ply), Fen::from_position(&position, EnPassantMode::Legal));
                prop_assert_eq!(undone.board().fen(CastlingStyle::Standard), fen.to_string());
                prop_assert_eq!(undone.moves(), &game.moves()[..ply]);
            }
            position.play_unchecked(translate(chess_move, &position));
        }
    }

    #[test]
    fn a_move_says_exactly_which_pieces_it_has_changed(game in games()) {
        for (mut board, chess_move) in game.history() {
            let mut pieces = board.setup().pieces;
            let change = board.change(chess_move);
            board.play(chess_move);
            let (off, on) = match change {
                Change::Step { from, to } => (vec![from], vec![to]),
                Change::Capture { from, to, victim } => (vec![from, victim], vec![to]),
                Change::Castling { from, to } => (from.to_vec(), to.to_vec()),
            };
            for (piece, square) in off {
                prop_assert_eq!(pieces[square.ordinal()].take(), Some(piece));
            }
            for (piece, square) in on {
                prop_assert_eq!(pieces[square.ordinal()].replace(piece), None);
            }
            prop_assert_eq!(pieces, board.setup().pieces);
        }
    }

    #[test]
    fn a_reason_exists_exactly_when_the_generator_lacks_the_move(game in games()) {
        let legal = game.board().legal_moves();
        for (from, to) in Square::all().flat_map(|from| Square::all().map(move |to| (from, to))) {
            for promotion in [None, Some(Role::Queen)] {
                let fits = |each: &&Move| {
                    let leaps_to = each.landing() == to && from.file().abs_diff(to.file()) > 1;
                    each.from() == from && (each.to() == to || leaps_to) && each.promotion() == promotion
                };
                prop_assert_eq!(game.judge(from, to, promotion).ok(), legal.iter().find(fits).copied());
            }
        }
    }

    #[test]
    fn a_move_from_elsewhere_is_legal_exactly_when_generated(game in games(), bits: [u16; 32]) {
        let (generator, legal) = (MoveGenerator::new(game.board()), game.board().legal_moves());
        let plain = Square::all().flat_map(|from| Square::all().map(move |to| Move::new(from, to)));
        let others = game.moves().iter().copied().chain(bits.into_iter().filter_map(Move::from_bits));
        for chess_move in plain.chain(others).chain(legal.iter().copied()) {
            prop_assert_eq!(generator.is_legal(chess_move), legal.contains(&chess_move));
        }
    }

    #[test]
    fn the_noisy_stage_has_exactly_the_moves_that_are_not_quiet(game in games()) {
        let mut noisy = MoveList::new();
        MoveGenerator::new(game.board()).add_noisy(crate::cpu::baseline_simd(), &mut noisy);
        for chess_move in game.board().legal_moves().iter() {
            prop_assert_eq!(noisy.contains(chess_move), !game.board().is_quiet(*chess_move));
        }
    }

    #[test]
    fn a_direct_check_is_foreseen_exactly_when_the_moved_piece_gives_one(game in games()) {
        let (board, position) = (game.board(), oracle(game.board()));
        for &quiet in board.legal_moves().iter().filter(|&&each| board.is_quiet(each)) {
            let theirs = translate(quiet, &position);
            let checkers = position.clone().play(theirs).unwrap().checkers();
            let is_direct = !theirs.is_castle() && checkers.contains(theirs.to());
            let in_vector = dispatch!(Level::new(), simd => board.move_features(simd, &[quiet]).checks.test(0));
            prop_assert_eq!([board.checks_directly(quiet), in_vector], [is_direct; 2]);
        }
    }

    #[test]
    fn written_moves_match_the_oracle_and_read_back(game in games()) {
        let (board, position) = (game.board(), oracle(game.board()));
        for &chess_move in board.legal_moves().iter() {
            let san = SanPlus::from_move(position.clone(), translate(chess_move, &position));
            prop_assert_eq!(board.san(chess_move), san.to_string());
            for style in [CastlingStyle::Standard, CastlingStyle::Chess960] {
                prop_assert_eq!(game.read_uci(&chess_move.uci(style)), Ok(chess_move));
            }
        }
        let written = game.start().numbered_san(game.moves()).join(" ");
        for letters in [Letters::English, Letters::Norwegian, Letters::Figurine] {
            let mut replayed = game.rewound(0);
            prop_assert_eq!(replayed.play_typed(&letters.spell(&written)), Ok(()));
            prop_assert_eq!(replayed.moves(), game.moves());
        }
    }
}
