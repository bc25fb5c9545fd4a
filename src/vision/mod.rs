//! A profile and an image in; a [`Reading`] out. docs/methods.md explains the method.

mod cache;
mod image_file;
pub mod labels;
mod locate;
mod matchers;
mod pixels;
pub mod profile;
mod read;
mod reading;
pub mod recognise;
mod region;
pub mod seek;
pub(crate) mod stats;

pub use crate::desktop::{Point, Rect};
pub use image_file::{IMAGE_FORMATS, ImageFileError, load_image};
pub use locate::NotFound;
pub use locate::placement::Placement;
pub(crate) use matchers::{ink, picture};
pub use pixels::bounds;
pub(crate) use pixels::{colour_gap, cut, mask_level, mean_of};
pub use profile::ProfileError;
pub use read::markup::{markup, markup_not_found};
pub use read::profile::Profile;
pub use read::reader::Reader;
pub use reading::{Control, ControlKind, Field, Reading, SeatReading};
pub use region::{Inspection, Region};
