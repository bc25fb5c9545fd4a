//! The equity benchmark.

fn main() {}
