//! The stats benchmark.

fn main() {}
