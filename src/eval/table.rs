//! The table evaluator: a minimal perfect hash of a hand's ranks, and a table of flushes.
//!
//! Each rank has a key, and the keys of a hand's cards add up to a number that no other ranks give.
//! Its high half (nine to ace) picks a row of strengths, and its low half (two to eight) a column.
//! `build.rs` generates all five tables.

use super::strength::FLUSH_FLAG;

macro_rules! tables {
    ($($name:ident $file:literal,)*) => {$(
        static $name: [u8; include_bytes!(concat!(env!("OUT_DIR"), $file)).len()] =
            *include_bytes!(concat!(env!("OUT_DIR"), $file));
    )*};
}

// Little-endian numbers: of 16 bits in `COLUMNS`, and of 32 in the others.
tables! {
    SUIT_KEYS "/suit_keys.bin",
    FLUSHES "/flushes.bin",
    ROWS "/rows.bin",
    COLUMNS "/columns.bin",
    STRENGTHS "/strengths.bin",
}

/// Gives 0 past the end, where only the padding lanes of a vector can point.
#[inline(always)]
fn word(table: &[u8], index: u32) -> u32 {
    let bytes = table.as_chunks().0.get(index as usize);
    bytes.map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

/// The sum of the keys of all ranks in four masks.
#[inline(always)]
pub(crate) fn key([a, b, c, d]: [u16; 4]) -> u32 {
    let key = |mask: u16| word(&SUIT_KEYS, u32::from(mask & 0x1fff));
    (key(a).wrapping_add(key(b))).wrapping_add(key(c).wrapping_add(key(d)))
}

/// The strength of the ranks behind `key`, without regard to suits.
#[inline(always)]
pub(crate) fn unsuited(key: u32) -> u32 {
    let row = word(&ROWS, (key & !FLUSH_FLAG) >> 16);
    let column = COLUMNS.as_chunks().0.get(key as usize & 0xffff);
    let column = column.map_or(0, |&bytes| u16::from_le_bytes(bytes));
    word(&STRENGTHS, row.wrapping_add(column.into()))
}

/// The strength of one suit's cards, or 0 if they are no flush.
#[inline(always)]
pub(crate) fn flush(mask: u16) -> u32 {
    word(&FLUSHES, u32::from(mask & 0x1fff))
}

/// The strength of five to seven cards, given as [`CardSet::bits`](crate::cards::CardSet::bits).
#[inline(always)]
pub(super) fn strength(cards: u64) -> u32 {
    let suits = [0, 16, 32, 48].map(|shift| (cards >> shift) as u16);
    let key = key(suits);
    if key & FLUSH_FLAG == 0 {
        unsuited(key)
    } else {
        // Seven cards that hold a flush cannot also hold a full house or quads.
        flush(suits[0]) | flush(suits[1]) | flush(suits[2]) | flush(suits[3])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_fit_in_512_kb() {
        let bytes = SUIT_KEYS.len() + FLUSHES.len() + ROWS.len() + STRENGTHS.len();
        assert!(bytes + COLUMNS.len() < 512_000);
    }
}
