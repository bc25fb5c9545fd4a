//! The small values of a profile that have a written form of their own.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::text::quote;
use crate::vision::Rect;

/// No coordinate or side in a profile is larger.
pub(super) const MAX_SIDE: u32 = 8192;

/// A rectangle, written `[x, y, width, height]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<i64>", into = "(i32, i32, u32, u32)")]
pub struct Area(pub Rect);

impl Area {
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Area {
        Area(Rect::new(x, y, width, height))
    }
}

impl TryFrom<Vec<i64>> for Area {
    type Error = String;

    fn try_from(numbers: Vec<i64>) -> Result<Area, String> {
        let limit = i64::from(MAX_SIDE);
        match numbers[..] {
            [x, y, width, height]
                if [x, y].iter().all(|n| (-limit..=limit).contains(n))
                    && [width, height].iter().all(|n| (1..=limit).contains(n)) =>
            {
                Ok(Area::new(x as i32, y as i32, width as u32, height as u32))
            }
            _ => Err(format!(
                "write [x, y, width, height], with a width and height from 1 to {MAX_SIDE}"
            )),
        }
    }
}

impl From<Area> for (i32, i32, u32, u32) {
    fn from(Area(rect): Area) -> Self {
        (rect.x, rect.y, rect.width, rect.height)
    }
}

/// A colour, written `#RRGGBB`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Colour, String> {
        let bytes = text.strip_prefix('#').and_then(from_hex);
        bytes
            .and_then(|bytes| Some(Colour(bytes.try_into().ok()?)))
            .ok_or_else(|| format!("{} is not a colour; write #RRGGBB", quote(&text)))
    }
}

impl From<Colour> for String {
    fn from(Colour([r, g, b]): Colour) -> String {
        format!("#{r:02X}{g:02X}{b:02X}")
    }
}

/// The mean colour and the roughness of each cell of a square, three by three. It is written in
/// hexadecimal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Descriptor(pub [[u8; 4]; 9]);

impl TryFrom<String> for Descriptor {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Descriptor, &'static str> {
        let bytes = from_hex(&text).filter(|bytes| bytes.len() == size_of::<Descriptor>());
        let cells = bytes.and_then(|bytes| bytes.as_chunks().0.try_into().ok());
        cells.map(Descriptor).ok_or("write 72 hexadecimal digits")
    }
}

impl From<Descriptor> for String {
    fn from(Descriptor(cells): Descriptor) -> String {
        format!("{:02x}", cells.as_flattened().iter().format(""))
    }
}

/// The bytes that `text` spells, two digits each.
fn from_hex(text: &str) -> Option<Vec<u8>> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let byte = |pair: &[u8]| Some((digit(&pair[0])? << 4 | digit(pair.get(1)?)?) as u8);
    text.as_bytes().chunks(2).map(byte).collect()
}
