//! What a display, a window in the way or a bad screenshot does to a frame.

use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use railbird::unstable::vision::{Profile, Reader, Reading, Rect};

pub fn read(profile: &Arc<Profile>, frame: &RgbImage) -> Option<Reading> {
    let mut reader = Reader::new(profile.clone());
    let placement = reader.locate(frame).ok()?;
    reader.read(frame, &placement)
}

pub fn scaled(frame: &RgbImage, scale: f32, filter: FilterType) -> RgbImage {
    let side = |side: u32| (side as f32 * scale).round() as u32;
    imageops::resize(frame, side(frame.width()), side(frame.height()), filter)
}

pub fn dimmed(frame: &RgbImage, factor: f32) -> RgbImage {
    let mut dim = frame.clone();
    dim.iter_mut()
        .for_each(|level| *level = (f32::from(*level) * factor).round() as u8);
    dim
}

pub fn compressed(frame: &RgbImage, quality: u8) -> RgbImage {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality)
        .encode_image(frame)
        .unwrap();
    image::load_from_memory(&bytes).unwrap().into_rgb8()
}

pub fn noise(width: u32, height: u32) -> RgbImage {
    let (mut rng, mut image) = (fastrand::Rng::with_seed(7), RgbImage::new(width, height));
    rng.fill(&mut image);
    image
}

pub fn pasted(under: &RgbImage, over: &RgbImage, x: i32, y: i32) -> RgbImage {
    let mut both = under.clone();
    imageops::replace(&mut both, over, x.into(), y.into());
    both
}

pub fn cut(frame: &RgbImage, rect: Rect) -> RgbImage {
    imageops::crop_imm(frame, rect.x as u32, rect.y as u32, rect.width, rect.height).to_image()
}

pub fn covered(frame: &RgbImage, rect: Rect, colour: [u8; 3]) -> RgbImage {
    pasted(
        frame,
        &RgbImage::from_pixel(rect.width, rect.height, Rgb(colour)),
        rect.x,
        rect.y,
    )
}

pub fn smudged(frame: &RgbImage, rect: Rect, sigma: f32) -> RgbImage {
    pasted(
        frame,
        &imageops::blur(&cut(frame, rect), sigma),
        rect.x,
        rect.y,
    )
}
