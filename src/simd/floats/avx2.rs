//! [`Floats`] in two AVX2 registers.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector::{FloatRow, Floats, HalfRow, WIDTH};

#[derive(Clone, Copy)]
pub(in crate::simd) struct Avx2([__m256; 2]);

operators! {
    intrinsics! for Avx2: |apply, a, b| Self([apply(a.0[0], b.0[0]), apply(a.0[1], b.0[1])]);
    Add add _mm256_add_ps,
    Sub sub _mm256_sub_ps,
    Mul mul _mm256_mul_ps,
    Div div _mm256_div_ps,
}

/// Takes the even elements of each pair of registers to the first of the two, and the odd ones to the second.
macro_rules! deal_out {
    ($v:ident, $shuffle:ident, $even:literal, $odd:literal, $($a:literal $b:literal),*) => {$(
        ($v[$a], $v[$b]) = ($shuffle::<$even>($v[$a], $v[$b]), $shuffle::<$odd>($v[$a], $v[$b]));
    )*};
}

impl Avx2 {
    intrinsics! {
        fn transposed_quarter(square: &[Self; WIDTH], top: usize, half: usize) -> [__m256; 8] {
            let mut v = [_mm256_setzero_ps(); 8];
            for row in 0..8 {
                v[row] = square[top + row].0[half];
            }
            deal_out!(v, _mm256_shuffle_ps, 0b10_00_10_00, 0b11_01_11_01, 0 1, 2 3, 4 5, 6 7);
            deal_out!(v, _mm256_shuffle_ps, 0b10_00_10_00, 0b11_01_11_01, 0 2, 1 3, 4 6, 5 7);
            deal_out!(v, _mm256_permute2f128_ps, 0x20, 0x31, 0 4, 1 5, 2 6, 3 7);
            v
        }

        fn narrow_register(floats: __m256, dither: u32) -> __m128i {
            let bits = _mm256_add_epi32(_mm256_castps_si256(floats), _mm256_set1_epi32(dither as i32));
            _mm256_cvtps_ph::<_MM_FROUND_TO_ZERO>(_mm256_castsi256_ps(bits))
        }
    }
}

impl Floats for Avx2 {
    intrinsics! {
        fn splat(value: f32) -> Self { Self([_mm256_set1_ps(value); 2]) }
        fn load(row: &FloatRow) -> Self { Self(transmute::<FloatRow, [__m256; 2]>(*row)) }
        fn row(self) -> FloatRow { transmute::<[__m256; 2], FloatRow>(self.0) }

        fn widen(row: &HalfRow) -> Self {
            let [low, high] = transmute::<HalfRow, [__m128i; 2]>(*row);
            Self([_mm256_cvtph_ps(low), _mm256_cvtph_ps(high)])
        }

        fn narrow(self, dither: u32) -> HalfRow {
            let halves = [Self::narrow_register(self.0[0], dither), Self::narrow_register(self.0[1], dither)];
            transmute::<[__m128i; 2], HalfRow>(halves)
        }

        fn mul_add(self, factor: Self, term: Self) -> Self {
            Self([_mm256_fmadd_ps(self.0[0], factor.0[0], term.0[0]), _mm256_fmadd_ps(self.0[1], factor.0[1], term.0[1])])
        }

        fn max(self, other: Self) -> Self {
            Self([_mm256_max_ps(self.0[0], other.0[0]), _mm256_max_ps(self.0[1], other.0[1])])
        }
    }

    #[inline(always)]
    fn transpose(square: [Self; WIDTH]) -> [Self; WIDTH] {
        let mut out = square;
        for half in 0..2 {
            let low = Self::transposed_quarter(&square, 0, half);
            let high = Self::transposed_quarter(&square, 8, half);
            for row in 0..8 {
                out[8 * half + row] = Self([low[row], high[row]]);
            }
        }
        out
    }

    #[inline(always)]
    fn prefetch<T>(item: &T) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(item).cast()) }
    }
}
