//! Thirty-two 16-bit lanes on whichever instruction set the CPU has.
//!
//! A [`Kernel`] is written once against [`Lanes`], and [`Simd::run`] compiles it for each set. All
//! that it calls with a vector must be `#[inline(always)]`, which rules out closures: code that is
//! not inlined into `run` is compiled without the set's features, and crawls.
//!
//! Every set has the same lanes and gives the same bits, so a seed means the same on any CPU.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};
use std::sync::OnceLock;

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

/// An instruction set that this CPU has. Only [`Simd::available`] makes one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Simd(Set);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Simd {
    /// Every set that the CPU can run, slowest first.
    pub(crate) fn available() -> impl Iterator<Item = Simd> {
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, avx2::detected()),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, avx512::detected()),
        ];
        sets.into_iter()
            .filter_map(|(set, detected)| detected.then_some(Simd(set)))
    }

    /// The fastest set, or the one that `RAILBIRD_SIMD` names if the CPU has it.
    pub(crate) fn chosen() -> Simd {
        static CHOSEN: OnceLock<Simd> = OnceLock::new();
        *CHOSEN.get_or_init(|| Simd::capped(&std::env::var("RAILBIRD_SIMD").unwrap_or_default()))
    }

    /// What `RAILBIRD_SIMD` says, if that is no set's name.
    pub(crate) fn unknown_cap() -> Option<String> {
        let cap = std::env::var("RAILBIRD_SIMD").ok()?;
        let known =
            ["", "portable", "avx2", "avx512"].contains(&cap.trim().to_lowercase().as_str());
        (!known).then_some(cap)
    }

    fn capped(cap: &str) -> Simd {
        let named = Simd::available().find(|simd| simd.name().eq_ignore_ascii_case(cap.trim()));
        named
            .or(Simd::available().last())
            .unwrap_or(Simd(Set::Portable))
    }

    /// `avx512`, `avx2` or `portable`.
    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            Set::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => "avx512",
        }
    }

    /// About how many times longer the kernels take than on AVX-512.
    pub(crate) fn slowdown(self) -> f64 {
        match self.0 {
            Set::Portable => 6.0,
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => 1.7,
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => 1.0,
        }
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Set::Portable => portable::run(kernel),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` made this value, having detected the features that `run` enables.
            Set::Avx2 => unsafe { avx2::run(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Set::Avx512 => unsafe { avx512::run(kernel) },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_is_obeyed_and_no_cap_gives_the_fastest() {
        for simd in Simd::available() {
            assert_eq!(Simd::capped(&simd.name().to_uppercase()), simd);
        }
        assert_eq!(Some(Simd::capped("")), Simd::available().last());
    }
}
