//! What every instruction set does with sixteen floats, and how they are kept in memory.

use std::ops::{Add, Div, Mul, Sub};

/// How many floats a vector has.
pub(crate) const WIDTH: usize = 16;

/// A vector in memory.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, align(64))]
pub(crate) struct FloatRow(pub [f32; WIDTH]);

/// A vector in half the memory.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, align(32))]
pub(crate) struct HalfRow(pub [Half; WIDTH]);

/// The bits of an IEEE 754 half-precision float. It is never infinite or NaN.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Half(pub u16);

impl Half {
    /// The greatest value, 65,504.
    pub const MAX: Half = Half(0x7bff);
    /// How many more bits of mantissa an `f32` has.
    pub(crate) const LOST_BITS: u32 = 13;
    /// The difference between the exponent biases, in place in an `f32`.
    const BIAS: u32 = (127 - 15) << 23;
    /// The least normal value. Below it, values are multiples of the last bit of 0.5 as an `f32`.
    const LEAST_NORMAL: f32 = 1.0 / (1 << 14) as f32;

    /// Rounds toward zero, but a subnormal value to the nearest.
    #[inline]
    pub fn new(value: f32) -> Half {
        let size = if value.abs() < 65504.0 {
            value.abs()
        } else {
            65504.0
        };
        let subnormal = (size + 0.5).to_bits() - 0.5f32.to_bits();
        let normal = size.to_bits().wrapping_sub(Half::BIAS) >> Half::LOST_BITS;
        let magnitude = if size < Half::LEAST_NORMAL {
            subnormal
        } else {
            normal
        };
        Half((magnitude | value.to_bits() >> 16 & 0x8000) as u16)
    }

    #[inline]
    pub fn get(self) -> f32 {
        let magnitude = u32::from(self.0 & 0x7fff);
        let subnormal = f32::from_bits(0.5f32.to_bits() | magnitude) - 0.5;
        let normal = f32::from_bits((magnitude << Half::LOST_BITS) + Half::BIAS);
        let size = if normal < Half::LEAST_NORMAL {
            subnormal
        } else {
            normal
        };
        f32::from_bits(size.to_bits() | u32::from(self.0 & 0x8000) << 16)
    }
}

/// A vector in registers. Nothing is estimated, so sets that fuse `mul_add` give the same bits.
pub(crate) trait Floats:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    fn splat(value: f32) -> Self;
    fn load(row: &FloatRow) -> Self;
    fn row(self) -> FloatRow;
    fn widen(row: &HalfRow) -> Self;
    /// Adds `dither`, which is below `1 << Half::LOST_BITS`, to the bits of each lane, and rounds
    /// toward zero. Over evenly spread dithers the rounding has no bias.
    fn narrow(self, dither: u32) -> HalfRow;
    /// `self * factor + term`, rounded once where the instruction set can.
    #[inline]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }
    /// `self` where it is greater, else `other`.
    fn max(self, other: Self) -> Self;
    /// Lane `j` of vector `i` becomes lane `i` of vector `j`.
    fn transpose(square: [Self; WIDTH]) -> [Self; WIDTH];
    /// Starts to bring `item` into the cache, where the instruction set has a way to.
    fn prefetch<T>(_item: &T) {}
}
