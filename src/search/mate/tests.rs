use proptest::prelude::*;

use super::solver::{Knowledge, Solver};
use crate::{
    chess::{
        Board, Game,
        tests::{game, seeded},
    },
    search::{
        Limits, Signals,
        monitor::{Monitor, SharedLimits},
    },
};

/// The solver's line if the side to move mates within `plies`, or is mated if they are even.
fn solve(game: &Game, plies: u8) -> Option<Vec<crate::chess::Move>> {
    let (board, signals) = (game.board(), Signals::start());
    let shared_limits = SharedLimits::new(&Limits::default(), 1, &signals);
    let monitor = &mut Monitor::new(&shared_limits, true);
    let attacker = if plies % 2 == 1 { board.turn() } else { !board.turn() };
    let mut solver = Solver::new(game, board.legal_moves().to_vec(), attacker, 1);
    match solver.work(plies, u64::MAX, monitor) {
        Knowledge::Mate { plies } => Some(solver.line(plies, monitor).unwrap()),
        Knowledge::NoMate => None,
        Knowledge::Open(numbers) => panic!("left open at {numbers:?}"),
    }
}

/// The same answer from trying everything.
fn is_mate_within(board: &Board, plies: u8) -> bool {
    let moves = board.legal_moves();
    if moves.is_empty() || plies == 0 {
        return plies.is_multiple_of(2) && board.is_checkmate();
    }
    let mut outcomes = moves.iter().map(|&each| is_mate_within(&board.after(each), plies - 1));
    if plies % 2 == 1 { outcomes.any(|mates| mates) } else { outcomes.all(|mates| mates) }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_solver_agrees_with_trying_everything(picks in prop::collection::vec(any::<prop::sample::Index>(), 0..7)) {
        let mut game = game("1k6/p7/2K5/8/8/8/1p6/3R2N1 w - -", "");
        for pick in picks {
            if game.outcome().is_none() {
                game.play(*pick.get(&game.board().legal_moves()));
            }
        }
        prop_assume!(game.outcome().is_none());
        let plies = 5 - game.board().turn().index() as u8;
        let line = solve(&game, plies);
        prop_assert_eq!(line.is_some(), is_mate_within(game.board(), plies));
        if let Some(line) = line {
            prop_assert!(is_mate_within(game.board(), line.len() as u8));
            prop_assert!(line.iter().fold(*game.board(), |board, &each| board.after(each)).is_checkmate());
        }
    }
}

#[test]
fn a_mate_is_proved_at_its_length_and_ruled_out_below_it() {
    let zugzwang = game("rk6/p1r3p1/P3B1Kp/1p2B3/8/8/8/8 w - -", "");
    let line = solve(&zugzwang, 9).unwrap();
    assert_eq!((format!("{:?}", line[0]), line.len()), ("e6d7".to_owned(), 9));
    assert_eq!(solve(&zugzwang, 7), None);
}

/// Black is mated in six. A line that follows one defence to a quicker mate would claim less.
#[test]
fn a_line_is_never_shorter_than_the_longest_defence() {
    let lost = game("8/8/2p3K1/2P5/3k4/2R2P2/1B6/8 b - -", "");
    for plies in [12, 14, 18] {
        assert!((12..=usize::from(plies)).contains(&solve(&lost, plies).unwrap().len()));
    }
}

#[test]
fn a_mate_does_not_count_if_the_rules_draw_the_game_first() {
    let mates =
        |clock| solve(&game(&format!("k7/8/2K5/8/8/8/8/7R w - - {clock} 80"), ""), 3).is_some();
    assert_eq!([97, 98].map(mates), [true, false]);
    // Only Kb6 and Kc7 mate in two, and each has been played twice before.
    let shuffle = "c6b6 a8b8 b6c6 b8a8 c6c7 a8a7 c7c6 a7a8";
    let after = |moves: &str| solve(&game("k7/8/2K5/8/8/8/8/7R w - -", moves), 3).is_some();
    assert_eq!([after(shuffle), after(&[shuffle; 2].join(" "))], [true, false]);
}
