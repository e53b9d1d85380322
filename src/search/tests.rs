use std::{
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use proptest::prelude::*;

use super::{
    Bound, Clock, Limits, Line, Progress, Report, Request, Score, Searcher, Skill,
    THREAD_STACK_BYTES,
    shared::SharedSearch,
    threads::vote,
    time::{Confidence, TimeManager},
    transposition_table::{TableView, TranspositionTable, TtEntry, TtKey},
};
use crate::{
    chess::{
        Game, Move, Outcome, START_FEN,
        tests::{game, games, seeded},
    },
    cpu::{Cpu, VectorPath, baseline_simd},
    eval::{EvalConfig, Network},
};

/// The vectors that every processor of this architecture has.
#[derive(Clone, Copy)]
pub struct Baseline;

impl Cpu for Baseline {
    const IS_PLAIN: bool = false;

    #[inline(always)]
    fn simd(self) -> impl fearless_simd::Simd {
        baseline_simd()
    }

    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

fn searcher() -> Searcher {
    Searcher::new(1, EvalConfig::with_network(Some(Network::embedded()))).unwrap()
}

/// Every report of a search, the final one last.
fn reports(searcher: &mut Searcher, request: &Request) -> Vec<Report> {
    let search = || {
        let mut reports = Vec::new();
        let last = searcher.search(request, |progress| {
            if let Progress::Report(report) = progress {
                reports.push(report);
            }
        });
        reports.push(last);
        reports
    };
    thread::scope(|scope| {
        thread::Builder::new()
            .stack_size(THREAD_STACK_BYTES)
            .spawn_scoped(scope, search)
            .unwrap()
            .join()
            .unwrap()
    })
}

fn search(game: &Game, limits: Limits) -> Report {
    reports(&mut searcher(), &Request::new(game, limits)).pop().unwrap()
}

fn depth(depth: i32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn lines_are_legal_distinct_and_end_with_the_game(game in games(), line_count in 1..4_usize) {
        let request = Request { line_count, ..Request::new(&game, nodes(4000)) };
        for report in reports(&mut searcher(), &request) {
            for (index, line) in report.lines.iter().enumerate() {
                prop_assert!(report.lines[..index].iter().all(|other| other.moves[0] != line.moves[0]));
                let mut played = game.clone();
                for (ply, &chess_move) in line.moves.iter().enumerate() {
                    prop_assert!(ply == 0 || played.outcome().is_none());
                    prop_assert!(played.board().legal_moves().contains(&chess_move));
                    played.play(chess_move);
                }
                if let Some(plies) = line.score.mate_plies() {
                    prop_assert!(played.board().is_checkmate() && line.moves.len() == plies);
                }
            }
        }
    }

    #[test]
    fn a_search_that_is_cut_off_anywhere_ends_on_whole_lines(game in games(), limit in 1..6000_u64, line_count in 1..3_usize) {
        let request = Request { line_count, ..Request::new(&game, nodes(limit)) };
        for line in reports(&mut searcher(), &request).pop().unwrap().lines {
            let mut played = game.clone();
            line.moves.iter().for_each(|&chess_move| played.play(chess_move));
            prop_assert!(line.moves.len() >= 4 || played.outcome().is_some(), "{line:?}");
        }
    }

    #[test]
    fn the_hard_limit_leaves_time_on_the_clock(remaining in 0..1_000_000_u64, increment in 0..100_000_u64, moves_to_go in prop::option::of(1..100_u32)) {
        let [remaining, increment, move_overhead] = [remaining, increment, 20].map(Duration::from_millis);
        let clock = Some(Clock { remaining, increment, moves_to_go });
        let hard = TimeManager::new(&Limits { clock, move_overhead, ..Limits::default() }, 60).hard.unwrap();
        prop_assert!(hard <= remaining.saturating_sub(move_overhead).mul_f64(0.8));
    }

    #[test]
    fn a_table_entry_reads_back(key: u64, bits: u16, score in -32_000..=32_000, depth in 0..=200, tt_pv: bool) {
        let table = TranspositionTable::new(1).unwrap();
        let (best_move, score) = (Move::from_bits(bits), Score(score));
        let entry = TtEntry { best_move, score, raw_eval: -score, depth, bound: Bound::Lower, tt_pv };
        let (salted, table) = (TableView::new(&table, 0x88), TableView::new(&table, 0));
        let (key, other) = (TtKey(key), TtKey(key ^ 1));
        table.store(key, entry);
        prop_assert_eq!(salted.probe(key), None);
        prop_assert_eq!((table.probe(key), table.probe(other)), (Some(entry), None));
    }
}

#[test]
fn the_table_tells_a_late_fifty_move_clock_from_an_early_one() {
    let key =
        |clock| TtKey::of(game(&format!("k7/8/8/8/8/8/8/K6R w - - {clock} 90"), "").board()).0;
    assert_eq!(key(0), key(15));
    assert!(key(15) != key(16) && key(16) != key(80));
    let board = *game("k7/7p/8/8/8/8/P7/K6R w - - 23 90", "").board();
    for &chess_move in board.legal_moves().iter() {
        assert_eq!(
            TtKey::likely_after(&board, chess_move).0,
            TtKey::of(&board.after(chess_move)).0
        );
    }
}

#[test]
fn even_hard_moves_leave_a_reserve_in_a_long_fast_game() {
    let [mut remaining, increment, move_overhead] = [1000, 10, 20].map(Duration::from_millis);
    let doubtful = Confidence { stable_iterations: 2, node_share: 0.6, ..Confidence::default() };
    for _ in 0..300 {
        let clock = Some(Clock { remaining, increment, moves_to_go: None });
        let budget = TimeManager::new(&Limits { clock, move_overhead, ..Limits::default() }, 60);
        let spent = (0..1000)
            .map(Duration::from_millis)
            .find(|&time| budget.soft_limit_reached(time, doubtful));
        remaining = remaining.checked_sub(spent.unwrap()).unwrap() + increment;
    }
    assert!(remaining > 5 * move_overhead, "{remaining:?}");
}

#[test]
fn a_best_move_that_keeps_changing_gets_more_time() {
    let clock =
        Clock { remaining: Duration::from_mins(1), increment: Duration::ZERO, moves_to_go: None };
    let budget = TimeManager::new(&Limits { clock: Some(clock), ..Limits::default() }, 20);
    let [calm, restless] = [0.0, 3.0].map(|best_move_changes| {
        let confidence = Confidence { best_move_changes, node_share: 0.6, ..Confidence::default() };
        (0..60_000).find(|&time| budget.soft_limit_reached(Duration::from_millis(time), confidence))
    });
    assert!(calm.is_some() && calm < restless, "{calm:?} {restless:?}");
}

#[test]
fn one_thread_repeats_its_search_exactly() {
    let (game, mut searcher) = (game(START_FEN, "e2e4 c7c5"), searcher());
    let mut run = || {
        searcher.clear();
        let report = reports(&mut searcher, &Request::new(&game, nodes(20_000))).pop().unwrap();
        (report.lines, report.nodes)
    };
    let first = run();
    assert_eq!((first.1, &first), (20_000, &run()));
}

#[test]
fn mate_scores_are_exact_for_both_sides() {
    let fen = "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -";
    for (moves, mate_in, line) in [("", 2, "[e2e8, a8e8, e1e8]"), ("e2e8", -1, "[a8e8, e1e8]")] {
        let report = search(&game(fen, moves), depth(8));
        assert_eq!(
            (report.best().score.mate_moves(), report.best().bound),
            (Some(mate_in), Bound::Exact)
        );
        assert_eq!(format!("{:?}", report.best().moves), line);
    }
}

/// Morphy's problem, whose key is a quiet rook sacrifice that sets up a zugzwang.
#[test]
fn a_mate_search_finds_a_composed_problem_and_ends_where_there_is_none() {
    let problem = game("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "");
    let mate_in =
        |moves, depth| search(&problem, Limits { mate: Some(moves), depth, ..Limits::default() });
    for depth in [None, Some(3)] {
        assert_eq!(format!("{:?}", mate_in(2, depth).best().moves[0]), "a1a6");
        assert_eq!(mate_in(2, depth).best().score.mate_moves(), Some(2));
    }
    assert_ne!(mate_in(1, None).best().score.mate_moves(), Some(1));
}

#[test]
fn an_ordinary_search_finds_a_mate_by_zugzwang() {
    let report = search(&game("rk6/p1r3p1/P3B1Kp/1p2B3/8/8/8/8 w - - 0 1", ""), nodes(1_000_000));
    assert_eq!((report.best().score.mate_moves(), report.best().moves.len()), (Some(5), 9));
    assert_eq!(format!("{:?}", report.best().moves[0]), "e6d7");
}

#[test]
fn a_win_is_not_claimed_where_the_fifty_move_rule_may_take_it_away() {
    for (fen, is_claimed) in [
        ("8/8/8/3k4/8/8/8/KBN5 w - - 30 90", true),
        ("8/8/8/3k4/8/8/8/KBN5 w - - 60 90", false),
        ("8/8/8/3k4/8/8/8/KR6 b - - 80 90", false),
        ("8/8/8/3k4/3r4/8/8/KQ6 w - - 64 90", false),
        ("8/8/4K3/4P3/8/8/k7/8 w - - 90 90", true),
    ] {
        let game = game(fen, "");
        let report = search(&game, nodes(5000));
        let [wins, _, losses] = report.best().chances(game.board());
        let claims =
            [report.best().shown_centipawns(game.board()).abs() > 100, wins + losses > 500];
        assert_eq!(claims, [is_claimed; 2], "{fen}");
    }
}

#[test]
fn the_result_is_told_while_a_helper_still_waits_for_its_turn() {
    let (mut searcher, game, mut told) = (searcher(), game(START_FEN, ""), Vec::new());
    searcher.set_threads(2).unwrap();
    // The helper is kept busy until the result is told, or else until it gives up.
    let (release, released) = mpsc::channel();
    let busy = move || released.recv_timeout(Duration::from_secs(30)).unwrap_or_default();
    searcher.threads.pool.as_ref().unwrap().spawn(busy);
    let report = searcher.search(&Request::new(&game, depth(4)), |progress| {
        if let Progress::Finished(report) = progress {
            told.push((report.lines, release.send(()).is_ok()));
        }
    });
    assert_eq!(told, [(report.lines, true)]);
}

#[test]
fn threads_vote_for_the_move_with_most_backing_unless_one_has_a_proof() {
    let game = game(START_FEN, "");
    let winner = |results: &[(&str, i32, i32)]| {
        let line = |&(text, score, depth): &(&str, i32, i32)| {
            vec![Line { depth, ..Line::unsearched(game.read_uci(text).ok(), Score(score)) }]
        };
        format!("{:?}", vote(results.iter().map(line).collect())[0].moves[0])
    };
    let [fast, slow] = [5, 9].map(|plies| Score::mate_at(plies).0);
    assert_eq!(winner(&[("e2e4", 25, 12), ("d2d4", 20, 12), ("d2d4", 20, 12)]), "d2d4");
    assert_eq!(winner(&[("e2e4", 20, 12), ("d2d4", 20, 12)]), "e2e4");
    assert_eq!(winner(&[("e2e4", 20, 12), ("d2d4", 300, 3)]), "e2e4");
    assert_eq!(winner(&[("e2e4", 40, 11), ("d2d4", 20, 12)]), "d2d4");
    assert_eq!(winner(&[("e2e4", 20, 12), ("d2d4", 20, 12), ("d2d4", 20, 11)]), "d2d4");
    assert_eq!(winner(&[("e2e4", slow, 20), ("e2e4", slow, 20), ("d2d4", fast, 9)]), "d2d4");
    assert_eq!(winner(&[("e2e4", 0, 9), ("d2d4", -slow, 12)]), "d2d4");
    assert_eq!(winner(&[("e2e4", 358, 20), ("d2d4", -fast, 9)]), "d2d4");
    assert_eq!(winner(&[("e2e4", -slow, 20), ("d2d4", -fast, 19)]), "d2d4");
}

/// A table that is warm from a longer search is full of bounds that look like mates.
#[test]
fn a_mate_read_from_the_table_is_one_that_the_solver_confirms() {
    for fen in ["8/1R6/8/8/8/7R/8/1K3k2 w - -", "6R1/8/2k5/8/8/7R/K7/8 w - -"] {
        let (game, mut warm, mut mates) = (game(fen, ""), searcher(), 0);
        for limit in [200_000, 300, 1000, 3000, 30_000] {
            let report = reports(&mut warm, &Request::new(&game, nodes(limit))).pop().unwrap();
            let Some(moves) = report.best().score.mate_moves() else { continue };
            let limits = Limits { mate: Some(moves as u32), ..Limits::default() };
            let request = Request {
                search_moves: report.best().moves[..1].to_vec(),
                ..Request::new(&game, limits)
            };
            let solved = reports(&mut searcher(), &request).pop().unwrap().best().score;
            assert!(solved.mate_moves().is_some_and(|needed| needed <= moves), "{fen}");
            mates += 1;
        }
        assert!(mates > 1, "no short search has found the mate in {fen}");
    }
}

#[test]
fn a_mate_in_the_table_does_not_leak_out_as_a_huge_estimate() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w - -", "4k2K/4RR2/8/8/8/8/8/6r1 b - -"] {
        for report in reports(&mut searcher(), &Request::new(&game(fen, ""), nodes(300_000))) {
            let score = report.best().score;
            assert!(score.is_decisive() || score.0.abs() < 7000, "{fen}: {score:?}");
        }
    }
}

#[test]
fn the_losing_side_takes_a_third_occurrence() {
    let cycle = "a1a2 g8h8 a2a1 h8g8";
    let report =
        search(&game("6k1/8/8/8/8/8/8/R3K3 w - -", &format!("{cycle} a1a2 g8h8 a2a1")), depth(6));
    assert_eq!(
        (report.best().score, format!("{:?}", report.best().moves)),
        (Score::DRAW, "[h8g8]".to_owned())
    );
}

/// The main thread waits in its first report, so only helpers can reach the limit. How many more
/// iterations it finishes before it next looks at the total depends on their table entries.
#[test]
fn helpers_add_their_nodes() {
    let (game, mut searcher) = (game(START_FEN, ""), searcher());
    searcher.set_threads(3).unwrap();
    let request = Request::new(&game, nodes(30_000));
    let shared = SharedSearch::new(&request, &searcher.table, None);
    let (mut iterations, deadline) = (0, Instant::now() + Duration::from_mins(1));
    let mut wait_for_helpers = |_| {
        iterations += 1;
        while shared.shared_limits.nodes() < 30_000 {
            assert!(Instant::now() < deadline, "no helper is at work");
            thread::sleep(Duration::from_millis(1));
        }
    };
    searcher.threads.search(&shared, VectorPath::best(), Some(&mut wait_for_helpers), |_, _| ());
    let total = shared.shared_limits.nodes();
    assert!(iterations > 0, "the main thread never waited");
    assert!((30_000..32_000).contains(&total), "{total} nodes");
}

fn limited_move(searcher: &mut Searcher, game: &Game, elo: u32, seed: u64) -> Move {
    let skill = Skill::new(elo, game.board(), seed);
    let limits = Limits { soft_nodes: Some(skill.soft_nodes), ..Limits::default() };
    let request = Request { skill: Some(skill), ..Request::new(game, limits) };
    reports(searcher, &request).pop().unwrap().best_move().unwrap()
}

#[test]
fn the_weakest_level_still_mates_with_a_queen_or_a_rook() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w - -", "8/8/8/4k3/8/8/8/KR6 w - -"] {
        let (mut game, mut searcher) = (game(fen, ""), searcher());
        while game.outcome().is_none() {
            let elo = [500, 2300][game.board().turn().index()];
            game.play(limited_move(&mut searcher, &game, elo, game.moves().len() as u64 + 1));
        }
        assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })), "{fen}");
    }
}

/// Taking the rook on d5 loses the queen to the knight.
#[test]
fn a_beginner_sometimes_overlooks_a_reply_and_a_master_does_not() {
    let (game, mut searcher) = (game("4k3/pp6/5n2/3r4/8/8/PP6/3QK3 w - -", ""), searcher());
    let blunder = game.read_uci("d1d5").unwrap();
    let mut blunders = |elo| {
        (1..=40).filter(|&seed| limited_move(&mut searcher, &game, elo, seed) == blunder).count()
    };
    assert!((1..30).contains(&blunders(1000)));
    assert_eq!(blunders(2300), 0);
}

#[test]
fn a_bare_king_is_mated_without_tablebases() {
    for fen in [
        "8/8/8/4k3/8/8/8/KQ6 w - - 0 1",
        "8/8/8/4k3/8/8/8/KR6 w - - 0 1",
        "7B/7K/8/8/B7/8/5k2/8 w - - 0 1",
        "8/8/8/8/8/k3K1b1/2b5/8 b - - 0 1",
    ] {
        let (mut game, mut searchers) = (game(fen, ""), [searcher(), searcher()]);
        let stronger = game.board().turn();
        while game.outcome().is_none() {
            let request = Request::new(&game, Limits { nodes: Some(20_000), ..Limits::default() });
            let report = reports(&mut searchers[0], &request).pop().unwrap();
            game.play(report.best_move().unwrap());
            searchers.reverse();
        }
        assert_eq!(game.outcome().and_then(Outcome::winner), Some(stronger), "{fen}");
    }
}
