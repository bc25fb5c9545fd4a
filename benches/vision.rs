//! The vision benchmark.

fn main() {}
