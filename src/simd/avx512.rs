//! [`Lanes`] in one AVX-512 register.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Shl, Shr};

use super::{Kernel, LANES, Lanes, Row};
use crate::cards::CardSet;

/// The features that `run` needs beyond those of the AVX2 path.
pub(super) fn detected() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,f16c,fma,bmi1,bmi2,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators! {
    intrinsics! for Avx512: |apply, a, b| Self(apply(a.0, b.0));
    Add add _mm512_add_epi16,
    Sub sub _mm512_sub_epi16,
    Mul mul _mm512_mullo_epi16,
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512,
}

impl Shl<i32> for Avx512 {
    type Output = Self;

    intrinsics! { fn shl(self, by: i32) -> Self { Self(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(by))) } }
}

impl Shr<i32> for Avx512 {
    type Output = Self;

    intrinsics! { fn shr(self, by: i32) -> Self { Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(by))) } }
}

/// Hidden from the optimiser, which would turn one masked subtraction of it into two instructions.
#[inline]
#[target_feature(enable = "avx512f")]
fn minus_ones() -> __m512i {
    let mut ones = _mm512_set1_epi8(-1);
    // SAFETY: the assembly is only a comment.
    unsafe {
        std::arch::asm!("/* {0} */", inout(zmm_reg) ones, options(pure, nomem, nostack, preserves_flags))
    };
    ones
}

/// The number of ones in each value of four bits.
pub(super) const NIBBLE_ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl Lanes for Avx512 {
    type Floats = super::floats::avx512::Avx512;
    type Mask = __mmask32;
    type Sums = __m512i;

    #[inline(always)]
    fn both(a: __mmask32, b: __mmask32) -> __mmask32 {
        a & b
    }

    intrinsics! {
        fn splat(value: u16) -> Self { Self(_mm512_set1_epi16(value as i16)) }
        fn load(row: &Row) -> Self { Self(transmute::<Row, __m512i>(*row)) }
        fn row(self) -> Row { transmute::<__m512i, Row>(self.0) }

        fn suits(hands: &[CardSet; LANES]) -> [Self; 4] {
            let [a, b, c, d] = transmute::<[CardSet; LANES], [__m512i; 4]>(*hands);
            // Twice over, part the even elements from the odd: pairs of suits, then single suits.
            let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
            let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
            let order = _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14);
            let other = _mm512_add_epi64(order, _mm512_set1_epi64(1));
            let group = _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));
            let minor_ab = _mm512_shuffle_epi8(_mm512_permutex2var_epi32(a, even, b), group);
            let minor_cd = _mm512_shuffle_epi8(_mm512_permutex2var_epi32(c, even, d), group);
            let major_ab = _mm512_shuffle_epi8(_mm512_permutex2var_epi32(a, odd, b), group);
            let major_cd = _mm512_shuffle_epi8(_mm512_permutex2var_epi32(c, odd, d), group);
            [
                Self(_mm512_permutex2var_epi64(minor_ab, order, minor_cd)),
                Self(_mm512_permutex2var_epi64(minor_ab, other, minor_cd)),
                Self(_mm512_permutex2var_epi64(major_ab, order, major_cd)),
                Self(_mm512_permutex2var_epi64(major_ab, other, major_cd)),
            ]
        }

        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn saturating_sub(self, other: Self) -> Self { Self(_mm512_subs_epu16(self.0, other.0)) }
        fn mul_high(self, other: Self) -> Self { Self(_mm512_mulhi_epu16(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_epi16(self.0, other.0)) }
        fn bit(self) -> Self { Self(_mm512_sllv_epi16(_mm512_set1_epi16(1), self.0)) }

        fn count_ones(self) -> Self {
            let table = _mm512_broadcast_i32x4(transmute::<[u8; 16], __m128i>(NIBBLE_ONES));
            let nibble = Self::splat(0x0f0f);
            let low = _mm512_shuffle_epi8(table, (self & nibble).0);
            let high = _mm512_shuffle_epi8(table, (self >> 4 & nibble).0);
            Self(_mm512_maddubs_epi16(_mm512_add_epi8(low, high), _mm512_set1_epi8(1)))
        }

        fn lookup16(self, table: &[u8; 16]) -> Self {
            let table = _mm512_broadcast_i32x4(transmute::<[u8; 16], __m128i>(*table));
            Self(_mm512_maskz_shuffle_epi8(0x5555_5555_5555_5555, table, self.0))
        }

        fn lookup64(self, table: &[u8; 64]) -> Self {
            let [low, high] = transmute::<[u8; 64], [__m256i; 2]>(*table);
            Self(_mm512_permutex2var_epi16(_mm512_cvtepu8_epi16(low), self.0, _mm512_cvtepu8_epi16(high)))
        }

        fn eq(self, other: Self) -> __mmask32 { _mm512_cmpeq_epi16_mask(self.0, other.0) }
        fn gt(self, other: Self) -> __mmask32 { _mm512_cmpgt_epi16_mask(self.0, other.0) }
        fn disjoint(self, other: Self) -> __mmask32 { _mm512_testn_epi16_mask(self.0, other.0) }
        fn select(mask: __mmask32, yes: Self, no: Self) -> Self { Self(_mm512_mask_blend_epi16(mask, no.0, yes.0)) }
        fn when(self, mask: __mmask32) -> Self { Self(_mm512_maskz_mov_epi16(mask, self.0)) }
        fn unless(self, mask: __mmask32) -> Self { Self(_mm512_maskz_mov_epi16(!mask, self.0)) }

        fn count(self, mask: __mmask32) -> Self {
            Self(_mm512_mask_sub_epi16(self.0, mask, self.0, minus_ones()))
        }

        fn count_bytes_above(self, other: Self) -> Self {
            let above = _mm512_cmpgt_epi8_mask(self.0, other.0);
            Self(_mm512_mask_sub_epi8(self.0, above, self.0, minus_ones()))
        }

        fn dot(self, other: Self) -> __m512i { _mm512_madd_epi16(self.0, other.0) }
        fn add_sums(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi32(a, b) }
        fn total(sums: __m512i) -> i32 { _mm512_reduce_add_epi32(sums) }
    }
}
