//! The search thread. It carries out commands one at a time, in order.

use std::{io, sync::Arc, thread};

use crossbeam_channel::{Receiver, Sender};

use super::{Player, Search, Setting, Settings};
use crate::{
    chess::{Board, Move, perft_by_move},
    search::{Progress, Report, Signals, THREAD_STACK_BYTES},
};

pub enum Command {
    Set(&'static Setting, String),
    SetAll(Box<Settings>),
    /// Clears the hash table and the histories.
    Forget,
    Search(Box<Search>),
    Perft {
        board: Box<Board>,
        depth: u8,
        signals: Arc<Signals>,
    },
    Evaluate(Box<Board>),
}

pub enum Event {
    /// Something that the user should be told.
    Notice(String),
    /// The settings as they now are.
    Settings(Box<Settings>),
    Progress(Progress),
    /// A search's result.
    Searched(Report),
    /// The leaves under one move of a perft.
    Branch(Move, u64),
    /// All leaves of a perft; none if it was stopped.
    Counted(Option<u64>),
    /// In centipawns from White's side.
    Evaluated {
        material: i32,
        positional: i32,
    },
    /// The last event of every command.
    Done,
}

/// A handle on the search thread, which ends when the handle is dropped.
pub struct Engine {
    commands: Sender<Command>,
    pub events: Receiver<Event>,
}

impl Engine {
    /// The first events are those of taking on the settings.
    pub fn start(settings: &Settings) -> io::Result<Self> {
        let engine = Self::with_defaults()?;
        engine.send(Command::SetAll(Box::new(settings.clone())));
        Ok(engine)
    }

    /// This takes no time, and gives no event.
    pub fn with_defaults() -> io::Result<Self> {
        let (commands, inbox) = crossbeam_channel::unbounded();
        let (outbox, events) = crossbeam_channel::unbounded();
        let failed = |error| io::Error::other(format!("cannot start the search thread: {error}"));
        let player = Player::new(&Settings::default()).map_err(failed)?;
        let builder =
            thread::Builder::new().name("search".to_owned()).stack_size(THREAD_STACK_BYTES);
        builder.spawn(move || serve(player, &inbox, &outbox)).map_err(failed)?;
        Ok(Self { commands, events })
    }

    pub fn send(&self, command: Command) {
        // If the thread has gone, `events` says so by closing.
        self.commands.send(command).ok();
    }
}

fn serve(mut player: Player, inbox: &Receiver<Command>, outbox: &Sender<Event>) {
    let emit = |event| drop(outbox.send(event));
    let tell = |player: &mut Player| {
        player.resources.take_notices().into_iter().map(Event::Notice).for_each(emit);
    };
    let tell_settings = |player: &mut Player| {
        tell(player);
        emit(Event::Settings(Box::new(player.resources.settings.clone())));
    };
    for command in inbox {
        match command {
            Command::Set(setting, value) => {
                player.resources.set(setting, &value);
                tell_settings(&mut player);
            }
            Command::SetAll(settings) => {
                player.resources.set_all(&settings);
                tell_settings(&mut player);
            }
            Command::Forget => player.resources.searcher.forget(),
            Command::Search(search) => {
                let report = player.search(&search, |progress| emit(Event::Progress(progress)));
                tell(&mut player);
                emit(Event::Searched(report));
            }
            Command::Perft { board, depth, signals } => {
                let branch = |chess_move, leaves| emit(Event::Branch(chess_move, leaves));
                emit(Event::Counted(perft_by_move(
                    &board,
                    depth,
                    &|| signals.is_stopped(),
                    branch,
                )));
            }
            Command::Evaluate(board) => {
                let (material, positional) = player.resources.searcher.evaluation().terms(&board);
                emit(Event::Evaluated { material, positional });
            }
        }
        emit(Event::Done);
    }
}
