//! Notation, stored files, hand histories, statistics, and the commands that present them.

mod batch;
mod commands;
mod dealer;
mod histories;
mod notation;
mod run;
mod stats;
mod store;
