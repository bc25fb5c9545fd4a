//! Recordings, whose decisions are made again.

use std::fs;

use crate::support::Bench;

fn recorded() -> (Bench, usize) {
    let bench = Bench::new();
    let events = bench
        .run("play --strategy threshold --hands 6 --seed 3 --record run --json")
        .expect(0)
        .json();
    let decisions = events
        .iter()
        .filter(|event| event["event"] == "decision")
        .count();
    assert!(decisions >= 4);
    (bench, decisions)
}

#[test]
fn decisions_repeat_until_the_strategy_changes() {
    let (bench, decisions) = recorded();
    let run = bench.run("replay run").expect(0);
    assert!(
        run.out
            .contains(&format!("{decisions} of {decisions} decisions the same")),
        "{}",
        run.out
    );
    let run = bench.run("replay run --strategy maniac").expect(1);
    assert!(
        run.out.contains(": was ") && run.out.contains(", now "),
        "{}",
        run.out
    );
}

#[test]
fn a_frame_that_no_longer_reads_has_no_decision() {
    let (bench, _) = recorded();
    image::RgbImage::new(1024, 720)
        .save(bench.path("run/000001.png"))
        .unwrap();
    let lines = bench.run("replay run --json").expect(1).json();
    assert!(lines[0]["decision"]["recorded"].is_object() && lines[0]["decision"]["now"].is_null());
    assert!(lines[1]["decision"]["now"].is_object());
}

#[test]
fn a_program_that_a_recording_names_is_not_run_unasked() {
    let (bench, _) = recorded();
    let index = bench.path("run/recording.jsonl");
    fs::write(
        &index,
        fs::read_to_string(&index)
            .unwrap()
            .replacen("threshold", "exec:mkdir ran", 1),
    )
    .unwrap();
    let run = bench.run("replay run").expect(0);
    assert!(
        run.err.contains("--strategy") && !bench.path("ran").exists(),
        "{}",
        run.err
    );
}

#[test]
fn a_recording_keeps_the_parameters_that_it_was_played_with() {
    let bench = Bench::new();
    bench
        .run("play --gap -30 --all-in-gap 2 --hands 4 --seed 5 --record run")
        .expect(0);
    bench.run("replay run").expect(0);
    bench.run("replay run --strategy threshold").expect(1);
}

#[test]
fn every_region_of_a_recorded_frame_is_readable() {
    let (bench, _) = recorded();
    bench.run("calibrate check practice run").expect(0);
}

#[test]
fn a_folder_with_a_recording_gives_statistics() {
    let (bench, _) = recorded();
    assert_eq!(bench.run("stats . --json").expect(0).json()[0]["hands"], 6);
}
