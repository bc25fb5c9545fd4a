//! One table: one rotation of the players, through one sitting's deals.

use std::ops::Range;
use std::sync::atomic::Ordering;

use super::deal::{Shuffle, derive_seed};
use super::luck::Luck;
use super::{Arena, Control, Entrant};
use crate::adviser::Budget;
use crate::cards::Combo;
use crate::game::{Hand, MAX_SEATS, Next, Seat, Spot};
use crate::strategy::{Strategy, StrategyError};

/// Late, missing or illegal answers.
#[derive(Debug, Clone, Default)]
pub struct BadAnswers {
    pub count: u64,
    pub first: Option<String>,
}

/// What happened at a table.
pub struct RotationResult {
    /// The entrant in each seat.
    pub seating: Vec<usize>,
    /// For each deal, each seat's gain in chips, less its luck.
    pub nets: Vec<[f64; MAX_SEATS]>,
    /// By seat.
    pub faults: Vec<BadAnswers>,
    /// Empty unless they were asked for.
    pub hands: Vec<Hand>,
}

pub struct Rotation {
    /// For every decision, but for its seed.
    budget: Budget,
    players: Vec<Box<dyn Strategy>>,
    luck: Luck,
    record: RotationResult,
}

/// The arena follows the rules' own word on what comes next, so they have nothing to refuse.
const BY_THE_RULES: &str = "the arena deals as the rules ask";

impl Rotation {
    pub fn play(
        arena: &Arena,
        entrants: &[&dyn Entrant],
        rotation: usize,
        deals: Range<u64>,
        keep_hands: bool,
        control: &Control,
    ) -> Result<RotationResult, StrategyError> {
        let seats = entrants.len();
        let record = RotationResult {
            seating: (0..seats).map(|seat| (seat + rotation) % seats).collect(),
            nets: Vec::new(),
            faults: vec![BadAnswers::default(); seats],
            hands: Vec::new(),
        };
        if deals.is_empty() || control.is_stopped() {
            return Ok(record);
        }
        let players = record.seating.iter().map(|&it| entrants[it].seat());
        let mut table = Rotation {
            budget: Budget {
                time_limit: arena.time_limit,
                cancel: control.stop.clone(),
                ..Budget::new(0, arena.effort)
            },
            players: players.collect::<Result<_, _>>()?,
            luck: Luck::default(),
            record,
        };
        let first = Hand::new(Shuffle::new(arena, seats, deals.start).1);
        let mut hand = Box::new(first.expect(BY_THE_RULES));
        for number in deals.take_while(|_| !control.is_stopped()) {
            let (deal, setup) = Shuffle::new(arena, seats, number);
            hand.restart(setup).expect(BY_THE_RULES);
            hand = table.play_hand(hand, &deal);
            if keep_hands {
                deal.deal_holes(&mut hand, (0..seats as u8).map(Seat));
                table.record.hands.push(Hand::clone(&hand));
            }
            control.played.fetch_add(1, Ordering::Relaxed);
        }
        Ok(table.record)
    }

    /// Hole cards go into the hand only when they are shown, so the players can be handed it as it is.
    fn play_hand(&mut self, mut hand: Box<Hand>, deal: &Shuffle) -> Box<Hand> {
        loop {
            if hand.betting_over() && hand.live().len() > 1 && hand.shown().is_empty() {
                let live = hand.live().iter();
                deal.deal_holes(&mut hand, live);
                hand.show_all().expect(BY_THE_RULES);
            }
            match hand.next() {
                Next::Act(seat) => hand = self.play_turn(hand, seat.index(), deal),
                Next::Deal(cards) => {
                    self.luck.deal(&hand, deal, cards);
                    hand.deal_board(&deal.stub(hand.board().len())[..cards])
                        .expect(BY_THE_RULES);
                }
                Next::Showdown => hand.showdown().expect(BY_THE_RULES),
                Next::Over => break,
            }
        }
        self.record.nets.push(self.luck.nets(&hand));
        self.players.iter_mut().for_each(|it| it.learn(&hand));
        hand
    }

    fn play_turn(&mut self, hand: Box<Hand>, seat: usize, deal: &Shuffle) -> Box<Hand> {
        let seed = derive_seed(deal.seed, hand.events().len() as u64);
        self.budget.seed = derive_seed(seed, self.record.seating[seat] as u64);
        let [first, second] = deal.hole(seat);
        let spot = Spot::new(hand, Combo::new(first, second)).expect(BY_THE_RULES);
        let decision = self.players[seat].decide(&spot, &self.budget);
        let (stand_in, mut hand) = (spot.check_or_fold(), spot.into_hand());
        self.luck
            .draw(&hand, deal, &decision.options, decision.action);
        let refusal = hand.act(decision.action).err().map(|illegal| {
            hand.act(stand_in).expect(BY_THE_RULES);
            illegal.to_string()
        });
        if let Some(fault) = decision.fault.or(refusal) {
            let faults = &mut self.record.faults[seat];
            faults.count += 1;
            faults.first.get_or_insert(fault);
        }
        hand
    }
}
