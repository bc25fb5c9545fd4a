//! From what each seat shows to its state, and to the count of opponents.

use crate::game::{ActionKind, Chips, SeatState};
use crate::vision::{Field, Reading, SeatReading};

/// One seat as it was observed.
#[derive(Debug, Clone, Copy)]
pub struct SeatSigns {
    /// Its amounts, its label and its open cards. The state follows from those.
    pub shows: SeatReading,
    /// Whether it holds live cards, if that can be seen.
    pub has_cards: Option<bool>,
    /// Whether a stack should be readable there.
    pub has_stack: bool,
}

impl SeatSigns {
    pub const VACANT: SeatSigns = SeatSigns {
        shows: SeatReading {
            state: Field::Value(SeatState::Empty),
            stack: Field::Absent,
            bet: Field::Absent,
            last_action: Field::Absent,
            shown: None,
        },
        has_cards: Some(false),
        has_stack: true,
    };

    fn has_folded(&self) -> bool {
        self.shows.last_action == Field::Value(ActionKind::Fold)
    }

    /// This may be plain even if its state is not.
    pub fn is_in_hand(&self) -> Option<bool> {
        if self.has_folded() {
            Some(false)
        } else {
            self.has_cards
        }
    }

    fn state(&self) -> Option<SeatState> {
        Some(match (self.is_in_hand()?, self.shows.stack) {
            _ if self.has_folded() => SeatState::Folded,
            // Only the stack tells all in from active, and an empty seat from a folded one.
            (_, Field::Unreadable) if self.has_stack => return None,
            (true, Field::Value(Chips::ZERO)) => SeatState::AllIn,
            (true, _) => SeatState::Active,
            (false, Field::Absent) => SeatState::Empty,
            (false, _) => SeatState::Folded,
        })
    }
}

impl Reading {
    /// Fills in the seats, the hero's stack and the opponents, where the hero's seat has been read.
    pub(in crate::vision) fn seat(&mut self, seats: &[SeatSigns]) {
        let read = |signs: &SeatSigns| SeatReading {
            state: signs.state().into(),
            ..signs.shows
        };
        self.seats = seats.iter().map(read).collect();
        let hero = self.hero.value().map(|it| it.index());
        if let Some(hero) = hero {
            self.stack = self.seats[hero].stack;
        }
        if self.hero != Field::Unreadable && seats.len() > 1 {
            let others = seats.iter().enumerate().filter(|it| Some(it.0) != hero);
            let are_in = others.map(|it| it.1.is_in_hand().map(u8::from));
            self.opponents = are_in.sum::<Option<u8>>().into();
        }
    }
}
