//! [`Lanes`] in plain Rust, which the compiler vectorises as far as the target allows.
//!
//! Operations are never inlined. Unrolled lane by lane into every kernel, they take minutes to compile.

use std::ops::{BitAnd, BitXor, Shl, Shr};

use super::{Kernel, LANES, Lanes, Row};
use crate::cards::CardSet;

// Keeps the large stack frame of a kernel out of the callers that take another path.
#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Portable>()
}

#[derive(Clone, Copy)]
struct Portable([u16; LANES]);

impl Portable {
    #[inline]
    fn zip(mut self, other: Self, op: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = op(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline]
    fn map(self, op: impl Fn(u16) -> u16) -> Self {
        self.zip(self, |lane, _| op(lane))
    }

    #[inline]
    fn test(self, other: Self, holds: impl Fn(i16, i16) -> bool) -> Self {
        self.zip(other, |a, b| {
            u16::from(holds(a as i16, b as i16)).wrapping_neg()
        })
    }
}

/// Defines methods, one to a line.
macro_rules! methods {
    ($(fn $name:ident($($parameter:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(never)]
        fn $name($($parameter)*) -> $output $body
    )*};
}

operators! {
    methods! for Portable: |apply, a, b| a.zip(b, apply);
    Add add u16::wrapping_add,
    Sub sub u16::wrapping_sub,
    Mul mul u16::wrapping_mul,
    BitAnd bitand u16::bitand,
    BitOr bitor u16::bitor,
    BitXor bitxor u16::bitxor,
}

impl Shl<i32> for Portable {
    type Output = Self;

    methods! { fn shl(self, by: i32) -> Self { self.map(|lane| lane << by) } }
}

impl Shr<i32> for Portable {
    type Output = Self;

    methods! { fn shr(self, by: i32) -> Self { self.map(|lane| lane >> by) } }
}

impl Lanes for Portable {
    type Floats = super::floats::portable::Portable;
    type Mask = Portable;
    type Sums = i32;
    const TABLES: bool = true;

    methods! {
        fn splat(value: u16) -> Self { Portable([value; LANES]) }
        fn load(row: &Row) -> Self { Portable(row.0) }
        fn row(self) -> Row { Row(self.0) }

        fn suits(hands: &[CardSet; LANES]) -> [Self; 4] {
            [0, 16, 32, 48].map(|shift| Portable(hands.map(|hand| (hand.bits() >> shift) as u16)))
        }

        fn without(self, other: Self) -> Self { self.zip(other, |a, b| a & !b) }
        fn saturating_sub(self, other: Self) -> Self { self.zip(other, u16::saturating_sub) }
        fn mul_high(self, other: Self) -> Self { self.zip(other, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16) }
        fn max(self, other: Self) -> Self { self.zip(other, |a, b| (a as i16).max(b as i16) as u16) }
        fn bit(self) -> Self { self.map(|lane| 1 << (lane % 16)) }
        fn count_ones(self) -> Self { self.map(|lane| lane.count_ones() as u16) }
        fn lookup16(self, table: &[u8; 16]) -> Self { self.map(|lane| table[usize::from(lane % 16)].into()) }
        fn lookup64(self, table: &[u8; 64]) -> Self { self.map(|lane| table[usize::from(lane % 64)].into()) }

        fn eq(self, other: Self) -> Self { self.test(other, |a, b| a == b) }
        fn gt(self, other: Self) -> Self { self.test(other, |a, b| a > b) }
        fn disjoint(self, other: Self) -> Self { self.test(other, |a, b| a & b == 0) }
        fn both(a: Self, b: Self) -> Self { a & b }
        fn select(mask: Self, yes: Self, no: Self) -> Self { yes.zip(no, u16::bitxor).zip(mask, u16::bitand).zip(no, u16::bitxor) }
        fn when(self, mask: Self) -> Self { self & mask }
        fn unless(self, mask: Self) -> Self { self.without(mask) }
        fn count(self, mask: Self) -> Self { self - mask }

        fn count_bytes_above(self, other: Self) -> Self {
            let above = |a: u16, b: u16| u16::from((a & 0xff00) as i16 > (b & 0xff00) as i16);
            self.zip(other, |a, b| a.wrapping_add(above(a, b) << 8) & 0xff00 | a.wrapping_add(above(a << 8, b << 8)) & 0xff)
        }

        fn dot(self, other: Self) -> i32 {
            let products = self.0.iter().zip(&other.0).map(|(&a, &b)| i32::from(a as i16) * i32::from(b as i16));
            products.fold(0, i32::wrapping_add)
        }

        fn add_sums(a: i32, b: i32) -> i32 { a.wrapping_add(b) }
        fn total(sums: i32) -> i32 { sums }
    }
}
