//! The screens of calibration: the guide, marking and labelling.

mod guide;
mod label;
mod mark;
mod pick;
pub mod view;

pub(super) use guide::Guide;
pub use label::LabelScreen;
pub use mark::MarkScreen;
