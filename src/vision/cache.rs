//! Results that are kept for as long as their pixels stay the same.

use image::RgbImage;

use super::pixels::{bounds, clipped, cut, rows};
use crate::vision::Rect;

/// A result, and the pixels that it was worked out from.
#[derive(Debug, Clone)]
pub struct Cached<T>(Option<(RgbImage, T)>);

impl<T: Clone> Cached<T> {
    pub const EMPTY: Cached<T> = Cached(None);

    /// The result for `area` of `image`. `work` gets its pixels, unless they are as they were.
    pub fn get(&mut self, image: &RgbImage, area: Rect, work: impl FnOnce(&RgbImage) -> T) -> T {
        let area = clipped(image, area);
        if let Some((pixels, result)) = &self.0
            && pixels.dimensions() == (area.width, area.height)
            && rows(image, area).eq(rows(pixels, bounds(pixels)))
        {
            return result.clone();
        }
        let pixels = cut(image, area);
        let result = work(&pixels);
        self.0.insert((pixels, result)).1.clone()
    }
}
