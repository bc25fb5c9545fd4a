//! Notation, stored files, hand histories, statistics, and the commands that present them.

mod amounts;
mod batch;
mod cache;
mod commands;
mod convert;
mod dealer;
mod flags;
mod game;
mod histories;
mod importer;
#[cfg(target_os = "linux")]
mod limits;
mod notation;
mod outputs;
#[cfg(unix)]
mod privacy;
mod questions;
mod real_files;
mod review;
mod run;
mod sites;
mod stats;
mod store;
mod tables;
mod text;
mod tournaments;
mod tracker;
