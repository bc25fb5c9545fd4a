//! Plays a typed line by the rules.

use super::parse::{LineError, Token, Verb, Word, parse};
use crate::cards::{Card, Combo, Notation};
use crate::game::{
    Action, Amount, BetSize, Chips, Hand, MAX_SEATS, Next, RuleError, Seat, Setup, Spot, SpotError,
    Unit,
};
use crate::text::quote;

/// A deeper stack was most likely typed in chips, with no big blind.
const DEEPEST: f64 = 2000.0;

macro_rules! refuse {
    ($($text:tt)*) => {
        return Err(LineError(format!($($text)*)))
    };
}

/// The total of the usual raise at the turn at which a hand stands, if there is one.
type UsualRaise = fn(&Hand) -> Option<Chips>;

fn wrong(cause: impl ToString) -> LineError {
    LineError(cause.to_string())
}

/// The table at which a line is played. The line's own first words may say the same.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TypedTable {
    /// Six by default.
    pub seats: Option<usize>,
    /// The chips before the hand: one amount for all, or one for each from the first to act to the big
    /// blind. By default, 100 big blinds.
    pub stacks: Vec<Amount>,
    /// Without it, all amounts are in big blinds.
    pub big_blind: Option<Amount>,
    /// What each player antes, and what the big blind antes for all.
    pub ante: Amount,
    /// See `ante`.
    pub big_blind_ante: Amount,
    /// The community cards that the line leaves out.
    pub board: Vec<Card>,
    pub notation: Notation,
}

/// A line that was played, up to somebody's turn. Seat 0 is the first to act.
#[derive(Debug, Clone, PartialEq)]
pub struct TypedHand {
    /// The hand, in which no hole cards are known.
    pub hand: Hand,
    pub unit: Unit,
}

impl TypedTable {
    /// The hand before any action, with the words that describe the table taken off `words`.
    pub(super) fn deal(&self, words: &mut Vec<Word>) -> Result<TypedHand, LineError> {
        let one = Amount::new(1.0).unwrap_or_default();
        let big_blind = self.big_blind.unwrap_or(one);
        let (mut seats, mut stacks, mut shared_ante) =
            (self.seats, self.stacks.clone(), self.big_blind_ante);
        let (mut straddles, mut is_unit_known) = (0, self.big_blind.is_some());
        while let Some(word) = words.first() {
            match word.token {
                Token::Seats(count) => seats = Some(count),
                Token::Depth(depth) => {
                    is_unit_known = true;
                    let stack = Amount::new(depth * big_blind.as_f64());
                    stacks = vec![stack.ok_or_else(|| wrong("the stacks are too deep"))?];
                }
                Token::Ante => shared_ante = big_blind,
                Token::Straddle => straddles += 1,
                _ => break,
            }
            words.remove(0);
        }
        let seats = seats.unwrap_or(if stacks.len() > 1 { stacks.len() } else { 6 });
        if !(2..=MAX_SEATS).contains(&seats) {
            refuse!("a table has 2 to {MAX_SEATS} seats, not {seats}");
        }
        if straddles + 2 > seats {
            refuse!("a table of {seats} has nobody left to straddle");
        }
        match stacks[..] {
            [] => stacks = vec![Amount::new(100.0 * big_blind.as_f64()).unwrap_or_default(); seats],
            [all] => stacks = vec![all; seats],
            _ if stacks.len() != seats => {
                refuse!("there are {} stacks for {seats} seats", stacks.len())
            }
            _ => {}
        }
        if big_blind == Amount::ZERO || stacks.contains(&Amount::ZERO) {
            refuse!("the big blind and each stack must be above 0");
        }
        let is_too_deep = |it: &&Amount| !is_unit_known && it.as_f64() > DEEPEST;
        if let Some(stack) = stacks.iter().find(is_too_deep) {
            refuse!("a stack of {stack} is read as big blinds; for chips, give the big blind too");
        }

        let sizes = words.iter().filter_map(|word| match &word.token {
            Token::Action(_, Some(BetSize::Plain(amount))) => Some(*amount),
            _ => None,
        });
        let forced = [big_blind, self.ante, shared_ante];
        let amounts = sizes.chain(stacks.iter().copied()).chain(forced);
        let unit = Unit::common(amounts).max(Unit(if big_blind.as_f64() < 10.0 { 2 } else { 0 }));
        let chips = |amount: Amount| unit.chips(amount).map_err(wrong);
        let stacks: Vec<Chips> = stacks.into_iter().map(chips).collect::<Result<_, _>>()?;
        let (big_blind, button) = (chips(big_blind)?, Seat(seats.saturating_sub(3) as u8));
        let mut setup = Setup::new(&stacks, button, Chips(big_blind.0.div_ceil(2)), big_blind);
        for (seat, blind) in setup.blinds[..straddles].iter_mut().enumerate() {
            *blind = Chips(big_blind.0.saturating_mul(2 << seat));
        }
        setup.antes[..seats].fill(chips(self.ante)?);
        // The big blind pays the blind first, and antes from what is left.
        setup.antes[seats - 1] +=
            chips(shared_ante)?.min(stacks[seats - 1].saturating_sub(big_blind));
        setup.trim_antes = shared_ante == Amount::ZERO;
        Ok(TypedHand {
            hand: Hand::new(setup).map_err(wrong)?,
            unit,
        })
    }

    /// Plays `line`, which must end at somebody's turn. A raise with no size is to the `usual` total.
    pub fn play(&self, line: &str, usual: UsualRaise) -> Result<TypedHand, LineError> {
        let mut words = parse(line, self.notation)?;
        let mut typed = self.deal(&mut words)?;
        let mut cards = Vec::new();
        for word in words {
            typed.take(&word, &mut cards, &self.board, usual)?;
        }
        if !cards.is_empty() {
            refuse!("the flop needs three cards");
        }
        if typed.hand.board().is_empty() && !self.board.is_empty() {
            typed.fold_the_rest(None);
        }
        typed.deal_from(&self.board)?;
        let (dealt, street, cards) = (typed.hand.board(), typed.hand.street(), self.board.len());
        if dealt.starts_with(&self.board) {
            typed.turn().map(|_| typed)
        } else if self.board.starts_with(dealt) {
            refuse!("it stops on the {street}, but the board has {cards} cards")
        } else {
            refuse!("its cards are not those of the board")
        }
    }
}

impl TypedHand {
    fn name(&self, seat: Seat) -> &'static str {
        self.hand.setup().seat_name(seat)
    }

    /// The spot of the player to act, if they hold `hole`.
    pub fn spot(&self, hole: Combo) -> Result<Spot, SpotError> {
        let mut spot = Spot::new(self.hand.clone(), Some(hole))?;
        spot.unit = self.unit;
        Ok(spot)
    }

    /// Plays one word. `cards` are those of a flop that is not yet whole, and `board` has those that the
    /// line leaves out.
    pub(super) fn take(
        &mut self,
        word: &Word,
        cards: &mut Vec<Card>,
        board: &[Card],
        usual: UsualRaise,
    ) -> Result<(), LineError> {
        if !matches!(word.token, Token::Cards(_)) && !cards.is_empty() {
            let word = quote(&word.text);
            refuse!("{word} comes before the flop has its three cards");
        }
        let step = match word.token {
            Token::Cards(ref more) => {
                cards.extend(more);
                self.deal(cards)
            }
            _ if let Err(cause) = self.deal_from(board) => Err(cause),
            Token::Action(verb, size) => self.act(verb, size, usual),
            _ => self.pass_to(word, board),
        };
        step.map_err(|cause| word.error(cause))
    }

    fn turn(&self) -> Result<Seat, LineError> {
        match self.hand.next() {
            Next::Act(seat) => Ok(seat),
            Next::Deal(_) if !self.hand.betting_over() => {
                let street = self.hand.street();
                refuse!("the {street} betting is over, so cards come next")
            }
            _ => refuse!("the betting is over, so nobody is to act"),
        }
    }

    /// Before the flop, folds each next player who has put nothing in by choice, up to the one `wanted`.
    pub(super) fn fold_the_rest(&mut self, wanted: Option<Seat>) {
        while let Next::Act(seat) = self.hand.next()
            && Some(seat) != wanted
            && self.hand.board().is_empty()
        {
            let action = match self.hand.to_call(seat) {
                Chips::ZERO => Action::Check,
                _ if self.hand.betting().acted().contains(seat) => return,
                _ => Action::Fold,
            };
            self.hand
                .act(action)
                .expect("a fold or a free check is always allowed");
        }
    }

    /// Deals as many streets of `cards` as are due, and takes them off.
    fn deal(&mut self, cards: &mut Vec<Card>) -> Result<(), LineError> {
        self.fold_the_rest(None);
        let street = self.hand.street();
        match self.hand.next() {
            Next::Act(seat) => refuse!("{} is still to act on the {street}", self.name(seat)),
            Next::Deal(due) if cards.len() > due => {
                refuse!("put each street's actions after its cards")
            }
            Next::Deal(due) if cards.len() < due => Ok(()),
            Next::Deal(_) => self.hand.deal_board(&std::mem::take(cards)).map_err(wrong),
            _ => refuse!("the hand is over"),
        }
    }

    /// Deals the next street from `board`, if it is due and there.
    pub(super) fn deal_from(&mut self, board: &[Card]) -> Result<(), LineError> {
        let dealt = self.hand.board().len();
        match self.hand.next() {
            Next::Deal(due) if board.len() >= dealt + due => {
                self.deal(&mut board[dealt..][..due].to_vec())
            }
            _ => Ok(()),
        }
    }

    /// Gives the turn to the player `named`, as those between fold before the flop and check after it.
    fn pass_to(&mut self, named: &Word, board: &[Card]) -> Result<(), LineError> {
        let seats = self.hand.stacks().len();
        let order = self.hand.live().after(self.hand.setup().button);
        let wanted = match named.token {
            Token::InPosition(true) => order.last(),
            Token::InPosition(false) => order.take(1).last(),
            _ => self.hand.setup().seat_named(&named.text),
        };
        let Some(wanted) = wanted else {
            refuse!("a table of {seats} has no such seat");
        };
        if !self.hand.live().contains(wanted) {
            refuse!("{} has folded", self.name(wanted));
        }
        self.fold_the_rest(Some(wanted));
        self.deal_from(board)?;
        loop {
            match self.turn()? {
                seat if seat == wanted => return Ok(()),
                seat if self.hand.act(Action::Check).is_err() => {
                    refuse!("it is {}'s turn first", self.name(seat))
                }
                _ => {}
            }
        }
    }

    fn total(
        &self,
        seat: Seat,
        size: Option<BetSize>,
        usual: UsualRaise,
    ) -> Result<Chips, LineError> {
        let hand = &self.hand;
        let total = match size {
            Some(BetSize::Plain(amount)) => return self.unit.chips(amount).map_err(wrong),
            Some(BetSize::Times(_)) if hand.betting().level() == Chips::ZERO => {
                refuse!("there is no bet to multiply")
            }
            Some(size) => size.total(hand.betting(), seat, self.unit.0),
            None => return usual(hand).ok_or(wrong("give its size, as in b33% or r12")),
        };
        // A size that was worked out means all in if the stack is smaller.
        Ok(total.map_err(wrong)?.min(hand.bet(seat) + hand.stack(seat)))
    }

    fn act(
        &mut self,
        verb: Verb,
        size: Option<BetSize>,
        usual: UsualRaise,
    ) -> Result<(), LineError> {
        let seat = self.turn()?;
        let played = match verb {
            Verb::Fold => self.hand.act(Action::Fold),
            Verb::Check => self.hand.act(Action::Check),
            Verb::Call => self.hand.act(Action::Call),
            Verb::AllIn if self.hand.min_raise(seat).is_err() => self.hand.act(Action::Call),
            Verb::AllIn => self.hand.act(Action::AllIn),
            Verb::Raise => self.hand.raise_to(seat, self.total(seat, size, usual)?),
        };
        let (name, shown) = (self.name(seat), |chips| self.unit.amount(chips));
        let explain = |error| match error {
            RuleError::CheckFacingBet(owed) => {
                format!("{name} cannot check: there is {} to call", shown(owed))
            }
            RuleError::BelowMinimum(least) => {
                format!("{name}'s smallest bet or raise is to {}", shown(least))
            }
            RuleError::AboveStack(most) => {
                format!("{name} has {} in all; a is all in", shown(most))
            }
            error => format!("{name} {error}"),
        };
        played.map_err(|error| LineError(explain(error)))
    }
}
