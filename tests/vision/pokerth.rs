//! The labelled PokerTH frames, as taken and as other displays would show them.

use std::env;
use std::path::PathBuf;
use std::sync::Arc;

use image::RgbImage;
use image::imageops::{self, FilterType};
use railbird::unstable::vision::labels::{Key, Label, Labels};
use railbird::unstable::vision::{Field, Profile, Rect, load_image};
use rayon::prelude::*;

use crate::frames::{compressed, covered, dimmed, read, scaled, smudged};

/// Reads every `step`th frame after `change`, and gives the share with every field right.
/// No field may have a wrong value. RAILBIRD_FRAMES names another folder, and then all are read.
fn share_right(
    what: &str,
    step: usize,
    change: impl Fn(&RgbImage, usize) -> RgbImage + Sync,
) -> f64 {
    let (folder, step) = match env::var_os("RAILBIRD_FRAMES") {
        Some(folder) => (PathBuf::from(folder), 1),
        None => ("../shared/pokerth/frames".into(), step),
    };
    let (profile, labels) = (
        Arc::new(Profile::load("pokerth").unwrap()),
        Labels::load(&folder).unwrap(),
    );
    let labels: Vec<&Label> = labels.iter().step_by(step).collect();
    assert!(
        !labels.is_empty(),
        "no labelled frames in {}",
        folder.display()
    );
    let right = labels.par_iter().enumerate().filter(|(index, label)| {
        let frame = change(&load_image(&folder.join(label.file())).unwrap(), *index);
        let Some(reading) = read(&profile, &frame) else {
            return false;
        };
        let differences = label.differences(&Label::of(label.file(), Some(&reading)));
        assert!(
            !differences
                .iter()
                .any(|difference| difference.is_wrong_value()),
            "{what}, {}: {differences:?}",
            label.file()
        );
        differences.is_empty()
    });
    let right = right.count();
    println!("{what}: {right} of {} right", labels.len());
    right as f64 / labels.len() as f64
}

#[test]
#[ignore = "needs ../shared and PokerTH"]
fn every_field_of_every_frame_is_right() {
    assert_eq!(share_right("as taken", 1, |frame, _| frame.clone()), 1.0);
}

#[test]
#[ignore = "needs ../shared and PokerTH"]
fn scaled_dimmed_and_compressed_frames_are_read() {
    for scale in [1.25, 1.5, 2.0] {
        for filter in [
            FilterType::Nearest,
            FilterType::Triangle,
            FilterType::Lanczos3,
        ] {
            let what = format!("{filter:?} at {scale}");
            assert!(
                share_right(&what, 8, |frame, _| scaled(frame, scale, filter)) >= 0.95,
                "{what}"
            );
        }
    }
    assert!(share_right("dimmed", 4, |frame, _| dimmed(frame, 0.92)) >= 0.95);
    assert!(share_right("JPEG", 4, |frame, _| compressed(frame, 85)) >= 0.95);
}

#[test]
#[ignore = "needs ../shared and PokerTH"]
fn blurred_and_covered_frames_give_no_wrong_value() {
    for sigma in [1.3, 2.0, 4.0] {
        let share = share_right(&format!("blurred by {sigma}"), 8, |frame, _| {
            imageops::blur(frame, sigma)
        });
        assert!(sigma < 4.0 || share == 0.0);
    }
    share_right("patched", 1, |frame, index| {
        let mut rng = fastrand::Rng::with_seed(index as u64);
        (0..12).fold(frame.clone(), |frame, patch| {
            let rect = Rect::new(
                rng.i32(200..850),
                rng.i32(20..520),
                rng.u32(6..120),
                rng.u32(6..60),
            );
            if patch % 2 == 0 {
                covered(&frame, rect, [rng.u8(120..); 3])
            } else {
                smudged(&frame, rect, 2.5)
            }
        })
    });
}

#[test]
#[ignore = "needs ../shared and PokerTH"]
fn the_hard_frames_are_read_right_or_not_at_all() {
    let profile = Arc::new(Profile::load("pokerth").unwrap());
    let seen = |name: &str, keys: &[Key]| {
        let frame = load_image(format!("../shared/pokerth/hard/{name}.png").as_ref()).unwrap();
        let label = Label::of(name, read(&profile, &frame).as_ref());
        keys.iter().map(|&key| label.text(key)).collect::<Vec<_>>()
    };
    let keys = [
        Key::HeroTurn,
        Key::Hole,
        Key::Board,
        Key::Pot,
        Key::ToCall,
        Key::Stack,
    ];
    for name in ["warm-tint", "display-p3", "scaled-95"] {
        assert_eq!(
            seen(name, &keys),
            ["true", "9d 7c", "none", "70", "20", "5000"],
            "{name}"
        );
    }
    assert_eq!(seen("shadow", &[Key::HeroTurn, Key::Hole]), ["true", "?"]);
    assert_eq!(
        seen("stack-covered", &[Key::Stack, Key::ToCall]),
        ["?", "3900"]
    );
}

#[test]
#[ignore = "needs ../shared and PokerTH"]
fn a_stack_that_the_call_button_belies_is_unreadable() {
    let profile = Arc::new(Profile::load("pokerth").unwrap());
    let frame = load_image("../shared/pokerth/hard/stack-covered.png".as_ref()).unwrap();
    // With felt in place of the window, "$3" is a well-formed amount.
    let reading = read(
        &profile,
        &covered(&frame, Rect::new(500, 370, 90, 14), [22, 90, 0]),
    )
    .unwrap();
    assert_eq!([reading.stack, reading.to_call], [Field::Unreadable; 2]);
}
