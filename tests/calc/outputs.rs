//! A command replaces only the files that it wrote.

use crate::run::Scratch;

pub const SOLVE: &str = "solve AA,76o QQ --board Kd8s3h3c2d --pot 100 --stack 100";
const ARENA: &str = "arena rock caller --hands 2 --history";
const TUNE: &str = "--against rock --seats 2 --hands 2 --population 4 --out default-tuned.toml";
const FOREIGN: &str = "did not write it";
pub const UNSEALED_ARENA: &str = include_str!("../data/formats/arena-unsealed.phhs");

/// Each command that writes one file, up to that file's name.
fn writers(scratch: &Scratch) -> [String; 3] {
    scratch.write("in.phhs", UNSEALED_ARENA);
    let convert = "convert in.phhs --out".to_owned();
    [format!("{SOLVE} --save"), ARENA.to_owned(), convert]
}

#[test]
fn a_users_file_is_replaced_only_by_force() {
    let scratch = Scratch::new();
    for writer in writers(&scratch) {
        scratch.write("mine.phhs", "my hands");
        scratch.refuses(&format!("{writer} mine.phhs"), FOREIGN);
        scratch.succeeds(&format!("{writer} mine.phhs --force"));
        assert_ne!(scratch.read("mine.phhs"), b"my hands");
    }
}

#[test]
fn a_command_replaces_its_own_file_and_no_other_commands() {
    let scratch = Scratch::new();
    let writers = writers(&scratch);
    for own in &writers {
        scratch.write("out.phhs", "");
        scratch.succeeds(&format!("{own} out.phhs"));
        for other in writers.iter().filter(|other| *other != own) {
            scratch.refuses(&format!("{other} out.phhs"), FOREIGN);
        }
        scratch.write("moved.phhs", scratch.read("out.phhs"));
        scratch.succeeds(&format!("{own} moved.phhs"));
    }
}

#[test]
fn a_file_that_was_changed_is_the_users() {
    let scratch = Scratch::new();
    for writer in writers(&scratch) {
        scratch.succeeds(&format!("{writer} out.phhs --force"));
        let own = scratch.read("out.phhs");
        let mut edited = own.clone();
        edited[own.len() / 2] ^= 1;
        let hand = UNSEALED_ARENA.as_bytes();
        for changed in [edited, [&own, hand].concat(), [hand, &own].concat()] {
            scratch.write("out.phhs", changed);
            scratch.refuses(&format!("{writer} out.phhs"), FOREIGN);
        }
    }
}

#[test]
fn an_input_is_not_replaced() {
    let scratch = Scratch::new();
    scratch.write("in.phhs", UNSEALED_ARENA);
    scratch.succeeds("convert in.phhs --out hands/all.phhs");
    scratch.refuses("convert hands/all.phhs --out ./hands/all.phhs", "an input");
    scratch.refuses("convert hands --out hands/all.phhs", "an input");
    scratch.succeeds(&format!("{SOLVE} --save a"));
    scratch.refuses("solve --open a --save a --without-rivers", "an input");
}

#[test]
fn the_files_of_an_earlier_release_are_known() {
    let scratch = Scratch::new();
    scratch.write("a.phhs", UNSEALED_ARENA.repeat(2));
    scratch.refuses(&format!("{ARENA} a.phhs"), FOREIGN);
    scratch.write("a.phhs", UNSEALED_ARENA);
    scratch.succeeds(&format!("{ARENA} a.phhs"));
    scratch.write("a", include_bytes!("../data/formats/turn-1.solution"));
    scratch.succeeds(&format!("{SOLVE} --save a"));
}

#[test]
fn a_population_that_was_saved_for_default_goes_on_as_exploit() {
    let scratch = Scratch::new();
    let population = include_str!("../data/formats/population-v1-ranges.toml");
    let winner = include_str!("../data/formats/tuned-unsealed.toml");
    scratch.write("default-tuned.population.toml", population);
    scratch.write("default-tuned.toml", winner);
    scratch.refuses(&format!("tune default {TUNE}"), "of kind \"ranges\"");
    let resumed = scratch.run(&format!("tune exploit {TUNE} --generations 2"));
    assert!(
        resumed.err.starts_with("resuming after generation 1"),
        "{}",
        resumed.err
    );
    scratch.refuses(
        &format!("tune exploit {TUNE} --generations 1"),
        "--generations",
    );
}

#[test]
fn a_restart_of_tune_spares_a_users_files() {
    for name in ["default-tuned.toml", "default-tuned.population.toml"] {
        let scratch = Scratch::new();
        scratch.write(name, "version = 1\nkind = 'rules'\n");
        scratch.refuses(
            &format!("tune rock {TUNE} --generations 1 --restart"),
            FOREIGN,
        );
    }
}

#[test]
fn pictures_replace_only_their_own_commands() {
    let scratch = Scratch::new();
    scratch.succeeds("calibrate capture shots --theme classic --frames 1");
    let check = "calibrate check practice shots --out pictures";
    scratch.write("pictures/000.png", scratch.read("shots/000.png"));
    scratch.refuses(check, FOREIGN);
    scratch.succeeds(&format!("{check} --force"));
    scratch.succeeds(check);
    image::open(scratch.path("pictures/000.png")).unwrap();
    scratch.refuses(
        "replay shots --profile practice --failures pictures",
        FOREIGN,
    );
}

#[test]
fn calibration_and_recording_spare_a_users_folder() {
    for (file, words, cause) in [
        (
            "profile.toml",
            "calibrate auto shots --seats 6 --out",
            FOREIGN,
        ),
        (
            "overview.png",
            "calibrate auto shots --seats 6 --out",
            FOREIGN,
        ),
        ("marks/fold.png", "calibrate mark shots --out", FOREIGN),
        (
            "profile.toml",
            "calibrate learn practice --frames shots --out",
            FOREIGN,
        ),
        (
            "learned/deck_0/mine.png",
            "calibrate learn practice --frames shots --out",
            FOREIGN,
        ),
        ("000002.png", "play --hands 3 --record", "holds a recording"),
    ] {
        let scratch = Scratch::new();
        std::fs::create_dir(scratch.path("shots")).unwrap();
        image::RgbImage::new(8, 8)
            .save(scratch.path("shots/a.png"))
            .unwrap();
        scratch.write(&format!("mine/{file}"), "mine");
        scratch.refuses(&format!("{words} mine"), cause);
    }
}

#[test]
fn force_replaces_a_recording_and_nothing_else() {
    let scratch = Scratch::new();
    scratch.write("frames/000900.png", "an old frame");
    scratch.write("frames/notes.txt", "mine");
    scratch.succeeds("play --hands 1 --strategy caller --record frames --force");
    assert!(!scratch.path("frames/000900.png").exists());
    assert_eq!(scratch.read("frames/notes.txt"), b"mine");
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_its_target_and_stays() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink("target", scratch.path("link")).unwrap();
    scratch.succeeds(&format!("{ARENA} link"));
    scratch.succeeds(&format!("{ARENA} link"));
    assert!(scratch.path("link").is_symlink() && scratch.read("target").starts_with(b"[1]"));
    scratch.refuses(&format!("{SOLVE} --save link"), FOREIGN);
}

#[cfg(unix)]
#[test]
fn standard_output_is_added_to_and_never_replaced() {
    let scratch = Scratch::new();
    scratch.shell(&format!("(echo before; \"$0\" {ARENA} /dev/stdout) > log"));
    let log = String::from_utf8(scratch.read("log")).unwrap();
    assert!(
        log.starts_with("before\n[1]\n") && log.contains("2 hands"),
        "{log}"
    );
    let piped = scratch.shell(&format!(
        "\"$0\" {ARENA} /dev/fd/3 3>&1 >/dev/null | \"$0\" stats -"
    ));
    assert!(piped.out.starts_with("2 hands"), "{}", piped.err);
}
