//! Windows, tooltips and shadows over the table never give a field a wrong value.
//!
//! RAILBIRD_SOAK_FRAMES sets how many frames each test tries, and RAILBIRD_SEED its seed.

use image::RgbImage;
use railbird::unstable::practice::Theme;
use railbird::unstable::vision::{Field, Reader, Reading, Rect};
use rayon::prelude::*;

use crate::frames::{Client, cut, wrong_values};

/// A box whose colour is this near to the table's own under it is a patch of felt.
const OWN_COLOUR: u8 = 16;
/// The colours of common windows; any other is drawn at random.
const USUAL: [[u8; 3]; 4] = [[0; 3], [30; 3], [128; 3], [255; 3]];

#[derive(Debug, Clone, Copy)]
struct Cover {
    area: Rect,
    colour: [u8; 3],
    opacity: f32,
}

impl Cover {
    /// A box with one to four of its edges on any pixel of `field`, and the rest beyond it.
    fn across(field: Rect, rng: &mut fastrand::Rng) -> Cover {
        let cutting = rng.usize(..5);
        let mut edges = [0, 1, 2, 3].map(|edge| {
            let (from, to) = [(field.x, field.right()), (field.y, field.bottom())][edge % 2];
            match edge {
                _ if edge == cutting || rng.u8(..4) == 0 => rng.i32(from - 2..=to + 2),
                0 | 1 => from - rng.i32(0..60),
                _ => to + rng.i32(0..60),
            }
        });
        for axis in 0..2 {
            if edges[axis] > edges[axis + 2] {
                edges.swap(axis, axis + 2);
            }
        }
        let [left, top, right, bottom] = edges;
        let any = [rng.u8(..), rng.u8(..), rng.u8(..)];
        Cover {
            area: Rect::new(
                left,
                top,
                right.abs_diff(left).max(1),
                bottom.abs_diff(top).max(1),
            ),
            colour: USUAL.get(rng.usize(..12)).copied().unwrap_or(any),
            opacity: if rng.bool() { 1.0 } else { rng.f32() },
        }
    }

    fn over(&self, under: [u8; 3]) -> [u8; 3] {
        let mix = |a: u8, b: u8| f32::from(a) * self.opacity + f32::from(b) * (1.0 - self.opacity);
        [0, 1, 2].map(|channel| mix(self.colour[channel], under[channel]).round() as u8)
    }

    /// Whether it hides what is under it and looks like one of these colours of the table.
    fn is_patch_of(&self, table: &[[u8; 3]]) -> bool {
        let is_like = |own: &[u8; 3]| {
            let seen = self.over(*own);
            (0..3).all(|channel| seen[channel].abs_diff(own[channel]) <= OWN_COLOUR)
        };
        self.opacity > 0.5 && table.iter().any(is_like)
    }
}

fn points(area: Rect) -> impl Iterator<Item = (u32, u32)> {
    (area.y..area.bottom())
        .flat_map(move |y| (area.x..area.right()).map(move |x| (x as u32, y as u32)))
}

/// The colours that the profile gives the empty table at `field`, and the commonest there now.
fn table_colours(
    client: &Client,
    backdrops: &[RgbImage],
    frame: &RgbImage,
    field: Rect,
) -> Vec<[u8; 3]> {
    let median = |image: &RgbImage| {
        let mut pixels: Vec<[u8; 3]> = cut(image, field).pixels().map(|pixel| pixel.0).collect();
        pixels.sort_by_key(|rgb| rgb.iter().map(|&level| u32::from(level)).sum::<u32>());
        pixels[pixels.len() / 2]
    };
    let shades = |felt: [u8; 3]| [0.8, 1.0, 1.25].map(|by| felt.map(|c| (f32::from(c) * by) as u8));
    let felt = client
        .profile
        .spec()
        .felt
        .iter()
        .flat_map(|felt| shades(felt.0));
    felt.chain(backdrops.iter().chain([frame]).map(median))
        .collect()
}

/// `clean`, with what a box may rightly change. A label on cards that are face up lies on a picture
/// that the profile does not have, so nothing tells a hidden one from none.
fn allowing_for(read: &Reading, clean: &Reading, face_up: &[usize]) -> Reading {
    let mut allowed = clean.clone();
    for &seat in face_up {
        if read.seats[seat].last_action == Field::Absent {
            allowed.seats[seat].last_action = Field::Absent;
        }
    }
    allowed
}

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

fn no_box_gives_a_wrong_value(client: &Client, backdrops: &[RgbImage], usual_frames: u64) {
    let each = setting("RAILBIRD_SOAK_FRAMES", usual_frames).div_ceil(client.frames.len() as u64);
    let try_frame = |(index, clean): (usize, &RgbImage)| {
        let mut rng = fastrand::Rng::with_seed(setting("RAILBIRD_SEED", 0) * 1000 + index as u64);
        let mut reader = Reader::new(client.profile.clone());
        let placement = reader.locate(clean).unwrap();
        let truth = reader.inspect(clean, &placement);
        let shown: Vec<_> = (truth.regions.iter())
            .filter(|region| !["", "unreadable"].contains(&region.text.as_str()))
            .collect();
        let is_face_up = |seat: &usize| {
            let name = format!("seats[{seat}].hole[0]");
            shown
                .iter()
                .any(|region| region.name == name && region.text != "empty")
        };
        let face_up: Vec<usize> = (0..truth.reading.seats.len())
            .filter(|seat| client.profile.spec().marks.actions.lenient && is_face_up(seat))
            .collect();
        let whole = Rect::new(0, 0, clean.width(), clean.height());
        let (mut frame, mut tried, mut unchanged, mut wrong) = (clean.clone(), 0, 0, Vec::new());
        while tried < each {
            let field = rng.choice(&shown).unwrap();
            let cover = Cover::across(field.area, &mut rng);
            let area = cover.area.intersection(whole).unwrap_or_default();
            let is_felt = |region: &&&railbird::unstable::vision::Region| {
                region.area.intersection(area).is_some()
                    && cover.is_patch_of(&table_colours(client, backdrops, clean, region.area))
            };
            if field.text == "empty" && rng.u8(..4) > 0 {
                continue;
            }
            points(area).for_each(|at| frame[at].0 = cover.over(clean[at].0));
            // A table whose anchor is covered is sought again, as it would be in play.
            let read = reader.read(&frame, &placement).or_else(|| {
                let again = rng.u8(..8) == 0;
                again
                    .then(|| crate::frames::read(&client.profile, &frame))
                    .flatten()
            });
            points(area).for_each(|at| frame[at] = clean[at]);
            let Some(read) = read else { continue };
            let found = wrong_values(&read, &allowing_for(&read, &truth.reading, &face_up));
            if !found.is_empty() && !shown.iter().any(|region| is_felt(&region)) {
                wrong.push(format!(
                    "frame {index}, {}, {cover:?}: {found:?}",
                    field.name
                ));
            }
            (tried, unchanged) = (tried + 1, unchanged + u64::from(read == truth.reading));
        }
        (unchanged, wrong)
    };
    let (unchanged, wrong): (Vec<u64>, Vec<Vec<String>>) =
        client.frames.par_iter().enumerate().map(try_frame).unzip();
    let (all, unchanged) = (
        each * client.frames.len() as u64,
        unchanged.iter().sum::<u64>(),
    );
    let wrong = wrong.concat();
    println!(
        "{}: {all} frames, {unchanged} read in full, {} wrong",
        client.profile.name(),
        wrong.len()
    );
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(
        (all / 20..all * 3 / 4).contains(&unchanged),
        "the boxes hide all or nothing"
    );
}

#[test]
fn no_box_over_the_practice_table_gives_a_wrong_value() {
    for theme in Theme::ALL {
        let backdrops = ["bare", "blanks"].map(|file| {
            let path = format!("templates/{}/{file}.png", theme.profile_name());
            image::open(path).unwrap().into_rgb8()
        });
        no_box_gives_a_wrong_value(&Client::practice(theme), &backdrops, 10_000);
    }
}

#[test]
fn no_box_over_a_calibrated_table_gives_a_wrong_value() {
    no_box_gives_a_wrong_value(&Client::calibrated(Theme::Classic), &[], 500);
}

#[test]
#[ignore = "needs ../shared and PokerTH"]
fn no_box_over_pokerth_gives_a_wrong_value() {
    no_box_gives_a_wrong_value(&Client::pokerth(), &[], 20_000);
}
