//! The way in: find a table, then read it.

use std::borrow::Cow;
use std::sync::Arc;

use image::RgbImage;

use super::assemble::assemble;
use super::chip_count::ChipCount;
use super::regions::{FrameRegions, Memory};
use crate::game::Seat;
use crate::vision::locate::locate;
use crate::vision::pixels::bounds;
use crate::vision::seek::overview::{LEAST_SHARE, likeness};
use crate::vision::seek::{self, Seeker};
use crate::vision::{Inspection, NotFound, Placement, Point, Profile, Reading};

/// Reads frames of one client in their order. It remembers the latest, so that the next costs only what
/// changed, and how many chips the table has.
#[derive(Debug, Clone)]
pub struct Reader {
    profile: Arc<Profile>,
    hero: Option<Seat>,
    /// The scale of the latest table found.
    scale: Option<f32>,
    memory: Memory,
    sought: seek::Memory,
    chips: ChipCount,
}

impl Reader {
    /// A reader of the client that `profile` describes.
    pub fn new(profile: Arc<Profile>) -> Reader {
        Reader {
            hero: profile.spec.hero,
            sought: seek::Memory::default(),
            chips: ChipCount::new(profile.seeker.is_none()),
            profile,
            scale: None,
            memory: Memory::default(),
        }
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Reads from `seat` from now on, unless the client marks the hero's seat itself.
    pub fn set_hero(&mut self, seat: Seat) {
        self.hero = Some(seat);
    }

    /// Finds the table anywhere in `image`, at any size and scale.
    pub fn locate(&mut self, image: &RgbImage) -> Result<Placement, NotFound> {
        let profile = Arc::clone(&self.profile);
        let is_whole = profile.seeker.is_some() && image.dimensions() == profile.spec.size.into();
        let placement = match is_whole {
            true => Placement::exact(&profile.spec, Point::default()),
            false => locate(profile.anchors(), image, self.scale)?,
        };
        if let Some(seeker) = &profile.seeker
            && self.seek(seeker, image, &placement).is_none()
        {
            return Err(NotFound {
                best_score: likeness(&seeker.overview, &self.table(image, &placement)),
                least_score: LEAST_SHARE,
                area: Some(placement.bounds()),
            });
        }
        self.scale = Some(placement.scale());
        Ok(placement)
    }

    /// All of the table, as the client drew it.
    fn table<'a>(&self, image: &'a RgbImage, placement: &Placement) -> Cow<'a, RgbImage> {
        let whole = self.profile.spec.bounds();
        match placement.tint.is_none() && [placement.bounds(), bounds(image)] == [whole; 2] {
            true => Cow::Borrowed(image),
            false => Cow::Owned(placement.sample(image, whole)),
        }
    }

    /// Reads a table whose parts are sought.
    fn seek(&mut self, seeker: &Seeker, image: &RgbImage, at: &Placement) -> Option<Inspection> {
        let table = self.table(image, at);
        let mut found = seeker.read(&table, &mut self.sought, &mut self.chips)?;
        let controls = found.reading.controls.iter_mut().map(|it| &mut it.area);
        for area in controls.chain(found.regions.iter_mut().map(|it| &mut it.area)) {
            *area = at.view.area(*area);
        }
        Some(found)
    }

    /// Reads the table; `None` if it is no longer at `placement`. Areas are in `image`'s pixels.
    pub fn read(&mut self, image: &RgbImage, placement: &Placement) -> Option<Reading> {
        let profile = Arc::clone(&self.profile);
        let mut frame = FrameRegions::new(&profile, image, placement, &mut self.memory);
        if !frame.is_in_place() {
            return None;
        }
        match &profile.seeker {
            Some(seeker) => Some(self.seek(seeker, image, placement)?.reading),
            None => Some(assemble(&mut frame, self.hero, &mut self.chips)),
        }
    }

    /// Reads the table whether or not it is still at `placement`, and accounts for each region.
    pub fn inspect(&mut self, image: &RgbImage, placement: &Placement) -> Inspection {
        let profile = Arc::clone(&self.profile);
        if let Some(seeker) = &profile.seeker {
            return self.seek(seeker, image, placement).unwrap_or_default();
        }
        let mut frame = FrameRegions::new(&self.profile, image, placement, &mut self.memory);
        let reading = assemble(&mut frame, self.hero, &mut self.chips);
        Inspection::new(reading, &mut frame)
    }
}
