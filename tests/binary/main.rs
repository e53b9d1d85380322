//! Tests that drive the real binary, as a GUI or a person would.

mod analysis;
mod annotation;
mod clients;
mod command_line;
mod compatibility;
mod learn;
mod learning;
mod limits;
mod options;
mod protocol;
mod reported_faults;
mod review;
mod solve;
mod stress;
mod summary;
mod support;
mod tablebases;
mod teaching;
mod terminal;
