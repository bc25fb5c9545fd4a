//! Sixteen floats on each instruction set, for the solver and the recognisers.

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512;
#[cfg(target_arch = "aarch64")]
pub(super) mod neon;
pub(super) mod portable;
mod vector;

pub use vector::Half;
pub(crate) use vector::{FloatRow, Floats, HalfRow, WIDTH};
