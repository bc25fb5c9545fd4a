//! From a located table to a reading: each region in turn, and then the checks between them.

mod assemble;
pub mod check;
pub mod chip_count;
mod inspect;
pub mod markup;
pub mod profile;
pub mod reader;
mod regions;
pub mod seats;
