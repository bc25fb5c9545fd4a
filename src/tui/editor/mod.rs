//! The range editor: a 13×13 grid painted with keys or the mouse.

mod commands;
mod filter;
mod view;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::commands::Input;
use super::job::{Job, Task, apply};
use super::screen::{Message, Reply, Screen};
use super::undo::Undo;
use super::widgets::cursor::Targets;
use crate::cancel::Cancel;
use crate::cards::{Combo, HandClass, Range};
use crate::study::{Deal, Library, Makeup, Saved, Strengths, Study, TypedSpot};

/// What the grid's colours show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Colouring {
    Weights,
    HeatOfRange,
    HeatOfAll,
}

/// What the mouse has been doing since its button went down.
#[derive(Clone, Copy)]
enum Drag {
    Painting(f64),
    Sliding,
}

/// Leaving it gives [`Reply::Submit`].
pub struct Editor {
    original: Range,
    range: Range,
    history: Undo<Range>,
    cursor: HandClass,
    /// The one combo of the cursor's hand that is being edited, if not all of them.
    combo: Option<Combo>,
    /// The weight that painting gives.
    brush: f64,
    colouring: Colouring,
    /// The spot with this player's range left open, and its deal if the rest of it is well written.
    spot: TypedSpot,
    deal: Option<Deal>,
    player: usize,
    /// These do not depend on the range, so its equity follows each stroke at no cost.
    strengths: Option<Strengths>,
    job: Task<Editor>,
    library: Library,
    dialog: Option<Box<dyn Screen>>,
    drag: Option<Drag>,
    /// A hand of the grid, or one of its combos.
    targets: Targets<(HandClass, Option<Combo>)>,
    slider: Rect,
}

impl Editor {
    pub fn new(spot: &TypedSpot, player: usize, library: &Library) -> Editor {
        let range = spot.range(player).unwrap_or_else(Range::empty);
        let mut spot = spot.clone();
        spot.players[player].range.clear();
        let deal = spot.check().deal;
        let job: Task<Editor> = deal.clone().map_or_else(Job::default, |deal| {
            Job::start(move |worker| {
                if deal.check().is_ok() {
                    let strengths = Study::new(&deal, player, &worker.cancel()).strengths();
                    worker.change(|editor: &mut Editor| editor.strengths = strengths.ok());
                }
            })
        });
        Editor {
            original: range.clone(),
            history: Undo::new(range.clone()),
            range,
            cursor: HandClass::by_strength()[0],
            combo: None,
            brush: 1.,
            colouring: Colouring::Weights,
            spot,
            deal,
            player,
            strengths: None,
            job,
            library: library.clone(),
            dialog: None,
            drag: None,
            targets: Targets::default(),
            slider: Rect::ZERO,
        }
    }

    /// The range, unless it is as it was, so that an unedited field keeps its own spelling.
    pub fn changed(&self) -> Option<&Range> {
        Some(&self.range).filter(|&range| *range != self.original)
    }

    /// The deal with this range in it, and what the range makes, which from the flop on takes no time.
    fn on_the_board(&self) -> Option<(Deal, Makeup)> {
        let mut deal = (self.deal.clone()).filter(|deal| (3..=5).contains(&deal.board.len()))?;
        deal.ranges[self.player] = self.range.clone();
        let study = Study::new(&deal, self.player, &Cancel::NEVER);
        let makeup = study.makeup().ok()?;
        (makeup.combos > 0.).then_some((deal, makeup))
    }
}

impl Screen for Editor {
    fn draw(&mut self, canvas: Canvas) -> Message {
        self.draw_editor(canvas);
        match &mut self.dialog {
            Some(dialog) => dialog.draw(canvas),
            None if self.strengths.is_none() && !self.job.is_running() => {
                Message::Warning("no equities, as the calculator has a mistake elsewhere".into())
            }
            None => Message::Hint(format!(
                "{} has weight {:.0}%. Suited hands lie above the diagonal.",
                self.cursor,
                100. * self.range.share(self.cursor)
            )),
        }
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        // A whole drag of the mouse is one step to undo.
        if input.is_press() {
            self.history.record(&self.range);
        }
        let Some(dialog) = &mut self.dialog else {
            return self.grid_commands(input);
        };
        let message = match dialog.commands(input) {
            Reply::Close(message) => message,
            Reply::Load(_, saved) => match *saved {
                Saved::Spot(_) => return Reply::warn("that is a spot, which the calculator opens"),
                Saved::Range(range) => {
                    self.range = range;
                    None
                }
            },
            other => return other,
        };
        (self.dialog, self.drag) = (None, None);
        message.map(Reply::Say).into()
    }

    fn poll(&mut self) -> Reply {
        apply(self.job.take_all(), self)
    }

    fn is_busy(&self) -> bool {
        self.job.is_running()
    }
}
