//! The stream: small steps, each of which plays some games and trains on a window of recent ones.
//!
//! The averaged weights play, and wait for no match. Each step ends by writing the checkpoint, and
//! games are in their file before they are read, so a kill costs only the training of one step.

use std::{collections::VecDeque, path::PathBuf, sync::Arc, time::Instant};

use fastrand::Rng;
use rayon::ThreadPool;

use super::{
    checkpoint::{Checkpoint, RunProgress},
    copies::Copies,
    events::LearnError,
    folder::{CHECKPOINT, Folder, OwnGames},
    intake::{Intake, Portion},
    results::Throughput,
    schedule::Schedule,
};
use crate::{
    eval::{EvalConfig, Network, WdlModel},
    train::{
        data::{DataSet, GameWriter},
        selfplay::{Openings, SelfPlay},
        trainer::{Hyperparameters, Trainer},
    },
};

pub struct Stream<'a> {
    pub folder: &'a Folder<'a>,
    pub workers: &'a ThreadPool,
    pub intake: Intake<'a>,
    pub checkpoint: Checkpoint,
    pub progress: RunProgress,
    /// The games of the last steps, newest first; none until the first step has read them again.
    pub window: Option<VecDeque<DataSet>>,
    pub seed: u64,
}

impl Stream<'_> {
    /// Takes steps to the end of the generation. The `best` network is the anchor, if the schedule has
    /// one, and PGN's scores are taken to have gone through its win/draw/loss model.
    pub fn run(
        &mut self,
        schedule: &Schedule,
        best: &Network,
        report: impl Fn(u64),
    ) -> Result<Throughput, LearnError> {
        let mut throughput = Throughput::default();
        if self.progress.place() >= schedule.end {
            return Ok(throughput);
        }
        let shape = schedule.shape(self.checkpoint.model.shape);
        if shape != self.checkpoint.model.shape {
            self.checkpoint.grow(shape, &self.random());
        }
        let anchor = schedule.anchor(best, shape);
        let hyperparameters = schedule.hyperparameters(anchor.as_ref());
        let mut trainer = Trainer::new(shape, self.workers).map_err(LearnError::Start)?;
        let mut window = match self.window.take() {
            Some(window) => window,
            None => self.intake.recall(&self.progress.ledger, schedule.window_steps())?.into(),
        };
        let mut own_file = None;
        let open = |_| Copies::open(self.folder, OwnGames::Trunks(self.progress.generation));
        let mut trunk_copies = schedule.correction().map(open).transpose()?;
        while self.progress.place() < schedule.end {
            report(self.progress.place());
            let portion = self.gather(schedule, best.chances(), &mut own_file, &mut throughput)?;
            // Before the checkpoint: a step that a kill undoes brings the same trunks again.
            if let Some(copies) = &mut trunk_copies {
                portion.trunks.iter().try_for_each(|trunk| copies.add(trunk))?;
            }
            self.progress.ledger.add(&portion);
            window.push_front(portion.games);
            // Cheap games that stayed in the window would drown the first deep ones.
            let in_phase = schedule.positions_in_phase(self.progress.place() + portion.positions);
            let steps_in_phase = self.progress.ledger.last_steps_within(in_phase);
            window.truncate(schedule.window_steps().min(steps_in_phase));
            self.train(&mut trainer, &window, schedule, hyperparameters, &mut throughput)?;
            self.progress.learned += portion.positions;
            self.folder.write(CHECKPOINT, &self.checkpoint.to_bytes(&self.progress))?;
        }
        let held_out = window.iter().flat_map(|step| step.validation.games());
        throughput.validation_loss =
            trainer.validate(&self.checkpoint.average, held_out, hyperparameters);
        self.window = Some(window);
        Ok(throughput)
    }

    /// The same at the same place of a run, however often that has been stopped.
    pub fn random(&self) -> Rng {
        Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ self.progress.place())
    }

    /// A step's new games: those that wait in the folder, and as many more as it takes.
    fn gather(
        &mut self,
        schedule: &Schedule,
        chances: WdlModel,
        own_file: &mut Option<(PathBuf, GameWriter)>,
        throughput: &mut Throughput,
    ) -> Result<Portion, LearnError> {
        let wanted = schedule.step_positions.min(schedule.end - self.progress.place());
        let mut portion = Portion::default();
        self.intake.fill(&mut portion, wanted, &mut self.progress.ledger, chances)?;
        if portion.positions >= wanted {
            return Ok(portion);
        }
        let (path, writer) = match own_file.take().filter(|(path, _)| path.exists()) {
            Some(open) => own_file.insert(open),
            None => own_file
                .insert(self.folder.game_writer(OwnGames::Stream(self.progress.generation))?),
        };
        let (started, had) = (Instant::now(), writer.totals.positions);
        let network = Arc::new(self.checkpoint.average.quantise(chances));
        let selfplay = SelfPlay {
            evaluation: EvalConfig::with_network(Some(network)),
            soft_nodes: schedule.soft_nodes,
            openings: Openings::Varied,
            seed: self.random().u64(..),
            target_positions: had + wanted - portion.positions,
        };
        selfplay
            .run(self.workers, writer, drop)
            .map_err(|error| LearnError::of_work(error, path))?;
        throughput.played += writer.totals.positions - had;
        throughput.playing += started.elapsed();

        self.intake.fill(&mut portion, wanted, &mut self.progress.ledger, chances)?;
        if portion.positions == 0 {
            return Err(LearnError::NoNewGames(path.clone()));
        }
        Ok(portion)
    }

    fn train(
        &mut self,
        trainer: &mut Trainer,
        window: &VecDeque<DataSet>,
        schedule: &Schedule,
        hyperparameters: Hyperparameters,
        throughput: &mut Throughput,
    ) -> Result<(), LearnError> {
        let started = Instant::now();
        let games = window.iter().enumerate().flat_map(|(age, step)| {
            let numbered = step.training.games().enumerate();
            numbered.filter_map(move |(index, game)| schedule.uses(index, age).then_some(game))
        });
        let counts = window.iter().map(|step| step.training.quiet_positions).sum();
        let (rate, mut random) = (schedule.learning_rate(self.progress.place()), self.random());
        let Checkpoint { model, optimiser, average } = &mut self.checkpoint;
        let loss = trainer.train(
            (model, optimiser),
            (games.collect(), counts),
            hyperparameters,
            &mut random,
            |_| rate,
        );
        let loss = loss.map_err(|_| LearnError::OutOfMemory)?;
        average.move_towards(model, schedule.averaging_share());
        throughput.loss += loss;
        throughput.training += started.elapsed();
        log::info!(
            "place {}: loss {:.6} on {} samples; {:.0?} of play and {:.0?} of training so far",
            self.progress.place(),
            loss.mean().unwrap_or_default(),
            loss.samples,
            throughput.playing,
            throughput.training,
        );
        Ok(())
    }
}
