//! Pot odds, and the adviser's answer for one player of a deal.

use super::{Deal, Stakes, Study, StudyError, Turn};
use crate::adviser::{Advice, Adviser, Budget, Effort};
use crate::cards::{Combo, Range};
use crate::game::infer::BareSpot;
use crate::game::{Amount, Chips, Position, Spot, Unit};

/// How many of a range's hands are asked about.
const SAMPLE: usize = 80;

/// The price of a call, and the adviser's answer.
#[derive(Clone, Debug)]
pub struct Odds {
    pub stakes: Stakes,
    /// The player's equity, in percent.
    pub equity: f64,
    pub spot: Spot,
    /// Its answer; for a range, the mean over its hands.
    pub advice: Advice,
}

impl Stakes {
    /// The pot over the cost of a call, as in "3 to 1"; `None` if checking is free.
    pub fn pot_odds(&self) -> Option<f64> {
        (self.to_call > Amount::ZERO).then(|| self.pot.as_f64() / self.to_call.as_f64())
    }

    /// The equity at which a call breaks even, in percent.
    pub fn required_equity(&self) -> f64 {
        100. * self.to_call.as_f64() / (self.pot.as_f64() + self.to_call.as_f64())
    }

    /// The turn of `hole` at a table that these stakes suggest. It is the table of `advise`'s defaults,
    /// unless its big blind of 20 is out of scale with the pot.
    fn spot(&self, hole: Combo, deal: &Deal) -> Option<Spot> {
        let amounts = [self.pot, self.to_call].into_iter().chain(self.stack);
        let finer = if self.pot.as_f64() < 20.0 { 2 } else { 0 };
        let unit = Unit::common(amounts).max(Unit(finer));
        let chips = |amount: Amount| unit.chips(amount).ok();
        let (pot, to_call) = (chips(self.pot)?, chips(self.to_call)?);
        let (middle, is_preflop) = ((pot - to_call).0, deal.board.is_empty());
        let most = match to_call {
            Chips(1..) if is_preflop => (middle / 3).min(to_call.0),
            _ => middle / 3,
        };
        let big_blind = Chips(20.max(pot.0 / 100).min(most).max(1));
        let deep = Chips(100 * big_blind.0).max(pot + pot);
        let stack = self.stack.map_or(Some(deep), chips)?;
        let amount = |chips| Some(unit.amount(chips));
        let bare = BareSpot {
            board: deal.board.clone(),
            pot: amount(pot.max(to_call + Chips(3 * u64::from(is_preflop)))),
            to_call: amount(to_call),
            stack: amount(stack),
            big_blind: amount(big_blind),
            opponents: Some(deal.ranges.len() - 1),
            position: is_preflop.then_some(Position::BigBlind),
            unit,
            ..BareSpot::default()
        };
        bare.spot(hole).ok()
    }
}

/// Up to [`SAMPLE`] of `hands`, spread evenly by weight, each with the share that it stands for.
fn sample(hands: &[(Combo, f64)]) -> Vec<(Combo, f64)> {
    let total: f64 = hands.iter().map(|hand| hand.1).sum();
    if hands.len() <= SAMPLE {
        return hands.iter().map(|hand| (hand.0, hand.1 / total)).collect();
    }
    let (mut reached, mut picked) = (0.5, Vec::new());
    for &(combo, weight) in hands {
        reached += weight / total * SAMPLE as f64;
        let count = reached.floor();
        picked.extend((count > 0.0).then_some((combo, count / SAMPLE as f64)));
        reached -= count;
    }
    picked
}

impl Study<'_> {
    /// What the adviser makes of the player's turn.
    pub fn odds(&self, turn: &Turn) -> Result<Odds, StudyError> {
        let (deal, dead) = (self.deal, self.deal.dead_set());
        let mut hands: Vec<_> = deal.live(self.player).collect();
        hands.sort_by_key(|(combo, _)| combo.class());
        let hands = sample(&hands);
        let first = hands.first().ok_or(StudyError::NoHand)?.0;
        let mut spot = match turn {
            Turn::Stakes(stakes) => stakes.spot(first, deal).ok_or(StudyError::NoTurn)?,
            Turn::Line(typed) => typed.spot(first)?,
        };

        // With a line, a range that is left random is the one that the line implies.
        let is_line = matches!(turn, Turn::Line(_));
        let own = (hands.len() > 1).then_some((spot.hero, self.player));
        let others = spot.opponents_in_order().into_iter();
        for (seat, player) in others.zip(deal.others(self.player)).chain(own) {
            let range = &deal.ranges[player];
            if !is_line || *range != Range::random() {
                let alive = |it: Combo| range.weight(it) * f64::from(!it.set().intersects(dead));
                spot.ranges.push((seat, Range::from_fn(alive)));
            }
        }
        spot.dead = dead;
        let advice = self.advise(&mut spot, &hands)?;

        let (stakes, equity) = match turn {
            Turn::Stakes(stakes) => (*stakes, self.equities(deal)?.players[self.player].equity),
            Turn::Line(_) => {
                let stakes = Stakes {
                    pot: spot.unit.amount(spot.pot),
                    to_call: spot.unit.amount(spot.to_call),
                    stack: Some(spot.unit.amount(spot.stack)),
                };
                (stakes, advice.equity.ok_or(StudyError::NoTurn)?)
            }
        };
        Ok(Odds {
            stakes,
            equity,
            spot,
            advice,
        })
    }

    /// The mean of the advice for `hands`. It has no time limit, so a busy machine gives the same.
    fn advise(&self, spot: &mut Spot, hands: &[(Combo, f64)]) -> Result<Advice, StudyError> {
        let effort = match hands {
            [_] => Effort::Deep,
            _ => Effort::Full,
        };
        let budget = Budget::new(Study::SEED, effort).until(self.cancel);
        let (mut adviser, mut all) = (Adviser::default(), Vec::new());
        for &(hole, share) in hands {
            spot.hole = hole;
            let advice = adviser.advise(spot, &budget);
            all.extend(advice.map(|advice| (advice.brief(), share)));
            self.carry_on()?;
        }
        Advice::mean(all, spot).ok_or(StudyError::NoHand)
    }
}
