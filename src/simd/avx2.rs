//! [`Lanes`] in two AVX2 registers.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Shl, Shr};

use super::avx512::NIBBLE_ONES;
use super::{Kernel, LANES, Lanes, Row};
use crate::cards::CardSet;

pub(super) fn detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("f16c")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,f16c,fma,bmi1,bmi2,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

/// Applies an intrinsic to both registers.
macro_rules! twice {
    ($intrinsic:ident($($vector:expr),* $(; $shared:expr)?)) => {
        Avx2([$intrinsic($($vector.0[0]),* $(, $shared)?), $intrinsic($($vector.0[1]),* $(, $shared)?)])
    };
}

operators! {
    intrinsics! for Avx2: |apply, a, b| twice!(apply(a, b));
    Add add _mm256_add_epi16,
    Sub sub _mm256_sub_epi16,
    Mul mul _mm256_mullo_epi16,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
}

impl Shl<i32> for Avx2 {
    type Output = Self;

    intrinsics! { fn shl(self, by: i32) -> Self { twice!(_mm256_sll_epi16(self; _mm_cvtsi32_si128(by))) } }
}

impl Shr<i32> for Avx2 {
    type Output = Self;

    intrinsics! { fn shr(self, by: i32) -> Self { twice!(_mm256_srl_epi16(self; _mm_cvtsi32_si128(by))) } }
}

impl Avx2 {
    intrinsics! {
        fn shuffle_bytes(self, table: [u8; 16]) -> Self {
            let table = Avx2([_mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(table)); 2]);
            twice!(_mm256_shuffle_epi8(table, self))
        }

        fn join(first: [__m128i; 2], second: [__m128i; 2]) -> Self {
            Avx2([_mm256_set_m128i(first[1], first[0]), _mm256_set_m128i(second[1], second[0])])
        }
    }
}

impl Lanes for Avx2 {
    type Floats = super::floats::avx2::Avx2;
    type Sums = __m256i;

    vector_masks!();

    #[inline(always)]
    fn bit(self) -> Self {
        // The low byte looks up the index, and the high byte the index with 8 flipped.
        let index = (self | self << 8) ^ Self::splat(0x0800);
        index.shuffle_bytes([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0])
    }

    #[inline(always)]
    fn lookup16(self, table: &[u8; 16]) -> Self {
        // A byte whose top bit is set looks up 0.
        (self | Self::splat(0x8000)).shuffle_bytes(*table)
    }

    #[inline(always)]
    fn lookup64(self, table: &[u8; 64]) -> Self {
        // A quarter answers for its own indices and all later ones, so each cancels the one before.
        let (mut found, mut before) = (Self::zero(), 0);
        for (quarter, &entries) in table.as_chunks::<16>().0.iter().enumerate() {
            let index = (self - Self::splat(16 * quarter as u16)) | Self::splat(0x8000);
            let entries = u128::from_ne_bytes(entries);
            found = found ^ index.shuffle_bytes((entries ^ before).to_ne_bytes());
            before = entries;
        }
        found
    }

    intrinsics! {
        fn splat(value: u16) -> Self { Avx2([_mm256_set1_epi16(value as i16); 2]) }
        fn load(row: &Row) -> Self { Avx2(transmute::<Row, [__m256i; 2]>(*row)) }
        fn row(self) -> Row { transmute::<[__m256i; 2], Row>(self.0) }

        fn suits(hands: &[CardSet; LANES]) -> [Self; 4] {
            // Unpacking stays within 128 bits, so give each such part the hands that end up in it.
            let pairs = transmute::<[CardSet; LANES], [__m128i; 16]>(*hands);
            let mut by_suit = [Self::zero(); 4];
            for (at, vector) in by_suit.iter_mut().enumerate() {
                let joined = Self::join([pairs[at], pairs[at + 4]], [pairs[at + 8], pairs[at + 12]]);
                let order = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
                *vector = twice!(_mm256_shuffle_epi8(joined; order));
            }
            let [a, b, c, d] = by_suit;
            let (minor_ab, major_ab) = (twice!(_mm256_unpacklo_epi32(a, b)), twice!(_mm256_unpackhi_epi32(a, b)));
            let (minor_cd, major_cd) = (twice!(_mm256_unpacklo_epi32(c, d)), twice!(_mm256_unpackhi_epi32(c, d)));
            [
                twice!(_mm256_unpacklo_epi64(minor_ab, minor_cd)),
                twice!(_mm256_unpackhi_epi64(minor_ab, minor_cd)),
                twice!(_mm256_unpacklo_epi64(major_ab, major_cd)),
                twice!(_mm256_unpackhi_epi64(major_ab, major_cd)),
            ]
        }

        fn without(self, other: Self) -> Self { twice!(_mm256_andnot_si256(other, self)) }
        fn saturating_sub(self, other: Self) -> Self { twice!(_mm256_subs_epu16(self, other)) }
        fn mul_high(self, other: Self) -> Self { twice!(_mm256_mulhi_epu16(self, other)) }
        fn max(self, other: Self) -> Self { twice!(_mm256_max_epi16(self, other)) }

        fn count_ones(self) -> Self {
            let nibble = Self::splat(0x0f0f);
            let ones = (self & nibble).shuffle_bytes(NIBBLE_ONES) + (self >> 4 & nibble).shuffle_bytes(NIBBLE_ONES);
            twice!(_mm256_maddubs_epi16(ones; _mm256_set1_epi8(1)))
        }

        fn eq(self, other: Self) -> Self { twice!(_mm256_cmpeq_epi16(self, other)) }
        fn gt(self, other: Self) -> Self { twice!(_mm256_cmpgt_epi16(self, other)) }
        fn select(mask: Self, yes: Self, no: Self) -> Self { twice!(_mm256_blendv_epi8(no, yes, mask)) }

        fn count_bytes_above(self, other: Self) -> Self {
            let above = twice!(_mm256_cmpgt_epi8(self, other));
            twice!(_mm256_sub_epi8(self, above))
        }

        fn dot(self, other: Self) -> __m256i {
            let Avx2([low, high]) = twice!(_mm256_madd_epi16(self, other));
            _mm256_add_epi32(low, high)
        }

        fn add_sums(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi32(a, b) }

        fn total(sums: __m256i) -> i32 {
            let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }
}
