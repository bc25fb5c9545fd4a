//! The real client.

use std::path::Path;
use std::process::Command;

use crate::support::{Bench, in_repository, run};

fn collect(out: &Path, options: &str) {
    let mut command = Command::new("python3");
    command
        .arg("-B")
        .arg(in_repository("tests/pokerth/collect_frames.py"))
        .arg(out);
    command.args(options.split(' '));
    run(command).expect(0);
}

#[test]
#[ignore = "needs PokerTH, Xvfb, xdotool and Python"]
fn fresh_frames_read_as_the_log_says() {
    let bench = Bench::new();
    collect(
        &bench.path("fresh"),
        "--frames 8 --seats 4 --deck default4c --size 1280x720 --offset 33,17 --cash 1000000 --small-blind 2500 --locale de_DE.UTF-8",
    );
    let run = bench.run("replay fresh --profile pokerth").expect(0);
    assert!(run.out.contains("8 of 8 labelled right"), "{}", run.out);
}

#[test]
#[ignore = "needs ../shared, PokerTH, Xvfb, xdotool and Python"]
fn templates_learned_from_the_shared_frames_read_fresh_ones() {
    let bench = Bench::new();
    let mut learn = bench.command("calibrate learn pokerth --out learned --frames");
    learn.arg(in_repository("../shared/pokerth/frames"));
    let learned = run(learn).expect(0);
    assert!(
        !learned.out.contains("lacks") && learned.out.contains("60 of 60"),
        "{}",
        learned.out
    );

    collect(
        &bench.path("fresh"),
        "--frames 8 --seats 5 --cash 86730 --small-blind 195",
    );
    // The learned profile is self-contained, so it needs no installed client.
    let mut replay = bench.command("replay fresh --profile learned/profile.toml");
    replay.env("RAILBIRD_CLIENT_DATA", bench.path("nowhere"));
    assert!(run(replay).expect(0).out.contains("8 of 8 labelled right"));
}
