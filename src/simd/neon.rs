//! [`Lanes`] in four NEON registers.

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::{Shl, Shr};

use super::{Kernel, LANES, Lanes, Row};
use crate::cards::CardSet;

pub(super) fn detected() -> bool {
    std::arch::is_aarch64_feature_detected!("neon")
}

#[target_feature(enable = "neon")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon>()
}

#[derive(Clone, Copy)]
struct Neon([uint16x8_t; 4]);

/// The vector that `$body` gives, register by register.
macro_rules! vector {
    ($($name:ident = $vector:expr),* => $body:expr) => {
        Neon(each!($($name = $vector.0),* => $body))
    };
}

operators! {
    intrinsics! for Neon: |apply, a, b| vector!(a = a, b = b => apply(a, b));
    Add add vaddq_u16,
    Sub sub vsubq_u16,
    Mul mul vmulq_u16,
    BitAnd bitand vandq_u16,
    BitOr bitor vorrq_u16,
    BitXor bitxor veorq_u16,
}

impl Shl<i32> for Neon {
    type Output = Self;

    intrinsics! { fn shl(self, by: i32) -> Self { vector!(a = self => vshlq_u16(a, vdupq_n_s16(by as i16))) } }
}

impl Shr<i32> for Neon {
    type Output = Self;

    intrinsics! { fn shr(self, by: i32) -> Self { vector!(a = self => vshlq_u16(a, vdupq_n_s16(-by as i16))) } }
}

intrinsics! {
    fn signed(lanes: uint16x8_t) -> int16x8_t { vreinterpretq_s16_u16(lanes) }
    fn bytes(lanes: uint16x8_t) -> uint8x16_t { vreinterpretq_u8_u16(lanes) }
    fn signed_bytes(lanes: uint16x8_t) -> int8x16_t { vreinterpretq_s8_u16(lanes) }
    fn lanes(bytes: uint8x16_t) -> uint16x8_t { vreinterpretq_u16_u8(bytes) }
}

impl Lanes for Neon {
    type Floats = super::floats::neon::Neon;
    type Sums = int32x4_t;

    vector_masks!();

    intrinsics! {
        fn splat(value: u16) -> Self { Neon([vdupq_n_u16(value); 4]) }
        fn load(row: &Row) -> Self { Neon(transmute::<Row, [uint16x8_t; 4]>(*row)) }
        fn row(self) -> Row { transmute::<[uint16x8_t; 4], Row>(self.0) }

        fn suits(hands: &[CardSet; LANES]) -> [Self; 4] {
            let mut by_suit = [Self::zero(); 4];
            for (register, eight) in hands.as_chunks::<8>().0.iter().enumerate() {
                // This reads the 64 bytes of the eight hands, and deals their masks out to four registers.
                let uint16x8x4_t(a, b, c, d) = vld4q_u16(eight.as_ptr().cast());
                for (suit, masks) in [a, b, c, d].into_iter().enumerate() {
                    by_suit[suit].0[register] = masks;
                }
            }
            by_suit
        }

        fn without(self, other: Self) -> Self { vector!(a = self, b = other => vbicq_u16(a, b)) }
        fn saturating_sub(self, other: Self) -> Self { vector!(a = self, b = other => vqsubq_u16(a, b)) }

        fn mul_high(self, other: Self) -> Self {
            vector!(a = self, b = other => {
                let (low, high) = (vmull_u16(vget_low_u16(a), vget_low_u16(b)), vmull_high_u16(a, b));
                vuzp2q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high))
            })
        }

        fn max(self, other: Self) -> Self { vector!(a = self, b = other => vreinterpretq_u16_s16(vmaxq_s16(signed(a), signed(b)))) }
        fn bit(self) -> Self { vector!(a = self => vshlq_u16(vdupq_n_u16(1), signed(a))) }
        fn count_ones(self) -> Self { vector!(a = self => vpaddlq_u8(vcntq_u8(bytes(a)))) }

        // An index past the table, as each lane's high byte is made, looks up 0.
        fn lookup16(self, table: &[u8; 16]) -> Self {
            let (table, indices) = (transmute::<[u8; 16], uint8x16_t>(*table), self | Self::splat(0xff00));
            vector!(a = indices => lanes(vqtbl1q_u8(table, bytes(a))))
        }

        fn lookup64(self, table: &[u8; 64]) -> Self {
            let (table, indices) = (transmute::<[u8; 64], uint8x16x4_t>(*table), self | Self::splat(0xff00));
            vector!(a = indices => lanes(vqtbl4q_u8(table, bytes(a))))
        }

        fn eq(self, other: Self) -> Self { vector!(a = self, b = other => vceqq_u16(a, b)) }
        fn gt(self, other: Self) -> Self { vector!(a = self, b = other => vcgtq_s16(signed(a), signed(b))) }
        fn select(mask: Self, yes: Self, no: Self) -> Self { vector!(m = mask, a = yes, b = no => vbslq_u16(m, a, b)) }

        fn count_bytes_above(self, other: Self) -> Self {
            vector!(a = self, b = other => lanes(vsubq_u8(bytes(a), vcgtq_s8(signed_bytes(a), signed_bytes(b)))))
        }

        fn dot(self, other: Self) -> int32x4_t {
            let mut sums = vdupq_n_s32(0);
            for register in 0..4 {
                let (a, b) = (signed(self.0[register]), signed(other.0[register]));
                sums = vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b);
            }
            sums
        }

        fn add_sums(a: int32x4_t, b: int32x4_t) -> int32x4_t { vaddq_s32(a, b) }
        fn total(sums: int32x4_t) -> i32 { vaddvq_s32(sums) }
    }
}
