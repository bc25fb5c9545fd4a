//! The bot's own eyes: a captured frame through the profile's templates.

use std::sync::Arc;
use std::time::Duration;

use image::RgbImage;

use super::eyes::{Eyes, Sight};
use super::spot::is_hero_turn;
use crate::desktop::{Desktop, DesktopError};
use crate::game::Seat;
use crate::vision::{Placement, Profile, Reader, Reading, Rect};

/// A search costs far more than a reading, so one that failed is not repeated sooner than this.
const SEARCH_PAUSE: Duration = Duration::from_millis(200);
/// The pixels captured around a table that has been found.
const MARGIN: u32 = 16;

/// Where the table was last found.
struct Found {
    /// The size of the area that it was sought in; in another size it may be laid out anew.
    within: (u32, u32),
    /// The part of that area to capture.
    crop: Rect,
    /// The table's place in that part.
    placement: Placement,
}

/// Finds the table in an area of the screen, and reads it.
pub struct PixelEyes {
    reader: Reader,
    found: Option<Found>,
    /// When the last search failed, and why.
    missed: Option<(Duration, String)>,
    kept: Option<RgbImage>,
    /// The reading of `kept`, so that an unchanged frame is not copied again.
    kept_reading: Option<Reading>,
}

impl PixelEyes {
    /// Eyes for this profile's client.
    pub fn new(profile: Arc<Profile>) -> PixelEyes {
        PixelEyes {
            reader: Reader::new(profile),
            found: None,
            missed: None,
            kept: None,
            kept_reading: None,
        }
    }

    fn read<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
        area: Rect,
    ) -> Result<Option<Sight>, DesktopError> {
        let Some(found) = self
            .found
            .as_ref()
            .filter(|found| found.within == (area.width, area.height))
        else {
            return Ok(None);
        };
        let captured = found.crop.translated(area.x, area.y);
        let frame = desktop.capture(captured)?;
        let Some(mut reading) = self.reader.read(frame, &found.placement) else {
            return Ok(None);
        };
        let worth_keeping = is_hero_turn(&reading) || reading.hero_turn.value().is_none();
        if worth_keeping && self.kept_reading.as_ref() != Some(&reading) {
            self.kept.get_or_insert_default().clone_from(frame);
            self.kept_reading = Some(reading.clone());
        }
        for control in &mut reading.controls {
            control.area = control.area.translated(captured.x, captured.y);
        }
        let table = found.placement.bounds().translated(captured.x, captured.y);
        Ok(Some(Sight::Table(Box::new(reading), table)))
    }

    /// Seeks the table in all of `area`; the error is why it was not found.
    fn search<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
        area: Rect,
    ) -> Result<Result<(), String>, DesktopError> {
        let frame = desktop.capture(area)?;
        match self.reader.locate(frame) {
            Ok(placement) => {
                let (bounds, whole) =
                    (placement.bounds(), Rect::new(0, 0, area.width, area.height));
                let padded = Rect::new(
                    bounds.x,
                    bounds.y,
                    bounds.width + 2 * MARGIN,
                    bounds.height + 2 * MARGIN,
                );
                let crop = padded
                    .translated(-(MARGIN as i32), -(MARGIN as i32))
                    .intersection(whole)
                    .unwrap_or(whole);
                let placement = placement.translated(-crop.x, -crop.y);
                self.found = Some(Found {
                    within: (area.width, area.height),
                    crop,
                    placement,
                });
                Ok(Ok(()))
            }
            Err(not_found) => {
                self.kept.get_or_insert_default().clone_from(frame);
                self.kept_reading = None;
                Ok(Err(not_found.to_string()))
            }
        }
    }
}

impl<D: Desktop + ?Sized> Eyes<D> for PixelEyes {
    fn look(&mut self, desktop: &mut D, area: Rect) -> Result<Sight, DesktopError> {
        if let Some(sight) = self.read(desktop, area)? {
            self.missed = None;
            return Ok(sight);
        }
        if let Some((_, why)) = self
            .missed
            .as_ref()
            .filter(|(when, _)| desktop.now() < *when + SEARCH_PAUSE)
        {
            return Ok(Sight::Lost(why.clone()));
        }
        let why = match self.search(desktop, area)? {
            Ok(()) => match self.read(desktop, area)? {
                Some(sight) => return Ok(sight),
                None => "it keeps moving".to_owned(),
            },
            Err(why) => why,
        };
        self.missed = Some((desktop.now(), why.clone()));
        Ok(Sight::Lost(why))
    }

    fn frame(&self) -> Option<&RgbImage> {
        self.kept.as_ref()
    }

    fn sit_at(&mut self, seat: Seat) {
        self.reader.set_hero(seat);
    }
}
