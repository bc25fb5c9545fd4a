//! Cutting pictures, and writing them to files.

use std::io::{self, Cursor};
use std::ops::Deref;
use std::path::Path;

use image::{EncodableLayout, ImageBuffer, ImageFormat, PixelWithColorType, RgbImage, imageops};

use crate::store::{StoreError, write_atomic};
use crate::vision::Rect;

/// `picture` as a PNG.
pub fn encode_png<P, C>(picture: &ImageBuffer<P, C>) -> io::Result<Vec<u8>>
where
    P: PixelWithColorType,
    [P::Subpixel]: EncodableLayout,
    C: Deref<Target = [P::Subpixel]>,
{
    let mut png = Cursor::new(Vec::new());
    (picture.write_to(&mut png, ImageFormat::Png)).map_err(io::Error::other)?;
    Ok(png.into_inner())
}

/// Writes `picture` as a PNG, whole or not at all, making its folder if need be.
pub fn write_png<P, C>(path: &Path, picture: &ImageBuffer<P, C>) -> Result<(), StoreError>
where
    P: PixelWithColorType,
    [P::Subpixel]: EncodableLayout,
    C: Deref<Target = [P::Subpixel]>,
{
    write_atomic(
        path,
        &encode_png(picture).map_err(StoreError::writing(path))?,
    )
}

/// All of `picture`.
pub fn bounds(picture: &RgbImage) -> Rect {
    Rect::new(0, 0, picture.width(), picture.height())
}

/// As much of `area` as is in `picture`.
pub(super) fn cut(picture: &RgbImage, area: Rect) -> RgbImage {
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
