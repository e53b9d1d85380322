//! Which network is the best when a run starts, however the last one ended.

use std::fs;

use super::{
    events::LearnError,
    folder::{BEST, Folder, LOG, network_name},
    history::History,
    plan::Options,
};
use crate::{eval::Network, train::trainer::Model};

/// The network that the log names as the best, which is then also `best.nnue`. A new run begins
/// with the `best.nnue` that it finds, if any.
pub fn settle_best(
    folder: &Folder,
    history: &mut History,
    options: &Options,
) -> Result<Network, LearnError> {
    let copy = folder.load(BEST, Network::load)?;
    if let Some(copy) = &copy {
        recover_promotion(folder, history, copy)?;
    }
    let name = network_name(history.best_generation());
    let best = if let Some(network) = folder.load(&name, Network::load)? {
        network
    } else {
        let network = match &copy {
            Some(copy) => copy.clone(),
            None if history.best_generation() > 0 => {
                let cause = format!("its best network is lost; put it back as {name} or {BEST}");
                return Err(LearnError::Unusable(folder.root.to_owned(), cause));
            }
            None if options.from_scratch => Model::noise(options.seed),
            None => Network::clone(&Network::embedded()),
        };
        folder.write(&name, &network.to_bytes())?;
        network
    };
    if copy.as_ref() != Some(&best) {
        if copy.is_some() {
            // Copied, not moved, so that there is a `best.nnue` at every moment.
            let cause = format!("the log names {name} as the best");
            folder.keep(BEST, cause, |from, to| fs::copy(from, to).map(drop))?;
        }
        folder.write(BEST, &best.to_bytes())?;
    }
    Ok(best)
}

/// The log is written first. So if `best` is of a generation beyond it, the log was lost or is old.
fn recover_promotion(
    folder: &Folder,
    history: &mut History,
    best: &Network,
) -> Result<(), LearnError> {
    let is_best = |generation: &u32| {
        Network::load(&folder.root.join(network_name(*generation))).is_ok_and(|own| own == *best)
    };
    let unlogged = folder.trained_generations().filter(|&number| number > history.generations());
    let Some(generation) = unlogged.filter(is_best).min() else { return Ok(()) };
    history.fill_up_to_promotion(generation);
    folder.warn(format!("{LOG} lacks generation {generation}, whose network is {BEST}; adding it"));
    folder.write(LOG, &history.to_bytes())
}
