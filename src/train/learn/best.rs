//! Which network is the best when a run starts, however the last one ended.

use std::fs;

use super::{
    events::LearnError,
    folder::{BEST, Folder, network_name},
    history::History,
    plan::Options,
};
use crate::{eval::Network, train::trainer::Model};

/// The network that the log names as the best, which is then also `best.nnue`. A new run begins
/// with the `best.nnue` that it finds, if any.
pub fn settle_best(
    folder: &Folder,
    history: &History,
    options: &Options,
) -> Result<Network, LearnError> {
    let name = network_name(history.best_generation());
    let copy = folder.load(BEST, Network::load)?;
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
