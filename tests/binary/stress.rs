//! Random interleavings of commands. `ROKADE_STRESS_ROUNDS` sets how many.

use std::{env, thread, time::Duration};

use fastrand::Rng;

use crate::support::{Engine, START, field, position};

const POSITIONS: [(&str, &str); 4] = [
    (START, ""),
    (START, "e2e4"),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", "g2g3"),
    ("6k1/8/6K1/8/8/8/8/R7 w - - 0 1", ""),
];
const SEARCHES: [&str; 8] = [
    "infinite",
    "",
    "depth 4",
    "nodes 2000",
    "movetime 3",
    "wtime 60 btime 60",
    "ponder wtime 60 btime 60",
    "mate 1",
];

#[test]
fn every_go_gets_one_legal_bestmove_whatever_comes_between() {
    let rounds = env::var("ROKADE_STRESS_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let (mut engine, mut current) = (Engine::start(), POSITIONS[0]);
    engine.send("setoption name Hash value 1");
    for round in 0..rounds {
        let mut random = Rng::with_seed(round);
        let (mut searched, mut pings) = (Vec::new(), 0);
        for _ in 0..random.usize(1..12) {
            let command = match random.u8(..12) {
                0..4 => {
                    searched.push(current);
                    format!("go {}", SEARCHES[random.usize(..SEARCHES.len())])
                }
                4 => "stop".to_owned(),
                5 => "ponderhit".to_owned(),
                6 => {
                    pings += 1;
                    "isready".to_owned()
                }
                7 => format!("setoption name Threads value {}", random.u8(1..=4)),
                8 => format!(
                    "setoption name {} value {}",
                    ["Hash", "MultiPV"][random.usize(..2)],
                    random.u8(1..=3)
                ),
                9 => "ucinewgame".to_owned(),
                _ => {
                    current = POSITIONS[random.usize(..POSITIONS.len())];
                    format!("position fen {} moves {}", current.0, current.1)
                }
            };
            engine.send(&command);
            if random.bool() {
                thread::sleep(Duration::from_micros(random.u64(..1500)));
            }
        }

        // `d` waits its turn, so its output marks the end of the round.
        let output = engine.send("stop; d").until("Key:");
        let answers: Vec<_> = output.lines().filter(|line| line.starts_with("bestmove")).collect();
        assert_eq!(
            (answers.len(), output.matches("readyok").count()),
            (searched.len(), pings),
            "round {round}"
        );
        let is_complaint =
            |line: &str| line.contains("info string") && !line.contains("no mate in");
        assert!(!output.lines().any(is_complaint), "round {round}: {output}");
        for (answer, (fen, moves)) in answers.into_iter().zip(searched) {
            position(fen, &format!("{moves} {}", field(answer, "bestmove")));
        }
    }
}
