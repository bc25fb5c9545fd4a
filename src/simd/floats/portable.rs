//! [`Floats`] in plain Rust, which the compiler vectorises as far as the target allows.

use std::array::from_fn;

use super::vector::{FloatRow, Floats, Half, HalfRow, WIDTH};

#[derive(Clone, Copy)]
pub(in crate::simd) struct Portable([f32; WIDTH]);

macro_rules! methods {
    ($method:item) => {
        #[inline]
        $method
    };
}

operators! {
    methods! for Portable: |apply, a, b| Self(from_fn(|lane| apply(a.0[lane], b.0[lane])));
    Add add f32::add,
    Sub sub f32::sub,
    Mul mul f32::mul,
    Div div f32::div,
}

impl Floats for Portable {
    #[inline]
    fn splat(value: f32) -> Self {
        Self([value; WIDTH])
    }

    #[inline]
    fn load(row: &FloatRow) -> Self {
        Self(row.0)
    }

    #[inline]
    fn row(self) -> FloatRow {
        FloatRow(self.0)
    }

    #[inline(never)]
    fn widen(row: &HalfRow) -> Self {
        Self(from_fn(|lane| row.0[lane].get()))
    }

    #[inline(never)]
    fn narrow(self, dither: u32) -> HalfRow {
        HalfRow(from_fn(|lane| {
            Half::new(f32::from_bits(self.0[lane].to_bits().wrapping_add(dither)))
        }))
    }

    #[inline]
    fn max(self, other: Self) -> Self {
        Self(from_fn(|lane| {
            let (a, b) = (self.0[lane], other.0[lane]);
            if a > b { a } else { b }
        }))
    }

    #[inline(never)]
    fn transpose(square: [Self; WIDTH]) -> [Self; WIDTH] {
        from_fn(|i| Self(from_fn(|j| square[j].0[i])))
    }
}
