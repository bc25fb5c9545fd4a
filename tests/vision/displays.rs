//! Tables as other displays and viewers show them: at any scale, and in other colours.
//!
//! RAILBIRD_SOAK_SCALES=1 tries every scale from 30 to 300% in steps of 0.5, and not a sample.

use cpu_time::ThreadTime;
use image::RgbImage;
use image::imageops::FilterType;
use railbird::unstable::practice::Theme;
use railbird::unstable::vision::Reading;
use railbird::unstable::vision::labels::{Key, Label};
use rayon::prelude::*;

use crate::frames::{Client, read, scaled, wrong_values};

const FILTERS: [FilterType; 4] = [
    FilterType::Triangle,
    FilterType::Lanczos3,
    FilterType::Nearest,
    FilterType::CatmullRom,
];

/// The fields that a decision needs.
fn main_fields(reading: &Reading) -> Label {
    use Key::*;
    Label::of("", Some(reading)).only(&[HeroTurn, Hole, Board, Opponents, Pot, ToCall, Stack])
}

/// Every scale ends, and none misreads. Gives those that were read in full, in half percents.
fn sweep(client: &Client) -> Vec<(usize, bool)> {
    let is_soak = std::env::var_os("RAILBIRD_SOAK_SCALES").is_some();
    let step = |half_percent: &usize| if *half_percent < 200 { 3 } else { 23 };
    let scales: Vec<usize> = (60..=600)
        .filter(|at| is_soak || at % step(at) == 0)
        .collect();
    let try_scale = |&at: &usize| {
        let (frame, filter) = (&client.frames[at % client.frames.len()], FILTERS[at % 4]);
        let (clean, shown) = (
            read(&client.profile, frame).unwrap(),
            scaled(frame, at as f32 / 200.0, filter),
        );
        let start = ThreadTime::now();
        let seen = read(&client.profile, &shown);
        let took = start.elapsed();
        let wrong = seen.iter().flat_map(|seen| wrong_values(seen, &clean));
        let wrong: Vec<_> = wrong
            .map(|wrong| format!("{}%, {filter:?}: {wrong}", at as f32 / 2.0))
            .collect();
        let is_read = seen
            .as_ref()
            .is_some_and(|seen| main_fields(seen) == main_fields(&clean));
        ((at, is_read), ((took, at), wrong))
    };
    let (outcomes, (times, wrong)): (Vec<_>, (Vec<_>, Vec<_>)) =
        scales.par_iter().map(try_scale).unzip();
    let (took, at) = times.into_iter().max().unwrap();
    let unread = outcomes
        .iter()
        .filter(|(at, is_read)| !is_read && *at >= 140);
    println!(
        "{}: {} scales; the slowest took {took:?} at {}%; not read in full from 70% up: {:?}",
        client.profile.name(),
        scales.len(),
        at as f32 / 2.0,
        unread.map(|(at, _)| *at as f32 / 2.0).collect::<Vec<_>>(),
    );
    assert_eq!(wrong.concat(), [""; 0]);
    outcomes
}

/// The share of the scales from `least` to `most` percent that were read in full.
fn share_read(outcomes: &[(usize, bool)], least: usize, most: usize) -> f32 {
    let within = outcomes
        .iter()
        .filter(|(at, _)| (2 * least..=2 * most).contains(at));
    within.clone().filter(|(_, is_read)| *is_read).count() as f32 / within.count() as f32
}

#[test]
fn the_practice_table_is_read_or_not_found_at_any_scale() {
    let outcomes = sweep(&Client::practice(Theme::Classic));
    assert!(share_read(&outcomes, 75, 100) >= 0.7 && share_read(&outcomes, 100, 300) >= 0.9);
}

#[test]
#[ignore = "needs ../shared and PokerTH"]
fn pokerth_is_read_or_not_found_at_any_scale() {
    let outcomes = sweep(&Client::pokerth());
    assert!(share_read(&outcomes, 90, 100) >= 0.5 && share_read(&outcomes, 100, 300) >= 0.8);
}

/// What a display does to a colour whose channels run from 0 to 1.
type Tint = fn([f32; 3]) -> [f32; 3];

fn times(rgb: [f32; 3], gains: [f32; 3]) -> [f32; 3] {
    [0, 1, 2].map(|channel| rgb[channel] * gains[channel])
}

/// `rgb` in other primaries, on a display with a gamma of 2.2.
fn in_gamut(rgb: [f32; 3], matrix: [[f32; 3]; 3]) -> [f32; 3] {
    let light = rgb.map(|level| level.powf(2.2));
    matrix.map(|row| {
        times(light, row)
            .iter()
            .sum::<f32>()
            .max(0.0)
            .powf(1.0 / 2.2)
    })
}

fn display_p3(rgb: [f32; 3]) -> [f32; 3] {
    in_gamut(
        rgb,
        [
            [0.822, 0.178, 0.0],
            [0.033, 0.967, 0.0],
            [0.017, 0.072, 0.911],
        ],
    )
}

const TINTS: [(&str, Tint); 12] = [
    ("5500 K", |rgb| times(rgb, [1.0, 0.93, 0.87])),
    ("4500 K", |rgb| times(rgb, [1.0, 0.86, 0.73])),
    ("3400 K", |rgb| times(rgb, [1.0, 0.76, 0.53])),
    ("2700 K", |rgb| times(rgb, [1.0, 0.66, 0.35])),
    ("cold", |rgb| times(rgb, [0.82, 0.9, 1.0])),
    ("dim", |rgb| times(rgb, [0.6; 3])),
    ("gamma 0.8", |rgb| rgb.map(|level| level.powf(0.8))),
    ("gamma 1.25", |rgb| rgb.map(|level| level.powf(1.25))),
    ("video levels", |rgb| {
        rgb.map(|level| (16.0 + 219.0 * level) / 255.0)
    }),
    ("Display P3", display_p3),
    ("Display P3 at night", |rgb| {
        times(display_p3(rgb), [1.0, 0.86, 0.73])
    }),
    ("Adobe RGB", |rgb| {
        in_gamut(
            rgb,
            [[0.715, 0.285, 0.0], [0.0, 1.0, 0.0], [0.0, 0.041, 0.959]],
        )
    }),
];

fn tinted(frame: &RgbImage, tint: Tint) -> RgbImage {
    let (mut shown, mut known) = (frame.clone(), ([0; 3], tint([0.0; 3])));
    for pixel in shown.pixels_mut() {
        if pixel.0 != known.0 {
            known = (pixel.0, tint(pixel.0.map(|level| f32::from(level) / 255.0)));
        }
        pixel.0 = known.1.map(|level| (level * 255.0).round() as u8);
    }
    shown
}

fn tints_are_undone(client: &Client) {
    let try_tint = |(index, &(name, tint)): (usize, &(&str, Tint))| {
        let mut faults = Vec::new();
        for (nth, scale) in [1.0, 1.0, 1.25].into_iter().enumerate() {
            let frame = &client.frames[(5 * index + 2 * nth) % client.frames.len()];
            let clean = read(&client.profile, frame).unwrap();
            let shown = tinted(&scaled(frame, scale, FilterType::CatmullRom), tint);
            let seen = read(&client.profile, &shown).unwrap_or_default();
            let mut found = wrong_values(&seen, &clean);
            found.extend(
                main_fields(&clean)
                    .differences(&main_fields(&seen))
                    .iter()
                    .map(ToString::to_string),
            );
            faults.extend((!found.is_empty()).then(|| format!("{name} at {scale}: {found:?}")));
        }
        faults
    };
    let faults: Vec<String> = TINTS.par_iter().enumerate().flat_map(try_tint).collect();
    assert!(
        faults.is_empty(),
        "{}:\n{}",
        client.profile.name(),
        faults.join("\n")
    );
}

#[test]
fn tints_of_the_practice_table_are_undone() {
    for theme in Theme::ALL {
        tints_are_undone(&Client::practice(theme));
    }
}

#[test]
#[ignore = "needs ../shared and PokerTH"]
fn tints_of_pokerth_are_undone() {
    tints_are_undone(&Client::pokerth());
}

#[test]
fn no_tint_gives_a_calibrated_table_a_wrong_value() {
    let client = Client::calibrated(Theme::Midnight);
    for (at, (name, tint)) in TINTS.into_iter().enumerate() {
        let frame = &client.frames[3 * at % client.frames.len()];
        let clean = read(&client.profile, frame).unwrap();
        let seen = read(&client.profile, &tinted(frame, tint));
        let wrong = seen.iter().flat_map(|seen| wrong_values(seen, &clean));
        assert_eq!(wrong.collect::<Vec<_>>(), [""; 0], "{name}");
    }
}

#[test]
fn a_night_light_that_comes_on_in_play_has_the_table_sought_again() {
    let client = Client::practice(Theme::Classic);
    let mut reader = railbird::unstable::vision::Reader::new(client.profile.clone());
    let (day, night) = (&client.frames[3], tinted(&client.frames[3], TINTS[0].1));
    let placement = reader.locate(day).unwrap();
    let clean = reader.read(day, &placement);
    assert_eq!(reader.read(&night, &placement), None);
    let placement = reader.locate(&night).unwrap();
    assert_eq!(reader.read(&night, &placement), clean);
}
