//! The vector operations that every instruction set provides.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

use super::floats::Floats;
use crate::cards::CardSet;

pub(crate) const LANES: usize = 32;

/// A vector in memory.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [u16; LANES]);

/// A vector in registers. Arithmetic wraps.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<i32, Output = Self>
    + Shr<i32, Output = Self>
{
    /// The same instruction set's vector of floats.
    type Floats: Floats;
    /// True or false for each lane.
    type Mask: Copy;
    /// 32-bit running sums, spread over lanes in no promised way.
    type Sums: Copy;
    /// Whether hands are ranked by table, lane by lane, instead of by arithmetic.
    const TABLES: bool = false;

    fn splat(value: u16) -> Self;
    fn load(row: &Row) -> Self;
    fn row(self) -> Row;
    /// The four suits' rank masks of each hand.
    fn suits(hands: &[CardSet; LANES]) -> [Self; 4];

    /// The bits of `self` that are not in `other`.
    fn without(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// The high half of the unsigned product.
    fn mul_high(self, other: Self) -> Self;
    /// The greater, taken as signed.
    fn max(self, other: Self) -> Self;
    /// `1 << self`, for lanes below 16.
    fn bit(self) -> Self;
    fn count_ones(self) -> Self;
    /// `table[self]`, for lanes below 16.
    fn lookup16(self, table: &[u8; 16]) -> Self;
    /// `table[self]`, for lanes below 64.
    fn lookup64(self, table: &[u8; 64]) -> Self;

    fn eq(self, other: Self) -> Self::Mask;
    /// Compares as signed.
    fn gt(self, other: Self) -> Self::Mask;
    /// Whether the lanes have no bit in common.
    fn disjoint(self, other: Self) -> Self::Mask;
    fn both(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// `self` where `mask` holds, else 0.
    fn when(self, mask: Self::Mask) -> Self;
    /// 0 where `mask` holds, else `self`.
    fn unless(self, mask: Self::Mask) -> Self;
    /// Adds 1 where `mask` holds.
    fn count(self, mask: Self::Mask) -> Self;
    /// Adds 1 to each byte that is greater, as signed, than the same byte of `other`.
    fn count_bytes_above(self, other: Self) -> Self;

    /// The signed products of the lanes, to be added up.
    fn dot(self, other: Self) -> Self::Sums;
    fn add_sums(a: Self::Sums, b: Self::Sums) -> Self::Sums;
    fn total(sums: Self::Sums) -> i32;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.eq(Self::zero())
    }

    /// The signed sum of the lanes.
    #[inline(always)]
    fn sum(self) -> i32 {
        Self::total(self.dot(Self::splat(1)))
    }
}

/// Work that is written once for all instruction sets. Mark `run` as `#[inline(always)]`.
pub(crate) trait Kernel {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;
}
