//! One table: one rotation of the players, through one sitting's deals.

use std::ops::Range;
use std::sync::atomic::Ordering;

use super::deal::{Shuffle, derive_seed};
use super::luck::{AllIn, nets};
use super::{Arena, Control, Entrant};
use crate::game::{Hand, MAX_SEATS, Next, Seat};
use crate::strategy::{Strategy, StrategyError, Thinking};

/// Late, missing or illegal answers.
#[derive(Debug, Clone, Default)]
pub struct Faults {
    pub count: u64,
    pub first: Option<String>,
}

/// What happened at a table.
pub struct Record {
    /// The entrant in each seat.
    pub seating: Vec<usize>,
    /// For each deal, each seat's gain in chips, with all-in luck removed.
    pub nets: Vec<[f64; MAX_SEATS]>,
    /// By seat.
    pub faults: Vec<Faults>,
    /// Empty unless they were asked for.
    pub hands: Vec<Hand>,
}

pub struct Table {
    /// For every decision, but for its seed.
    thinking: Thinking,
    players: Vec<Box<dyn Strategy>>,
    all_in: AllIn,
    record: Record,
}

/// The arena follows the rules' own word on what comes next, so they have nothing to refuse.
const BY_THE_RULES: &str = "the arena deals as the rules ask";

impl Table {
    pub fn play(
        arena: &Arena,
        entrants: &[&dyn Entrant],
        rotation: usize,
        deals: Range<u64>,
        keep_hands: bool,
        control: &Control,
    ) -> Result<Record, StrategyError> {
        let seats = entrants.len();
        let record = Record {
            seating: (0..seats).map(|seat| (seat + rotation) % seats).collect(),
            nets: Vec::new(),
            faults: vec![Faults::default(); seats],
            hands: Vec::new(),
        };
        if deals.is_empty() || control.is_stopped() {
            return Ok(record);
        }
        let players = record
            .seating
            .iter()
            .map(|&entrant| entrants[entrant].seat());
        let mut table = Table {
            thinking: Thinking {
                time_limit: arena.time_limit,
                cancel: control.stop.clone(),
                ..Thinking::new(0, arena.effort)
            },
            players: players.collect::<Result<_, _>>()?,
            all_in: AllIn::default(),
            record,
        };
        let mut hand = Hand::new(Shuffle::new(arena, seats, deals.start).1).expect(BY_THE_RULES);
        for number in deals.take_while(|_| !control.is_stopped()) {
            let (deal, setup) = Shuffle::new(arena, seats, number);
            hand.restart(setup).expect(BY_THE_RULES);
            let nets = table.play_hand(&mut hand, &deal);
            table.record.nets.push(nets);
            if keep_hands {
                table.record.hands.push(hand.clone());
            }
            control.played.fetch_add(1, Ordering::Relaxed);
        }
        Ok(table.record)
    }

    fn play_hand(&mut self, hand: &mut Hand, deal: &Shuffle) -> [f64; MAX_SEATS] {
        for seat in 0..self.players.len() {
            hand.deal_hole(Seat(seat as u8), deal.hole(seat))
                .expect(BY_THE_RULES);
        }
        let (mut told, mut expected) = (0, None);
        loop {
            for event in &hand.events()[told..] {
                self.players
                    .iter_mut()
                    .for_each(|player| player.observe(event));
            }
            told = hand.events().len();
            match hand.next() {
                Next::Act(seat) => {
                    self.play_turn(hand, seat.index(), derive_seed(deal.seed, told as u64))
                }
                Next::Deal(cards) => {
                    if expected.is_none() && hand.betting_over() {
                        expected = Some(self.all_in.expected_nets(hand, deal));
                        hand.show_all().expect(BY_THE_RULES);
                    }
                    hand.deal_board(&deal.stub(hand.board().len())[..cards])
                        .expect(BY_THE_RULES);
                }
                Next::Showdown => hand.showdown().expect(BY_THE_RULES),
                Next::Over => break,
            }
        }
        expected.unwrap_or_else(|| nets(hand))
    }

    fn play_turn(&mut self, hand: &mut Hand, seat: usize, seed: u64) {
        let situation = hand.situation().expect(BY_THE_RULES);
        self.thinking.seed = derive_seed(seed, self.record.seating[seat] as u64);
        let decision = self.players[seat].decide(&situation, &self.thinking);
        let refusal = hand.act(decision.action).err().map(|illegal| {
            hand.act(situation.check_or_fold()).expect(BY_THE_RULES);
            illegal.to_string()
        });
        if let Some(fault) = decision.fault.or(refusal) {
            let faults = &mut self.record.faults[seat];
            faults.count += 1;
            faults.first.get_or_insert(fault);
        }
    }
}
