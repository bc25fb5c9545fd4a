//! The way in: find a table, then read it.

use std::sync::Arc;

use image::RgbImage;

use super::assemble::assemble;
use super::locate::locate;
use super::sight::{Memory, Sight};
use super::{Inspection, NotFound, Placement, Profile, Reading};
use crate::game::Seat;

/// Reads frames of one client. It remembers the latest, so that the next costs only what changed.
#[derive(Debug, Clone)]
pub struct Reader {
    profile: Arc<Profile>,
    hero: Option<Seat>,
    /// The scale of the latest table found.
    scale: Option<f32>,
    memory: Memory,
}

impl Reader {
    /// A reader of the client that `profile` describes.
    pub fn new(profile: Arc<Profile>) -> Reader {
        Reader {
            hero: profile.spec.hero,
            profile,
            scale: None,
            memory: Memory::default(),
        }
    }

    /// Reads from `seat` from now on, unless the client marks the hero's seat itself.
    pub fn set_hero(&mut self, seat: Seat) {
        self.hero = Some(seat);
    }

    /// Finds the table anywhere in `image`, at any size and scale.
    pub fn locate(&mut self, image: &RgbImage) -> Result<Placement, NotFound> {
        let placement = locate(&self.profile, image, self.scale)?;
        self.scale = Some(placement.scale());
        Ok(placement)
    }

    /// Reads the table; `None` if it is no longer at `placement`. Areas are in `image`'s pixels.
    pub fn read(&mut self, image: &RgbImage, placement: &Placement) -> Option<Reading> {
        let mut sight = Sight::new(&self.profile, image, placement, &mut self.memory);
        sight.is_in_place().then(|| assemble(&mut sight, self.hero))
    }

    /// Reads the table whether or not it is still at `placement`, and accounts for each region.
    pub fn inspect(&mut self, image: &RgbImage, placement: &Placement) -> Inspection {
        let mut sight = Sight::new(&self.profile, image, placement, &mut self.memory);
        let reading = assemble(&mut sight, self.hero);
        Inspection::new(reading, &mut sight)
    }
}
