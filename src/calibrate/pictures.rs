//! Writing pictures to files.

use std::io::{self, Cursor};
use std::path::Path;

use image::{ImageBuffer, ImageFormat, PixelWithColorType};

use crate::store::{StoreError, write_atomic};

pub fn encode_png(
    picture: &ImageBuffer<impl PixelWithColorType<Subpixel = u8>, Vec<u8>>,
) -> io::Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    (picture.write_to(&mut png, ImageFormat::Png)).map_err(io::Error::other)?;
    Ok(png.into_inner())
}

/// Writes `picture` as a PNG, whole or not at all, making its folder if need be.
pub fn write_png(
    path: &Path,
    picture: &ImageBuffer<impl PixelWithColorType<Subpixel = u8>, Vec<u8>>,
) -> Result<(), StoreError> {
    let png = encode_png(picture).map_err(StoreError::writing(path))?;
    write_atomic(path, &png)
}
