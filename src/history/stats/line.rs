//! The actions that a hand must have to pass a filter, in the grammar of a line.

use super::style::{has_caller, is_aggressor_to_act};
use crate::cards::{Card, Notation};
use crate::game::notation::{LineError, Token, Verb, Word, parse};
use crate::game::{
    Acted, ActionKind, BetSize, MAX_SEATS, Move, Seat, Street, place_name, place_named,
};
use crate::history::History;

/// Sizes within this factor of each other are the same.
const SAME_SIZE: f64 = 1.15;
/// The word for any opponent, which only a filter has.
const OPPONENT: &str = "villain";

/// Some actions in their order, and cards that must be on the board.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LinePattern {
    steps: Vec<Step>,
    cards: Vec<Card>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Actor {
    Player,
    Opponent,
    Position(&'static str),
    /// The last to act after the flop, or the first.
    InPosition(bool),
}

#[derive(Debug, Clone, PartialEq)]
struct Step {
    street: Street,
    actor: Actor,
    verb: Verb,
    /// The word for it, which may say more, as `3bet` does.
    word: String,
    size: Option<BetSize>,
}

impl LinePattern {
    pub fn parse(text: &str) -> Result<LinePattern, LineError> {
        let text = text.to_lowercase().replace("pre-flop", "preflop");
        let text = text.replace(" / ", ";");
        let (mut pattern, mut next) = (LinePattern::default(), 0);
        for part in text.split(';') {
            let words = part.split(|c: char| !c.is_alphabetic());
            let mut named =
                words.filter_map(|word| Street::ALL.iter().position(|it| it.to_string() == word));
            next = named.next().unwrap_or(next);
            if named.next().is_some() {
                return Err(LineError("put a semicolon between two streets".into()));
            }
            for (at, piece) in part.split(OPPONENT).enumerate() {
                let mut actor = match at {
                    0 => Actor::Player,
                    _ => Actor::Opponent,
                };
                for word in parse(piece, Notation::English)? {
                    pattern.take(word, &mut actor, &mut next)?;
                }
            }
            next += 1;
        }
        match pattern.steps.is_empty() {
            true => Err(LineError("name an action, as in: flop: check-fold".into())),
            false => Ok(pattern),
        }
    }

    /// Takes in a `word`, which may name the `actor` of the next action, or lead on to another `street`.
    fn take(&mut self, word: Word, actor: &mut Actor, street: &mut usize) -> Result<(), LineError> {
        match word.token {
            Token::Position => {
                let place = place_named(&word.text, MAX_SEATS).flatten();
                let place = place.ok_or_else(|| word.error("no table has this position"))?;
                *actor = Actor::Position(place_name(place, MAX_SEATS));
            }
            Token::InPosition(is_last) => *actor = Actor::InPosition(is_last),
            Token::Cards(cards) => {
                self.cards.extend(cards);
                *street = (*street).max(self.cards.len().saturating_sub(2).max(1));
            }
            Token::Action(verb, size) => {
                let street = Street::ALL.get(*street);
                // A size may be joined to the word, and the word may begin with a figure.
                let letters = word.text[1..].chars().take_while(char::is_ascii_alphabetic);
                let step = Step {
                    street: *street.ok_or_else(|| word.error("no street comes after the river"))?,
                    actor: std::mem::replace(actor, Actor::Player),
                    word: word.text[..=letters.count()]
                        .trim_end_matches('s')
                        .to_owned(),
                    verb,
                    size,
                };
                let has_acted = |it: &Step| (it.street, it.actor) == (step.street, Actor::Player);
                if step.actor == Actor::Player && step.is_bet() && self.steps.iter().any(has_acted)
                {
                    return Err(word.error(
                        "an action with no name is your own; write another's as in: x, villain b, f",
                    ));
                }
                self.steps.push(step);
            }
            _ => {
                return Err(word.error("the table has filters of its own, such as seats and depth"));
            }
        }
        Ok(())
    }

    /// Whether the hand went so for the player in `seat`. Each step is its actor's next action on its street.
    pub fn fits(&self, history: &History, seat: Seat) -> bool {
        let board = history.hand.board();
        let is_dealt = |step: &Step| step.street.board_len() <= board.len();
        if !self.steps.iter().all(is_dealt) || !self.cards.iter().all(|it| board.contains(it)) {
            return false;
        }
        // Working out the rounds is slow, and most players have folded by the street that is asked about.
        let acts = |step: &Step| {
            let is_own = |it: &Acted| it.seat == seat && it.street == step.street;
            step.actor != Actor::Player || history.hand.actions().any(is_own)
        };
        if !self.steps.iter().all(acts) {
            return false;
        }
        let rounds = history.hand.rounds();
        let mut moves: Vec<_> = rounds.iter().map(|round| round.moves.iter()).collect();
        let mut is_in = self.steps.iter().any(|it| it.actor == Actor::Player);
        let all_fit = self.steps.iter().all(|step| {
            let is_actor = |it: &&Move| match step.actor {
                Actor::Player => it.seat == seat,
                Actor::Opponent => it.seat != seat,
                Actor::Position(name) => history.position_name(it.seat) == name,
                Actor::InPosition(true) => it.before.acts_last(it.seat),
                Actor::InPosition(false) => {
                    it.before.live().after(it.before.button()).next() == Some(it.seat)
                }
            };
            let round = moves.get_mut(step.street as usize);
            let mut turns = round.into_iter().flatten().filter(is_actor);
            let fits = |it: &&Move| step.fits(it, history);
            // These may come after other actions, which need not be written.
            let is_anywhere = step.actor == Actor::Opponent
                || step.verb == Verb::AllIn
                || step.word.starts_with(['3', '4', '5']);
            let found = match is_anywhere {
                true => turns.find(fits),
                false => turns.next().filter(fits),
            };
            is_in |= found.is_some_and(|it| it.before.live().contains(seat));
            found.is_some()
        });
        all_fit && is_in
    }
}

impl Step {
    fn is_bet(&self) -> bool {
        self.street != Street::Preflop && ["b", "bet", "cbet", "lead"].contains(&&self.word[..])
    }

    fn fits(&self, played: &Move, history: &History) -> bool {
        let (before, seat, kind) = (&played.before, &played.seat, &played.kind);
        let is_preflop = self.street == Street::Preflop;
        // Before the flop, the big blind is the first bet.
        let bets = before.raises() + usize::from(is_preflop);
        let is_kind = match self.verb {
            Verb::Fold => *kind == ActionKind::Fold,
            Verb::Check => *kind == ActionKind::Check,
            Verb::Call => *kind == ActionKind::Call,
            Verb::Raise => played.is_aggressive(),
            Verb::AllIn => played.added == before.stack(*seat),
        };
        let is_word = match &self.word[..] {
            "limp" | "complete" | "open" => before.raises() == 0,
            "3bet" => bets == 2,
            "4bet" => bets == 3,
            "5bet" => bets == 4,
            "squeeze" => bets == 2 && has_caller(before),
            "cbet" => bets == 0 && before.previous_aggressor() == Some(*seat),
            "lead" => bets == 0 && is_aggressor_to_act(before, *seat),
            "r" | "raise" => bets > 0,
            _ => !self.is_bet() || bets == 0,
        };
        let is_size = |size: BetSize| {
            let total = size.total(before, *seat, history.decimals);
            total.is_ok_and(|it| {
                (it.as_f64() / played.total().as_f64()).ln().abs() <= SAME_SIZE.ln()
            })
        };
        is_kind && is_word && self.size.is_none_or(is_size)
    }
}
