//! Reading frames: amounts, profiles, finding the table, and frames that must not be trusted.

mod amounts;
mod boxes;
mod decks;
mod displays;
mod frames;
mod lettering;
mod parts;
mod pokerth;
mod practice;
mod profiles;
#[path = "../practice/truth.rs"]
mod truth;
