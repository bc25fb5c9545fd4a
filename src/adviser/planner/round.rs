//! The expected value of each way to go on with this street's betting.
//!
//! Opponents answer as their models say, and the hero answers that as best they can. A value is the
//! chips that the hero takes out of the pot less those still to be put in, so a fold is worth 0.
//! Given the run-out, opponents are independent, so a multiway pot is a product and not a tree.

use std::array;

use arrayvec::ArrayVec;

use super::future::{Contender, Future};
use super::outlook::{BUCKETS, ByBucket, Outlook};
use crate::game::{MAX_SEATS, Street};
use crate::opponent::tiers::{ByTier, TIERS, minus, normalized, times, total};
use crate::opponent::{ActionHistory, Choice, Facing, Model, SIZE_BOUNDS};

/// Amounts within this many big blinds are the same.
pub const EPSILON: f32 = 0.004;
/// How many times opponents may raise in one line; past that, a raise counts as a call.
const MAX_DEPTH: u8 = 2;

/// A line that is less likely than this is not followed.
const NEGLIGIBLE: f32 = 1e-4;

/// An opponent in a line of play. Amounts are in big blinds.
#[derive(Clone, Copy)]
pub struct Rival<'a> {
    pub model: &'a Model,
    pub outlook: &'a Outlook,
    /// The chance that they are still in.
    pub presence: f32,
    /// Their range if they are, summing to 1.
    pub range: ByTier,
    pub bet: f32,
    pub stack: f32,
    pub pending: bool,
    pub acts_last: bool,
    pub history: ActionHistory,
}

/// A point in the betting. Amounts are in big blinds.
#[derive(Clone)]
pub struct Round<'a> {
    pub street: Street,
    pub rivals: ArrayVec<Rival<'a>, MAX_SEATS>,
    /// The pot, with everyone's `bet` in it.
    pub pot: f32,
    /// The bet to match.
    pub level: f32,
    pub hero_bet: f32,
    pub hero_stack: f32,
    pub raises: u8,
    pub dealt: f32,
    /// How much of the estimated gain or loss from later streets is believed.
    pub foresight: f32,
    /// The share of the chips lost by a bet that is charged again, for errors in the models.
    pub caution: f32,
    /// The share of a call that is spared that charge.
    pub call_trust: f32,
}

/// What comes of putting chips in.
#[derive(Debug, Clone, Copy, Default)]
pub struct Ev {
    pub value: f32,
    /// The chance that everyone folds.
    pub folds: f32,
    /// The hero's equity if the betting ends with somebody else still in.
    pub equity: f32,
}

/// A rival's range split by what it does; the parts and the folds sum to 1.
struct Answer {
    facing: Facing,
    calls: ByTier,
    raises: ByTier,
}

impl<'a> Round<'a> {
    pub fn to_call(&self) -> f32 {
        (self.level - self.hero_bet).min(self.hero_stack).max(0.0)
    }

    /// The most that the hero can add and have matched.
    pub fn effective_stack(&self) -> f32 {
        let deepest = self
            .rivals
            .iter()
            .map(|rival| rival.bet + rival.stack)
            .fold(0.0, f32::max);
        (deepest - self.hero_bet).min(self.hero_stack)
    }

    /// The hero's equity if the cards were turned over now.
    pub fn equity(&self) -> f32 {
        let (chances, equities) = self.showdown();
        let beats_all = |bucket: usize| {
            let each = self.rivals.iter().zip(&equities);
            each.map(|(rival, equity)| 1.0 - rival.presence * (1.0 - equity[bucket]))
                .product::<f32>()
        };
        (0..BUCKETS)
            .map(|bucket| chances[bucket] * beats_all(bucket))
            .sum()
    }

    /// What a call brings if every rival matches it and all split the pot.
    pub fn share_of_tie(&self) -> f32 {
        let level = self.hero_bet + self.to_call();
        let bets: f32 = self.rivals.iter().map(|rival| rival.bet.min(level)).sum();
        let dead = (self.pot - bets - self.hero_bet).max(0.0);
        self.hero_bet + dead / (self.rivals.len() + 1) as f32
    }

    /// What comes of the hero adding `added`: a check, a call or more.
    pub fn ev(&self, added: f32) -> Ev {
        self.after_adding(added, 0)
    }

    fn after_adding(&self, added: f32, depth: u8) -> Ev {
        let raised = added > self.to_call() + EPSILON;
        let mut round = self.clone();
        round.level = self.hero_bet + added;
        round.raises = round.raises.saturating_add(u8::from(raised));
        let may_raise = depth < MAX_DEPTH && added < self.hero_stack - EPSILON;

        let mut answers = ArrayVec::<_, MAX_SEATS>::new();
        // Those who act later see the chips of those who called, and a smaller field.
        let mut pot = round.pot + added;
        let mut crowd: f32 = round.rivals.iter().map(|rival| rival.presence).sum();
        let mut quiet = round.clone();
        let mut no_raise = 1.0;
        for (rival, after) in round.rivals.iter().zip(&mut quiet.rivals) {
            let owes = rival.bet < round.level - EPSILON;
            if rival.stack <= 0.0 || !(rival.pending || owes) {
                answers.push(None);
                continue;
            }
            let answer = round.answer(rival, pot, crowd + 1.0 - rival.presence, may_raise);
            let (calls, raises) = (
                rival.presence * total(&answer.calls),
                rival.presence * total(&answer.raises),
            );
            no_raise *= 1.0 - raises;
            after.presence = (calls / (1.0 - raises).max(1e-6)).min(1.0);
            after.range = normalized(&answer.calls);
            after.pending = false;
            after.history = ActionHistory {
                aggressor: false,
                invested: rival.history.invested || owes,
            };
            pot += after.presence * answer.facing.to_call;
            crowd -= rival.presence - after.presence;
            answers.push(Some((answer, raises)));
        }

        let mut ev = quiet.settle();
        ev.folds *= no_raise;
        // Whoever is likeliest to raise stands for all who might.
        let raisers = answers
            .iter()
            .enumerate()
            .filter_map(|(at, answer)| Some((at, answer.as_ref()?)));
        if let Some((raiser, (answer, _))) = raisers.max_by(|a, b| a.1.1.total_cmp(&b.1.1))
            && no_raise < 1.0 - NEGLIGIBLE
        {
            (round.pot, round.hero_bet) = (round.pot + added, round.level);
            round.hero_stack -= added;
            let raised_value = round.after_raise(raiser, answer, depth + 1) - added;
            ev.value += (1.0 - no_raise) * (raised_value - ev.value);
        }
        // A bet rests on two guesses, their range and their answer; a call on the first alone.
        let staked = added.min(self.effective_stack()) - self.to_call() * self.call_trust;
        ev.value -= self.caution * staked.max(0.0) * (1.0 - ev.equity);
        ev
    }

    fn answer(&self, rival: &Rival, pot: f32, opponents: f32, may_raise: bool) -> Answer {
        let owed = (self.level - rival.bet).max(0.0);
        let to_call = if owed > EPSILON {
            owed.min(rival.stack)
        } else {
            0.0
        };
        let facing = Facing {
            street: self.street,
            to_call,
            pot: (pot - (owed - to_call)).max(to_call).max(1.0),
            stack: rival.stack,
            bet: rival.bet,
            raises: self.raises,
            opponents,
            dealt: self.dealt,
            history: rival.history,
            acts_last: rival.acts_last,
        };
        let stays = match to_call > 0.0 {
            true => times(&rival.range, &rival.model.chances(&facing, Choice::Stay)),
            false => rival.range,
        };
        let raises = match may_raise && rival.stack > to_call + EPSILON {
            true => times(&stays, &rival.model.chances(&facing, Choice::Raise)),
            false => [0.0; TIERS],
        };
        Answer {
            facing,
            calls: minus(&stays, &raises),
            raises,
        }
    }

    /// The value of facing a raise by `raiser`, over the sizes that they choose.
    fn after_raise(&self, raiser: usize, answer: &Answer, depth: u8) -> f32 {
        /// Sizes are lumped together until they make up this share of the raises.
        const LUMP: f32 = 0.2;
        let (model, facing) = (self.rivals[raiser].model, &answer.facing);
        let mut rest = normalized(&answer.raises);
        let (mut lump, mut log_size, mut value) = ([0.0; TIERS], 0.0, 0.0);
        for class in 0..=SIZE_BOUNDS.len() {
            let last = SIZE_BOUNDS
                .get(class)
                .is_none_or(|&bound| bound > facing.largest_raise());
            let larger = if last {
                [0.0; TIERS]
            } else {
                times(&rest, &model.chances(facing, Choice::Exceed(class)))
            };
            let these = minus(&rest, &larger);
            lump = array::from_fn(|tier| lump[tier] + these[tier]);
            log_size += total(&these) * model.size(self.street, class).ln();
            rest = larger;
            let share = total(&lump);
            if share > NEGLIGIBLE && (last || (share >= LUMP && total(&rest) >= LUMP / 2.0)) {
                let by = (log_size / share).exp() * (facing.pot + facing.to_call);
                value += share
                    * self
                        .raised(raiser, &lump, by.max(facing.to_call).max(1.0))
                        .best(depth);
                (lump, log_size) = ([0.0; TIERS], 0.0);
            }
            if last {
                break;
            }
        }
        value
    }

    /// The round once `raiser` has raised by `by` with `range`.
    fn raised(&self, raiser: usize, range: &ByTier, by: f32) -> Round<'a> {
        let mut round = self.clone();
        let rival = &mut round.rivals[raiser];
        let level = (self.level + by)
            .min(rival.bet + rival.stack)
            .min(self.hero_bet + self.hero_stack);
        let added = level - rival.bet;
        *rival = Rival {
            presence: 1.0,
            range: normalized(range),
            bet: level,
            stack: rival.stack - added,
            pending: false,
            history: ActionHistory {
                aggressor: true,
                invested: true,
            },
            ..*rival
        };
        round.pot += added;
        round.level = level;
        round.raises = round.raises.saturating_add(1);
        round
    }

    /// The value of the hero's best answer to a raise. Further bluffs are not counted on.
    fn best(&self, depth: u8) -> f32 {
        let to_call = self.to_call();
        let call = self.after_adding(to_call, MAX_DEPTH);
        let mut best = call.value.max(0.0);
        let most = self.effective_stack();
        if call.equity > 0.55 && most > to_call + EPSILON {
            let pot_raise = to_call + (self.pot + to_call);
            let shove = pot_raise > 0.4 * most || depth >= MAX_DEPTH;
            best = best.max(
                self.after_adding(if shove { most } else { pot_raise }, depth)
                    .value,
            );
        }
        best
    }

    /// The chance of each of the hero's buckets, and their equity given it against each rival.
    fn showdown(&self) -> (ByBucket, ArrayVec<ByBucket, MAX_SEATS>) {
        let presence: f32 = self.rivals.iter().map(|rival| rival.presence + 1e-9).sum();
        let mut chances = [0.0; BUCKETS];
        let equities = self.rivals.iter().map(|rival| {
            let (own, equities) = rival.outlook.showdown(&rival.range);
            let weight = (rival.presence + 1e-9) / presence;
            chances = array::from_fn(|bucket| chances[bucket] + own[bucket] * weight);
            equities
        });
        let equities = equities.collect();
        (chances, equities)
    }

    /// The value once the hero has gone to `level`, and each rival present has matched it.
    fn settle(&self) -> Ev {
        let (chances, equities) = self.showdown();
        let reach = |rival: &Rival| (rival.bet + rival.stack).min(self.level);
        let mut ceilings: ArrayVec<f32, { MAX_SEATS + 1 }> =
            self.rivals.iter().map(reach).collect();
        ceilings.push(self.level);
        ceilings.sort_unstable_by(f32::total_cmp);

        // Each all-in for less starts a side pot, which only those who reach it contest.
        let (mut winnings, mut main_share) = (0.0, 0.0);
        let mut floor = None::<f32>;
        for ceiling in ceilings {
            if floor.is_some_and(|floor| ceiling <= floor + EPSILON) {
                continue;
            }
            let part = |bet: f32| (ceiling - bet.max(floor.unwrap_or(0.0))).max(0.0);
            let dead = part(self.hero_bet) + if floor.is_none() { self.pot } else { 0.0 };
            for bucket in (0..BUCKETS).filter(|&bucket| chances[bucket] > 0.0) {
                let (mut wins, mut chips) = (chances[bucket], dead);
                for (rival, equity) in self.rivals.iter().zip(&equities) {
                    if reach(rival) >= ceiling - EPSILON {
                        let beaten = rival.presence * equity[bucket];
                        let out_of_the_way = (1.0 - rival.presence + beaten).max(1e-9);
                        wins *= out_of_the_way;
                        chips += part(rival.bet) * beaten / out_of_the_way;
                    }
                }
                winnings += wins * chips;
                main_share += if floor.is_none() { wins } else { 0.0 };
            }
            floor = Some(ceiling);
        }

        let added = self.level - self.hero_bet;
        let folds: f32 = self
            .rivals
            .iter()
            .map(|rival| 1.0 - rival.presence)
            .product();
        let called = (1.0 - folds).max(1e-6);
        let later = self.later_streets(called, &chances, &equities);
        Ev {
            value: winnings - added + called * self.foresight * later,
            folds,
            equity: ((main_share - folds) / called).clamp(0.0, 1.0),
        }
    }

    /// What the betting still to come adds to a showdown, given that the hero is `called`.
    fn later_streets(&self, called: f32, chances: &ByBucket, equities: &[ByBucket]) -> f32 {
        let added = self.level - self.hero_bet;
        let Some(&street) = Street::ALL.get(self.street as usize + 1) else {
            return 0.0;
        };
        let presence = |rival: &Rival| (rival.presence / called).min(1.0);
        let owed = |rival: &Rival| (self.level - rival.bet).min(rival.stack).max(0.0);
        let mut future = Future {
            street,
            contenders: ArrayVec::new(),
            pot: self.pot
                + added
                + self
                    .rivals
                    .iter()
                    .map(|rival| presence(rival) * owed(rival))
                    .sum::<f32>(),
            hero_stack: self.hero_stack - added,
            hero_acts_last: true,
            opponents: self.rivals.iter().map(presence).sum(),
            dealt: self.dealt,
            caution: self.caution,
            past_the_rest: [1.0; BUCKETS],
        };
        if future.hero_stack <= EPSILON {
            return 0.0;
        }
        // The likeliest few stand for all who may have called, and share out their presence.
        let can_bet = |rival: &Rival| rival.stack > owed(rival) + EPSILON;
        let mut order: ArrayVec<_, MAX_SEATS> = self.rivals.iter().zip(equities).collect();
        order.sort_by(|a, b| b.0.presence.total_cmp(&a.0.presence));
        let mut unshared: f32 = self
            .rivals
            .iter()
            .filter(|rival| can_bet(rival))
            .map(presence)
            .sum();
        for (rival, equity) in order {
            let share = if can_bet(rival) {
                unshared.min(1.0)
            } else {
                presence(rival)
            };
            unshared -= if can_bet(rival) { share } else { 0.0 };
            if can_bet(rival) && share > 0.15 && !future.contenders.is_full() {
                future.hero_acts_last &= !rival.acts_last;
                future.contenders.push(Contender {
                    model: rival.model,
                    presence: share,
                    river: rival.outlook.river(&rival.range),
                    stack: rival.stack - owed(rival),
                    acts_last: rival.acts_last,
                    history: ActionHistory {
                        invested: rival.history.invested && self.street != Street::Preflop,
                        ..rival.history
                    },
                });
            } else {
                let past = &mut future.past_the_rest;
                *past =
                    array::from_fn(|bucket| past[bucket] * (1.0 - share * (1.0 - equity[bucket])));
            }
        }
        future.gain(chances)
    }
}
