use super::{
    bitbases::{FILE, probe},
    corrected,
    layout::Ending,
    retrograde::Retrograde,
};
use crate::{
    chess::{Board, Verdict, tests::mirrored},
    lookup::Tablebases,
};

fn board(position: &str) -> Board {
    Board::from_fen(&format!("{position} - -")).unwrap()
}

/// What becomes of a lead of 800 for the mover, which must not depend on the colours.
fn corrected_lead(position: &str) -> i32 {
    let board = board(position);
    assert_eq!(corrected(800, &board), corrected(800, &mirrored(&board)), "{position}");
    corrected(800, &board)
}

/// Every `stride`th legal position of every ending.
fn positions(stride: usize) -> impl Iterator<Item = Board> {
    Ending::all().into_iter().flat_map(move |ending| {
        (0..ending.blocks() << ending.block_bits()).step_by(stride).filter_map(move |index| {
            let (squares, turn) = ending.position(index);
            ending.board(squares, turn)
        })
    })
}

#[test]
fn the_embedded_file_is_what_the_solver_makes() {
    let mut solver = Retrograde::new();
    let smallest = Ending::all().into_iter().filter(|ending| ending.pieces.len() == 3);
    let made: Vec<_> = smallest.flat_map(|ending| solver.solve(&ending)).collect();
    assert!(made.len() > 1000 && FILE.starts_with(&made) && FILE.len() < 3_000_000);
}

#[test]
fn every_verdict_is_that_of_the_best_move() {
    for board in positions(10_007).flat_map(|board| [board, mirrored(&board)]) {
        let moves = board.legal_moves();
        let best = moves.iter().map(|&each| !probe(&board.after(each)).unwrap()).max();
        let ended = if board.in_check() { Verdict::Loss } else { Verdict::Draw };
        assert_eq!(probe(&board), Some(best.unwrap_or(ended)), "{:?}", board.setup());
    }
}

#[test]
#[ignore = "needs the tables in ROKADE_SYZYGY; ROKADE_STRIDE=1 checks every position"]
fn the_bitbases_agree_with_syzygy() {
    let (tables, _) = Tablebases::open(&[std::env::var("ROKADE_SYZYGY").unwrap().into()]);
    let stride = std::env::var("ROKADE_STRIDE").map_or(997, |text| text.parse().unwrap());
    for board in positions(stride) {
        assert_eq!(probe(&board), tables.probe(&board, true), "{:?}", board.setup());
    }
}

#[test]
fn en_passant_counts() {
    let verdict =
        |square| probe(&Board::from_fen(&format!("8/8/8/8/pP6/2k5/8/K7 b - {square}")).unwrap());
    assert_eq!(["b3", "-"].map(verdict), [Some(Verdict::Win), Some(Verdict::Draw)]);
}

#[test]
fn a_position_with_castling_rights_is_left_to_the_search() {
    let verdict =
        |rights| probe(&Board::from_fen(&format!("4k3/8/8/8/8/8/8/4K2R w {rights} -")).unwrap());
    assert_eq!(["K", "-"].map(verdict), [None, Some(Verdict::Win)]);
}

#[test]
fn a_fortress_is_told_from_its_neighbours() {
    for (position, holds) in [
        ("7k/8/7P/7P/8/3B4/4K3/8 w", true),
        ("7k/8/7P/7P/8/8/4K3/8 w", true),
        ("7k/8/7P/7P/8/4B3/4K3/8 w", false),
        ("7k/8/7P/6P1/8/3B4/4K3/8 w", false),
        ("8/8/7P/2k4P/8/3B4/4K3/8 w", false),
        ("7Q/8/8/6K1/8/8/2p5/2k5 w", true),
        ("8/8/8/8/Q7/8/2p5/3k3K w", false),
        ("8/8/8/3k4/8/6p1/6Kb/8 b", true),
        ("6k1/6p1/5r2/8/3K4/8/8/4Q3 w", true),
        ("6k1/3K2p1/5r2/8/8/8/8/4Q3 w", false),
        ("6k1/8/6p1/5r2/3K4/8/8/4Q3 w", false),
    ] {
        assert_eq!(corrected_lead(position), if holds { 50 } else { 800 }, "{position}");
    }
}

#[test]
fn a_blockade_is_dead_only_if_nothing_can_ever_be_taken() {
    for (position, is_dead) in [
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/2B5/4K3 w", true),
        ("4k3/8/8/1p2p2p/1P2P2P/8/8/4K3 b", true),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/3B4/4K3 w", false),
        ("4k3/8/2B5/p1p1p1p1/P1P1P1P1/8/8/4K3 b", false),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/2N5/4K3 w", false),
        ("4k3/8/8/p1p1p3/P1P1P3/8/2B5/4K3 w", false),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/7P/4K3 w", false),
        ("4k3/8/8/p1ppp1p1/P1PPP1P1/8/8/4K3 w", false),
    ] {
        assert_eq!(corrected_lead(position), if is_dead { 0 } else { 800 }, "{position}");
    }
}

#[test]
fn a_win_is_certain_only_while_the_fifty_moves_leave_room_for_it() {
    let won = |clock| Board::from_fen(&format!("4k3/8/4K3/4P3/8/8/8/8 w - - {clock} 90")).unwrap();
    let [fresh, late, too_late] = [0, 70, 100].map(|clock| corrected(0, &won(clock)));
    assert!(fresh >= 400 && late < fresh && too_late == 0, "{fresh} {late} {too_late}");
}

#[test]
fn bishop_and_knight_drive_the_king_to_the_corner_of_the_bishop() {
    let [wrong, edge, right] =
        ["k7", "4k3", "7k"].map(|rank| corrected_lead(&format!("{rank}/8/8/8/8/8/3B4/3KN3 w")));
    assert!(0 < wrong && wrong < edge && edge < right, "{wrong} {edge} {right}");
    assert_eq!(corrected_lead("7k/8/8/8/8/8/3B4/3KN3 b"), -right);
}

#[test]
fn a_queen_against_a_rook_presses_the_king_to_the_edge_with_her_own() {
    let [far, centre, edge, corner] = [
        "8/8/8/3rk3/8/8/8/KQ6 w",
        "8/8/8/3rk3/8/4K3/8/1Q6 w",
        "3rk3/8/4K3/8/8/8/8/1Q6 w",
        "6rk/8/7K/8/8/8/8/1Q6 w",
    ]
    .map(corrected_lead);
    assert!(400 < far && far < centre && centre < edge && edge < corner);
}
