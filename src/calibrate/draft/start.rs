//! Starting a draft, or taking one up again.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use image::RgbImage;

use super::Draft;
use crate::calibrate::CalibrateError;
use crate::game::Seat;
use crate::vision::profile::{PROFILE_FILE, Source, Spec, VERSION};
use crate::vision::{Point, Profile, Reader};

/// What the user says of a client. Whatever is left unsaid stays as the profile has it.
#[derive(Debug, Clone, Default)]
pub struct Client {
    pub seats: Option<usize>,
    pub decimals: Option<u8>,
    /// Part of its window's title.
    pub window: Option<String>,
    /// The theme, if it is the practice table.
    pub practice: Option<String>,
    pub raise_to: bool,
    pub pot_excludes_bets: bool,
    pub free_seating: bool,
}

impl Draft {
    /// Goes on with the profile in `folder`, or starts one there, for frames such as `frame`.
    pub fn open(folder: &Path, client: Client, frame: &RgbImage) -> Result<Draft, CalibrateError> {
        let path = folder.join(PROFILE_FILE);
        let (mut spec, origin) = match path.exists() {
            true => resumed(Source::open(&path)?, frame)?,
            false => (blank(folder, frame), Point::default()),
        };
        spec.seats
            .resize_with(client.seats.unwrap_or(spec.seats.len()), Default::default);
        spec.decimals = client.decimals.unwrap_or(spec.decimals);
        spec.hero = spec.hero.filter(|_| !client.free_seating);
        spec.table.pot_excludes_bets |= client.pot_excludes_bets;
        spec.play.raise_to |= client.raise_to;
        spec.play.window = client.window.or(spec.play.window);
        spec.play.practice = client.practice.or(spec.play.practice);
        Ok(Draft {
            spec,
            path,
            origin,
            cuts: BTreeMap::new(),
            cut_at: Vec::new(),
        })
    }
}

fn blank(folder: &Path, frame: &RgbImage) -> Spec {
    let mut spec = Spec {
        version: VERSION,
        name: folder.file_name().map_or("calibrated".into(), |name| {
            name.to_string_lossy().into_owned()
        }),
        size: [frame.width(), frame.height()],
        hero: Some(Seat(0)),
        // Rectangles drawn in a terminal are less exact than measured ones.
        slack: Some(6),
        seats: vec![Default::default(); 6],
        ..Spec::default()
    };
    // Nobody marks every pre-action button, nor all that may lie where the dealer button does.
    spec.marks.buttons.lenient = true;
    spec.marks.dealer.lenient = true;
    spec.marks.hero.lenient = true;
    spec
}

/// A profile that was begun earlier, and where its table is in `frame`.
fn resumed(source: Source, frame: &RgbImage) -> Result<(Spec, Point), CalibrateError> {
    let spec = source.spec.clone();
    if spec.size == [frame.width(), frame.height()] || spec.anchors.is_empty() {
        return Ok((spec, Point::default()));
    }
    // The rest may be half marked, and would then not load.
    let mut anchors = source;
    anchors.spec = Spec {
        table: Default::default(),
        decks: Vec::new(),
        ..spec.clone()
    };
    let found = Reader::new(Arc::new(Profile::build(anchors)?)).locate(frame);
    match found.map(|placement| placement.bounds()) {
        Ok(it) if [it.width, it.height] == spec.size => Ok((spec, Point::new(it.x, it.y))),
        _ => Err(CalibrateError::OtherTable),
    }
}
