//! A line of lettering at the size and contrast that the recogniser knows.

use image::RgbImage;

use super::blobs::Paint;
use crate::vision::Rect;
use crate::vision::pixels::{clipped, pixels_in};

/// The rows of a strip: [`BODY_ROWS`], and some for what reaches above and below.
pub const ROWS: usize = 22;
/// The rows from the top of the capitals to the baseline.
const BODY_ROWS: f32 = 14.0;
/// The columns that are as wide as the capitals are high.
const BODY_COLUMNS: f32 = 16.0;
/// The blank columns at each end.
const PADDING: usize = 6;

/// Ink coverage from 0 to 1.
#[derive(Debug, Clone)]
pub struct Strip {
    /// From the left; there is an even number of them.
    pub columns: Vec<[f32; ROWS]>,
    /// Where the first column starts in the image.
    left: f32,
    /// Pixels of the image to a column.
    pitch: f32,
}

impl Strip {
    /// The line with this `body`. Nothing outside `within` is looked at.
    pub fn cut(image: &RgbImage, body: Rect, paint: Paint, within: Rect) -> Strip {
        let [pitch, row] = [BODY_COLUMNS, BODY_ROWS].map(|count| body.height as f32 / count);
        let left = body.x as f32 - PADDING as f32 * pitch;
        let top = body.y as f32 - (ROWS as f32 - BODY_ROWS) / 2.0 * row;
        let count = ((body.width as f32 / pitch) as usize + 2 * PADDING).next_multiple_of(2);
        let area = clipped(image, within);
        let ink: Vec<f32> = pixels_in(image, area).map(paint.coverage()).collect();

        // Down first, and then across.
        let width = area.width as usize;
        let mut tall = vec![[0.0; ROWS]; width];
        for at in 0..ROWS {
            let middle = top + (at as f32 + 0.5) * row - area.y as f32;
            for (y, weight) in taps(middle, row, area.height as usize) {
                for (column, ink) in tall.iter_mut().zip(&ink[y * width..]) {
                    column[at] += weight * ink;
                }
            }
        }
        let mut columns = vec![[0.0; ROWS]; count];
        for (at, column) in columns.iter_mut().enumerate() {
            let middle = left + (at as f32 + 0.5) * pitch - area.x as f32;
            for (x, weight) in taps(middle, pitch, width) {
                (0..ROWS).for_each(|y| column[y] += weight * tall[x][y]);
            }
        }
        Strip {
            columns,
            left,
            pitch,
        }
    }

    /// Where `column`, which need not be whole, is in the image.
    pub fn x_of(&self, column: f32) -> f32 {
        self.left + column * self.pitch
    }

    /// The column at `x` of the image.
    pub fn column_at(&self, x: f32) -> f32 {
        (x - self.left) / self.pitch
    }
}

/// The pixels, of `count`, that a box of `size` around `middle` covers, each with its share.
fn taps(middle: f32, size: f32, count: usize) -> impl Iterator<Item = (usize, f32)> {
    let size = size.max(1.0);
    let (from, to) = (middle - size / 2.0, middle + size / 2.0);
    (from.max(0.0) as usize..(to.ceil().max(0.0) as usize).min(count)).map(move |at| {
        let covered = to.min(at as f32 + 1.0) - from.max(at as f32);
        (at, covered / size)
    })
}
