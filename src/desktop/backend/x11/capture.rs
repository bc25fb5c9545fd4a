//! Pixels from an X11 display: through shared memory where the server is local, else its socket.

use image::RgbImage;
use image::imageops::replace;
use memmap2::{Mmap, MmapOptions};
use x11rb::connection::Connection;
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{
    ConnectionExt as _, ImageFormat, ImageOrder, Screen, VisualClass, Window,
};
use x11rb::rust_connection::RustConnection;

use crate::desktop::{DesktopError, Rect, Window as TopWindow};

pub(super) struct FrameGrabber {
    pixels: PixelFormat,
    shared: Option<SharedMemory>,
}

impl FrameGrabber {
    pub fn open(
        connection: &RustConnection,
        screen: &Screen,
        is_local: bool,
    ) -> Result<FrameGrabber, DesktopError> {
        let pixels = PixelFormat::of(connection, screen).ok_or_else(|| {
            DesktopError::Fatal(format!(
                "the display's {}-bit colour cannot be read; use 24-bit true colour",
                screen.root_depth
            ))
        })?;
        let length =
            pixels.stride(screen.width_in_pixels.into()) * usize::from(screen.height_in_pixels);
        Ok(FrameGrabber {
            // A file descriptor cannot come over a network connection.
            shared: is_local
                .then(|| SharedMemory::create(connection, length))
                .flatten(),
            pixels,
        })
    }

    /// Fills `image` with what `windows`, topmost first, show in `area`. Between them it is black.
    pub fn compose(
        &mut self,
        connection: &RustConnection,
        windows: &[TopWindow],
        area: Rect,
        image: &mut RgbImage,
    ) -> Result<(), DesktopError> {
        let mut parts: Vec<_> = (windows.iter())
            .filter_map(|window| Some((window, window.area.intersection(area)?)))
            .collect();
        let covering = parts.iter().position(|&(_, part)| part == area);
        parts.truncate(covering.map_or(usize::MAX, |at| at + 1));
        let mut shoot = |window: &TopWindow, part: Rect, image: &mut RgbImage| {
            let within = part.translated(-window.area.x, -window.area.y);
            self.capture(connection, window.id.0 as Window, within, image)
        };
        if covering == Some(0) {
            return shoot(parts[0].0, area, image);
        }
        image.fill(0);
        for &(window, part) in parts.iter().rev() {
            let mut piece = RgbImage::new(part.width, part.height);
            let (x, y) = (part.x - area.x, part.y - area.y);
            match shoot(window, part, &mut piece) {
                Ok(()) => replace(image, &piece, x.into(), y.into()),
                // It has just closed, or only takes input.
                Err(DesktopError::Passing(_)) => {}
                Err(fatal) => return Err(fatal),
            }
        }
        Ok(())
    }

    /// Fills `image` from `area`, which lies within `window`.
    pub fn capture(
        &mut self,
        connection: &RustConnection,
        window: Window,
        area: Rect,
        image: &mut RgbImage,
    ) -> Result<(), DesktopError> {
        let (x, y) = (area.x as i16, area.y as i16);
        let (width, height) = (area.width as u16, area.height as u16);
        if let Some(SharedMemory { segment, bytes }) = &self.shared {
            let format = ImageFormat::Z_PIXMAP.into();
            (connection.shm_get_image(window, x, y, width, height, !0, format, *segment, 0)?)
                .reply()?;
            self.pixels.convert(bytes, image);
        } else {
            let asked =
                connection.get_image(ImageFormat::Z_PIXMAP, window, x, y, width, height, !0)?;
            self.pixels.convert(&asked.reply()?.data, image);
        }
        Ok(())
    }
}

/// How the server packs pixels.
#[derive(Debug, PartialEq, Eq)]
struct PixelFormat {
    bytes_per_pixel: usize,
    /// Rows start at multiples of this many bytes.
    row_alignment: usize,
    big_endian: bool,
    /// Red, green and blue.
    masks: [u32; 3],
}

impl PixelFormat {
    const BGRX: PixelFormat = PixelFormat {
        bytes_per_pixel: 4,
        row_alignment: 4,
        big_endian: false,
        masks: [0xff_0000, 0xff00, 0xff],
    };

    fn of(connection: &RustConnection, screen: &Screen) -> Option<PixelFormat> {
        let setup = connection.setup();
        let format = (setup.pixmap_formats.iter()).find(|it| it.depth == screen.root_depth)?;
        let mut visuals = screen.allowed_depths.iter().flat_map(|it| &it.visuals);
        let visual = visuals.find(|visual| visual.visual_id == screen.root_visual)?;
        let masks = [visual.red_mask, visual.green_mask, visual.blue_mask];
        let usable = visual.class == VisualClass::TRUE_COLOR
            && matches!(format.bits_per_pixel, 16 | 24 | 32)
            && !masks.contains(&0);
        usable.then(|| PixelFormat {
            bytes_per_pixel: usize::from(format.bits_per_pixel / 8),
            row_alignment: usize::from(format.scanline_pad / 8).max(1),
            big_endian: setup.image_byte_order == ImageOrder::MSB_FIRST,
            masks,
        })
    }

    fn stride(&self, width: usize) -> usize {
        (width * self.bytes_per_pixel).next_multiple_of(self.row_alignment)
    }

    fn convert(&self, data: &[u8], image: &mut RgbImage) {
        let width = image.width() as usize;
        let rows = data.chunks_exact(self.stride(width));
        for (row, out) in rows.zip(image.chunks_exact_mut(width * 3)) {
            if *self == PixelFormat::BGRX {
                bgrx_to_rgb(row, out);
            } else {
                let pixels = row.chunks_exact(self.bytes_per_pixel);
                for (bytes, rgb) in pixels.zip(out.as_chunks_mut().0) {
                    *rgb = self.unpack(bytes);
                }
            }
        }
    }

    fn unpack(&self, bytes: &[u8]) -> [u8; 3] {
        let shift_in = |pixel: u32, &byte: &u8| pixel << 8 | u32::from(byte);
        let pixel = if self.big_endian {
            bytes.iter().fold(0, shift_in)
        } else {
            bytes.iter().rev().fold(0, shift_in)
        };
        self.masks.map(|mask| {
            ((u64::from(pixel & mask) * 255 + u64::from(mask) / 2) / u64::from(mask)) as u8
        })
    }
}

/// Converts a row of the usual format, which is most of what watching a still table costs.
fn bgrx_to_rgb(row: &[u8], out: &mut [u8]) {
    #[cfg(target_arch = "x86_64")]
    let done = shuffle::most_of(row, out);
    #[cfg(not(target_arch = "x86_64"))]
    let done = 0;
    let pixels = row.as_chunks().0.iter().zip(out.as_chunks_mut().0);
    for (&[b, g, r, _], rgb) in pixels.skip(done) {
        *rgb = [r, g, b];
    }
}

#[cfg(target_arch = "x86_64")]
mod shuffle {
    use std::arch::x86_64::{_mm_loadu_si128, _mm_setr_epi8, _mm_shuffle_epi8, _mm_storeu_si128};

    /// Converts the leading pixels four at a time, and says how many.
    pub fn most_of(row: &[u8], out: &mut [u8]) -> usize {
        if !is_x86_feature_detected!("ssse3") {
            return 0;
        }
        // SAFETY: the processor has SSSE3, as just checked.
        unsafe { by_fours(row, out) }
    }

    #[target_feature(enable = "ssse3")]
    fn by_fours(row: &[u8], out: &mut [u8]) -> usize {
        let order = _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1);
        let mut done = 0;
        for four in row.as_chunks::<16>().0 {
            // Each store runs four bytes into the next pixels, which are written afterwards.
            let Some(target) = out.get_mut(3 * done..3 * done + 16) else {
                break;
            };
            // SAFETY: both slices are 16 bytes long, and neither call needs alignment.
            unsafe {
                let pixels = _mm_loadu_si128(four.as_ptr().cast());
                _mm_storeu_si128(target.as_mut_ptr().cast(), _mm_shuffle_epi8(pixels, order));
            }
            done += 4;
        }
        done
    }
}

/// A MIT-SHM segment that the server writes captures into.
struct SharedMemory {
    segment: Seg,
    bytes: Mmap,
}

impl SharedMemory {
    fn create(connection: &RustConnection, length: usize) -> Option<SharedMemory> {
        let segment = connection.generate_id().ok()?;
        let asked = connection.shm_create_segment(segment, length.try_into().ok()?, false);
        let reply = asked.ok()?.reply().ok()?;
        // SAFETY: the server writes to the segment only during a capture request, whose reply is
        // awaited before the bytes are read.
        let bytes = unsafe { MmapOptions::new().len(length).map(&reply.shm_fd) }.ok()?;
        Some(SharedMemory { segment, bytes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_layout_converts_like_any_other_at_every_width() {
        for width in 1..24 {
            let data: Vec<u8> = (0..8 * width as u8).collect();
            let mut image = RgbImage::new(width, 2);
            PixelFormat::BGRX.convert(&data, &mut image);
            let expected: Vec<u8> = data
                .chunks(4)
                .flat_map(|pixel| PixelFormat::BGRX.unpack(pixel))
                .collect();
            assert_eq!(*image, expected);
        }
    }

    #[test]
    fn odd_widths_at_16_bits_skip_the_row_padding() {
        let pixels = PixelFormat {
            bytes_per_pixel: 2,
            masks: [0xf800, 0x07e0, 0x001f],
            ..PixelFormat::BGRX
        };
        let mut image = RgbImage::new(1, 2);
        pixels.convert(
            &[0x00, 0xf8, 0xaa, 0xaa, 0x1f, 0x00, 0xaa, 0xaa],
            &mut image,
        );
        assert_eq!(*image, [255, 0, 0, 0, 0, 255]);
    }

    #[test]
    fn deep_colour_and_both_byte_orders_unpack() {
        let deep = PixelFormat {
            masks: [0x3ff << 20, 0x3ff << 10, 0x3ff],
            ..PixelFormat::BGRX
        };
        let pixel: u32 = 0x3ff << 20 | 0x200 << 10;
        assert_eq!(deep.unpack(&pixel.to_le_bytes()), [255, 128, 0]);
        assert_eq!(
            PixelFormat {
                big_endian: true,
                ..deep
            }
            .unpack(&pixel.to_be_bytes()),
            [255, 128, 0]
        );
    }
}
