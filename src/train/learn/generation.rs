//! Generations: now and then the stream's network is saved, and a match decides whether it is
//! published as the best. The stream goes on in the same way whatever the result.
//!
//! Each part leaves a file, and a part whose file is there is not done again. That is all there is
//! to resuming: games and `checkpoint`, then `nN.nnue`, the log, and last `best.nnue`.

use std::{path::Path, sync::Arc, time::Instant};

use rayon::ThreadPool;

use super::{
    best::{find_best, store_best},
    checkpoint::{Checkpoint, RunProgress},
    events::{FolderError, LearnError, LearnEvent, Listener},
    folder::{BEST, CHECKPOINT, Folder, LOG, OwnGames, network_name},
    intake::Intake,
    results::{Figures, ResultLog, Throughput},
    schedule::{LearnOptions, Schedule, WDL_NODES},
    stream::Stream,
};
use crate::{
    arena::MatchScore,
    eval::{EvalConfig, Network, WdlModel},
    train::{
        chance_fit::WdlCounts,
        gate::Gate,
        selfplay::{Openings, SelfPlay},
        trainer::Model,
    },
};

/// The win/draw/loss model is fitted to about this many of the newest games that were played for it.
const FIT_GAMES: u64 = 400;

pub struct Learner<'a> {
    options: &'a LearnOptions,
    listener: Listener<'a>,
    folder: &'a Folder<'a>,
    log: ResultLog,
    best: Arc<Network>,
    /// Of the network that the run began with.
    first_width: usize,
    stream: Stream<'a>,
}

impl<'a> Learner<'a> {
    /// Learns in the folder `root` until a limit in the options is met, or for ever.
    pub fn run(
        root: &Path,
        options: &LearnOptions,
        workers: &ThreadPool,
        listener: Listener,
    ) -> Result<(), LearnError> {
        let folder = Folder::open(root, listener)?;
        let mut learner = Learner::resume(&folder, options, workers, listener)?;
        learner.warn_of_shrinking();
        let (progress, best) = (&learner.stream.progress, learner.log.best_generation());
        learner.say(&format!(
            "{} positions so far, at place {} of the schedule; the best network is {}",
            progress.learned,
            progress.place(),
            network_name(best)
        ));
        while !learner.has_reached_limit() {
            learner.finish_generation()?;
        }
        Ok(())
    }

    fn resume(
        folder: &'a Folder,
        options: &'a LearnOptions,
        workers: &'a ThreadPool,
        listener: Listener<'a>,
    ) -> Result<Self, LearnError> {
        let mut log = folder.load(LOG, ResultLog::load)?.unwrap_or_default();
        let logged_at = folder.root.join(LOG).metadata().and_then(|file| file.modified()).ok();
        let best = Arc::new(find_best(folder, &mut log, options)?);
        let first_width = folder.network(0).as_ref().unwrap_or(&best).shape().width;

        let (checkpoint, progress) = match folder.load(CHECKPOINT, Checkpoint::load)? {
            Some(saved) => saved,
            None => (Checkpoint::new(latest_model(folder, &log, options, &best)?), None),
        };
        // Not sooner: a refused run must leave no network for the next one to begin with.
        store_best(folder, &log, &best)?;
        let mut intake = Intake::new(folder);
        let mut progress = progress.unwrap_or_else(|| {
            let (learned, place) = log.positions_and_place();
            let ledger = logged_at.map(|time| intake.ledger_up_to(time)).unwrap_or_default();
            let begun_at = place.saturating_sub(learned);
            RunProgress { begun_at, learned, ledger, ..RunProgress::default() }
        });
        progress.begun_at = options.first_place.unwrap_or(progress.begun_at);
        let seed = options.seed;
        let stream = Stream { folder, workers, intake, checkpoint, progress, window: None, seed };
        let mut learner = Self { options, listener, folder, log, best, first_width, stream };
        learner.begin_generation();
        Ok(learner)
    }

    fn warn_of_shrinking(&self) {
        let LearnOptions { width, king_buckets, .. } = self.options;
        let shape = self.stream.checkpoint.model.shape;
        for (flag, asked, has) in
            [("--width", width, shape.width), ("--king-buckets", king_buckets, shape.king_buckets)]
        {
            if asked.is_some_and(|asked| asked < has) {
                self.folder.warn(format!("ignoring {flag}: the network has {has}, and only grows"));
            }
        }
    }

    /// Unless the checkpoint is from the midst of it.
    fn begin_generation(&mut self) {
        let (generation, progress) = (self.generation(), &mut self.stream.progress);
        if progress.generation != generation {
            (progress.generation, progress.learned_before) = (generation, progress.learned);
        }
    }

    fn has_reached_limit(&self) -> bool {
        let LearnOptions { last_generation, last_place, .. } = *self.options;
        last_generation.is_some_and(|last| self.log.generations() >= last)
            || self.stream.progress.generation_start() >= last_place.unwrap_or(u64::MAX)
    }

    fn finish_generation(&mut self) -> Result<(), LearnError> {
        let (started, name) = (Instant::now(), network_name(self.generation()));
        let start = self.stream.progress.generation_start();
        let schedule = Schedule::new(self.options, self.first_width, start);
        let mut throughput = Throughput::default();
        let challenger = if let Some(network) = self.folder.load(&name, Network::load)? {
            Arc::new(network)
        } else {
            throughput = self.learn(&schedule, start)?;
            let network = self.corrected_average(&schedule)?.quantise(self.best.chances());
            let network = network.clone().with_chances(self.fit_chances(network, &schedule)?);
            self.folder.write(&name, &network.to_bytes())?;
            Arc::new(network)
        };
        let score = self.challenge(&challenger, &schedule)?;

        let figures =
            Figures::new(&self.stream.progress, started.elapsed(), &throughput, &challenger, score);
        self.log.add(&figures);
        self.folder.write(LOG, &self.log.to_bytes())?;
        if Gate::is_passed(&score) {
            self.folder.write(BEST, &challenger.to_bytes())?;
            self.best = challenger;
        }
        (self.listener)(LearnEvent::Strength(&self.log.milestones()));
        self.begin_generation();
        Ok(())
    }

    fn learn(&mut self, schedule: &Schedule, start: u64) -> Result<Throughput, LearnError> {
        let wanted = schedule.end.saturating_sub(self.stream.progress.place());
        self.say(&format!("learning from {wanted} positions"));
        let listener = self.listener;
        let throughput = self.stream.run(schedule, &self.best, |place| {
            let share = (place - start) as f32 / (schedule.end - start) as f32;
            listener(LearnEvent::Progress { step: "playing and training", share });
        })?;
        if let Some(speed) = throughput.play_speed() {
            self.say(&format!("played {} positions at {speed:.0} positions/s", throughput.played));
        }
        if let Some(speed) = throughput.training_speed() {
            let (loss, validation) = (throughput.loss, throughput.validation_loss);
            self.say(&format!(
                "trained at {speed:.0} positions/s; loss {loss}, validation {validation}"
            ));
        }
        Ok(throughput)
    }

    /// A copy of the averaged weights, after the schedule's correction if it has one.
    fn corrected_average(&self, schedule: &Schedule) -> Result<Model, LearnError> {
        let mut model = self.stream.checkpoint.average.clone();
        let Some(correction) = schedule.correction() else { return Ok(model) };
        let trunks = correction.newest_trunks(self.folder, self.generation())?;
        let (listener, random) = (self.listener, &mut self.stream.random());
        let loss = correction.apply(&mut model, &trunks, self.stream.workers, random, |share| {
            listener(LearnEvent::Progress { step: "correcting", share });
        })?;
        self.say(&match loss.samples {
            0 => "not corrected, since there are no trunks".to_owned(),
            samples => format!("corrected on {samples} samples; loss {loss}"),
        });
        Ok(model)
    }

    /// Plays the schedule's games for the win/draw/loss model. With too few, the old model stays.
    fn fit_chances(&self, network: Network, schedule: &Schedule) -> Result<WdlModel, LearnError> {
        if schedule.wdl_positions > 0 {
            let (path, mut writer) = self.folder.game_writer(OwnGames::Wdl(self.generation()))?;
            let selfplay = SelfPlay {
                evaluation: evaluation(&Arc::new(network)),
                soft_nodes: WDL_NODES,
                openings: Openings::Standard,
                seed: self.stream.random().u64(..),
                target_positions: schedule.wdl_positions,
            };
            let (listener, step) = (self.listener, "playing for the win/draw/loss model");
            let played = selfplay.run(self.stream.workers, &mut writer, |totals| {
                let share = totals.positions as f32 / selfplay.target_positions as f32;
                listener(LearnEvent::Progress { step, share });
            });
            played.map_err(|error| LearnError::of_work(error, &path))?;
        }
        let mut counts = WdlCounts::default();
        for generation in (1..=self.generation()).rev() {
            let games_before = counts.games;
            self.folder.read_own_games(OwnGames::Wdl(generation), |record| counts.add(record));
            // Games from before a generation that has none are of another network's scale.
            if counts.games >= FIT_GAMES || counts.games == games_before {
                break;
            }
        }
        if counts.games < WdlCounts::LEAST_GAMES {
            return Ok(self.best.chances());
        }
        let model = counts.fit();
        self.say(&format!("fitted the chances to {} games: {model}", counts.games));
        Ok(model)
    }

    fn challenge(
        &self,
        challenger: &Arc<Network>,
        schedule: &Schedule,
    ) -> Result<MatchScore, LearnError> {
        let gate = Gate {
            max_games: schedule.match_games,
            soft_nodes: schedule.match_nodes,
            seed: self.stream.random().u64(..),
        };
        let (started, listener) = (Instant::now(), self.listener);
        let players = [evaluation(challenger), evaluation(&self.best)];
        let score = gate.play(self.stream.workers, &players[0], &players[1], |score| {
            let share = score.games() as f32 / gate.max_games as f32;
            listener(LearnEvent::Progress { step: &format!("testing, {score}"), share });
        });
        let score = score.map_err(|error| LearnError::of_work(error, self.folder.root))?;
        let verdict = if Gate::is_passed(&score) { "kept" } else { "dropped" };
        self.say(&format!("{score}; {verdict} after {} s", started.elapsed().as_secs()));
        Ok(score)
    }

    fn generation(&self) -> u32 {
        self.log.generations() + 1
    }

    fn say(&self, text: &str) {
        (self.listener)(LearnEvent::Done(format!("generation {}: {text}", self.generation())));
    }
}

/// What the stream goes on from when the folder has no checkpoint.
fn latest_model(
    folder: &Folder,
    log: &ResultLog,
    options: &LearnOptions,
    best: &Network,
) -> Result<Model, LearnError> {
    match options.latest.as_ref().filter(|_| log.generations() == 0) {
        Some(given) if given.shape().contains(best.shape()) => Ok(Model::from(given)),
        Some(_) => Err(LearnError::Unusable(folder.root.to_owned(), FolderError::LatestIsSmaller)),
        None => Ok(Model::from(folder.network(log.generations()).as_ref().unwrap_or(best))),
    }
}

fn evaluation(network: &Arc<Network>) -> EvalConfig {
    EvalConfig::with_network(Some(Arc::clone(network)))
}
