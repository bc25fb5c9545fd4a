//! From a typed line, such as `x b33% c Qh`, to the actions and cards that lead to a node, and back.

use super::error::{SolverError, refuse};
use super::game::Game;
use super::tree::{Kind, NodeId, Tree};
use crate::cards::{Card, Notation};
use crate::game::notation::{self, LineError, Token, Verb, Word};
use crate::game::{Action, BetSize, Betting, Chips, Seat};
use crate::text::quote;

/// One step down the tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Act(Action),
    Deal(Card),
}

impl Step {
    pub fn card(self) -> Option<Card> {
        match self {
            Step::Act(_) => None,
            Step::Deal(card) => Some(card),
        }
    }
}

/// A node, with the way to it from the root.
#[derive(Debug, Clone)]
pub(super) struct Line<'a> {
    tree: &'a Tree,
    game: &'a Game,
    pub steps: Vec<Step>,
    /// Each step in short, as [`Line::parse`] reads it.
    pub words: Vec<String>,
    /// The root, and the node after each step.
    pub nodes: Vec<NodeId>,
    pub board: Vec<Card>,
    pub betting: Betting,
}

impl<'a> Line<'a> {
    /// The line of these `steps`, which the tree must have.
    pub fn new(tree: &'a Tree, game: &'a Game, steps: &[Step]) -> Line<'a> {
        let mut line = Line {
            tree,
            game,
            steps: Vec::new(),
            words: Vec::new(),
            nodes: vec![0],
            board: game.board.clone(),
            betting: tree.root,
        };
        steps.iter().for_each(|&step| line.push(step));
        line
    }

    /// Follows `text`. If it tells the hand from an earlier street on, that part is passed over.
    pub fn parse(tree: &'a Tree, game: &'a Game, text: &str) -> Result<Line<'a>, SolverError> {
        let words = notation::parse(text, Notation::English)?;
        let players = game.ranges.len();
        let follow = |words: Result<_, LineError>| Line::new(tree, game, &[]).follow(words?);
        let from_the_deal = || follow(notation::from_the_deal(words.clone(), players, &game.board));
        let cards = words.iter().map(|word| match &word.token {
            Token::Cards(cards) => cards.len(),
            _ => 0,
        });
        if cards.sum::<usize>() >= 3 {
            return from_the_deal();
        }
        // A line that starts with a name or a table may still be a whole hand, with its board left out.
        let first = words.first().map(|word| &word.token);
        match follow(notation::from_the_game(words.clone(), players)) {
            Err(error) if first.is_some_and(|it| it.is_table() || *it == Token::Position) => {
                from_the_deal().or(Err(error))
            }
            line => line,
        }
    }

    fn follow(mut self, words: Vec<Word>) -> Result<Line<'a>, SolverError> {
        for word in words {
            match word.token {
                Token::Cards(ref cards) => {
                    for &card in cards {
                        self.take(|line| line.deal(card, &word.text))?;
                    }
                }
                Token::Action(verb, size) => {
                    self.take(|line| line.action(verb, size, &word.text).map(Step::Act))?;
                }
                Token::Player(place) => self.pass_to(Seat(place as u8), &word.text)?,
                Token::InPosition(is_last) => {
                    let live = self.betting.live().iter();
                    let seat = if is_last { live.max() } else { live.min() };
                    self.pass_to(seat.expect("somebody is left"), &word.text)?
                }
                _ => return Err(word.error("the game starts after the flop").into()),
            }
        }
        Ok(self)
    }

    pub fn end(&self) -> NodeId {
        self.nodes[self.steps.len()]
    }

    fn push(&mut self, step: Step) {
        let (child, word) = match step {
            Step::Act(action) => {
                let child = self.tree.child(self.end(), &self.betting, action);
                (child.expect("the tree has the action"), self.word(action))
            }
            Step::Deal(card) => {
                self.board.push(card);
                (self.tree[self.end()].children.start, card.to_string())
            }
        };
        self.betting = self.tree.step(&self.betting, child);
        self.steps.push(step);
        self.words.push(word);
        self.nodes.push(child);
    }

    /// Takes the step that `read` finds. A check that is the only action need not be typed.
    fn take(
        &mut self,
        read: impl Fn(&Line) -> Result<Step, SolverError>,
    ) -> Result<(), SolverError> {
        loop {
            let node = &self.tree[self.end()];
            match read(self) {
                Err(_) if node.kind != Kind::Deal && node.children.len() == 1 => {
                    self.push(Step::Act(Action::Check))
                }
                step => return step.map(|step| self.push(step)),
            }
        }
    }

    /// Gives the turn to `seat`, as those between check.
    fn pass_to(&mut self, seat: Seat, word: &str) -> Result<(), SolverError> {
        while self.seat(word)? != seat {
            if self.betting.level() > Chips::ZERO || !self.betting.active().contains(seat) {
                let [actor, wanted] = [self.seat(word)?, seat].map(|it| self.game.side(it));
                refuse!("{}, it is {actor}'s turn, not {wanted}'s", self.place());
            }
            self.push(Step::Act(Action::Check));
        }
        Ok(())
    }

    fn deal(&self, card: Card, word: &str) -> Result<Step, SolverError> {
        if self.tree[self.end()].kind != Kind::Deal {
            return Err(self.no_such_action(self.seat(word)?, word));
        } else if self.board.contains(&card) {
            refuse!("{card} is already on the board");
        }
        Ok(Step::Deal(card))
    }

    /// Who is to act, as `word` needs somebody to be.
    fn seat(&self, word: &str) -> Result<Seat, SolverError> {
        match self.tree[self.end()].kind {
            Kind::Decision(seat) => Ok(seat),
            Kind::Deal => refuse!("{}, a card comes next, not {}", self.place(), quote(word)),
            _ => refuse!(
                "{}, the hand is over, so {} cannot follow",
                self.place(),
                quote(word)
            ),
        }
    }

    /// The action that `text` names, of those of the decision at the end of the line.
    pub fn action_named(&self, text: &str) -> Result<Action, SolverError> {
        match &notation::parse(text, Notation::English)?[..] {
            [word] if let Token::Action(verb, size) = word.token => {
                self.action(verb, size, &word.text)
            }
            _ => Err(self.no_such_action(self.seat(text)?, text.trim())),
        }
    }

    fn action(&self, verb: Verb, size: Option<BetSize>, word: &str) -> Result<Action, SolverError> {
        let (seat, betting, decimals) = (self.seat(word)?, &self.betting, self.game.decimals);
        let total = size.map(|size| match size {
            // A game has no big blind, so amounts are taken to be in big blinds, as a line's are by default.
            BetSize::Blinds(blinds) => {
                Ok(Chips((blinds * 10f64.powi(decimals as i32)).round() as u64))
            }
            size => size.total(betting, seat, decimals),
        });
        let fits = |action: &Action| match (verb, &total) {
            (Verb::Fold, _) => *action == Action::Fold,
            (Verb::Check, _) => *action == Action::Check,
            (Verb::Call, _) => *action == Action::Call,
            (Verb::AllIn, _) => *action == betting.normalised(Action::AllIn),
            (Verb::Raise, _) if !action.is_aggressive() => false,
            (Verb::Raise, None) => true,
            (Verb::Raise, Some(total)) => total
                .as_ref()
                .is_ok_and(|&total| *action == betting.normalised(betting.raise_to(seat, total))),
        };
        match self.actions().filter(fits).collect::<Vec<_>>()[..] {
            [action] => Ok(action),
            _ => Err(self.no_such_action(seat, word)),
        }
    }

    /// The actions of the decision at the end of the line.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let children = self.tree[self.end()].children.clone();
        children.map(|child| self.tree[child].action)
    }

    fn no_such_action(&self, seat: Seat, word: &str) -> SolverError {
        let words: Vec<_> = self.actions().map(|action| self.word(action)).collect();
        SolverError(format!(
            "{}, {} is not one of {}'s actions: {}",
            self.place(),
            quote(word),
            self.game.side(seat),
            words.join(", ")
        ))
    }

    /// The short word for `action` at the end of the line.
    pub fn word(&self, action: Action) -> String {
        let bet = self
            .betting
            .turn()
            .map_or(Chips::ZERO, |seat| self.betting.bet(seat));
        match action {
            Action::Fold => "f".to_owned(),
            Action::Check => "x".to_owned(),
            Action::Call => "c".to_owned(),
            Action::Bet(added) => format!("b{}", self.game.amount(bet + added)),
            Action::Raise(added) => format!("r{}", self.game.amount(bet + added)),
            Action::AllIn => "a".to_owned(),
        }
    }

    fn place(&self) -> String {
        match self.steps.len() {
            0 => "at the start".to_owned(),
            _ => format!("after {}", quote(&self.words.join(" "))),
        }
    }
}
