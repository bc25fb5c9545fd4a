//! Where a table's readings come from: a captured frame, through the profile's templates.

use std::sync::Arc;
use std::task::Poll;
use std::thread;
use std::time::Duration;

use image::RgbImage;

use super::worker::Worker;
use crate::desktop::{Capture, Desktop, DesktopError, Viewport};
use crate::game::Seat;
use crate::vision::{Placement, Profile, Reader, Reading, Rect};

/// A search costs far more than a reading, so one that failed is not repeated sooner than this.
const SEARCH_PAUSE: Duration = Duration::from_millis(200);
/// The pixels captured around a table that has been found.
const MARGIN: i32 = 16;

/// What one look gave.
#[derive(Debug, Clone, PartialEq)]
pub enum View {
    /// The table, with its controls in screen coordinates, and the part of the screen that it fills.
    Table(Box<Reading>, Rect),
    /// No table, and why not.
    Lost(String),
}

/// Turns a desktop into readings. The bot reads pixels; a simulation can skip them.
pub trait TableReader<D> {
    /// Looks for the table in `viewport`. While another thread searches for it the
    /// view is pending, and this thread is unparked when it is worth asking again.
    fn look(&mut self, desktop: &mut D, viewport: &Viewport) -> Result<Poll<View>, DesktopError>;

    /// The frame behind the last view, with nothing in it but the table's window.
    fn frame(&self) -> Option<&RgbImage> {
        None
    }

    /// The hero has asked for this seat.
    fn sit_at(&mut self, _seat: Seat) {}
}

/// Where the table was last found.
struct TableLocation {
    /// The size of the area that it was sought in; in another size it may be laid out anew.
    within: (u32, u32),
    /// The part of that area to capture.
    crop: Rect,
    /// The table's place in that part.
    placement: Placement,
}

/// What a search gives back: the reader, which remembers the scale, and the table or why there is none.
type Searched = (Reader, Result<TableLocation, String>);

/// Finds the table in an area of the screen, and reads it.
pub struct PixelReader {
    reader: Reader,
    found: Option<TableLocation>,
    searcher: Worker<Searched>,
    searching: bool,
    /// When the last search failed, and why.
    missed: Option<(Duration, String)>,
    capture: Capture,
}

impl PixelReader {
    pub fn new(profile: Arc<Profile>) -> PixelReader {
        PixelReader {
            reader: Reader::new(profile),
            found: None,
            searcher: Worker::new("search"),
            searching: false,
            missed: None,
            capture: Capture::default(),
        }
    }

    fn read(
        &mut self,
        desktop: &mut dyn Desktop,
        viewport: &Viewport,
    ) -> Result<Option<View>, DesktopError> {
        let area = viewport.area;
        let size = (area.width, area.height);
        let Some(found) = self.found.as_ref().filter(|found| found.within == size) else {
            return Ok(None);
        };
        let captured = found.crop.translated(area.x, area.y);
        let frame = self.capture.take(desktop, viewport, captured)?;
        let Some(mut reading) = self.reader.read(frame, &found.placement) else {
            return Ok(None);
        };
        for control in &mut reading.controls {
            control.area = control.area.translated(captured.x, captured.y);
        }
        let table = found.placement.bounds().translated(captured.x, captured.y);
        Ok(Some(View::Table(Box::new(reading), table)))
    }

    /// Looks once, and waits for the search to end.
    pub fn look_and_wait(
        &mut self,
        desktop: &mut impl Desktop,
        viewport: &Viewport,
    ) -> Result<View, DesktopError> {
        loop {
            match self.look(desktop, viewport)? {
                Poll::Ready(view) => return Ok(view),
                Poll::Pending => thread::park_timeout(SEARCH_PAUSE),
            }
        }
    }

    fn start_search(&mut self, frame: RgbImage) {
        self.searching = true;
        let mut reader = self.reader.clone();
        self.searcher.start(move || {
            let found = search(&mut reader, &frame);
            (reader, found)
        });
    }
}

/// Seeks the table in all of `frame`; the error is why it was not found.
fn search(reader: &mut Reader, frame: &RgbImage) -> Result<TableLocation, String> {
    let placement = reader.locate(frame);
    let placement = placement.map_err(|why| reader.profile().with_advice(why))?;
    let whole = Rect::new(0, 0, frame.width(), frame.height());
    let padded = placement.bounds().grown(MARGIN, MARGIN);
    let crop = padded.intersection(whole).unwrap_or(whole);
    Ok(TableLocation {
        within: frame.dimensions(),
        crop,
        placement: placement.translated(-crop.x, -crop.y),
    })
}

impl<D: Desktop> TableReader<D> for PixelReader {
    fn look(&mut self, desktop: &mut D, viewport: &Viewport) -> Result<Poll<View>, DesktopError> {
        if !self.searching {
            if let Some(view) = self.read(desktop, viewport)? {
                self.missed = None;
                return Ok(Poll::Ready(view));
            }
            return Ok(match &self.missed {
                Some((when, why)) if desktop.now() < *when + SEARCH_PAUSE => {
                    Poll::Ready(View::Lost(why.clone()))
                }
                _ => {
                    let frame = self.capture.take(desktop, viewport, viewport.area)?.clone();
                    self.start_search(frame);
                    Poll::Pending
                }
            });
        }
        let Poll::Ready(searched) = self.searcher.poll() else {
            return Ok(Poll::Pending);
        };
        self.searching = false;
        let why = match searched {
            Some((reader, Ok(found))) => {
                (self.reader, self.found) = (reader, Some(found));
                match self.read(desktop, viewport)? {
                    Some(view) => return Ok(Poll::Ready(view)),
                    None => "it keeps moving".to_owned(),
                }
            }
            Some((_, Err(why))) => why,
            None => "the search for it crashed".to_owned(),
        };
        self.missed = Some((desktop.now(), why.clone()));
        Ok(Poll::Ready(View::Lost(why)))
    }

    fn frame(&self) -> Option<&RgbImage> {
        self.capture.own()
    }

    fn sit_at(&mut self, seat: Seat) {
        self.reader.set_hero(seat);
    }
}
