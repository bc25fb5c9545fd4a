//! Making a profile for a new client: capturing frames, marking regions and learning templates.

mod capture;
mod draft;
mod learn;
mod step;
mod subject;

use std::io::Cursor;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use image::{EncodableLayout, ImageBuffer, ImageFormat, PixelWithColorType, RgbImage, imageops};

pub use capture::{Album, Camera, tour_practice_table};
pub use draft::{Client, Draft};
pub use learn::{Learned, Taught, learn};
pub use step::{Part, Step};
pub use subject::Subject;

use crate::autoplay::WindowError;
use crate::desktop::DesktopError;
use crate::practice::PracticeError;
use crate::store::{StoreError, write_atomic};
use crate::vision::profile::ProfileError;
use crate::vision::{ImageFileError, Rect};

/// Why a step of calibration failed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum CalibrateError {
    #[error("{} holds no frames; `railbird calibrate capture` takes some", .0.display())]
    NoFrames(PathBuf),
    #[error("no frame in {} has a label; `railbird label` gives them one", .0.display())]
    NoLabels(PathBuf),
    #[error("no labelled frame is of use, for instance {0}")]
    NoTable(String),
    #[error("the first frame does not show this profile's table at the size that it was marked at")]
    OtherTable,
    #[error("the window has been closed, minimised or moved off the screen")]
    WindowGone,
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    Desktop(#[from] DesktopError),
    #[error(transparent)]
    Practice(#[from] PracticeError),
    #[error(transparent)]
    Image(#[from] ImageFileError),
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Writes `picture` as a PNG, whole or not at all, making its folder if need be.
pub fn write_png<P, C>(path: &Path, picture: &ImageBuffer<P, C>) -> Result<(), StoreError>
where
    P: PixelWithColorType,
    [P::Subpixel]: EncodableLayout,
    C: Deref<Target = [P::Subpixel]>,
{
    let mut png = Cursor::new(Vec::new());
    picture
        .write_to(&mut png, ImageFormat::Png)
        .map_err(|error| StoreError::Write {
            path: path.to_owned(),
            cause: std::io::Error::other(error),
        })?;
    write_atomic(path, png.get_ref())
}

/// All of `picture`.
pub fn bounds(picture: &RgbImage) -> Rect {
    Rect::new(0, 0, picture.width(), picture.height())
}

/// As much of `area` as is in `picture`.
fn cut(picture: &RgbImage, area: Rect) -> RgbImage {
    let area = area.intersection(bounds(picture)).unwrap_or_default();
    imageops::crop_imm(
        picture,
        area.x as u32,
        area.y as u32,
        area.width,
        area.height,
    )
    .to_image()
}
