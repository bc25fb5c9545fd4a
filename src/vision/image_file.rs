//! Pictures from files, refused before decoding if they are too large.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage};

use crate::text::{path_excerpt, printable};

/// The kinds of picture that are read, for messages.
pub const IMAGE_FORMATS: &str = "PNG or JPEG (or BMP, WebP, GIF, PNM or QOI)";
/// The most pixels in a picture: an 8K desktop and then some.
const MAX_PIXELS: u64 = 50_000_000;
const MAX_SIDE: u32 = 16_384;

/// A file that does not give a picture.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct ImageFileError {
    file: String,
    problem: String,
}

/// Reads a picture, whatever its name ends in, and turns it as its EXIF data says.
pub fn load_image(path: &Path) -> Result<RgbImage, ImageFileError> {
    let open = || {
        // Opening a named pipe would wait for ever.
        match path.metadata() {
            Ok(found) if !found.is_file() => Err("it is not a file".to_owned()),
            _ => File::open(path).map_err(|error| format!("cannot read it: {error}")),
        }
    };
    open()
        .and_then(|file| decode(BufReader::new(file)))
        .map(DynamicImage::into_rgb8)
        .map_err(|problem| ImageFileError {
            file: path_excerpt(path),
            problem,
        })
}

/// Decodes a picture, or says in one line why not.
pub(super) fn decode(mut bytes: impl BufRead + Seek) -> Result<DynamicImage, String> {
    let is_cut = is_cut_jpeg(&mut bytes)
        .and_then(|is_cut| bytes.rewind().map(|()| is_cut))
        .map_err(|error| format!("cannot read it: {error}"))?;
    let explain = |error: ImageError| match error {
        ImageError::Unsupported(_) => format!("it is not a {IMAGE_FORMATS} picture"),
        ImageError::Limits(_) => "the picture is too large to decode".to_owned(),
        other => format!(
            "the picture is damaged: {}",
            printable(other.to_string().trim())
        ),
    };
    let mut decoder = ImageReader::new(bytes)
        .with_guessed_format()
        .map_err(|error| format!("cannot read it: {error}"))?
        .into_decoder()
        .map_err(explain)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(format!(
            "the picture is too large: {width}x{height}, and the limit is {} million pixels and {MAX_SIDE} a side",
            MAX_PIXELS / 1_000_000
        ));
    }
    if width == 0 || height == 0 {
        return Err("the picture has no pixels".to_owned());
    }
    if is_cut {
        return Err("the picture is damaged: the file ends too soon".to_owned());
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// Whether this is a JPEG with no end marker, whose missing rows the decoder would paint grey.
fn is_cut_jpeg(bytes: &mut (impl BufRead + Seek)) -> io::Result<bool> {
    const MARKER: u8 = 0xff;
    const START: u8 = 0xd8;
    const END: u8 = 0xd9;
    if !bytes.fill_buf()?.starts_with(&[MARKER, START]) {
        return Ok(false);
    }
    loop {
        bytes.skip_until(MARKER)?;
        match bytes.fill_buf()?.first() {
            None => return Ok(true),
            Some(&END) => return Ok(false),
            // An application's segment may hold a thumbnail, with an end marker of its own.
            Some(0xe0..=0xef) => {
                let mut head = [0; 3];
                if bytes.read_exact(&mut head).is_err() {
                    return Ok(true);
                }
                bytes.seek_relative(
                    u16::from_be_bytes([head[1], head[2]])
                        .saturating_sub(2)
                        .into(),
                )?;
            }
            Some(_) => {}
        }
    }
}
