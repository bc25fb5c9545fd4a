//! Finds the pot: the number that gains what the stacks lose, alone or with this street's bets.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use super::evidence::{Frame, first_turns};
use super::tracks::{Track, first_best, is_sound, score};
use crate::game::Chips;
use crate::vision::Rect;

/// A pot of two numbers must hold on over half of so many turns.
const FEWEST_TRIALS: i64 = 10;

/// The pot as it is shown, and the numbers that it leaves out.
#[derive(Debug, Clone)]
pub struct Pot<'a> {
    pub shown: &'a Track<'a>,
    /// The sum of this street's bets, or each seat's, or nothing.
    pub bets: Vec<&'a Track<'a>>,
    /// How often it agrees with the labels and the stacks, and how often not.
    pub score: [i64; 2],
    /// How many single payments it is seen to take in, and how many not.
    steps: [i64; 2],
}

/// What the stacks lost between two frames.
struct Payment {
    frames: [usize; 2],
    chips: i64,
    /// Whether every seat's stack was read in both.
    is_whole: bool,
}

/// What the labels and the stacks say of the pot.
pub struct Ledger {
    labelled: Vec<(usize, Chips)>,
    /// From each turn to the next of its hand.
    turns: Vec<Payment>,
    /// From each frame to the next. The pot may lag behind those, so they only ever speak for it.
    steps: Vec<Payment>,
    /// The least and the most that it can be on some turns, by the price of a call.
    limits: Vec<(usize, RangeInclusive<Chips>)>,
    /// Where the user says that it is shown.
    hint: Option<Rect>,
}

impl Ledger {
    /// That of `frames`, in which these `stacks` are those of all `seats` or of some.
    pub fn new(frames: &[Frame], stacks: &[&Track], seats: usize, hint: Option<Rect>) -> Ledger {
        let labelled = frames.iter().enumerate();
        let labelled = labelled.filter_map(|(at, it)| Some((at, it.facts.pot?)));
        let lost = |(a, b): (usize, usize)| {
            let each = (stacks.iter()).filter_map(|it| Some(it.value(a)?.net_of(it.value(b)?)));
            let payment = Payment {
                frames: [a, b],
                chips: each.clone().sum(),
                is_whole: each.count() == seats,
            };
            // A player may buy in between hands.
            (frames[a].hand == frames[b].hand && payment.chips > 0).then_some(payment)
        };
        let turns = frames.iter().positions(Frame::is_turn);
        // On a hand's first turn, nobody has put in more than twice the price, but for antes.
        let limit = |at: usize| {
            let price = frames[at]
                .facts
                .to_call
                .filter(|it| it.0 > 0 && frames[at].street == 0)?;
            Some((at, price..=Chips(2 * price.0 * (seats as u64 + 2))))
        };
        Ledger {
            labelled: labelled.collect(),
            limits: first_turns(frames).filter_map(limit).collect(),
            turns: turns.tuple_windows().filter_map(lost).collect(),
            steps: (0..frames.len()).tuple_windows().filter_map(lost).collect(),
            hint,
        }
    }

    /// The pot that is `shown` and leaves out `bets`.
    pub fn pot<'a>(&self, shown: &'a Track<'a>, bets: Vec<&'a Track<'a>>) -> Pot<'a> {
        let mut pot = Pot {
            shown,
            bets,
            score: [0; 2],
            steps: [0; 2],
        };
        let whole = |at: usize| pot.whole(at);
        let labels = (self.labelled.iter()).map(|&(at, pot)| whole(at) == Some(pot));
        let holds = |paid: &Payment| {
            let gain = whole(paid.frames[1])?.net_of(whole(paid.frames[0])?);
            // A stack that was not read may have paid the rest.
            (paid.is_whole || gain <= paid.chips).then_some(gain == paid.chips)
        };
        let breaches = (self.limits.iter())
            .filter(|(at, limit)| whole(*at).is_some_and(|it| !limit.contains(&it)));
        let sums = (self.turns.iter().filter_map(holds)).chain(breaches.map(|_| false));
        (pot.score, pot.steps) = match self.labelled.len() {
            _ if self.hint.is_some_and(|it| it != shown.area) => ([0, 0], [0, 0]),
            0..4 if self.hint.is_some() && self.turns.is_empty() => ([2, 0], [0, 0]),
            0..4 => (
                score(labels.chain(sums)),
                score(self.steps.iter().filter_map(holds)),
            ),
            _ => (score(labels), [0, 0]),
        };
        pot
    }

    /// The best pot among `tracks` that is whole, or leaves out the seats' `bets`.
    pub fn with_bets<'a>(
        &self,
        tracks: &[&'a Track<'a>],
        bets: &[&'a Track<'a>],
    ) -> Option<Pot<'a>> {
        let is_bet = |it: &Track| bets.iter().any(|bet| bet.shares_numbers_with(it));
        let shown = varied(tracks).filter(|it| !is_bet(it));
        let pots = shown.flat_map(|it| [self.pot(it, Vec::new()), self.pot(it, bets.to_vec())]);
        first_best(pots.filter(Pot::has_support), Pot::worth)
    }

    /// The same, or else one that leaves out a number which sums the bets.
    pub fn find<'a>(&self, tracks: &[&'a Track<'a>], bets: &[&'a Track<'a>]) -> Option<Pot<'a>> {
        let plain = self.with_bets(tracks, bets)?;
        if plain.is_sound() {
            return Some(plain);
        }
        let is_sum = |(pot, sum): &(&Track, &Track)| {
            let starts_afresh =
                |it: &Track| it.values().tuple_windows().filter(|(a, b)| b < a).count();
            pot.area.intersection(sum.area).is_none() && starts_afresh(sum) >= starts_afresh(pot)
        };
        let pairs = iproduct!(varied(tracks), varied(tracks)).filter(is_sum);
        let with_sum = pairs.map(|(shown, sum)| self.pot(shown, vec![sum]));
        // Of so many pairs, some hold on a few turns by chance.
        let is_proved =
            |it: &Pot| it.is_sound() && 2 * it.score[0] > self.trials().max(FEWEST_TRIALS);
        let pots = [plain].into_iter().chain(with_sum.filter(is_proved));
        first_best(pots, Pot::worth).filter(|it| self.accepts(it))
    }

    /// How often a pot can be put to the test.
    fn trials(&self) -> i64 {
        match self.labelled.len() {
            0..4 => self.turns.len() as i64,
            labels => labels as i64,
        }
    }

    /// Whether enough speaks for `pot`, and what speaks against it may be slips in reading.
    fn accepts(&self, pot: &Pot) -> bool {
        let [right, wrong] = pot.score;
        match self.labelled.len() {
            0..4 => {
                right + pot.steps[0] > 1
                    && 4 * wrong <= (self.turns.len() + self.limits.len()) as i64
            }
            _ => right > wrong,
        }
    }
}

impl Pot<'_> {
    /// All of it in one frame.
    pub fn whole(&self, frame: usize) -> Option<Chips> {
        let parts = self.bets.iter().chain([&self.shown]);
        parts.map(|it| it.chips(frame)).sum()
    }

    pub fn is_sound(&self) -> bool {
        is_sound(self.score) && self.steps[0] >= self.steps[1]
    }

    fn has_support(&self) -> bool {
        self.score[0] + self.steps[0] > 0
    }

    /// What speaks for it, less what speaks against.
    pub fn evidence(&self) -> i64 {
        let evidence = 2 * (self.score[0] - self.score[1]) + self.steps[0];
        // Among many numbers, one that is added is likely to mend a slip by chance.
        evidence
            - if self.bets.is_empty() {
                0
            } else {
                2 + evidence.abs() / 4
            }
    }

    fn worth(&self) -> i64 {
        let is_named = ["pot", "total"]
            .iter()
            .any(|it| self.shown.model.lead.contains(it));
        let seen = 20 * self.shown.count() / self.shown.numbers.len();
        let ties = seen as i64 + 3 * i64::from(is_named) - i64::from(self.bets.len() > 1);
        100 * self.evidence() + ties
    }
}

fn varied<'a>(tracks: &[&'a Track<'a>]) -> impl Iterator<Item = &'a Track<'a>> + Clone {
    (tracks.iter().copied())
        .filter(|it| 8 * it.count() >= it.numbers.len() && !it.values().all_equal())
}
