//! The screens of calibration: the wizard, marking and labelling.

mod found;
mod label;
mod mark;
mod setup;
mod wizard;

pub use label::LabelScreen;
pub use mark::MarkScreen;
pub(super) use setup::{CalibrateScreen, screen};
pub(super) use wizard::Wizard;
