//! The game behind the test page, which knows what is true.

use railbird::cards::Card;
use railbird::unstable::game::{Action, ActionKind, Chips, Hand, Next, Seat, Setup, Spot};
use serde_json::{Value, json};

const HERO: Seat = Seat(0);
const BUY_IN: Chips = Chips(1500);
const CONTROLS: [&str; 7] = [
    "field",
    "slider",
    "steppers",
    "presets",
    "one-button",
    "arrows",
    "menu",
];

pub struct Game {
    /// What sets the size of a bet.
    pub control: &'static str,
    /// Whether each hand waits for a click on "Next hand".
    waits: bool,
    rng: fastrand::Rng,
    deck: Vec<Card>,
    hand: Hand,
    /// It grows with every change.
    pub version: i64,
    /// Each of the hero's actions, with the keys of a decision's event.
    pub actions: Vec<Value>,
}

impl Game {
    pub fn new(seed: u64) -> Game {
        let seats = [4, 6, 3, 2][seed as usize % 4];
        let setup = Setup::new(&vec![BUY_IN; seats], HERO, Chips(10), Chips(20));
        let mut game = Game {
            control: CONTROLS[seed as usize % CONTROLS.len()],
            waits: seed.is_multiple_of(3),
            rng: fastrand::Rng::with_seed(seed),
            deck: Card::all().collect(),
            hand: Hand::new(setup).unwrap(),
            version: 0,
            actions: Vec::new(),
        };
        game.deal();
        game
    }

    pub fn seats(&self) -> usize {
        self.hand.stacks().len()
    }

    /// Starts the next hand. Whoever has no chips buys in again.
    pub fn deal(&mut self) {
        let topped_up = |&stack: &Chips| if stack == Chips::ZERO { BUY_IN } else { stack };
        let stacks: Vec<Chips> = self.hand.stacks().iter().map(topped_up).collect();
        let button = Seat((self.hand.setup().button.0 + 1) % stacks.len() as u8);
        self.hand = Hand::new(Setup::new(&stacks, button, Chips(10), Chips(20))).unwrap();
        self.rng.shuffle(&mut self.deck);
        for (seat, hole) in (0..stacks.len() as u8).zip(self.deck[5..].as_chunks().0) {
            self.hand.deal_hole(Seat(seat), *hole).unwrap();
        }
        self.version += 1;
    }

    pub fn turn(&self) -> Option<Spot> {
        self.hand.spot().filter(|it| it.hero == HERO)
    }

    pub fn is_over(&self) -> bool {
        self.hand.next() == Next::Over
    }

    /// Whether nothing happens until the page sends a click.
    pub fn needs_a_click(&self) -> bool {
        self.turn().is_some() || self.is_over() && self.waits
    }

    /// One action or deal. The hero plays as the others do.
    pub fn step(&mut self) {
        match self.hand.next() {
            Next::Act(_) => {
                let turn = self.hand.spot().unwrap();
                let size = Chips((turn.to_call.0 + turn.pot.0 * self.rng.u64(4..9) / 10) / 10 * 10);
                let action = match self.rng.u8(..10) {
                    0..2 if turn.to_call.0 <= 20 => turn.raise_by(size),
                    0..5 => turn.check_or_fold(),
                    _ => turn.check_or_call(),
                };
                self.hand.act(action).unwrap();
            }
            Next::Deal(cards) => {
                let dealt = self.hand.board().len();
                self.hand
                    .deal_board(&self.deck[dealt..dealt + cards])
                    .unwrap();
            }
            Next::Showdown => self.hand.showdown().unwrap(),
            Next::Over => self.deal(),
        }
        self.version += 1;
    }

    /// Takes a click: `next`, `fold`, or the chips that the hero adds.
    pub fn click(&mut self, what: &str) {
        let Some(turn) = self.turn() else {
            if what == "next" && self.is_over() {
                self.deal();
            }
            return;
        };
        let action = match what.parse().map(Chips) {
            Ok(added) if added <= turn.to_call => turn.check_or_call(),
            Ok(added) => turn.raise_by(added),
            Err(_) => Action::Fold,
        };
        let added = turn.added(action);
        let kind = if added == turn.stack {
            ActionKind::AllIn
        } else {
            action.kind()
        };
        self.actions.push(json!({
            "hole": self.hand.hole(HERO), "board": turn.board(), "pot": turn.pot,
            "to_call": turn.to_call, "action": kind, "amount": added,
        }));
        self.hand.act(action).unwrap();
        self.version += 1;
    }

    fn pot(&self) -> Chips {
        if self.is_over() {
            Chips::ZERO
        } else {
            self.hand.pot()
        }
    }

    fn cards(&self, seat: Seat) -> Value {
        match self.hand.live().contains(seat) {
            true if seat == HERO => json!(self.hand.hole(seat)),
            true => json!(["??", "??"]),
            false => json!([]),
        }
    }

    /// What the page draws.
    pub fn state(&self) -> Value {
        let seat = |seat: Seat| {
            let bet = if self.is_over() {
                Chips::ZERO
            } else {
                self.hand.bet(seat)
            };
            json!({"cards": self.cards(seat), "stack": self.hand.stack(seat), "bet": bet})
        };
        let turn = self.turn().map(|turn| {
            let raised = |share: u64| turn.to_call.0 + (turn.pot + turn.to_call).0 * share / 2;
            let can_raise = turn.added(turn.raise_by(turn.stack)) > turn.to_call;
            let least = can_raise.then(|| turn.added(turn.raise_by(Chips(1))));
            json!({
                "price": turn.to_call, "least": least, "most": turn.stack,
                "step": if self.control == "field" { 1 } else { 10 },
                "presets": [0, raised(1), raised(2), turn.stack],
            })
        });
        json!({
            "version": self.version, "control": self.control, "waits": self.is_over() && self.waits,
            "pot": self.pot(), "board": self.hand.board(), "turn": turn,
            "seats": (0..self.seats() as u8).map(Seat).map(seat).collect::<Vec<_>>(),
        })
    }

    /// The line of `labels.jsonl` for a frame of the page as it is now.
    pub fn label(&self, file: &str) -> Value {
        let mut label = json!({
            "file": file, "hero_turn": self.turn().is_some(), "hole": self.cards(HERO),
            "board": self.hand.board(), "pot": self.pot(), "stack": self.hand.stack(HERO),
            "opponents": self.hand.live().iter().filter(|&seat| seat != HERO).count(),
        });
        if let Some(turn) = self.turn() {
            label["to_call"] = json!(turn.to_call);
        }
        label
    }
}
