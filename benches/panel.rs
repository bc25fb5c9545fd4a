//! The panel benchmark.

fn main() {}
