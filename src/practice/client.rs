//! The table's window: what it shows of the room, and what the hero's clicks and keys do.

use std::time::Duration;

use super::layout::Slot;
use super::options::{Options, PracticeError};
use super::room::{BLINDS, Room};
use super::scene::{Cards, Face, Occupant, Outcome, PreAction, Scene, SeatScene, Typed, all_seats};
use super::theme::Theme;
use crate::desktop::Key;
use crate::eval::evaluate;
use crate::game::{Action, ActionKind, Chips, Hand, Next, Seat, SeatState, Spot};
use crate::vision::ControlKind;

/// What has been done to the amount field during one turn.
#[derive(Debug, Default)]
struct AmountField {
    turn: u64,
    /// `None` while it holds the smallest raise.
    typed: Option<Typed>,
    focused: bool,
    selected: bool,
}

/// What brought an action of the hero's about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Click,
    PreAction,
    Clock,
}

/// The table's own account of an action of the hero's, for tests to hold the bot against.
pub struct HeroAction {
    pub turn: Spot,
    /// The turn as it was offered, before anything was typed.
    pub offered: Scene,
    pub action: Action,
    pub cause: Cause,
}

pub struct Client {
    pub room: Room,
    pub theme: Theme,
    pub now: Duration,
    /// The true state of the window.
    pub scene: Scene,
    /// The hero's actions, once a list has been put here.
    pub log: Option<Vec<HeroAction>>,
    entry: AmountField,
    /// The ticked pre-action button, and the hand and board size that it holds for.
    ticked: Option<(PreAction, (u64, usize))>,
}

impl Client {
    pub fn new(options: &Options) -> Result<Client, PracticeError> {
        let mut client = Client {
            room: Room::new(options)?,
            theme: options.theme,
            now: Duration::ZERO,
            scene: Scene::default(),
            log: None,
            entry: AmountField::default(),
            ticked: None,
        };
        client.catch_up();
        Ok(client)
    }

    /// When the window next changes by itself.
    pub fn next_change(&self) -> Duration {
        let ticks = self.scene.clock.map_or(0, |left| left.saturating_sub(1));
        self.room.due - Duration::from_secs(ticks.into())
    }

    pub fn wait(&mut self, duration: Duration) {
        let until = self.now.saturating_add(duration);
        while self.now < until {
            self.wait_for_change(until - self.now);
        }
    }

    /// Lets time pass until the window changes, and for no longer than `at_most`.
    pub fn wait_for_change(&mut self, at_most: Duration) {
        let change = self.next_change();
        self.now = change.min(self.now.saturating_add(at_most));
        if self.now == change {
            self.catch_up();
        }
    }

    /// Plays all that is due by now, and brings the scene up to date.
    pub fn catch_up(&mut self) {
        loop {
            if self.entry.turn != self.room.turns {
                self.entry = AmountField::default();
                self.entry.turn = self.room.turns;
            }
            let turn = self.room.hero_spot();
            match (turn, self.pre_action()) {
                (Some(turn), Some(ticked)) => {
                    self.ticked = None;
                    let action = match ticked {
                        PreAction::CheckFold => turn.check_or_fold(),
                        PreAction::CallAny => turn.check_or_call(),
                    };
                    self.act(turn, action, Cause::PreAction);
                }
                _ if self.room.due > self.now => break,
                (Some(turn), None) => self.act(turn, Action::Fold, Cause::Clock),
                (None, _) => self.room.step(),
            }
        }
        self.scene = self.compose();
    }

    fn round(&self) -> (u64, usize) {
        let board = self.room.hand.as_ref().map(|hand| hand.board().len());
        (self.room.number, board.unwrap_or(0))
    }

    fn pre_action(&self) -> Option<PreAction> {
        let (ticked, round) = self.ticked?;
        (round == self.round()).then_some(ticked)
    }

    fn act(&mut self, turn: Spot, action: Action, cause: Cause) {
        self.entry.typed = None;
        let offered = self.log.is_some().then(|| self.compose());
        if let Some((log, offered)) = self.log.as_mut().zip(offered) {
            log.push(HeroAction {
                turn,
                offered,
                action,
                cause,
            });
        }
        self.room.act(self.now, action);
    }

    pub fn click(&mut self, target: Option<Face>) {
        self.entry.focused = target == Some(Face::Live(ControlKind::Amount));
        self.entry.selected = false;
        match target {
            Some(Face::Live(ControlKind::Act(kind))) => {
                if let Some(turn) = self.room.hero_spot() {
                    let action = match kind {
                        ActionKind::Fold => Action::Fold,
                        ActionKind::Check => Action::Check,
                        ActionKind::Call => Action::Call,
                        ActionKind::Bet => Action::Bet(self.raise(&turn)),
                        ActionKind::Raise => Action::Raise(self.raise(&turn)),
                        ActionKind::AllIn => Action::AllIn,
                    };
                    self.act(turn, action, Cause::Click);
                }
            }
            Some(Face::Live(ControlKind::Rebuy)) => self.room.rebuy(self.now),
            Some(Face::Live(ControlKind::Leave)) => self.room.leave(),
            Some(Face::Live(ControlKind::Sit(seat))) => self.room.sit(seat),
            Some(Face::Ahead(pressed, _)) => {
                let untick = self.pre_action() == Some(pressed);
                self.ticked = (!untick).then(|| (pressed, self.round()));
            }
            Some(Face::Live(_)) | None => {}
        }
        self.catch_up();
    }

    pub fn press(&mut self, key: Key) {
        let Some((mut typed, true)) = self.scene.field else {
            return;
        };
        let typed_char = match key {
            Key::SelectAll => return self.entry.selected = true,
            Key::Char(digit @ '0'..='9') => digit,
            Key::Char('.' | ',') if self.theme.decimals() > 0 => ',',
            _ => return,
        };
        if std::mem::take(&mut self.entry.selected) {
            typed.clear();
        }
        if typed.try_push(typed_char).is_ok() {
            self.entry.typed = Some(typed);
        }
        self.catch_up();
    }

    /// What the field and the raise button show on top of the chips added.
    fn shown_offset(&self, turn: &Spot) -> Chips {
        match self.theme.raises_to() {
            true => turn.bet(),
            false => Chips::ZERO,
        }
    }

    /// The chips that the raise button would add: the legal amount nearest to the one typed.
    fn raise(&self, turn: &Spot) -> Chips {
        let typed = self.entry.typed.and_then(|typed| self.theme.parse(&typed));
        let wanted = typed.unwrap_or_default();
        let added = wanted.saturating_sub(self.shown_offset(turn));
        (added.max(turn.min_raise.unwrap_or_default())).min(turn.stack)
    }

    fn compose(&self) -> Scene {
        let mut scene = Scene {
            hand: self.room.number,
            blinds: BLINDS,
            dealer: self.room.button,
            seats: std::array::from_fn(|seat| self.seat(Seat(seat as u8))),
            ..Scene::default()
        };
        if let Some(hand) = &self.room.hand {
            (scene.board, scene.pot) = (hand.board().clone(), hand.pot());
            scene.outcome = outcome(hand);
            label_actions(hand, &mut scene);
        }
        if let Some(turn) = self.room.hero_spot() {
            self.offer_actions(&turn, &mut scene);
        } else if let Some(hero) = self.room.hero() {
            self.offer_waiting(hero, &mut scene);
        }
        scene
    }

    fn seat(&self, seat: Seat) -> SeatScene {
        let occupant = self.room.occupants[seat.index()];
        let mut scene = SeatScene {
            occupant,
            stack: self.room.stack(seat),
            bet: self.room.hand_of(seat).map_or(Chips::ZERO, |h| h.bet(seat)),
            ..SeatScene::default()
        };
        if let Some(hand) = self.room.hand_of(seat).filter(|h| h.live().contains(seat)) {
            let face_up = occupant == Occupant::Hero || hand.shown().contains(seat);
            let hole = hand.hole(seat).filter(|_| face_up);
            scene.cards = hole.map_or(Cards::Down, Cards::Up);
            scene.lit = hand.next() == Next::Act(seat) || hand.won(seat) > Chips::ZERO;
        }
        scene
    }

    fn offer_actions(&self, turn: &Spot, scene: &mut Scene) {
        let raise = self.raise(turn) + self.shown_offset(turn);
        for kind in turn.legal.iter() {
            let (slot, amount) = match kind {
                ActionKind::Fold => (Slot::Fold, None),
                ActionKind::Check => (Slot::Call, None),
                ActionKind::Call => (Slot::Call, Some(turn.to_call)),
                ActionKind::Bet | ActionKind::Raise => (Slot::Raise, Some(raise)),
                ActionKind::AllIn => (Slot::AllIn, None),
            };
            scene.buttons[slot as usize] = Some((Face::Live(ControlKind::Act(kind)), amount));
        }
        if turn.min_raise.is_some() {
            let least = || Typed::from(&self.theme.spell(raise)).unwrap_or_default();
            scene.field = Some((self.entry.typed.unwrap_or_else(least), self.entry.focused));
        }
        let left = self.room.due.saturating_sub(self.now);
        scene.clock = Some(left.as_nanos().div_ceil(1_000_000_000) as u8);
    }

    /// The buttons of a hero whose turn it is not.
    fn offer_waiting(&self, hero: Seat, scene: &mut Scene) {
        let mut offer = |slot: Slot, face| scene.buttons[slot as usize] = Some((face, None));
        let hand = self.room.hand_of(hero);
        match hand.filter(|hand| hand.live().contains(hero)) {
            Some(hand) if hand.state(hero) == SeatState::Active && !hand.betting_over() => {
                let places = [Slot::Fold, Slot::Call].into_iter();
                for (slot, ahead) in places.zip([PreAction::CheckFold, PreAction::CallAny]) {
                    offer(slot, Face::Ahead(ahead, self.pre_action() == Some(ahead)));
                }
            }
            Some(_) => {}
            None => {
                offer(Slot::Leave, Face::Live(ControlKind::Leave));
                if self.room.stack(hero) == Chips::ZERO {
                    offer(Slot::AllIn, Face::Live(ControlKind::Rebuy));
                }
            }
        }
    }
}

/// Labels each seat with its latest action of this street. Folds and all-ins stay on show.
fn label_actions(hand: &Hand, scene: &mut Scene) {
    for it in hand.actions() {
        let seat = &mut scene.seats[it.seat.index()];
        let lasts = it.all_in || it.kind == ActionKind::Fold || it.street == hand.street();
        let label = if it.all_in {
            ActionKind::AllIn
        } else {
            it.kind
        };
        seat.action = (lasts && seat.occupant.is_player()).then_some(label);
    }
}

fn outcome(hand: &Hand) -> Option<Outcome> {
    let seat = all_seats().max_by_key(|&seat| hand.won(seat))?;
    let shown = hand.hole(seat).filter(|_| hand.shown().contains(seat));
    (hand.next() == Next::Over).then(|| Outcome {
        seat,
        won: hand.won(seat),
        with: shown.map(|hole| evaluate(hand.board().iter().chain(&hole).collect()).category()),
    })
}
