//! What a display, a window in the way or a bad screenshot does to a frame.

use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, Rgb, RgbImage};
use railbird::unstable::calibrate::{Evidence, FrameFolder};
use railbird::unstable::practice::{Options, Theme};
use railbird::unstable::replay::FrameSet;
use railbird::unstable::vision::labels::{Key, Label, Labels};
use railbird::unstable::vision::{Profile, Reader, Reading, Rect, load_image};
use serde_json::{Value, json};

use crate::truth::tour;

/// Clean frames of one client.
pub struct Client {
    pub profile: Arc<Profile>,
    pub frames: Vec<RgbImage>,
}

impl Client {
    /// Frames from all through a session: turns, waits, showdowns and a lost stack.
    pub fn practice(theme: Theme) -> Client {
        let options = Options {
            theme,
            seed: 5,
            ..Options::default()
        };
        let mut frames = Vec::new();
        tour(options, 12, |frame, _| {
            frames.push(frame.clone());
            Ok(())
        })
        .unwrap();
        let profile = Arc::new(Profile::load(theme.profile_name()).unwrap());
        Client { profile, frames }
    }

    /// The same frames, with a profile that `calibrate auto` has made from others.
    pub fn calibrated(theme: Theme) -> Client {
        let (folder, mut count) = (tempfile::tempdir().unwrap(), 0);
        let mut saved = FrameFolder::new(folder.path());
        let options = Options {
            theme,
            seed: 1,
            ..Options::default()
        };
        tour(options, 24, |frame, truth| {
            count += 1;
            if count <= 24 {
                let label = Label::of(&saved.add(frame)?, Some(truth));
                Labels::save(folder.path(), &label.without_unreadable())?;
            }
            Ok(())
        })
        .unwrap();
        let evidence = Evidence::new(FrameSet::open(folder.path()).unwrap(), 6).unwrap();
        let verdict = evidence.write(&folder.path().join("mine"), None).unwrap();
        Client {
            profile: Arc::new(Profile::load(verdict.profile.unwrap()).unwrap()),
            ..Client::practice(theme)
        }
    }

    /// The frames of ../shared, or of the folder that RAILBIRD_FRAMES names.
    pub fn pokerth() -> Client {
        let folder = std::env::var("RAILBIRD_FRAMES").unwrap_or("../shared/pokerth/frames".into());
        let mut files: Vec<_> = (std::fs::read_dir(folder).unwrap())
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "png"))
            .collect();
        files.sort();
        Client {
            profile: Arc::new(Profile::load("pokerth").unwrap()),
            frames: files.iter().map(|file| load_image(file).unwrap()).collect(),
        }
    }
}

/// Each field that `read` does not call unreadable and that differs from `clean`. Places aside, it
/// may have no control that `clean` lacks, and may lack an action only if it says so.
pub fn wrong_values(read: &Reading, clean: &Reading) -> Vec<String> {
    fn walk(path: &str, read: &Value, clean: &Value, found: &mut Vec<String>) {
        match (read, clean) {
            _ if read == clean || read == "unreadable" || clean == "unreadable" => {}
            (Value::Object(a), Value::Object(_)) if !a.contains_key("value") => (a.iter())
                .filter(|(key, _)| !["controls", "buttons_hidden"].contains(&key.as_str()))
                .for_each(|(key, a)| walk(&format!("{path}.{key}"), a, &clean[key], found)),
            (Value::Array(a), Value::Array(b)) => {
                (0..a.len()).for_each(|at| walk(&format!("{path}[{at}]"), &a[at], &b[at], found))
            }
            _ => found.push(format!("{path}: read {read}, truly {clean}")),
        }
    }
    let mut found = Vec::new();
    walk("", &json!(read), &json!(clean), &mut found);
    for control in &read.controls {
        let truly = clean.control(control.kind).map(|truly| truly.amount);
        walk(
            &format!("{:?}", control.kind),
            &json!(control.amount),
            &json!(truly),
            &mut found,
        );
        found.extend(
            truly
                .is_none()
                .then(|| format!("{:?} is not there", control.kind)),
        );
    }
    let [read, clean] = [read, clean].map(|reading| Label::of("", Some(reading)));
    let differences = clean.only(&[Key::LiveButtons]).differences(&read);
    found.extend(
        differences
            .iter()
            .filter(|d| d.is_wrong_value())
            .map(ToString::to_string),
    );
    found
}

pub fn read(profile: &Arc<Profile>, frame: &RgbImage) -> Option<Reading> {
    let mut reader = Reader::new(profile.clone());
    let placement = reader.locate(frame).ok()?;
    reader.read(frame, &placement)
}

pub fn scaled(frame: &RgbImage, scale: f32, filter: FilterType) -> RgbImage {
    let side = |side: u32| (side as f32 * scale).round() as u32;
    // The image crate compiles this one itself, with full optimisation.
    DynamicImage::from(frame.clone())
        .resize_exact(side(frame.width()), side(frame.height()), filter)
        .into_rgb8()
}

pub fn dimmed(frame: &RgbImage, factor: f32) -> RgbImage {
    let mut dim = frame.clone();
    dim.iter_mut()
        .for_each(|level| *level = (f32::from(*level) * factor).round() as u8);
    dim
}

pub fn compressed(frame: &RgbImage, quality: u8) -> RgbImage {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality)
        .encode_image(frame)
        .unwrap();
    image::load_from_memory(&bytes).unwrap().into_rgb8()
}

pub fn noise(width: u32, height: u32) -> RgbImage {
    let (mut rng, mut image) = (fastrand::Rng::with_seed(7), RgbImage::new(width, height));
    rng.fill(&mut image);
    image
}

pub fn pasted(under: &RgbImage, over: &RgbImage, x: i32, y: i32) -> RgbImage {
    let mut both = under.clone();
    imageops::replace(&mut both, over, x.into(), y.into());
    both
}

pub fn cut(frame: &RgbImage, rect: Rect) -> RgbImage {
    imageops::crop_imm(frame, rect.x as u32, rect.y as u32, rect.width, rect.height).to_image()
}

pub fn covered(frame: &RgbImage, rect: Rect, colour: [u8; 3]) -> RgbImage {
    pasted(
        frame,
        &RgbImage::from_pixel(rect.width, rect.height, Rgb(colour)),
        rect.x,
        rect.y,
    )
}

pub fn smudged(frame: &RgbImage, rect: Rect, sigma: f32) -> RgbImage {
    pasted(
        frame,
        &imageops::blur(&cut(frame, rect), sigma),
        rect.x,
        rect.y,
    )
}
