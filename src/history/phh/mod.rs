//! Hand histories in the PHH format: one no-limit hold'em hand in a `.phh` file, many in a `.phhs`.
//!
//! A history is read by playing it through the rules, so a hand that comes out is legal by some
//! house's rules. It may stop before its end.

mod action;
mod extras;
mod fields;
mod hand;
mod reader;
mod write;

pub use reader::Reader;
pub use write::{Writer, portability_warning};
