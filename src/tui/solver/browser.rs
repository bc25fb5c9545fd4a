//! Where the user is in a solution, and what they are looking at.

use strum::VariantArray;

use crate::cards::{Card, Combo, HandClass, Rank, Suit};
use crate::game::ActionKind::{self, AllIn, Bet, Call, Check, Fold, Raise};
use crate::solver::{Game, Next, Node, Side};
use crate::study::solution::{names, range_of};
use crate::tui::commands::{ABOVE, CLICK, Input, Key, digit, direction, note};
use crate::tui::screen::Reply;
use crate::tui::widgets::cursor::{Targets, step_among};
use crate::tui::widgets::grid;

/// What the large pane shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Pane {
    Strategy,
    #[strum(to_string = "EV")]
    Ev,
    Equity,
    Combos,
    Hands,
    /// Before the locks and after them.
    Lock,
}

/// What a key or a click can choose.
#[derive(Debug, Clone, Copy)]
pub enum Target {
    /// The node after this many steps of the line.
    Step(usize),
    Action(usize),
    Card(Card),
    Hand(HandClass),
    Pane(Pane),
    Player(Side),
}

pub struct Browser {
    pub node: Node,
    /// What it was before the locks.
    pub before: Option<Node>,
    pub decimals: u32,
    pub names: Vec<String>,
    pub pane: Pane,
    /// Whose hands are shown.
    pub side: Side,
    pub hand: HandClass,
    /// The card under the cursor where one is to be dealt, and whether its rank was just typed.
    pub card: Card,
    rank_typed: bool,
    /// The first row on show in a list that does not fit.
    pub scroll: usize,
    pub targets: Targets<Target>,
}

impl Browser {
    /// With the cursor on any `hole` cards.
    pub fn new(node: Node, game: &Game, hole: Option<Combo>) -> Browser {
        let side = match node.next {
            Next::Action(side) => side,
            _ => node.sides()[0],
        };
        let mut browser = Browser {
            node,
            before: None,
            decimals: game.decimals,
            names: names(game),
            pane: Pane::Strategy,
            side,
            hand: hole.map_or(HandClass::new(Rank::Ace, Rank::Ace, false), Combo::class),
            card: Card::new(Rank::Ace, Suit::Spades),
            rank_typed: false,
            scroll: 0,
            targets: Targets::default(),
        };
        browser.look_at(side);
        browser
    }

    /// Shows `node`: the same one after more iterations, or another.
    pub fn show(&mut self, node: Node, before: Option<Node>) {
        let moved = node.line != self.node.line;
        match (&self.before, &before) {
            (None, Some(_)) if !moved => self.pane = Pane::Lock,
            (_, None) if self.pane == Pane::Lock => self.pane = Pane::Strategy,
            _ => {}
        }
        (self.node, self.before) = (node, before);
        if let (Next::Action(side), true) = (self.node.next, moved) {
            self.look_at(side);
        }
    }

    /// Shows the hands of `side`, with the cursor on one that it can have.
    fn look_at(&mut self, side: Side) {
        let range = range_of(&self.node, side, None);
        let mut hands = [self.hand].into_iter().chain(HandClass::all());
        let held = hands.find(|&class| range.share(class) > 0.0);
        (self.side, self.hand) = (side, held.unwrap_or(self.hand));
    }

    pub fn name(&self, side: Side) -> &str {
        &self.names[side.index()]
    }

    pub fn panes(&self) -> &'static [Pane] {
        &Pane::VARIANTS[..Pane::Lock as usize + usize::from(self.before.is_some())]
    }

    /// Whether the large pane offers the cards.
    pub fn is_dealing(&self) -> bool {
        self.node.next == Next::Card && matches!(self.pane, Pane::Strategy | Pane::Lock)
    }

    /// Returns the line to go to, if `input` asks for one. Clicks count only if the node `is_current`.
    pub fn commands(&mut self, input: &mut Input, is_current: bool) -> Option<String> {
        let rank_typed = input.is_press() && std::mem::take(&mut self.rank_typed);
        let (deals, mut target) = (self.node.next == Next::Card, None);
        commands! { input;
            "cdhs CDHS" as key, "", "", if rank_typed => target = self.card_of_suit(key),
            (note("type")), "a card", "deal a card, such as Qh", if deals => (),
            "2-9 akqjt AKQJT" as key, "", "", if deals => self.type_rank(key),
            "Enter", "deal", "deal the card under the cursor", if self.is_dealing()
                => target = Some(Target::Card(self.card)),
            "1-9" as key, "act", "take that action", if !deals
                => target = Some(Target::Action(digit(key) - 1)),
            "f", "", "take an action by its name", if !deals => target = self.action(&[Fold]),
            "x c", "", ABOVE, if !deals => target = self.action(&[Check, Call]),
            "b r", "", ABOVE, if !deals => target = self.action(&[Bet, Raise, AllIn]),
            "a", "", ABOVE, if !deals => target = self.action(&[AllIn]),
            "Bksp u", "back", "one step back; back to the start"
                => target = self.node.line.len().checked_sub(1).map(Target::Step),
            "Home", "", ABOVE => target = Some(Target::Step(0)),
            "←↓↑→" as key, "move", "choose a card, or a starting hand to see its combos"
                => self.move_cursor(key),
            "Tab | Shift-Tab" as key, "view", "strategy, EV, equity, combos, made hands and draws"
                => target = Some(Target::Pane(step_among(key, self.panes(), self.pane))),
            "p", "player", "the next player's hands" => self.look_at(self.side.other()),
            CLICK as at, "", "an action, a card, a hand, a view or a step of the line"
                => target = self.targets.at(at).filter(|_| is_current),
        };
        self.choose(target?)
    }

    fn choose(&mut self, target: Target) -> Option<String> {
        let line = &self.node.line;
        let after = |word: String| Some([line, &[word][..]].concat().join(" "));
        match target {
            Target::Step(steps) => return Some(line[..steps.min(line.len())].join(" ")),
            Target::Action(at) => return after(self.node.actions.get(at)?.word.clone()),
            Target::Card(card) => return after(card.to_string()),
            Target::Hand(hand) => self.hand = hand,
            Target::Pane(pane) => (self.pane, self.scroll) = (pane, 0),
            Target::Player(side) => self.look_at(side),
        }
        None
    }

    /// The first action of one of these `kinds`.
    fn action(&self, kinds: &[ActionKind]) -> Option<Target> {
        let mut actions = self.node.actions.iter();
        (actions.position(|branch| kinds.contains(&branch.kind))).map(Target::Action)
    }

    fn type_rank(&mut self, key: Key) {
        if let Some(rank) = key.as_char().and_then(Rank::from_char) {
            (self.card, self.rank_typed) = (Card::new(rank, self.card.suit()), true);
        }
    }

    fn card_of_suit(&self, key: Key) -> Option<Target> {
        let suit = Suit::from_char(key.as_char()?)?;
        Some(Target::Card(Card::new(self.card.rank(), suit)))
    }

    fn move_cursor(&mut self, key: Key) {
        let (across, down) = direction(key);
        let back = |at: usize, by: i32, len: i32| (at as i32 - by).rem_euclid(len) as usize;
        if self.is_dealing() {
            let rank = Rank::ALL[back(self.card.rank().index(), across, 13)];
            self.card = Card::new(rank, Suit::ALL[back(self.card.suit().index(), down, 4)]);
        } else if self.pane == Pane::Hands {
            self.scroll = self.scroll.saturating_add_signed(down as isize);
        } else {
            self.hand = grid::step(key, self.hand);
        }
    }
}
