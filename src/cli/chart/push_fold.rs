//! `railbird chart --push-fold`.

use std::io::{self, Write};

use serde_json::json;

use super::Args;
use crate::cards::{Combo, HandClass, Range};
use crate::cli::range::{grid, square};
use crate::cli::{Status, support};
use crate::strategy::PushFold;

pub fn depth(text: &str) -> Result<f64, &'static str> {
    let depth = text.to_lowercase().trim_end_matches("bb").parse().ok();
    depth
        .filter(|depth| (1.0..=200.0).contains(depth))
        .ok_or("give the shorter stack in big blinds, from 1 to 200")
}

pub fn run(depth: f64, args: &Args) -> anyhow::Result<Status> {
    let solved = PushFold::solve(depth);
    // The solver only nears 0 and 1, and two decimals are as fine as anyone can mix.
    let rounded = |often: f64| (often * 100.0).round() / 100.0;
    let push = |class| rounded(solved.push(class));
    let call = |class| rounded(solved.call(class));
    let pushed = Range::from_fn(|combo| push(combo.class()));
    let called = Range::from_fn(|combo| call(combo.class()));
    let percent = |range: &Range| 100.0 * range.combos() / Combo::COUNT as f64;

    let mut out = io::stdout().lock();
    if args.json {
        let hand = |&class: &HandClass| json!({"hand": class.to_string(), "push": push(class), "call": call(class)});
        support::print_json(&json!({
            "big_blinds": depth,
            "push": {"percent": percent(&pushed), "range": pushed.to_string()},
            "call": {"percent": percent(&called), "range": called.to_string()},
            "hands": HandClass::by_strength().iter().map(hand).collect::<Vec<_>>(),
        }))?;
    } else if args.csv {
        writeln!(out, "hand,push,call")?;
        for &class in HandClass::by_strength() {
            writeln!(out, "{class},{},{}", push(class), call(class))?;
        }
    } else {
        writeln!(
            out,
            "Heads-up with {depth} big blinds, blinds included, and no ante."
        )?;
        let (pushes, calls) = (percent(&pushed), percent(&called));
        writeln!(
            out,
            "\nThe small blind pushes {pushes:.1}% of hands:\n{pushed}\n"
        )?;
        grid::write(&mut out, |class| square(class, push(class)))?;
        writeln!(
            out,
            "\nThe big blind calls with {calls:.1}% of hands:\n{called}\n"
        )?;
        grid::write(&mut out, |class| square(class, call(class)))?;
    }
    Ok(Status::Done)
}
