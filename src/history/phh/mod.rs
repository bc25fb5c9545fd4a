//! Hand histories in the PHH format: one no-limit hold'em hand in a `.phh` file, many in a `.phhs`.
//!
//! A history is read by playing it through the rules, so a hand that comes out is legal by some
//! house's rules. It may stop before its end.

mod action;
mod extras;
mod fields;
mod hand;
mod sections;
mod write;

use std::io::BufRead;

pub use write::{Writer, portability_warning};

use super::model::{HandError, History};
use crate::store::Lines;
use fields::FieldError;
use sections::{MAX_HAND_BYTES, Section, Sections};

/// The hands of a `.phh` or `.phhs` file, one at a time.
#[derive(Debug)]
pub struct Reader<R> {
    sections: Sections<R>,
}

impl<R: BufRead> Reader<R> {
    /// Reads from `lines`.
    pub fn new(lines: Lines<R>) -> Reader<R> {
        Reader {
            sections: Sections::new(lines),
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<History, HandError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.sections.next_section() {
            Ok(section) => read(section?),
            Err(error) => Err(HandError::at(self.sections.lines.number() + 1, error)),
        })
    }
}

fn read(section: Section) -> Result<History, HandError> {
    let text = &section.text;
    let locate = |FieldError { at, cause }| {
        let before = at.and_then(|at| text.as_bytes().get(..at));
        let lines = before.map_or(0, |before| before.split(|&byte| byte == b'\n').count());
        HandError {
            hand: section.name.clone(),
            ..HandError::at((section.lines_before + lines as u64).max(1), cause)
        }
    };
    if text.len() > MAX_HAND_BYTES {
        let cause = "the hand is over the limit of 1 MiB";
        return Err(locate(FieldError::general(cause.into())));
    }
    let (history, warnings) = hand::read(text).map_err(locate)?;
    Ok(History {
        warnings: warnings.into_iter().map(locate).collect(),
        line: section.lines_before + 1,
        name: section.name,
        ..history
    })
}
