//! The practice benchmark.

fn main() {}
