//! How far an opponent's play is from the equilibrium's, and how sure that is.
//!
//! Each action is set against the chance that the equilibrium would take it. The gaps are summed for
//! a few tendencies, and only the part of a gap that luck cannot explain counts.

use crate::game::{Action, ActionKind, Chips, Hand, MAX_SEATS, Payoff};
use crate::solver::preflop::History;

/// The standard errors of a gap that are put down to luck.
const LUCK: f32 = 1.5;
/// What is kept of the evidence on a tendency at each new sight of it, so that a change of style is followed.
const KEPT: f32 = 0.998;
/// The gaps beyond the tolerance at which an opponent is exploited in every hand.
const CONVINCING: f32 = 0.08;
/// How much a gap counts, by [`Tendency`]. A limp in place of a raise costs a player little, and folding
/// too often or too seldom costs the most.
const COSTS: [f32; 8] = [0.7, 0.3, 1.0, 1.0, 1.2, 1.6, 1.0, 0.5];

/// About how often the adviser bets when it may: alone with one opponent,
/// into the last street's bettor, and in a multiway pot. Then how often it raises a bet. The heads-up
/// figures are counted in 14,000 hands that `arena --history` wrote of `equilibrium`.
const BETS: f32 = 0.48;
const LEADS: f32 = 0.15;
const BETS_MULTIWAY: f32 = 0.25;
const RAISES: f32 = 0.11;
/// It seldom adds more than this many pots.
const HUGE: f32 = 1.7;
const HUGE_BETS: f32 = 0.02;

#[derive(Debug, Clone, Copy)]
enum Tendency {
    Enters,
    Opens,
    Defends,
    Reraises,
    Bets,
    Folds,
    Raises,
    Overbets,
}

#[derive(Debug, Clone, Copy, Default)]
struct Count {
    chances: f32,
    taken: f32,
    expected: f32,
}

/// What is known of one seat, by [`Tendency`].
#[derive(Debug, Clone, Default)]
pub struct Evidence([Count; 8]);

impl Count {
    /// The gap between the two rates beyond luck, on the scale on which any rate is as easily measured
    /// as one of a half: the arcsine of its root.
    fn gap(self) -> f32 {
        let rate = |count: f32| (count + 0.4) / (self.chances + 0.8);
        let angle = |count: f32| rate(count).sqrt().min(1.0).asin();
        let luck = LUCK * 0.5 / (self.chances + 0.5).sqrt();
        ((angle(self.taken) - angle(self.expected)).abs() - luck).max(0.0)
    }
}

impl Evidence {
    fn count(&mut self, tendency: Tendency, happened: bool, chance: f32) {
        let count = &mut self.0[tendency as usize];
        count.chances = KEPT * count.chances + 1.0;
        count.taken = KEPT * count.taken + f32::from(happened);
        count.expected = KEPT * count.expected + chance;
    }

    /// From 0 for a player who may be sound to 1 for one who surely is not.
    pub fn conviction(&self, tolerance: f32) -> f32 {
        let gaps: f32 = (self.0.iter().zip(COSTS))
            .map(|(count, cost)| (cost * count.gap()).powi(2))
            .sum();
        ((gaps.sqrt() - tolerance) / CONVINCING).clamp(0.0, 1.0)
    }

    /// Adds what each seat did in a finished hand.
    pub fn gather(all: &mut [Evidence; MAX_SEATS], hand: &Hand) {
        let comparisons = History::new(hand, &Payoff::default()).comparisons();
        for it in comparisons.iter().filter(|it| it.apart < 1.5) {
            let evidence = &mut all[it.seat.index()];
            let [stays, raising] = match it.faces_raise {
                false => [Tendency::Enters, Tendency::Opens],
                true => [Tendency::Defends, Tendency::Reraises],
            };
            if it.combos > 1.0 {
                evidence.count(stays, it.action != Action::Fold, 1.0 - it.folds);
                evidence.count(raising, it.action.is_aggressive(), it.raises);
            }
            if it.action.is_aggressive() {
                evidence.count(Tendency::Overbets, it.size > HUGE, HUGE_BETS);
            }
        }

        for street in &hand.rounds()[1..] {
            let is_multiway = street.start.live().len() > 2;
            for played in &street.moves {
                let (before, evidence) = (&played.before, &mut all[played.seat.index()]);
                let (pot, level) = (before.pot(), before.level());
                let waits_for_bettor = (street.last_aggressor)
                    .filter(|&it| it != played.seat && !before.acted().contains(it));
                let (owed, raised) = (level - before.bet(played.seat), played.is_aggressive());
                let in_pots =
                    |chips: Chips, pot: Chips| (chips.as_f64() / pot.as_f64().max(1.0)) as f32;
                if owed > Chips::ZERO {
                    // Folding more often than this would let any bluff gain.
                    let folds = in_pots(owed, pot).powf(if is_multiway { 0.6 } else { 1.0 });
                    let folded = played.kind == ActionKind::Fold;
                    evidence.count(Tendency::Folds, folded, folds.min(1.0));
                    evidence.count(Tendency::Raises, raised, RAISES * (1.4 - folds));
                } else {
                    let bets = match (waits_for_bettor, is_multiway) {
                        (Some(_), _) => LEADS,
                        (None, true) => BETS_MULTIWAY,
                        (None, false) => BETS,
                    };
                    evidence.count(Tendency::Bets, raised, bets);
                }
                if raised {
                    let is_huge = in_pots(played.total() - level, pot + owed) > HUGE;
                    evidence.count(Tendency::Overbets, is_huge, HUGE_BETS);
                }
            }
        }
    }
}
