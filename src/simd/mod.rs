//! Vector code: thirty-two 16-bit lanes or sixteen floats, on whichever instruction set the CPU has.
//!
//! A [`Kernel`] is written once against [`Lanes`], and [`Simd::run`] compiles it for each set. All
//! that it calls with a vector must be `#[inline(always)]`, which rules out closures: code that is
//! not inlined into `run` is compiled without the set's features, and crawls.
//!
//! Every set has the same lanes and gives the same bits, so a seed means the same on any CPU.

/// Defines inlined methods whose bodies are intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident($($parameter:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameter)*) -> $output {
            // SAFETY: the vector types are private, and only their set's `run` hands them out, where
            // the CPU has the features. Transmutes are between arrays of numbers and vectors of one size.
            unsafe { $body }
        }
    )*};
}

/// Implements each operator for a vector, by a body that applies the operator's function to the
/// registers of two vectors. `$methods` is the macro that defines the vector's methods.
macro_rules! operators {
    ($methods:ident! for $vector:ident: |$apply:ident, $a:ident, $b:ident| $body:expr;
     $($operator:ident $method:ident $function:path,)*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            $methods! {
                fn $method(self, other: Self) -> Self {
                    let ($apply, $a, $b) = ($function, self, other);
                    $body
                }
            }
        }
    )*};
}

/// The mask methods of [`Lanes`], for a set whose mask is a vector with all ones where it holds.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! vector_masks {
    () => {
        type Mask = Self;

        #[inline(always)]
        fn disjoint(self, other: Self) -> Self {
            (self & other).is_zero()
        }

        #[inline(always)]
        fn both(a: Self, b: Self) -> Self {
            a & b
        }

        #[inline(always)]
        fn when(self, mask: Self) -> Self {
            self & mask
        }

        #[inline(always)]
        fn unless(self, mask: Self) -> Self {
            self.without(mask)
        }

        #[inline(always)]
        fn count(self, mask: Self) -> Self {
            self - mask
        }
    };
}

/// Works out `$body` for each of the four registers in the named arrays.
#[cfg(target_arch = "aarch64")]
macro_rules! each {
    ($($name:ident = $vector:expr),* => $body:expr) => {[
        { $(let $name = $vector[0];)* $body },
        { $(let $name = $vector[1];)* $body },
        { $(let $name = $vector[2];)* $body },
        { $(let $name = $vector[3];)* $body },
    ]};
}

/// Makes a [`Kernel`] of a function that is generic over [`Lanes`] or [`Floats`]. It is then
/// called with a [`Simd`] before its own arguments.
macro_rules! kernel {
    ($(#[$doc:meta])* $vis:vis fn $name:ident<$F:ident: $Vector:ident>($($argument:ident: $kind:ty),* $(,)?)
     $(-> $output:ty)? $body:block) => {
        $(#[$doc])*
        $vis fn $name(simd: $crate::simd::Simd, $($argument: $kind),*) $(-> $output)? {
            // A body may leave its vectors to the compiler.
            #[allow(clippy::extra_unused_type_parameters)]
            #[inline(always)]
            fn body<$F: $crate::simd::$Vector>($($argument: $kind),*) $(-> $output)? $body

            struct Arguments<T>(T);

            #[allow(unused_parens)]
            impl $crate::simd::Kernel for Arguments<($($kind,)*)> {
                type Output = ($($output)?);

                #[inline(always)]
                fn run<V: $crate::simd::Lanes>(self) -> Self::Output {
                    let ($($argument,)*) = self.0;
                    body::<$crate::simd::vector_of::$Vector<V>>($($argument),*)
                }
            }
            simd.run(Arguments(($($argument,)*)))
        }
    };
}
pub(crate) use kernel;

/// Each kind of vector of the instruction set whose [`Lanes`] are `V`.
pub(crate) mod vector_of {
    pub type Lanes<V> = V;
    pub type Floats<V> = <V as super::Lanes>::Floats;
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod floats;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
pub mod pixels;
mod portable;

use std::sync::OnceLock;

pub(crate) use floats::Floats;
pub(crate) use lanes::{Kernel, LANES, Lanes, Row};

/// An instruction set that this CPU has. Only [`Simd::available`] makes one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Simd(Set);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Simd {
    /// Every set that the CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Simd> {
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, avx2::detected()),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, avx2::detected() && avx512::detected()),
            #[cfg(target_arch = "aarch64")]
            (Set::Neon, neon::detected()),
        ];
        sets.into_iter()
            .filter_map(|(set, detected)| detected.then_some(Simd(set)))
    }

    /// The fastest set, or the one that `RAILBIRD_SIMD` names if the CPU has it.
    pub fn chosen() -> Simd {
        static CHOSEN: OnceLock<Simd> = OnceLock::new();
        *CHOSEN.get_or_init(|| Simd::capped(&std::env::var("RAILBIRD_SIMD").unwrap_or_default()))
    }

    /// What `RAILBIRD_SIMD` says, if that is no set's name.
    pub(crate) fn unknown_cap() -> Option<String> {
        let cap = std::env::var("RAILBIRD_SIMD").ok()?;
        let known = ["", "portable", "avx2", "avx512", "neon"]
            .contains(&cap.trim().to_lowercase().as_str());
        (!known).then_some(cap)
    }

    /// The set of this name, or else the fastest.
    pub fn capped(cap: &str) -> Simd {
        let named = Simd::available().find(|simd| simd.name().eq_ignore_ascii_case(cap.trim()));
        named
            .or(Simd::available().last())
            .unwrap_or(Simd(Set::Portable))
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Set::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => "avx512",
            #[cfg(target_arch = "aarch64")]
            Set::Neon => "neon",
        }
    }

    /// About how many times longer the kernels take than on AVX-512.
    pub(crate) fn slowdown(self) -> f64 {
        match self.0 {
            Set::Portable => 6.0,
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => 1.7,
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => 1.0,
            // Not measured, but taken from the width of its registers.
            #[cfg(target_arch = "aarch64")]
            Set::Neon => 4.0,
        }
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Set::Portable => portable::run(kernel),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` made this value, having detected the features that `run` enables.
            Set::Avx2 => unsafe { avx2::run(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Set::Avx512 => unsafe { avx512::run(kernel) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: `available` made this value, having detected NEON.
            Set::Neon => unsafe { neon::run(kernel) },
        }
    }
}
