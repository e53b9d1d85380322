//! Which network is the best when a run starts, however the last one ended.

use std::fs;

use super::{
    events::{FolderError, LearnError},
    folder::{BEST, Folder, LOG, network_name},
    results::ResultLog,
    schedule::LearnOptions,
};
use crate::{eval::Network, train::trainer::Model};

/// The network that the log names as the best. A new run begins with the `best.nnue` that it finds,
/// if any.
pub fn find_best(
    folder: &Folder,
    log: &mut ResultLog,
    options: &LearnOptions,
) -> Result<Network, LearnError> {
    let copy = folder.load(BEST, Network::load)?;
    if let Some(copy) = &copy {
        recover_promotion(folder, log, copy)?;
    }
    let name = network_name(log.best_generation());
    match folder.load(&name, Network::load)?.or(copy) {
        Some(network) => Ok(network),
        None if log.best_generation() > 0 => {
            Err(LearnError::Unusable(folder.root.to_owned(), FolderError::BestIsLost(name)))
        }
        None if options.from_scratch => Ok(Model::noise(options.seed)),
        None => Ok(Network::clone(&Network::embedded())),
    }
}

/// Makes `best` both its generation's network and `best.nnue`, where it is not already.
pub fn store_best(folder: &Folder, log: &ResultLog, best: &Network) -> Result<(), LearnError> {
    let name = network_name(log.best_generation());
    if !folder.root.join(&name).exists() {
        folder.write(&name, &best.to_bytes())?;
    }
    let copy = folder.load(BEST, Network::load)?;
    if copy.as_ref() != Some(best) {
        if copy.is_some() {
            // Copied, not moved, so that there is a `best.nnue` at every moment.
            let cause = format!("the log names {name} as the best");
            folder.keep(BEST, cause, |from, to| fs::copy(from, to).map(drop))?;
        }
        folder.write(BEST, &best.to_bytes())?;
    }
    Ok(())
}

/// The log is written first. So if `best` is of a generation beyond it, the log was lost or is old.
fn recover_promotion(
    folder: &Folder,
    log: &mut ResultLog,
    best: &Network,
) -> Result<(), LearnError> {
    let is_best = |generation: &u32| folder.network(*generation).is_some_and(|own| own == *best);
    let unlogged = folder.trained_generations().filter(|&number| number > log.generations());
    let Some(generation) = unlogged.filter(is_best).min() else { return Ok(()) };
    log.fill_up_to_promotion(generation);
    folder.warn(format!("{LOG} lacks generation {generation}, whose network is {BEST}; adding it"));
    folder.write(LOG, &log.to_bytes())
}
