//! A profile and an image in; a [`Reading`] out. docs/vision.md explains the method.

mod amount;
mod assemble;
mod bare;
mod check;
mod deck;
mod font;
mod geometry;
mod image_file;
pub mod ink;
mod inspect;
mod kernel;
pub mod labels;
mod lettering;
mod locate;
mod marks;
mod markup;
mod number;
pub mod picture;
mod pixels;
mod placement;
pub mod profile;
mod reader;
mod reading;
mod sample;
mod sight;

pub use geometry::{Point, Rect};
pub use image_file::{ImageFileError, load_image};
pub use inspect::{Inspection, Region};
pub use locate::NotFound;
pub use markup::{markup, markup_not_found};
pub(crate) use pixels::colour_gap;
pub use placement::Placement;
pub use profile::{Profile, ProfileError};
pub use reader::Reader;
pub use reading::{Control, ControlKind, Field, Reading, SeatReading};
