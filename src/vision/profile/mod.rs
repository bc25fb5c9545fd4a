//! The profile format: how a client looks and behaves, and where its files are.

mod error;
mod files;
pub(super) mod layout;
mod migrate;
mod play;
pub mod seek;
mod source;
mod spec;
mod table;
mod values;

pub(super) use error::Mistake;
pub use error::ProfileError;
pub(super) use files::cropped;
pub use play::{Dialog, PlaySettings};
pub use source::{PROFILE_FILE, Source};
pub use spec::{
    AmountField, Anchor, Backdrop, Button, Client, DeckSpec, FontSpec, Group, Mark, MarkSet, Marks,
    Meaning, SeatSpec, Spec, Table, Text, VERSION,
};
pub use values::{Area, Colour, Descriptor};
