//! The number that orders hands.
//!
//! The high half is a category's base plus the mask of the ranks that make the category; the low
//! half is the mask of the kickers. Masks of equally many ranks compare as poker does. Both halves
//! stay below 2¹⁵, because vector units compare signed lanes.
//!
//! The build script includes this file too.

/// High card has no ranks in its high half, and one pair has just the pair's: both start at 0.
pub const TWO_PAIR: u16 = 0x1000;
pub const TRIPS: u16 = 0x2800;
pub const STRAIGHT: u16 = 0x3800;
pub const FLUSH: u16 = 0x3c00;
pub const FULL_HOUSE: u16 = 0x4000;
pub const QUADS: u16 = 0x5000;
pub const STRAIGHT_FLUSH: u16 = 0x6000;

/// Set in the key of a suit that holds five cards or more.
pub const FLUSH_FLAG: u32 = 1 << 31;
