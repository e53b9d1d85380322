//! One generation after another: play, train, test, and keep the winner.
//!
//! Each step leaves a file, and a step whose file is there is not done again. That is all there is
//! to resuming: games, then `checkpoint`, `nN.nnue`, the log, and last `best.nnue`.

use std::{path::Path, sync::Arc, time::Instant};

use fastrand::Rng;

use super::{
    adoption::Adoption,
    best::settle_best,
    events::{Event, LearnError, Listener},
    folder::{BEST, CHECKPOINT, Folder, LOG, network_name},
    history::{Figures, History},
    plan::{DEEP_NODES, Options, Plan},
};
use crate::{
    eval::{ChanceModel, Evaluation, Network},
    train::{
        chance_fit::Results,
        data::Source,
        gate::Gate,
        selfplay::{Openings, SelfPlay},
        trainer::{Checkpoint, Model, Trainer},
    },
};

/// The win/draw/loss model is fitted to about this many of the newest deep games.
const FIT_GAMES: u64 = 400;

pub struct Learner<'a> {
    options: &'a Options,
    listener: Listener<'a>,
    folder: Folder<'a>,
    history: History,
    best: Arc<Network>,
    /// Of the network that the run began with.
    first_width: usize,
    games: Adoption,
    /// Of the generation at work.
    figures: Figures,
    random: Rng,
}

impl<'a> Learner<'a> {
    pub fn open(
        root: &'a Path,
        options: &'a Options,
        listener: Listener<'a>,
    ) -> Result<Self, LearnError> {
        let folder = Folder::open(root, listener)?;
        let mut history = folder.load(LOG, History::load)?.unwrap_or_default();
        let best = Arc::new(settle_best(&folder, &mut history, options)?);
        let first = Network::load(&root.join(network_name(0)));
        let first_width = first.as_ref().unwrap_or(&best).shape().width;
        let (games, figures, random) = Default::default();
        Ok(Self { options, listener, folder, history, best, first_width, games, figures, random })
    }

    /// Goes on until a limit in the options is met, or for ever.
    pub fn run(&mut self) -> Result<(), LearnError> {
        let Options { last_generation, total_positions, .. } = *self.options;
        self.warn_of_shrinking();
        self.adopt()?;
        let (positions, best) = (self.games.library.positions, self.history.best_generation());
        self.say(&format!(
            "{positions} positions so far; the best network is {}",
            network_name(best)
        ));
        while last_generation.is_none_or(|last| self.history.generations() < last)
            && total_positions.is_none_or(|total| self.learned_positions() < total)
        {
            self.next_generation()?;
        }
        Ok(())
    }

    fn warn_of_shrinking(&self) {
        let (Options { width, king_buckets, .. }, shape) = (self.options, self.best.shape());
        for (flag, asked, has) in
            [("--width", width, shape.width), ("--king-buckets", king_buckets, shape.king_buckets)]
        {
            if asked.is_some_and(|asked| asked < has) {
                self.folder.warn(format!("ignoring {flag}: the network has {has}, and only grows"));
            }
        }
    }

    fn next_generation(&mut self) -> Result<(), LearnError> {
        let (started, name) = (Instant::now(), network_name(self.generation()));
        self.random = Rng::with_seed(
            Rng::with_seed(self.options.seed).u64(..) ^ u64::from(self.generation()),
        );
        let plan = Plan::new(self.options, self.first_width, self.learned_positions());
        let challenger = if let Some(network) = self.folder.load(&name, Network::load)? {
            Arc::new(network)
        } else {
            self.play(&plan)?;
            let network = self.train(&plan)?.quantise(self.fit_chances());
            self.folder.write(&name, &network.to_bytes())?;
            Arc::new(network)
        };
        self.challenge(&challenger, &plan)?;

        let (positions, seconds) = (self.games.library.positions, started.elapsed().as_secs_f64());
        let figures = Figures { positions, seconds, ..std::mem::take(&mut self.figures) };
        self.history.add(&figures, &challenger);
        self.folder.write(LOG, &self.history.to_bytes())?;
        if figures.is_kept {
            self.folder.write(BEST, &challenger.to_bytes())?;
            self.best = challenger;
        }
        (self.listener)(Event::Strength(&self.history.milestones()));
        Ok(())
    }

    /// Adopted games count as played.
    fn play(&mut self, plan: &Plan) -> Result<(), LearnError> {
        self.adopt()?;
        let wanted = plan.positions.saturating_sub(self.games.library.positions);
        if wanted > 0 {
            self.say(&format!("playing {wanted} positions"));
            let started = Instant::now();
            let played =
                self.play_into("g", plan.soft_nodes, Openings::Varied, |had| had + wanted)?;
            let speed = played as f64 / started.elapsed().as_secs_f64();
            self.figures.play_speed = Some(speed);
            self.say(&format!("played {played} positions at {speed:.0} positions/s"));
        }
        if plan.deep_positions > 0 {
            self.play_into("d", DEEP_NODES, Openings::Standard, |_| plan.deep_positions)?;
        }
        self.adopt()
    }

    /// Fills this generation's file to the `target` for what it has. Gives the new positions.
    fn play_into(
        &mut self,
        prefix: &str,
        soft_nodes: u64,
        openings: Openings,
        target: impl FnOnce(u64) -> u64,
    ) -> Result<u64, LearnError> {
        let (path, writer) = self.folder.game_writer(&format!("{prefix}{}", self.generation()))?;
        let had = writer.totals.positions;
        let selfplay = SelfPlay {
            evaluation: evaluation(&self.best),
            soft_nodes,
            openings,
            seed: self.random.u64(..),
            threads: self.options.threads,
            target_positions: target(had),
        };
        let (listener, step) = (self.listener, &format!("playing at {soft_nodes} nodes"));
        let totals = selfplay.run(writer, |totals| {
            let share = totals.positions as f32 / selfplay.target_positions as f32;
            listener(Event::Progress { step, share });
        });
        Ok(totals.map_err(|error| LearnError::of_work(error, &path))?.positions - had)
    }

    /// Training goes on from the last generation's weights, also if they lost their match, so
    /// that gains too small to show add up.
    fn train(&mut self, plan: &Plan) -> Result<Model, LearnError> {
        let saved = self.folder.load(CHECKPOINT, Checkpoint::load)?;
        let mut state = saved.unwrap_or_else(|| Checkpoint::new(Model::from(&*self.best)));
        if state.generation == self.generation() {
            return Ok(state.model);
        }
        let shape = plan.shape(state.model.shape);
        if shape != state.model.shape {
            state = Checkpoint::new(
                state.model.grown(shape, &mut self.random).expect("plans only grow"),
            );
        }
        let (started, listener) = (Instant::now(), self.listener);
        let (library, threads) = (&self.games.library, self.options.threads);
        let mut trainer =
            Trainer::new(&mut state, library, plan.recipe, threads, self.random.fork())
                .map_err(LearnError::Start)?;
        let (mut samples, mut loss) = (0, 0.0);
        for _ in 0..plan.recipe.epochs {
            let epoch =
                trainer.run_epoch(|share| listener(Event::Progress { step: "training", share }));
            (samples, loss) = (samples + epoch.samples, epoch.loss());
        }
        let speed = samples as f64 / started.elapsed().as_secs_f64();
        let validation_loss = trainer.validation_loss();
        let validation = validation_loss.map_or("none".to_owned(), |loss| format!("{loss:.6}"));
        self.say(&format!(
            "trained at {speed:.0} positions/s; loss {loss:.6}, validation {validation}"
        ));
        self.figures = Figures {
            training_speed: Some(speed),
            loss: Some(loss),
            validation_loss,
            ..self.figures
        };

        state.generation = self.generation();
        self.folder.write(CHECKPOINT, &state.to_bytes())?;
        Ok(state.model)
    }

    fn fit_chances(&self) -> ChanceModel {
        let mut results = Results::default();
        for generation in (1..=self.generation()).rev() {
            if results.games >= FIT_GAMES {
                break;
            }
            for path in self.folder.game_files(format!("d{generation}")) {
                // Adoption has named any damage.
                Source::new(&path)
                    .read(self.best.chances(), &mut |record| {
                        results.add(record);
                        Ok(())
                    })
                    .ok();
            }
        }
        if results.games < Results::LEAST_GAMES {
            return self.best.chances();
        }
        let model = results.fit();
        self.say(&format!("fitted the chances to {} games: {model}", results.games));
        model
    }

    fn challenge(&mut self, challenger: &Arc<Network>, plan: &Plan) -> Result<(), LearnError> {
        let gate = Gate {
            max_games: plan.match_games,
            soft_nodes: plan.match_nodes,
            seed: self.random.u64(..),
            threads: self.options.threads,
        };
        let listener = self.listener;
        let tally = gate.play(&evaluation(challenger), &evaluation(&self.best), |tally| {
            let share = tally.games() as f32 / gate.max_games as f32;
            listener(Event::Progress { step: &format!("testing, {tally}"), share });
        });
        let tally = tally.map_err(|error| LearnError::of_work(error, self.folder.root))?;
        (self.figures.tally, self.figures.is_kept) = (tally, Gate::is_passed(&tally));
        self.say(&format!("{tally}; {}", if self.figures.is_kept { "kept" } else { "dropped" }));
        Ok(())
    }

    fn adopt(&mut self) -> Result<(), LearnError> {
        self.games.scan(self.folder.root, self.best.chances(), self.listener)
    }

    fn generation(&self) -> u32 {
        self.history.generations() + 1
    }

    /// Fewer than the log says, if games have been taken out of the folder.
    fn learned_positions(&self) -> u64 {
        self.history.positions().unwrap_or(u64::MAX).min(self.games.library.positions)
    }

    fn say(&self, text: &str) {
        (self.listener)(Event::Done(format!("generation {}: {text}", self.generation())));
    }
}

fn evaluation(network: &Arc<Network>) -> Evaluation {
    Evaluation::with_network(Some(Arc::clone(network)))
}
