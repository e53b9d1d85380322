//! One file for each subcommand.

pub mod analyse;
pub mod bench;
pub mod bitbases;
pub mod explain;
pub mod fit_wdl;
pub mod genfens;
pub mod learn;
pub mod perft;
pub mod play;
pub mod review;
pub mod rules;
pub mod selfplay;
pub mod solve;
pub mod train;
