//! Notation, stored files, hand histories, statistics, and the commands that present them.

mod notation;
mod store;
