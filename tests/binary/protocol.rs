//! The UCI conversation itself.

use std::{
    io::Write,
    process::Stdio,
    time::{Duration, Instant},
};

use crate::support::{
    Engine, PATIENCE, START, assert_answers, assert_has, field, finish, number, pipe, rokade,
    wait_for,
};

#[test]
fn the_engine_names_itself_and_its_options_as_clients_spell_them() {
    let output = pipe("uci");
    assert!(
        output.starts_with(&format!("id name Rokade {}\nid author ", env!("CARGO_PKG_VERSION")))
    );
    assert!(output.ends_with("uciok\n"));
    for option in [
        "Hash type spin default 16 min 1 max 1048576",
        "Clear Hash type button",
        "Threads type spin default 1 min 1 max 1024",
        "Ponder type check default false",
        "Move Overhead type spin default 20 min 0",
        "SyzygyPath type string default <empty>",
        "MultiPV type spin",
        "UCI_ShowWDL type check",
        "UCI_Chess960 type check",
    ] {
        assert_has(&output, &format!("\noption name {option}"));
    }
}

#[test]
fn piped_commands_run_in_order() {
    let output =
        pipe("go depth 7; position startpos moves e2e4; d; go depth 7; eval; go perft 1; isready");
    let kinds = output.lines().filter_map(|line| line.split(' ').next());
    let order: Vec<_> =
        kinds.filter(|kind| ["bestmove", "Fen:", "total", "Nodes"].contains(kind)).collect();
    assert_eq!(order, ["bestmove", "Fen:", "bestmove", "total", "Nodes"]);
    assert!(output.find("readyok") > output.find("total"));
}

#[test]
fn info_lines_have_every_field_with_the_line_last() {
    let output = pipe("go depth 5");
    let last = output.lines().rfind(|line| line.starts_with("info")).unwrap();
    let names: Vec<_> =
        last.split(' ').filter(|word| word.chars().all(char::is_alphabetic)).collect();
    assert_eq!(
        names.join(" "),
        "info depth seldepth multipv score cp nodes nps hashfull tbhits time pv"
    );
    assert_has(&output, " ponder ");
}

#[test]
fn however_a_search_ends_it_has_a_whole_line_and_its_ponder_move() {
    let mut engine = Engine::start();
    for threads in 1..=2 {
        engine.send(&format!("setoption name Threads value {threads}"));
        for limit in
            ["nodes 1", "movetime 2", "wtime 1", "infinite; stop", "depth 1 searchmoves a2a3"]
        {
            let output = engine.go(&format!("ucinewgame; go {limit}"));
            let (_, ending) = output.rsplit_once(" pv ").unwrap();
            let line: Vec<_> = ending.lines().next().unwrap().split(' ').collect();
            assert!(line.len() >= 4, "{output}");
            assert_has(ending, &format!("bestmove {} ponder {}", line[0], line[1]));
        }
    }
}

#[test]
fn a_long_search_names_the_move_it_is_on() {
    let mut engine = Engine::start();
    let mut output = engine.send("go infinite").until("info depth");
    let deadline = Instant::now() + PATIENCE;
    while !output.contains(" currmove ") {
        assert!(Instant::now() < deadline, "no move is named");
        output = engine.until("info depth");
    }
    assert!((1..=20).contains(&number(&output, "currmovenumber")));
}

#[test]
fn any_clock_field_alone_gives_a_move() {
    for limit in [
        "wtime 100",
        "btime 100",
        "winc 50",
        "movestogo 2 binc 1 wtime 200 winc 1 btime 5",
        "movetime 30",
    ] {
        assert_answers(&Engine::start().go(&format!("go {limit}")), START, "");
    }
}

#[test]
fn a_node_limit_is_met_exactly_and_a_new_game_repeats_the_search() {
    let mut engine = Engine::start();
    let mut search = |reset: &str| {
        let output = engine.go(&format!("{reset}; go nodes 9000"));
        (
            number(&output, "nodes"),
            number(&output, "cp"),
            output.rsplit(" pv ").next().unwrap().to_owned(),
        )
    };
    let first = search("");
    assert_eq!(first.0, 9000);
    assert_eq!(search("ucinewgame"), first);
    assert_eq!(search("setoption name Clear Hash"), first);
}

#[test]
fn eval_prints_three_terms_from_whites_side() {
    let position = "position fen r3k3/8/8/8/8/8/PP6/4K3 b - - 0 1";
    let output = pipe(&format!("{position}; eval"));
    let positional = number(&output, "positional");
    assert_ne!(positional, 0);
    assert_eq!(
        output,
        format!("material -300\npositional {positional}\ntotal {}\n", positional - 300)
    );
    let output = pipe(&format!("setoption name Positional value false; {position}; eval"));
    assert_eq!(output, "material -300\npositional 0\ntotal -300\n");
}

#[test]
fn perft_prints_each_move_and_the_sum() {
    let output = pipe("go perft 3");
    assert_has(&output, "e2e4: 600\n");
    assert!(output.ends_with("\nNodes searched: 8902\n"));
    assert_has(&pipe("go perft 12; stop"), "perft was stopped");
}

/// A busy machine can only make the wait longer.
#[test]
fn quit_gives_a_perft_a_moment_and_then_stops_it() {
    let mut engine = Engine::start();
    engine.sync();
    let started = Instant::now();
    assert_has(&engine.send("go perft 12; quit").until("info string"), "perft was stopped");
    assert!(started.elapsed() >= Duration::from_millis(800));
}

#[test]
fn help_debug_and_the_diagram_say_something_useful() {
    assert_has(&pipe("help"), "go perft N");
    assert_has(&pipe("d"), &format!("1  R N B Q K B N R\n+  a b c d e f g h\nFen: {START}\nKey: "));
    assert_has(&pipe("debug on; go depth 1"), "info string searching");
    assert!(
        !pipe("debug on; debug off; stop; ponderhit; register later; go depth 1")
            .contains("info string")
    );
}

#[test]
fn malformed_input_is_named_and_the_engine_goes_on() {
    for (input, cause) in [
        ("xboard", "unknown command 'xboard'"),
        ("isredy", "did you mean 'isready'?"),
        ("debug maybe", "on or off"),
        ("setoption Hash 4", "setoption name NAME value VALUE"),
        ("setoption name Thread value 2", "did you mean 'Threads'?"),
        ("setoption name Hash value -1", "Hash must be a whole number from 1 to 1048576, not '-1'"),
        ("setoption name Ponder value yes", "true or false"),
        ("go depth x", "go depth needs a whole number, not 'x'"),
        ("go depth -3", "not negative"),
        ("go movetime", "go movetime needs a whole number"),
        ("go dept 3", "did you mean 'depth'?"),
        ("go perft 999", "a depth from 0 to 64"),
        ("caf\u{e9}\u{b}bestmove\rx", r"'caf\u{e9}?bestmove?x'"),
    ] {
        let mut engine = Engine::start();
        assert_has(&engine.send(input).until("info string"), cause);
        if input.starts_with("go ") && !input.contains("perft") {
            assert_answers(&engine.until("bestmove"), START, "");
        }
        assert_answers(&engine.go("go depth 2"), START, "");
    }
}

#[test]
fn unknown_leading_words_blanks_and_a_byte_order_mark_are_passed_over() {
    let finished = finish(
        &mut rokade(&[]),
        b"\xEF\xBB\xBFisready\r\n\r\n \t joho  isready \r\n\xFF\xFE\nisready",
    );
    assert_eq!(finished.stdout.lines().filter(|&line| line == "readyok").count(), 3);
    assert!(finished.stdout.starts_with("readyok\ninfo string unknown command 'joho'"));
}

#[test]
fn after_a_refused_position_no_other_is_searched() {
    for (position, cause) in [
        (
            "startpos moves e2e4 e7e5 e1g1",
            "move 3 of the list: 'e1g1' is illegal: cannot castle: the bishop on f1 is in the way",
        ),
        ("startpos moves e2e4 banana", "'banana' is not a move"),
        ("startpos e2e4", "expected 'moves'"),
        ("fen", "4 to 6 fields"),
        ("", "expected startpos or fen"),
    ] {
        let output = pipe(&format!("position startpos; position {position}; go depth 2"));
        assert_has(&output, cause);
        assert!(output.ends_with("bestmove 0000\n") && !output.contains(" pv "));
    }
}

#[test]
fn a_misspelt_position_is_a_refused_one() {
    let output = pipe("position startpos moves e2e4; Position startpos; go depth 2");
    assert_has(&output, "did you mean 'position'?");
    assert!(output.ends_with("bestmove 0000\n"));
}

#[test]
fn an_unreadable_clock_is_not_replaced_by_the_opponents() {
    let output = pipe("debug on; go wtime 50.5 btime 6000000");
    assert_has(&output, "go wtime needs a whole number, not '50.5'");
    assert_has(&output, "remaining: 0ns");
    assert_answers(&output, START, "");
}

#[test]
fn a_four_field_fen_an_empty_move_list_and_written_castling_are_taken() {
    let output = pipe(
        "position fen r3k3/8/8/8/8/8/8/4K2R w Kq - moves; position fen r3k3/8/8/8/8/8/8/4K2R w Kq - moves O-O O-O-O; d",
    );
    assert_eq!(field(&output, "Fen:"), "2kr4/8/8/8/8/8/8/5RK1");
    assert!(!output.contains("info string"));
}

#[test]
fn a_closed_stdout_ends_the_process_quietly() {
    let mut child = rokade(&[])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"go infinite\n").unwrap();
    let finished = wait_for(child);
    assert_eq!((finished.status, finished.stderr.as_str()), (0, ""));
}

#[test]
fn a_misspelt_position_is_refused_even_if_its_fen_holds_a_command() {
    let output = pipe("positon fen 3rk3/8/8/8/8/8/8/4K3 w d - 0 1; go depth 1");
    assert_has(&output, "did you mean 'position'?");
    assert_has(&output, "bestmove 0000");
}

#[test]
fn a_misspelt_limit_after_searchmoves_is_named_and_the_search_ends() {
    let output = Engine::start().go("go searchmoves a2a3 dpeth 3");
    assert_has(&output, "go has no field 'dpeth'; did you mean 'depth'?");
    assert_has(&output, "bestmove a2a3");
}
