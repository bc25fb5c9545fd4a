//! `railbird tune`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use railbird::unstable::strategy::arena::tune::Population;
use tempfile::TempDir;

use crate::{assert_refused, command, json, run_in, spec, stderr};

const TUNE: &str =
    "tune bad.toml --against tight-aggressive --seats 2 --hands 1000 --population 6 --json";

/// A folder with a strategy that plays every hand and calls every bet.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let bad = "version = 1\nkind = 'rules'\n[parameters]\nstack_off = 100\nreraise = 100\ncall_grade = 0\nbig_call_grade = 0";
    fs::write(folder.path().join("bad.toml"), bad).unwrap();
    folder
}

#[test]
fn it_improves_a_bad_file() {
    let folder = folder();
    let result = json(&run_in(folder.path(), &format!("{TUNE} --generations 6")));
    assert_eq!(result["confirmed"], true, "{result}");
    let tuned = spec(folder.path().join("bad-tuned.toml").to_str().unwrap());
    assert_eq!(
        result["parameters"]["open"],
        tuned.file().unwrap().values()[0]
    );
}

#[test]
fn a_killed_run_resumes_to_the_same_end() {
    let (whole, killed) = (folder(), folder());
    let mut child = command(killed.path(), &format!("{TUNE} --generations 100000"))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let progress = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .nth(1)
        .unwrap()
        .unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(progress.starts_with("generation 2/"), "{progress}");

    let saved = Population::load(&killed.path().join("bad-tuned.population.toml"))
        .unwrap()
        .unwrap();
    let line = format!("{TUNE} --generations {}", saved.generation + 2);
    let resumed = run_in(killed.path(), &line);
    assert!(
        stderr(&resumed).starts_with(&format!("resuming after generation {}", saved.generation))
    );
    assert_eq!(json(&resumed), json(&run_in(whole.path(), &line)));
}

#[test]
fn it_overwrites_nothing_unasked() {
    let folder = folder();
    let run = |flags: &str| run_in(folder.path(), &format!("{TUNE} --generations 1 {flags}"));
    fs::write(folder.path().join("mine.toml"), "").unwrap();
    assert_refused(&run("--out mine.toml"), "exists");
    json(&run(""));
    assert_refused(&run("--seed 1"), "other settings");
    fs::write(
        folder.path().join("bad-tuned.population.toml"),
        "version = 2",
    )
    .unwrap();
    assert_refused(&run(""), "version 2");
    assert_refused(&run_in(folder.path(), "tune exec:bot"), "no parameters");
}

#[test]
fn the_first_version_of_a_population_still_opens() {
    let sample = Path::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/formats/population-v1.toml"
    ));
    let population = Population::load(sample).unwrap().unwrap();
    assert_eq!(
        (population.generation, &*population.terms.kind),
        (1, "threshold")
    );
    assert!(population.fitness().is_some());
}

#[test]
fn a_users_files_are_not_replaced() {
    let folder = folder();
    let before = fs::read(folder.path().join("bad.toml")).unwrap();
    let tuned = run_in(folder.path(), &format!("{TUNE} --out ./bad.toml --restart"));
    assert_refused(&tuned, "did not write it");
    assert_refused(
        &run_in(
            folder.path(),
            "arena rock rock --hands 2 --history bad.toml",
        ),
        "did not write it",
    );
    assert_eq!(fs::read(folder.path().join("bad.toml")).unwrap(), before);

    let tune = format!("{TUNE} --generations 3");
    json(&run_in(folder.path(), &tune));
    fs::write(folder.path().join("bad-tuned.toml"), "edited").unwrap();
    assert_refused(&run_in(folder.path(), &tune), "changed since");
    json(&run_in(folder.path(), &format!("{tune} --force")));
    let kept = fs::read(folder.path().join("bad-tuned.previous.toml"));
    assert!(kept.unwrap().starts_with(b"edited\n"));
}

#[test]
#[cfg(unix)]
fn a_broken_opponent_is_reported() {
    let line = "tune rock --against exec:false --seats 2 --hands 20 --population 4 --generations 1";
    let said = stderr(&crate::run(line));
    assert!(said.contains(r#"warning: opponent "exec:false""#), "{said}");
}

#[test]
fn a_file_that_another_run_is_writing_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (file, line) in [
        ("a.population.toml", "tune threshold --out a.toml"),
        ("a.phhs", "arena rock rock --history a.phhs"),
    ] {
        let _lock = railbird::unstable::store::Lock::take(&folder.path().join(file)).unwrap();
        let output = crate::run_in(folder.path(), line);
        crate::assert_refused(&output, "another railbird is writing");
    }
}
