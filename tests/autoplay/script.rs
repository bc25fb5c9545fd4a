//! Scripted readings, and a clock to show them to the state machine by.

use std::time::Duration;

use railbird::cards::{Notation, parse_cards};
use railbird::unstable::adviser::ActionValue;
use railbird::unstable::autoplay::{
    ActionTaken, Command, Machine, Mode, Question, Report, Settings,
};
use railbird::unstable::game::infer::Tracker;
use railbird::unstable::game::{Action, ActionKind, Chips, Event, Seat, SeatState};
use railbird::unstable::history::journal::HandResult;
use railbird::unstable::strategy::Decision;
use railbird::unstable::vision::profile::PlaySettings;
use railbird::unstable::vision::{Control, ControlKind, Field, Reading, Rect, SeatReading};

/// A table with the hero in seat 0. Each seat is its stack and bet; a stack below 0 has folded.
pub fn table(hole: &str, board: &str, pot: u64, button: u8, seats: &[(i64, u64)]) -> Reading {
    let cards = |text: &str| parse_cards(text, Notation::English).unwrap();
    let seats: Vec<_> = seats
        .iter()
        .map(|&(stack, bet)| SeatReading {
            state: Field::Value(match stack {
                0 => SeatState::AllIn,
                1.. => SeatState::Active,
                _ => SeatState::Folded,
            }),
            stack: Field::Value(Chips(stack.unsigned_abs())),
            bet: if bet == 0 {
                Field::Absent
            } else {
                Field::Value(Chips(bet))
            },
            last_action: Field::Absent,
            shown: None,
        })
        .collect();
    Reading {
        hero: Field::Value(Seat(0)),
        hero_turn: Field::Value(false),
        hole: cards(hole).try_into().map_or(Field::Absent, Field::Value),
        board: Field::Value(cards(board).into_iter().collect()),
        opponents: Field::Value(
            seats[1..]
                .iter()
                .filter(|seat| seat.state.value().unwrap().in_hand())
                .count() as u8,
        ),
        pot: Field::Value(Chips(pot)),
        stack: seats[0].stack,
        button: Field::Value(Seat(button)),
        seats,
        ..Reading::default()
    }
}

pub fn control(kind: ControlKind) -> Control {
    Control {
        kind,
        area: Rect::new(0, 0, 10, 10),
        amount: Field::Absent,
    }
}

/// The same table on the hero's turn, with the least raise in the amount field.
pub fn turn(mut reading: Reading) -> Reading {
    let bets = reading.seats.iter().map(|seat| seat.bet.known().unwrap());
    let owed = bets.max().unwrap() - reading.seats[0].bet.known().unwrap();
    let least = owed + owed.max(Chips(20));
    reading.hero_turn = Field::Value(true);
    reading.to_call = Field::Value(owed.min(reading.stack.value().unwrap()));
    reading.min_raise = Field::Value(least);
    let (stay, push) = if owed == Chips::ZERO {
        (ActionKind::Check, ActionKind::Bet)
    } else {
        (ActionKind::Call, ActionKind::Raise)
    };
    reading.controls = [ActionKind::Fold, stay, push, ActionKind::AllIn]
        .map(|kind| control(ControlKind::Act(kind)))
        .into();
    reading.controls.push(control(ControlKind::Amount));
    typed(reading, least.0)
}

pub fn typed(mut reading: Reading, amount: u64) -> Reading {
    reading.controls.last_mut().unwrap().amount = Field::Value(Chips(amount));
    reading
}

pub fn numbered(reading: Reading, hand: u64) -> Reading {
    Reading {
        hand_number: Field::Value(hand),
        ..reading
    }
}

pub struct Script {
    pub machine: Machine,
    pub now: Duration,
    /// What the strategy answers.
    pub answer: Action,
    /// What it takes each action to be worth.
    pub values: Vec<(Action, f64)>,
    pub questions: Vec<Question>,
    /// Every click, typing and leaving so far.
    pub inputs: Vec<Command>,
    pub reports: Vec<Report>,
}

impl Script {
    pub fn settings() -> Settings {
        Settings {
            play: PlaySettings::default(),
            time_limit: Duration::from_secs(8),
            mode: Mode::Play,
            bank_at: None,
        }
    }

    pub fn new(answer: Action) -> Script {
        Script::with(Script::settings(), answer)
    }

    pub fn with(settings: Settings, answer: Action) -> Script {
        Script {
            machine: Machine::new(settings),
            now: Duration::ZERO,
            answer,
            values: Vec::new(),
            questions: Vec::new(),
            inputs: Vec::new(),
            reports: Vec::new(),
        }
    }

    /// Shows `reading` for `ms`, a frame every 10, and obeys the machine.
    pub fn show(&mut self, reading: &Reading, ms: u64) -> &mut Script {
        for _ in 0..ms / 10 {
            match self.machine.step(self.now, reading) {
                Command::Idle | Command::Settle(_) => {}
                Command::Decide(question) => {
                    let option = |&(action, value): &(Action, f64)| ActionValue {
                        value,
                        ..ActionValue::new(&question.spot, action)
                    };
                    let mut decision = Decision::new(self.answer, "scripted");
                    decision.options = self.values.iter().map(option).collect();
                    self.questions.push(*question);
                    self.machine.decided(self.now, decision);
                }
                input => {
                    self.machine.sent(self.now, &input);
                    self.inputs.push(input);
                }
            }
            self.reports.extend(self.machine.reports());
            self.now += Duration::from_millis(10);
        }
        self
    }

    /// Lets `ms` pass with the client frozen.
    pub fn freeze(&mut self, ms: u64) -> &mut Script {
        let began = self.now;
        self.now += Duration::from_millis(ms);
        self.machine.excuse(began..self.now);
        self.machine.table_lost();
        self.machine.frozen(self.now);
        self
    }

    pub fn clicks(&self) -> Vec<ControlKind> {
        let kinds = self.inputs.iter().filter_map(|input| match input {
            Command::Click(control) => Some(control.kind),
            _ => None,
        });
        kinds.collect()
    }

    pub fn taken(&self) -> Vec<&ActionTaken> {
        let taken = self.reports.iter().filter_map(|report| match report {
            Report::Acted(taken) => Some(&**taken),
            _ => None,
        });
        taken.collect()
    }

    pub fn results(&self) -> Vec<HandResult> {
        let results = self.reports.iter().filter_map(|report| match report {
            Report::HandEnded(result, _) => Some(*result),
            _ => None,
        });
        results.collect()
    }

    /// The trackers of the hands that have ended.
    pub fn ended(&self) -> impl Iterator<Item = &Tracker> {
        self.reports.iter().filter_map(|report| match report {
            Report::HandEnded(_, tracker) => tracker.as_deref(),
            _ => None,
        })
    }

    /// The events of the hands that were followed, such as `1 posts 10, 2 raise 60, deal 3`.
    pub fn events(&self) -> String {
        let trackers = self.ended().chain(self.machine.tracker());
        let hands = trackers.filter_map(Tracker::hand);
        in_words(hands.flat_map(|hand| hand.events()))
    }
}

pub fn in_words<'a>(events: impl IntoIterator<Item = &'a Event>) -> String {
    let words = events.into_iter().map(|event| match event {
        Event::HandStarted => "start".to_owned(),
        Event::Posted { seat, amount } => format!("{} posts {amount}", seat.0),
        Event::Acted(it) if it.added == Chips::ZERO => format!("{} {}", it.seat.0, it.kind),
        Event::Acted(it) => format!("{} {} {}", it.seat.0, it.kind, it.added),
        Event::Dealt(board) => format!("deal {}", board.len()),
        Event::Showed { seat, hole } => format!("{} shows {hole}", seat.0),
        Event::HandEnded => "end".to_owned(),
    });
    words.collect::<Vec<_>>().join(", ")
}
