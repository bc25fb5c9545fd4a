//! What the calculator says in the message bar.

use super::{Calculator, Mode};
use crate::study::Field;
use crate::tui::screen::Message;

impl Calculator {
    pub(super) fn message(&self) -> Message {
        let (figures, typing) = (&self.figures, matches!(self.mode, Mode::Typing(_)));
        let in_keys = |text: &str| {
            let key = "the other notation (key l)";
            (text.replace("--notation es", key)).replace("--notation en", key)
        };
        let mistake = figures.mistake(self.focus).or(figures.mistakes().next());
        let warning = (figures.checked.warnings.iter()).min_by_key(|it| it.field != self.focus);
        match (mistake, warning) {
            _ if typing && self.spot.clone().spread(self.focus) => {
                Message::Hint("Enter spreads this spot over the fields.".into())
            }
            // What is half typed is not yet wrong.
            (Some(mistake), _) if typing && mistake.field == self.focus => {
                Message::Warning(in_keys(&mistake.message))
            }
            (Some(mistake), _) => Message::Error(in_keys(&mistake.message)),
            (None, Some(warning)) => Message::Warning(in_keys(&warning.message)),
            (None, None) => Message::Hint(hint(self.focus, self.spot.spanish)),
        }
    }
}

pub fn notation(spanish: bool) -> &'static str {
    match spanish {
        true => "Spanish cards: ranks 1 to 13, suits C T D P (hearts, clubs, diamonds, spades)",
        false => "English cards: ranks A K Q J T 9 to 2, suits c d h s",
    }
}

fn hint(field: Field, spanish: bool) -> String {
    let (hand, flop) = match spanish {
        true => ("1C,13C", "12C,7C,2T"),
        false => ("AhKh", "Qh7h2c"),
    };
    let hint = match field {
        Field::Player(_) => {
            &format!("Type a hand ({hand}) or a range (QQ+,AKs or 15%). Blank is a random hand.")
        }
        Field::Board => &format!("Type up to five cards ({flop}), or let Space deal them."),
        Field::Dead => "Type any cards known to be out of play.",
        Field::Pot => "Type the pot, with this street's bets in it, for odds and expected values.",
        Field::ToCall => "Type what a call costs. Blank means that checking is free.",
        Field::Stack => {
            "Type the effective stack, to cap bets and see the all-in. It may stay blank."
        }
        Field::Line => "Press Enter and type the hand in big blinds: co r2.5 bb c; Kh7d2c: x b33%",
        Field::Budget => "Type auto, exact, a time (2s), trials (500k, 10M) or an error (0.05%).",
    };
    hint.to_owned()
}
