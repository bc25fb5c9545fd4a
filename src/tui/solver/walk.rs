//! Where the user is in a solution, and what they are looking at.

use crate::cards::{Card, HandClass, Rank, Suit};
use crate::game::ActionKind;
use crate::solver::{Next, Node, Side};
use crate::tui::screen::Key;
use crate::tui::widgets::grid;

/// What the large pane shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Strategy,
    Ev,
    Equity,
    Combos,
    Hands,
}

impl Pane {
    pub const ALL: [(Pane, &str); 5] = [
        (Pane::Strategy, "Strategy"),
        (Pane::Ev, "EV"),
        (Pane::Equity, "Equity"),
        (Pane::Combos, "Combos"),
        (Pane::Hands, "Hands"),
    ];
}

/// What a click can land on.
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

pub struct Walk {
    pub node: Node,
    pub decimals: u32,
    pub names: [String; 2],
    pub pane: Pane,
    /// Whose hands are shown.
    pub side: Side,
    pub hand: HandClass,
    /// The card under the cursor where one is to be dealt, and whether its rank was just typed.
    pub card: Card,
    rank_typed: bool,
    /// The first row on show in a list that does not fit.
    pub scroll: usize,
}

impl Walk {
    pub fn new(node: Node, decimals: u32, names: [String; 2]) -> Walk {
        let mut walk = Walk {
            node,
            decimals,
            names,
            pane: Pane::Strategy,
            side: Side::OutOfPosition,
            hand: HandClass::new(Rank::Ace, Rank::Ace, false),
            card: Card::new(Rank::Ace, Suit::Spades),
            rank_typed: false,
            scroll: 0,
        };
        walk.find_a_hand();
        walk
    }

    /// Shows `node`: a sharper picture of the same one, or another.
    pub fn show(&mut self, node: Node) {
        let moved = node.line != self.node.line;
        self.node = node;
        if let (Next::Action(side), true) = (self.node.next, moved) {
            self.side = side;
            self.find_a_hand();
        }
    }

    /// Keeps the cursor on a hand that the player can have.
    fn find_a_hand(&mut self) {
        let range = crate::study::solution::range_of(&self.node, self.side, None);
        if range.share(self.hand) == 0.0 {
            self.hand = HandClass::all()
                .find(|&class| range.share(class) > 0.0)
                .unwrap_or(self.hand);
        }
    }

    /// Whether the large pane offers the cards.
    pub fn is_dealing(&self) -> bool {
        self.node.next == Next::Card && self.pane == Pane::Strategy
    }

    fn line(&self, steps: usize, more: Option<String>) -> String {
        let words: Vec<_> = self
            .node
            .line
            .iter()
            .take(steps)
            .cloned()
            .chain(more)
            .collect();
        words.join(" ")
    }

    /// Acts on a click, and returns the line to go to, if it asks for one.
    pub fn press(&mut self, target: Target) -> Option<String> {
        match target {
            Target::Step(steps) => return Some(self.line(steps, None)),
            Target::Action(at) => {
                return Some(self.line(usize::MAX, Some(self.node.actions.get(at)?.word.clone())));
            }
            Target::Card(card) => return Some(self.line(usize::MAX, Some(card.to_string()))),
            Target::Hand(hand) => self.hand = hand,
            Target::Pane(pane) => (self.pane, self.scroll) = (pane, 0),
            Target::Player(side) => {
                self.side = side;
                self.find_a_hand();
            }
        }
        None
    }

    /// What `key` asks for, if it is one of the walk's and is more than a move of a cursor.
    pub fn key(&mut self, key: Key) -> Option<Target> {
        let (dealing, rank_typed) = (
            self.node.next == Next::Card,
            std::mem::take(&mut self.rank_typed),
        );
        let pane =
            |by: usize| Target::Pane(Pane::ALL[(self.pane as usize + by) % Pane::ALL.len()].0);
        let action = |kinds: &[ActionKind]| {
            self.node
                .actions
                .iter()
                .position(|branch| kinds.contains(&branch.kind))
                .map(Target::Action)
        };
        match key {
            Key::Char(c) if rank_typed && let Some(suit) = Suit::from_char(c) => {
                Some(Target::Card(Card::new(self.card.rank(), suit)))
            }
            Key::Char(c) if dealing && let Some(rank) = Rank::from_char(c) => {
                (self.card, self.rank_typed) = (Card::new(rank, self.card.suit()), true);
                None
            }
            Key::Enter if self.is_dealing() => Some(Target::Card(self.card)),
            Key::Char(digit @ '1'..='9') => Some(Target::Action(digit as usize - '1' as usize)),
            Key::Char('f') => action(&[ActionKind::Fold]),
            Key::Char('x' | 'c') => action(&[ActionKind::Check, ActionKind::Call]),
            Key::Char('b' | 'r') => {
                action(&[ActionKind::Bet, ActionKind::Raise, ActionKind::AllIn])
            }
            Key::Char('a') => action(&[ActionKind::AllIn]),
            Key::Backspace | Key::Char('u') => {
                self.node.line.len().checked_sub(1).map(Target::Step)
            }
            Key::Home => Some(Target::Step(0)),
            Key::Tab => Some(pane(1)),
            Key::BackTab => Some(pane(Pane::ALL.len() - 1)),
            Key::Char('p') => Some(Target::Player(self.side.other())),
            _ => {
                self.move_cursor(key);
                None
            }
        }
    }

    /// Whether `key` completes a card, and so is no command.
    pub fn awaits(&self, key: Key) -> bool {
        self.rank_typed && matches!(key, Key::Char(c) if Suit::from_char(c).is_some())
    }

    fn move_cursor(&mut self, key: Key) {
        let (across, down): (i32, i32) = match key {
            Key::Left => (-1, 0),
            Key::Right => (1, 0),
            Key::Up => (0, -1),
            Key::Down => (0, 1),
            _ => return,
        };
        let step = |at: usize, by: i32, len: i32| (at as i32 + by).rem_euclid(len) as usize;
        if self.is_dealing() {
            let rank = Rank::ALL[step(self.card.rank().index(), -across, 13)];
            self.card = Card::new(rank, Suit::ALL[step(self.card.suit().index(), -down, 4)]);
        } else if self.pane == Pane::Hands {
            self.scroll = self.scroll.saturating_add_signed(down as isize);
        } else {
            let (at, side) = (self.hand.index(), grid::SIDE as usize);
            let at = step(at / side, down, grid::SIDE) * side + step(at % side, across, grid::SIDE);
            self.hand = HandClass::all().nth(at).unwrap_or(self.hand);
        }
    }
}
