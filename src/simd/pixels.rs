//! The two loops that most of the time of reading a table goes into, on SSE2 where there is that.

/// The sum of the products of `a` and `b`, which must fit an `i32`, as must each run of them.
#[inline]
pub fn dot(a: &[i16], b: &[i16]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2.
    return unsafe { sse2::dot(a, b) };
    #[cfg(not(target_arch = "x86_64"))]
    portable::dot(a, b)
}

/// The summed squared differences of `a` and `b` where `keep` is 255. At most 32,768 bytes.
#[inline]
pub fn distance(a: &[u8], b: &[u8], keep: &[u8]) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2.
    return unsafe { sse2::distance(a, b, keep) };
    #[cfg(not(target_arch = "x86_64"))]
    portable::distance(a, b, keep)
}

pub mod portable {
    #[inline]
    pub fn dot(a: &[i16], b: &[i16]) -> i32 {
        let products = a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.fold(0, i32::wrapping_add)
    }

    #[inline]
    pub fn distance(a: &[u8], b: &[u8], keep: &[u8]) -> u32 {
        let gaps = a
            .iter()
            .zip(b)
            .zip(keep)
            .map(|((a, b), keep)| u32::from(a.abs_diff(*b) & keep));
        gaps.map(|gap| gap * gap).sum()
    }
}

/// The compiler finds these instructions only for long runs, and ours are a row or a glyph.
#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    use super::portable;

    #[inline]
    #[target_feature(enable = "sse2")]
    fn load<T: Copy, const N: usize>(lanes: &[T; N]) -> __m128i {
        const { assert!(size_of::<[T; N]>() == 16) };
        // SAFETY: `lanes` is 16 readable bytes, and the load needs no alignment.
        unsafe { _mm_loadu_si128(lanes.as_ptr().cast()) }
    }

    #[inline]
    #[target_feature(enable = "sse2")]
    fn total(sums: __m128i) -> i32 {
        let pairs = _mm_add_epi32(sums, _mm_shuffle_epi32::<0b01_00_11_10>(sums));
        _mm_cvtsi128_si32(_mm_add_epi32(
            pairs,
            _mm_shuffle_epi32::<0b10_11_00_01>(pairs),
        ))
    }

    #[inline]
    #[target_feature(enable = "sse2")]
    pub fn dot(a: &[i16], b: &[i16]) -> i32 {
        let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>());
        let mut sums = _mm_setzero_si128();
        for (a, b) in a.iter().zip(b) {
            sums = _mm_add_epi32(sums, _mm_madd_epi16(load(a), load(b)));
        }
        total(sums).wrapping_add(portable::dot(a_rest, b_rest))
    }

    #[inline]
    #[target_feature(enable = "sse2")]
    pub fn distance(a: &[u8], b: &[u8], keep: &[u8]) -> u32 {
        let [(b, b_rest), (keep, keep_rest)] =
            [b, keep].map(|bytes| bytes[..a.len()].as_chunks::<16>());
        let (a, a_rest) = a.as_chunks::<16>();
        let zero = _mm_setzero_si128();
        let mut sums = zero;
        for ((a, b), keep) in a.iter().zip(b).zip(keep) {
            let (a, b) = (load(a), load(b));
            let gaps = _mm_and_si128(
                _mm_or_si128(_mm_subs_epu8(a, b), _mm_subs_epu8(b, a)),
                load(keep),
            );
            let (low, high) = (_mm_unpacklo_epi8(gaps, zero), _mm_unpackhi_epi8(gaps, zero));
            sums = _mm_add_epi32(
                sums,
                _mm_add_epi32(_mm_madd_epi16(low, low), _mm_madd_epi16(high, high)),
            );
        }
        total(sums) as u32 + portable::distance(a_rest, b_rest, keep_rest)
    }
}
