//! [`Floats`] in one AVX-512 register.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector::{FloatRow, Floats, HalfRow, WIDTH};

#[derive(Clone, Copy)]
pub(in crate::simd) struct Avx512(__m512);

operators! {
    intrinsics! for Avx512: |apply, a, b| Self(apply(a.0, b.0));
    Add add _mm512_add_ps,
    Sub sub _mm512_sub_ps,
    Mul mul _mm512_mul_ps,
    Div div _mm512_div_ps,
}

/// Takes the even elements of each pair of vectors to the first of the two, and the odd ones to the second.
macro_rules! deal_out {
    ($v:ident, $shuffle:ident, $($a:literal $b:literal),*) => {$(
        let (a, b) = ($v[$a].0, $v[$b].0);
        $v[$a].0 = $shuffle::<0b10_00_10_00>(a, b);
        $v[$b].0 = $shuffle::<0b11_01_11_01>(a, b);
    )*};
}

impl Floats for Avx512 {
    intrinsics! {
        fn splat(value: f32) -> Self { Self(_mm512_set1_ps(value)) }
        fn load(row: &FloatRow) -> Self { Self(transmute::<FloatRow, __m512>(*row)) }
        fn row(self) -> FloatRow { transmute::<__m512, FloatRow>(self.0) }
        fn widen(row: &HalfRow) -> Self { Self(_mm512_cvtph_ps(transmute::<HalfRow, __m256i>(*row))) }
        fn mul_add(self, factor: Self, term: Self) -> Self { Self(_mm512_fmadd_ps(self.0, factor.0, term.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_ps(self.0, other.0)) }

        fn narrow(self, dither: u32) -> HalfRow {
            let bits = _mm512_add_epi32(_mm512_castps_si512(self.0), _mm512_set1_epi32(dither as i32));
            transmute::<__m256i, HalfRow>(_mm512_cvtps_ph::<_MM_FROUND_TO_ZERO>(_mm512_castsi512_ps(bits)))
        }

        fn transpose(square: [Self; WIDTH]) -> [Self; WIDTH] {
            // Two rounds transpose the floats within each quarter, and two more the quarters.
            let mut v = square;
            deal_out!(v, _mm512_shuffle_ps, 0 1, 2 3, 4 5, 6 7, 8 9, 10 11, 12 13, 14 15);
            deal_out!(v, _mm512_shuffle_ps, 0 2, 1 3, 4 6, 5 7, 8 10, 9 11, 12 14, 13 15);
            deal_out!(v, _mm512_shuffle_f32x4, 0 4, 1 5, 2 6, 3 7, 8 12, 9 13, 10 14, 11 15);
            deal_out!(v, _mm512_shuffle_f32x4, 0 8, 1 9, 2 10, 3 11, 4 12, 5 13, 6 14, 7 15);
            v
        }
    }

    #[inline(always)]
    fn prefetch<T>(item: &T) {
        // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(item).cast()) }
    }
}
