//! The small values of a profile that have a written form of their own.

use serde::{Deserialize, Serialize};

use crate::text::quote;
use crate::vision::Rect;

/// No coordinate or side in a profile is larger.
pub(super) const MAX_SIDE: u32 = 8192;

/// A rectangle, written `[x, y, width, height]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<i64>", into = "[i64; 4]")]
pub struct Area(pub Rect);

impl Area {
    /// The area with this top left and size.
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

impl From<Area> for [i64; 4] {
    fn from(Area(rect): Area) -> [i64; 4] {
        [
            rect.x.into(),
            rect.y.into(),
            rect.width.into(),
            rect.height.into(),
        ]
    }
}

/// A colour, written `#RRGGBB`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Colour, String> {
        text.strip_prefix('#')
            .filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()))
            .and_then(|hex| u32::from_str_radix(hex, 16).ok())
            .map(|rgb| Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8]))
            .ok_or_else(|| format!("{} is not a colour; write #RRGGBB", quote(&text)))
    }
}

impl From<Colour> for String {
    fn from(Colour([r, g, b]): Colour) -> String {
        format!("#{r:02X}{g:02X}{b:02X}")
    }
}
