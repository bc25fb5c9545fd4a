//! What a perfect eye would read on a picture of the table, worked out with no drawing.

// Several test programs include this file, and each needs a part of it.
#![allow(dead_code)]

use image::RgbImage;
use railbird::unstable::game::{ActionKind, Board, Chips, Seat, SeatState};
use railbird::unstable::practice::layout::{self, Slot};
use railbird::unstable::practice::{
    self, Cards, Face, Occupant, Options, PracticeTable, Scene, Theme, all_seats,
};
use railbird::unstable::vision::{Control, ControlKind, Field, Point, Reading, Rect, SeatReading};

/// Where the table's window is on the screen.
pub const ORIGIN: Point = Point::new(128, 90);

/// The true state of `table`.
pub fn truth(table: &PracticeTable) -> Reading {
    Picture::of(&table.client.scene).reading(table.client.theme, ORIGIN)
}

/// Tours the table, and gives `keep` each frame with its true reading.
pub fn tour(
    options: Options,
    turns: usize,
    mut keep: impl FnMut(&RgbImage, &Reading) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let theme = options.theme;
    practice::tour(options, turns, |frame, scene| {
        keep(frame, &Picture::of(scene).reading(theme, ORIGIN))
    })
}

/// A picture of the window, which may be torn between two scenes and partly covered.
#[derive(Debug, Clone, Copy)]
pub struct Picture<'a> {
    pub upper: &'a Scene,
    pub lower: &'a Scene,
    /// The first row that shows `lower`.
    pub tear: i32,
    pub cover: Option<Rect>,
}

fn present<T>(value: Option<T>) -> Field<T> {
    value.map_or(Field::Absent, Field::Value)
}

fn nonzero(chips: Chips) -> Field<Chips> {
    present((chips > Chips::ZERO).then_some(chips))
}

fn then<T, U>(field: Field<T>, next: impl FnOnce(T) -> Field<U>) -> Field<U> {
    match field {
        Field::Value(value) => next(value),
        Field::Absent => Field::Absent,
        Field::Unreadable => Field::Unreadable,
    }
}

impl<'a> Picture<'a> {
    pub fn of(scene: &'a Scene) -> Picture<'a> {
        Picture {
            upper: scene,
            lower: scene,
            tear: 0,
            cover: None,
        }
    }

    pub fn hides(&self, area: Rect) -> bool {
        self.cover.is_some_and(|c| c.intersection(area).is_some())
    }

    /// What `area` holds, unless it is covered or torn between two different things.
    fn at<T: PartialEq>(&self, area: Rect, holds: impl Fn(&Scene) -> Field<T>) -> Field<T> {
        if self.hides(area) {
            Field::Unreadable
        } else if area.y >= self.tear {
            holds(self.lower)
        } else if area.bottom() <= self.tear || holds(self.upper) == holds(self.lower) {
            holds(self.upper)
        } else {
            Field::Unreadable
        }
    }

    /// The seat at which a marker shows.
    fn marked(&self, marker: impl Fn(Seat) -> Field<bool>) -> Field<Seat> {
        let mut seats = all_seats().filter(|&seat| marker(seat) == Field::Value(true));
        match (seats.next(), seats.next()) {
            (Some(seat), None) => Field::Value(seat),
            (None, _) if all_seats().all(|seat| marker(seat) != Field::Unreadable) => Field::Absent,
            _ => Field::Unreadable,
        }
    }

    fn cards(&self, seat: Seat) -> Field<Cards> {
        let area = layout::place(seat).cards;
        self.at(area, |scene| Field::Value(scene.seats[seat.index()].cards))
    }

    fn seat(&self, seat: Seat) -> SeatReading {
        let (place, at) = (layout::place(seat), seat.index());
        let stack = self.at(place.stack, |scene| {
            let seat = scene.seats[at];
            present(seat.occupant.is_player().then_some(seat.stack))
        });
        let occupant = self.at(place.cards, |scene| Field::Value(scene.seats[at].occupant));
        let state = then(self.cards(seat), |cards| match (cards, stack) {
            (_, Field::Unreadable) => Field::Unreadable,
            (Cards::None, Field::Absent) => Field::Value(SeatState::Empty),
            (Cards::None, _) => Field::Value(SeatState::Folded),
            (_, Field::Value(Chips::ZERO)) => Field::Value(SeatState::AllIn),
            _ => Field::Value(SeatState::Active),
        });
        SeatReading {
            state,
            stack,
            bet: self.at(place.bet, |scene| nonzero(scene.seats[at].bet)),
            last_action: self.at(place.action, |scene| present(scene.seats[at].action)),
            shown: match (self.cards(seat), occupant) {
                (_, Field::Value(Occupant::Hero)) => None,
                (Field::Value(Cards::Up(cards)), _) => Some(cards),
                _ => None,
            },
        }
    }

    fn board(&self) -> Field<Board> {
        let mut board = Board::new();
        for index in 0..board.capacity() {
            let card = |scene: &Scene| present(scene.board.get(index).copied());
            match self.at(layout::board(index), card) {
                Field::Value(card) => board.push(card),
                Field::Absent => {}
                Field::Unreadable => return Field::Unreadable,
            }
        }
        Field::Value(board)
    }

    fn button(&self, slot: Slot) -> Field<Control> {
        let kind = self.at(slot.caption(), |scene| match scene.buttons[slot as usize] {
            Some((Face::Live(kind), _)) => Field::Value(kind),
            _ => Field::Absent,
        });
        let amount = slot.amount().map_or(Field::Absent, |area| {
            self.at(area, |scene| {
                present(scene.buttons[slot as usize].and_then(|(_, amount)| amount))
            })
        });
        let area = slot.area();
        then(kind, |kind| Field::Value(Control { kind, area, amount }))
    }

    fn controls(&self, theme: Theme) -> Vec<Control> {
        let mut controls = Vec::new();
        for seat in all_seats() {
            let area = layout::place(seat).name;
            let occupant = self.at(area, |s| Field::Value(s.seats[seat.index()].occupant));
            if occupant == Field::Value(Occupant::Offered) {
                let (kind, amount) = (ControlKind::Sit(seat), Field::Absent);
                controls.push(Control { kind, area, amount });
            }
        }
        let buttons = Slot::ALL.into_iter();
        controls.extend(buttons.filter_map(|slot| self.button(slot).value()));
        if self.button(Slot::Raise).value().is_some() {
            controls.push(Control {
                kind: ControlKind::Amount,
                area: layout::FIELD,
                amount: self.at(layout::FIELD_TEXT, |scene| {
                    present(scene.field.and_then(|(typed, _)| theme.parse(&typed)))
                }),
            });
        }
        controls
    }

    fn hero_turn(&self) -> Field<bool> {
        let buttons = [Slot::Fold, Slot::Call].map(|slot| self.button(slot));
        let acts = |control: Control| matches!(control.kind, ControlKind::Act(_));
        if buttons
            .iter()
            .any(|button| button.value().is_some_and(acts))
        {
            Field::Value(true)
        } else if buttons.contains(&Field::Unreadable) {
            Field::Unreadable
        } else {
            Field::Value(false)
        }
    }

    /// The reading, for a window whose top left is at `origin`.
    pub fn reading(&self, theme: Theme, origin: Point) -> Reading {
        let seats: Vec<SeatReading> = all_seats().map(|seat| self.seat(seat)).collect();
        let hero = self.marked(|seat| {
            self.at(layout::place(seat).star, |scene| {
                Field::Value(scene.seats[seat.index()].occupant == Occupant::Hero)
            })
        });
        let others = all_seats().filter(|&seat| hero != Field::Value(seat));
        let opponents: Option<u8> = others
            .map(|seat| Some(u8::from(self.cards(seat).value()? != Cards::None)))
            .sum();
        let hero_turn = self.hero_turn();
        let on_turn = |slot: Slot| match hero_turn {
            Field::Value(false) => Field::Absent,
            _ => self.button(slot),
        };
        let named_total = then(hero, |hero| seats[hero.index()].bet).known();
        let blind = |at: usize| self.at(layout::BLINDS[at], |scene| nonzero(scene.blinds[at]));
        let mut controls = self.controls(theme);
        for control in &mut controls {
            control.area = control.area.translated(origin.x, origin.y);
        }
        Reading {
            hero,
            hero_turn,
            buttons_hidden: false,
            armed: None,
            hole: then(then(hero, |hero| self.cards(hero)), |cards| match cards {
                Cards::Up(cards) => Field::Value(cards),
                Cards::None | Cards::Down => Field::Absent,
            }),
            board: self.board(),
            opponents: opponents
                .filter(|_| hero != Field::Unreadable)
                .map_or(Field::Unreadable, Field::Value),
            pot: self.at(layout::POT, |scene| nonzero(scene.pot)),
            to_call: then(on_turn(Slot::Call), |button| match button.kind {
                ControlKind::Act(ActionKind::Check) => Field::Value(Chips::ZERO),
                _ => button.amount,
            }),
            stack: then(hero, |hero| seats[hero.index()].stack),
            min_raise: then(on_turn(Slot::Raise), |button| {
                then(button.amount, |shown| match named_total {
                    _ if !theme.raises_to() => Field::Value(shown),
                    Some(bet) => Field::Value(shown.saturating_sub(bet)),
                    None => Field::Unreadable,
                })
            }),
            small_blind: blind(0),
            big_blind: blind(1),
            button: self.marked(|seat| {
                let area = layout::place(seat).dealer;
                self.at(area, |scene| Field::Value(scene.dealer == Some(seat)))
            }),
            game_number: Field::Unreadable,
            hand_number: self.at(layout::HAND_NUMBER, |scene| Field::Value(scene.hand)),
            seats,
            controls,
        }
    }
}
