//! Notation, stored files, hand histories, statistics, and the commands that present them.

mod amounts;
mod batch;
mod commands;
mod dealer;
mod histories;
mod notation;
mod review;
mod run;
mod sites;
mod stats;
mod store;
mod tracker;
