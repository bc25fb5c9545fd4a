//! The end of a hand that was followed, from the cards and the stacks that were seen.

use crate::cards::Card;
use crate::game::{Board, Chips, Hand, MAX_SEATS, Next, Seat, Snapshot};

/// The cards that have been seen in one hand.
#[derive(Debug, Clone, PartialEq)]
pub struct SeenCards {
    hero: Seat,
    /// The longest board. The hand itself may lack a run-out on which nobody could bet.
    pub board: Board,
    pub holes: [Option<[Card; 2]>; MAX_SEATS],
}

impl SeenCards {
    pub fn new(hero: Seat, board: Board) -> SeenCards {
        let holes = [None; MAX_SEATS];
        SeenCards { hero, board, holes }
    }

    /// The cards that the opponents who are still in `hand` have shown.
    fn shown(&self, hand: &Hand) -> impl Iterator<Item = (Seat, [Card; 2])> + use<'_> {
        let opponents = hand.live().iter().filter(|&seat| seat != self.hero);
        opponents.filter_map(|seat| Some((seat, self.holes[seat.index()]?)))
    }

    /// `hand` with these hole cards. `None` if the hero's are unknown, or cannot be.
    pub fn dealt_into(&self, mut hand: Hand) -> Option<Hand> {
        (hand.deal_hole(self.hero, self.holes[self.hero.index()]?)).ok()?;
        for (seat, cards) in self.shown(&hand) {
            // Cards that cannot be, as one of them is on the board, were misread.
            _ = (hand.deal_hole(seat, cards)).and_then(|()| hand.show(seat, cards));
        }
        Some(hand)
    }

    /// `hand` played out and paid, if it then gives the hero's `net`. Where others could bet without the
    /// hero, it must also give the stacks that are seen `after` it.
    pub fn conclude(&self, mut hand: Hand, after: Option<&Snapshot>, net: i64) -> Option<Hand> {
        if self.shown(&hand).next().is_some() {
            while self.step_to_showdown(&mut hand).is_some() {}
        }
        let (mut hand, hero) = (self.dealt_into(hand)?, self.hero);
        let (live, active) = (hand.live(), hand.betting().active());
        let saw_all = active.contains(hero) || live.contains(hero) && active.len() < 2;
        let chips_after = |seat| {
            let view = after?.seat(seat);
            Some(view.stack? + view.bet?)
        };
        if hand.next() == Next::Showdown {
            self.pay(&mut hand, chips_after, net)?;
        }
        let has_stack = |seat: Seat| chips_after(seat) == Some(hand.stack(seat));
        let is_borne_out = hand.net(hero) == net && (saw_all || live.iter().all(has_stack));
        hand.forget_hidden_cards();
        (hand.next() == Next::Over && is_borne_out).then_some(hand)
    }

    /// One step toward a showdown: whoever shows cards has checked or called, and whoever does not has
    /// folded to a bet.
    fn step_to_showdown(&self, hand: &mut Hand) -> Option<()> {
        match hand.next() {
            Next::Act(seat)
                if hand.to_call(seat) > Chips::ZERO && self.holes[seat.index()].is_none() =>
            {
                hand.fold(seat).ok()
            }
            Next::Act(seat) => hand.check_or_call(seat).ok(),
            Next::Deal(cards) => {
                let dealt = hand.board().len();
                hand.deal_board(self.board.get(dealt..dealt + cards)?).ok()
            }
            Next::Showdown | Next::Over => None,
        }
    }

    /// Pays a showdown by the cards if all were seen, or else by the chips after it, or else by the hero's `net`.
    fn pay(
        &self,
        hand: &mut Hand,
        chips_after: impl Fn(Seat) -> Option<Chips>,
        net: i64,
    ) -> Option<()> {
        let (hero, live, pot) = (self.hero, hand.live(), hand.pot());
        if hand.knows_live_cards() {
            return hand.showdown().ok();
        }
        let shares = |share: &dyn Fn(Seat) -> Option<Chips>| {
            let mut won = [Chips::ZERO; MAX_SEATS];
            for seat in live.iter() {
                won[seat.index()] = share(seat).unwrap_or_default();
            }
            // Unequal shares may hold the blinds of a later hand that passed unseen.
            let most = won.into_iter().max()?;
            let is_even = |share: &Chips| *share == Chips::ZERO || most.0 - share.0 <= 1;
            (won.into_iter().sum::<Chips>() == pot && won.iter().all(is_even)).then_some(won)
        };
        let by_stack = |seat| Some(chips_after(seat)?.saturating_sub(hand.stack(seat)));
        let by_net = |seat| {
            let own = Chips(hand.put_in(hero).0.checked_add_signed(net)?);
            let is_heads_up = live.len() == 2 && live.contains(hero) && own <= pot;
            is_heads_up.then(|| if seat == hero { own } else { pot - own })
        };
        let won = shares(&by_stack).or_else(|| shares(&by_net))?;
        hand.settle(won).ok()
    }
}
