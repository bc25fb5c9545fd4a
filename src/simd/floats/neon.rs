//! [`Floats`] in four NEON registers.

use std::arch::aarch64::*;
use std::arch::asm;
use std::mem::transmute;

use super::vector::{FloatRow, Floats, Half, HalfRow, WIDTH};

#[derive(Clone, Copy)]
pub(in crate::simd) struct Neon([float32x4_t; 4]);

operators! {
    intrinsics! for Neon: |apply, a, b| Self(each!(a = a.0, b = b.0 => apply(a, b)));
    Add add vaddq_f32,
    Sub sub vsubq_f32,
    Mul mul vmulq_f32,
    Div div vdivq_f32,
}

// Every AArch64 processor converts halves, but the intrinsics for it ask for a further feature.
intrinsics! {
    fn widen_register(halves: uint16x4_t) -> float32x4_t {
        let floats;
        asm!("fcvtl {0:v}.4s, {1:v}.4h", lateout(vreg) floats, in(vreg) halves, options(pure, nomem, nostack));
        floats
    }

    fn narrow_register(floats: float32x4_t, dither: u32) -> uint16x4_t {
        // The conversion rounds to the nearest, so the bits that it would lose are cleared first.
        let bits = vaddq_u32(vreinterpretq_u32_f32(floats), vdupq_n_u32(dither));
        let cut = vreinterpretq_f32_u32(vandq_u32(bits, vdupq_n_u32(u32::MAX << Half::LOST_BITS)));
        let most = vdupq_n_f32(Half::MAX.get());
        let finite = vmaxnmq_f32(vminnmq_f32(cut, most), vnegq_f32(most));
        let halves;
        asm!("fcvtn {0:v}.4h, {1:v}.4s", lateout(vreg) halves, in(vreg) finite, options(pure, nomem, nostack));
        halves
    }

    fn transposed_square(rows: [float32x4_t; 4]) -> [float32x4_t; 4] {
        let [a, b, c, d] = rows;
        let (low_ac, high_ac, low_bd, high_bd) = (vzip1q_f32(a, c), vzip2q_f32(a, c), vzip1q_f32(b, d), vzip2q_f32(b, d));
        [vzip1q_f32(low_ac, low_bd), vzip2q_f32(low_ac, low_bd), vzip1q_f32(high_ac, high_bd), vzip2q_f32(high_ac, high_bd)]
    }
}

impl Floats for Neon {
    intrinsics! {
        fn splat(value: f32) -> Self { Self([vdupq_n_f32(value); 4]) }
        fn load(row: &FloatRow) -> Self { Self(transmute::<FloatRow, [float32x4_t; 4]>(*row)) }
        fn row(self) -> FloatRow { transmute::<[float32x4_t; 4], FloatRow>(self.0) }

        fn widen(row: &HalfRow) -> Self {
            let halves = transmute::<HalfRow, [uint16x4_t; 4]>(*row);
            Self(each!(a = halves => widen_register(a)))
        }

        fn narrow(self, dither: u32) -> HalfRow {
            transmute::<[uint16x4_t; 4], HalfRow>(each!(a = self.0 => narrow_register(a, dither)))
        }

        fn mul_add(self, factor: Self, term: Self) -> Self {
            Self(each!(a = self.0, b = factor.0, c = term.0 => vfmaq_f32(c, a, b)))
        }

        fn max(self, other: Self) -> Self { Self(each!(a = self.0, b = other.0 => vbslq_f32(vcgtq_f32(a, b), a, b))) }
    }

    #[inline(always)]
    fn transpose(square: [Self; WIDTH]) -> [Self; WIDTH] {
        let mut out = square;
        for top in 0..4 {
            for register in 0..4 {
                let rows = &square[4 * top..];
                let turned = transposed_square(each!(row = rows => row.0[register]));
                for row in 0..4 {
                    out[4 * register + row].0[top] = turned[row];
                }
            }
        }
        out
    }
}
