//! The search thread. It carries out tasks one at a time, in order.

use std::{io, sync::Arc, thread};

use crossbeam_channel::{Receiver, Sender};

use super::{Engine, Setting, Settings};
use crate::{
    chess::{Board, Move, perft_by_move},
    search::{Progress, Report, Request, Signals, THREAD_STACK_BYTES},
};

pub enum Task {
    Set(&'static Setting, String),
    SetAll(Box<Settings>),
    /// Clears the hash table and the histories.
    Clear,
    /// [`Engine::play`].
    Play(Box<Request<'static>>),
    /// [`Engine::search`].
    Search(Box<Request<'static>>),
    Perft {
        board: Box<Board>,
        depth: u8,
        signals: Arc<Signals>,
    },
    Evaluate(Box<Board>),
}

pub enum EngineEvent {
    /// Something that the user should be told.
    Notice(String),
    /// A read-only copy of the settings as they now are.
    Settings(Arc<Settings>),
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
    /// The last event of every task.
    Done,
}

/// A handle on the search thread, which ends when the handle is dropped.
pub struct EngineThread {
    tasks: Sender<Task>,
    pub events: Receiver<EngineEvent>,
}

impl EngineThread {
    /// The first events are those of taking on the settings.
    pub fn start(settings: &Settings) -> io::Result<Self> {
        let thread = Self::with_defaults()?;
        thread.send(Task::SetAll(Box::new(settings.clone())));
        Ok(thread)
    }

    /// This takes no time, and gives no event.
    pub fn with_defaults() -> io::Result<Self> {
        let (tasks, inbox) = crossbeam_channel::unbounded();
        let (outbox, events) = crossbeam_channel::unbounded();
        let failed = |error| io::Error::other(format!("cannot start the search thread: {error}"));
        let engine = Engine::new(&Settings::default()).map_err(failed)?;
        let builder =
            thread::Builder::new().name("search".to_owned()).stack_size(THREAD_STACK_BYTES);
        builder.spawn(move || serve(engine, &inbox, &outbox)).map_err(failed)?;
        Ok(Self { tasks, events })
    }

    pub fn send(&self, task: Task) {
        // If the thread has gone, `events` says so by closing.
        self.tasks.send(task).ok();
    }
}

fn serve(mut engine: Engine, inbox: &Receiver<Task>, outbox: &Sender<EngineEvent>) {
    let emit = |event| drop(outbox.send(event));
    let tell = |engine: &mut Engine| {
        engine.take_notices().into_iter().map(EngineEvent::Notice).for_each(emit);
    };
    let tell_settings = |engine: &mut Engine| {
        tell(engine);
        emit(EngineEvent::Settings(Arc::new(engine.settings().clone())));
    };
    let relay = |progress| emit(EngineEvent::Progress(progress));
    let conclude = |report, engine: &mut Engine| {
        tell(engine);
        emit(EngineEvent::Searched(report));
    };
    for task in inbox {
        match task {
            Task::Set(setting, value) => {
                engine.set(setting, &value);
                tell_settings(&mut engine);
            }
            Task::SetAll(settings) => {
                engine.set_all(&settings);
                tell_settings(&mut engine);
            }
            Task::Clear => engine.clear(),
            Task::Play(request) => conclude(engine.play(*request, relay), &mut engine),
            Task::Search(request) => conclude(engine.search(*request, relay), &mut engine),
            Task::Perft { board, depth, signals } => {
                let branch = |chess_move, leaves| emit(EngineEvent::Branch(chess_move, leaves));
                emit(EngineEvent::Counted(perft_by_move(
                    &board,
                    depth,
                    &|| signals.is_stopped(),
                    branch,
                )));
            }
            Task::Evaluate(board) => {
                let (material, positional) = engine.evaluation().terms(&board);
                emit(EngineEvent::Evaluated { material, positional });
            }
        }
        emit(EngineEvent::Done);
    }
}
