//! Running the binary, and judging its moves with an independent rules library.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender};
use shakmaty::{CastlingMode, Chess, Position, PositionError, fen::Fen, uci::UciMove};

pub const BINARY: &str = env!("CARGO_BIN_EXE_rokade");
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// Only a hang takes this long, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_mins(3);

/// The binary, in a folder that has no engine.toml.
pub fn rokade(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
        .env("LANGUAGE", "en")
        .env_remove("RUST_LOG")
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR_FORCE");
    command
}

/// The binary after a shell command such as `ulimit -s 1024`.
#[cfg(unix)]
pub fn rokade_after(prelude: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{prelude}; exec \"$0\" \"$@\""), BINARY]).args(arguments);
    command.current_dir(env!("CARGO_TARGET_TMPDIR")).env("LANGUAGE", "en");
    command
}

pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// A file that version 0.1.0 wrote.
pub fn fixture(name: &str) -> PathBuf {
    released("0.1.0", name)
}

/// A file that a release wrote.
pub fn released(release: &str, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(release).join(name)
}

#[derive(Debug)]
pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a command with `input` on a stdin that is then closed.
pub fn finish(command: &mut Command, input: impl Into<Vec<u8>>) -> Finished {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    thread::spawn(move || stdin.write_all(&input));
    wait_for(child)
}

/// Collects what a process writes to its pipes until it ends.
#[track_caller]
pub fn wait_for(mut child: Child) -> Finished {
    fn read(pipe: Option<impl Read + Send + 'static>) -> Receiver<io::Result<String>> {
        let (sender, text) = crossbeam_channel::bounded(1);
        thread::spawn(move || sender.send(pipe.map_or(Ok(String::new()), io::read_to_string)).ok());
        text
    }
    let pipes = [read(child.stdout.take()), read(child.stderr.take())];
    let status = exit_status(&mut child);
    let [stdout, stderr] = pipes.map(|text| text.recv_timeout(PATIENCE).unwrap().unwrap());
    Finished { status, stdout, stderr }
}

pub fn run(arguments: &[&str]) -> Finished {
    finish(&mut rokade(arguments), "")
}

/// The answer to piped UCI commands, separated by `; `. The engine must end well and quietly.
#[track_caller]
pub fn pipe(commands: &str) -> String {
    let finished = finish(&mut rokade(&[]), commands.replace("; ", "\n") + "\n");
    assert_eq!((finished.status, finished.stderr.as_str()), (0, ""));
    assert!(finished.stdout.is_ascii());
    finished.stdout
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// The word after the last `name`.
#[track_caller]
pub fn field<'a>(output: &'a str, name: &str) -> &'a str {
    let words: Vec<_> = output.split_whitespace().collect();
    words
        .windows(2)
        .rfind(|pair| pair[0] == name)
        .unwrap_or_else(|| panic!("no {name} in:\n{output}"))[1]
}

pub fn number(output: &str, name: &str) -> i64 {
    field(output, name).parse().unwrap()
}

/// The position after `moves`, which must all be legal.
#[track_caller]
pub fn position(fen: &str, moves: &str) -> Chess {
    let start = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960);
    let mut position: Chess = start.or_else(PositionError::ignore_too_much_material).unwrap();
    for text in moves.split_whitespace() {
        let legal = text.parse::<UciMove>().unwrap().to_move(&position);
        position.play_unchecked(legal.unwrap_or_else(|_| panic!("{text} is illegal")));
    }
    position
}

/// The output ends in a legal `bestmove`, after a scored line that starts with it.
#[track_caller]
pub fn assert_answers(output: &str, fen: &str, moves: &str) {
    let line = output.lines().rfind(|line| line.contains(" multipv 1 score ")).expect(output);
    position(fen, &format!("{moves} {}", line.split_once(" pv ").unwrap().1));
    assert!(output.lines().last().unwrap().starts_with("bestmove "), "{output}");
    assert_eq!(field(output, "bestmove"), field(line, "pv"));
}

/// Waits for a process to end by itself.
#[track_caller]
pub fn exit_status(child: &mut Child) -> i32 {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait().unwrap() {
            return status.code().unwrap_or(-1);
        }
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().ok();
    panic!("the engine does not exit");
}

/// A running engine, whose stdin stays open.
pub struct Engine {
    pub child: Child,
    /// To a thread that writes them, so that an engine that does not read cannot hang a test.
    input: Sender<Vec<u8>>,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start() -> Self {
        Self::spawn(&mut rokade(&[]))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = crossbeam_channel::unbounded();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let (mut stdin, (input, chunks)) =
            (child.stdin.take().unwrap(), crossbeam_channel::bounded::<Vec<u8>>(0));
        thread::spawn(move || chunks.iter().try_for_each(|bytes| stdin.write_all(&bytes)));
        Self { child, input, lines }
    }

    /// Sends commands, separated by `; `, in one write.
    pub fn send(&mut self, commands: &str) -> &mut Self {
        self.send_bytes((commands.replace("; ", "\n") + "\n").as_bytes())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        assert!(
            self.input.send_timeout(bytes.to_vec(), PATIENCE).is_ok(),
            "the engine does not read"
        );
        self
    }

    /// All output up to and including a line that starts with `start`.
    #[track_caller]
    pub fn until(&mut self, start: &str) -> String {
        let (deadline, mut output) = (Instant::now() + PATIENCE, String::new());
        loop {
            let Ok(line) = self.lines.recv_deadline(deadline) else {
                panic!("no {start:?} after:\n{output}")
            };
            output.extend([&line, "\n"]);
            if line.starts_with(start) {
                return output;
            }
        }
    }

    #[track_caller]
    pub fn go(&mut self, commands: &str) -> String {
        self.send(commands).until("bestmove")
    }

    #[track_caller]
    pub fn sync(&mut self) -> String {
        self.send("isready").until("readyok")
    }

    /// Waits for the process to end by itself.
    #[track_caller]
    pub fn status(&mut self) -> i32 {
        exit_status(&mut self.child)
    }

    /// A figure of `/proc/PID/status`, such as `VmRSS`.
    #[cfg(target_os = "linux")]
    pub fn megabytes(&self, name: &str) -> i64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        number(&status, &format!("{name}:")) / 1024
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
