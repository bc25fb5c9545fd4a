//! The choice of an instruction set, and what is built on each.

use railbird::unstable::kernels::pixels::{distance, dot, portable};
use railbird::unstable::kernels::{Half, Simd};

#[test]
fn a_cap_is_obeyed_and_no_cap_gives_the_fastest() {
    for simd in Simd::available() {
        assert_eq!(Simd::capped(&simd.name().to_uppercase()), simd);
    }
    assert_eq!(Some(Simd::capped("")), Simd::available().last());
}

#[test]
fn every_finite_half_converts_both_ways() {
    assert_eq!(
        [1, 0x3c00, 0xc100, 0x7bff].map(|bits| Half(bits).get()),
        [2f32.powi(-24), 1.0, -2.5, 65504.0]
    );
    for half in (0..=Half::MAX.0).flat_map(|bits| [Half(bits), Half(bits | 0x8000)]) {
        assert_eq!(Half::new(half.get()), half);
    }
    assert_eq!(
        (Half::new(1e9), Half::new(1.0009)),
        (Half::MAX, Half(0x3c00))
    );
}

#[test]
fn vector_loops_agree_with_plain_ones_at_every_length() {
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 0..70 {
        let mut bytes = || (0..length).map(|_| rng.u8(..)).collect::<Vec<_>>();
        let (a, b) = (bytes(), bytes());
        let keep: Vec<u8> = bytes()
            .iter()
            .map(|&byte| if byte > 99 { 255 } else { 0 })
            .collect();
        assert_eq!(distance(&a, &b, &keep), portable::distance(&a, &b, &keep));
        let [a, b] = [a, b].map(|bytes| {
            bytes
                .iter()
                .map(|&byte| i16::from(byte) - 128)
                .collect::<Vec<_>>()
        });
        assert_eq!(dot(&a, &b), portable::dot(&a, &b));
    }
}
