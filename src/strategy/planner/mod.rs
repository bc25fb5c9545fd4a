//! The `default` strategy: the action with the best expected value against modelled ranges.
//!
//! `notes` records the hand, and `field` fills its gaps. Each opponent's `model` turns their actions
//! into a range (`inference`), `outlook` plays that range out to the river, and `round` and `future`
//! value each action against the answers that the models expect.

mod advice;
mod belief;
mod chart;
mod field;
mod future;
mod inference;
mod model;
mod notes;
mod outlook;
mod priors;
mod round;
mod tiers;

use std::time::Instant;

use fastrand::Rng;

pub use self::advice::{ActionValue, Advice};
use self::belief::Learning;
use self::field::{EPSILON, Field};
use self::model::Model;
use self::notes::Notes;
use self::outlook::{Outlook, Sample};
use self::round::{Prospect, Rival, Round};
use self::tiers::Weights;
use super::parameters::parameters;
use super::push_fold::PushFold;
use super::{Decision, Effort, OpponentStats, Strategy, Thinking, table};
use crate::cards::{CardSet, Combo};
use crate::eval::evaluate;
use crate::game::{Action, Chips, Event, MAX_SEATS, Seat, Situation, Street};

parameters! {
    /// The numbers of the `ranges` kind.
    Settings: f32 {
        trust: 0.0..=1.0,
        forgetting: 0.0..=0.01,
        caution: 0.0..=0.3,
        stranger_caution: 0.0..=0.5,
        mixing: 0.0..=0.2,
        preflop_foresight: 0.0..=2.0,
        flop_foresight: 0.0..=2.0,
        turn_foresight: 0.0..=2.0,
        preflop_margin: -0.2..=0.5,
        chart_width: 0.5..=10.0,
        push_fold_depth: 0.0..=20.0,
        small_bet: 0.15..=0.55,
        medium_bet: 0.55..=0.9,
        large_bet: 0.9..=1.5,
        overbet: 1.5..=4.0,
    }
}

/// After this many hands, an opponent's model is a better guide than the push-or-fold equilibrium.
const ACQUAINTED: u32 = 40;

/// A player of the `ranges` kind, and all that it has learned.
pub(super) struct Planner {
    settings: Settings,
    models: Vec<Model>,
    notes: Notes,
    /// The seat last played, whose habits need no learning.
    own_seat: Option<Seat>,
}

/// Every action weighed, and the ranges that it was weighed against.
struct Analysis {
    options: Vec<(Action, Prospect)>,
    ranges: Vec<Weights>,
    equity: f32,
    /// The equity at which a call breaks even, for the part of the pot that the hero can win.
    pot_odds: f32,
}

/// A rule that settles a decision before the flop, whatever the values say.
#[derive(Debug, Clone, Copy)]
enum Rule {
    OffTheChart,
    Equilibrium(Action),
}

impl Rule {
    fn action(self) -> Action {
        match self {
            Rule::OffTheChart => Action::Fold,
            Rule::Equilibrium(action) => action,
        }
    }
}

/// Whether no hand does better than `hole` on a whole `board`.
fn is_unbeatable(hole: Combo, board: CardSet) -> bool {
    let seen = board | hole.set();
    let own = evaluate(seen);
    let mut others = Combo::all()
        .iter()
        .filter(|other| !other.set().intersects(seen));
    others.all(|other| evaluate(board | other.set()) <= own)
}

impl Planner {
    pub fn new(values: &[f64]) -> Planner {
        Planner {
            settings: Settings::new(values),
            models: vec![Model::new(); MAX_SEATS],
            notes: Notes::default(),
            own_seat: None,
        }
    }

    /// Brings the notes up to date; `None` if the situation is no possible deal.
    fn survey(&mut self, situation: &Situation) -> Option<Field> {
        let cards = table::board(situation) | situation.hole.set();
        let possible = cards.len() == situation.street().board_len() + 2
            && situation.board.len() == situation.street().board_len()
            && situation.hero.index() < MAX_SEATS;
        possible.then(|| {
            self.own_seat = Some(situation.hero);
            self.notes.see(situation);
            Field::new(situation, &self.notes)
        })
    }

    fn rule(&self, situation: &Situation, field: &Field, thinking: &Thinking) -> Option<Rule> {
        if situation.street() != Street::Preflop || situation.to_call == Chips::ZERO {
            return None;
        }
        let class = situation.hole.class();
        let deepest = field
            .opponents
            .iter()
            .map(|other| other.bet + other.stack)
            .fold(0.0, f32::max);
        let depth = deepest.min(field.hero_bet + self.notes.in_blinds(situation.stack));
        if let [opponent] = &field.opponents[..] {
            let stranger = self.models[opponent.seat.index()].stats().hands < ACQUAINTED;
            let short = (1.0 + EPSILON..=self.settings.push_fold_depth).contains(&depth);
            let first_in = field.raises == 0 && field.hero_bet < 1.0;
            let pushed_at = field.hero_bet == 1.0 && field.level >= depth - EPSILON;
            let blinds_only = field.pot <= field.hero_bet + field.level + EPSILON;
            let in_time = thinking
                .time_limit
                .is_none_or(|limit| limit >= PushFold::TIME_TO_SOLVE);
            if !(stranger && short && blinds_only && in_time && (first_in || pushed_at)) {
                return None;
            }
            let solution = PushFold::near(depth.into());
            let (chance, play) = match first_in {
                true => (solution.push(class), situation.raise_by(situation.stack)),
                false => (solution.call(class), situation.check_or_call()),
            };
            let plays = Rng::with_seed(thinking.seed).f64() < chance;
            return Some(Rule::Equilibrium(if plays { play } else { Action::Fold }));
        }
        // A cheap call from the blinds is a matter of pot odds, not of opening ranges.
        let cheap = self.notes.in_blinds(situation.to_call) < 0.22 * field.pot;
        let playable = chart::is_playable(
            class,
            field.opponents.len(),
            depth,
            self.settings.chart_width,
        );
        (!cheap && !playable).then_some(Rule::OffTheChart)
    }

    /// The actions worth weighing, the cheapest first.
    fn candidates(&self, situation: &Situation, effective_stack: f32) -> Vec<Action> {
        let Settings {
            small_bet,
            medium_bet,
            large_bet,
            overbet,
            ..
        } = self.settings;
        let mut actions = vec![situation.check_or_fold(), situation.check_or_call()];
        let shove = situation.raise_by(situation.stack);
        for share in [
            0.0,
            small_bet,
            medium_bet,
            large_bet,
            overbet,
            2.5 * overbet,
        ] {
            let action = table::raise_pot(situation, share.into());
            // A bet of most of the stack commits the rest, and might as well be all of it.
            if self.notes.in_blinds(situation.added(action)) < 0.7 * effective_stack
                || shove == actions[1]
            {
                actions.push(action);
            }
        }
        if effective_stack > self.notes.in_blinds(situation.to_call) + EPSILON {
            actions.push(shove);
        }
        actions.dedup();
        actions
    }

    fn analyse(&self, situation: &Situation, field: &Field, thinking: &Thinking) -> Analysis {
        let deadline = thinking
            .time_limit
            .and_then(|limit| Instant::now().checked_add(limit / 2));
        let (notes, street, board) = (&self.notes, situation.street(), table::board(situation));
        let tiers = notes.tiers(street).expect("the notes have seen this board");
        let possible = tiers::possible(board | situation.hole.set());
        let model = |seat: Seat| &self.models[seat.index()];
        let ranges: Vec<Weights> = (field.opponents.iter())
            .map(|opponent| {
                inference::range_after(&opponent.turns, model(opponent.seat), notes, possible)
            })
            .collect();
        let mut outlooks = Vec::new();
        if street != Street::Preflop {
            let mut rng = Rng::with_seed(thinking.seed);
            let sample = Sample::postflop(
                situation.hole,
                board,
                tiers,
                thinking.effort,
                deadline,
                &mut rng,
            );
            outlooks.extend(ranges.iter().map(|range| Outlook::new(&sample, range)));
        }

        let rivals = field
            .opponents
            .iter()
            .enumerate()
            .map(|(at, opponent)| Rival {
                model: model(opponent.seat),
                outlook: match street {
                    Street::Preflop => Outlook::preflop(situation.hole.class()),
                    _ => &outlooks[at],
                },
                presence: 1.0,
                range: tiers.shares(&ranges[at]),
                bet: opponent.bet,
                stack: opponent.stack,
                pending: opponent.pending,
                acts_last: opponent.acts_last,
                conduct: opponent.conduct,
            });
        let settings = &self.settings;
        // Those who have put most in are the likeliest to stay, and count the most.
        let weighted = |value: fn(&Model) -> f32| {
            let each = field
                .opponents
                .iter()
                .map(|other| (other.bet + 0.1) * value(model(other.seat)));
            each.sum::<f32>()
        };
        let unfamiliarity = weighted(Model::unfamiliarity) / weighted(|_| 1.0);
        let round = Round {
            street,
            rivals: rivals.collect(),
            pot: field.pot,
            level: field.level,
            hero_bet: field.hero_bet,
            hero_stack: notes.in_blinds(situation.stack),
            raises: field.raises,
            dealt: field.dealt as f32,
            foresight: [
                settings.preflop_foresight,
                settings.flop_foresight,
                settings.turn_foresight,
                0.0,
            ][street as usize],
            caution: settings.caution + settings.stranger_caution * unfamiliarity,
        };
        let weigh = |action: Action| {
            if action == Action::Fold {
                return (action, Prospect::default());
            }
            let added = notes.in_blinds(situation.added(action));
            let mut prospect = round.prospect(added);
            if street == Street::Preflop {
                prospect.value -= settings.preflop_margin * added.min(3.0);
            }
            // The model takes rivals one at a time, which undervalues a pot that all of them share.
            if street == Street::River
                && action == Action::Call
                && prospect.value <= 0.0
                && is_unbeatable(situation.hole, board)
            {
                prospect.value = round.share_of_tie();
            }
            (action, prospect)
        };
        let options = self
            .candidates(situation, round.effective_stack())
            .into_iter()
            .map(weigh);
        Analysis {
            options: options.collect(),
            equity: round.equity(),
            pot_odds: round.to_call() / (round.pot + round.to_call()),
            ranges,
        }
    }

    /// The best option, where near-equal ones take turns so that a size does not give the hand away.
    fn choose(&self, options: &[(Action, Prospect)], pot: f32, seed: u64) -> Action {
        let mut rng = Rng::with_seed(!seed);
        let spread = self.settings.mixing * pot;
        let noisy = options
            .iter()
            .map(|&(action, prospect)| (action, prospect.value + spread * rng.f32()));
        noisy
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
            .map_or(Action::Fold, |best| best.0)
    }
}

impl Strategy for Planner {
    fn observe(&mut self, event: &Event) {
        if self.notes.is_over_by(event) {
            let learning = Learning {
                trust: self.settings.trust,
                forgetting: self.settings.forgetting,
            };
            if self.notes.big_blind().is_some() {
                for seat in self
                    .notes
                    .dealt
                    .iter()
                    .filter(|&seat| Some(seat) != self.own_seat)
                {
                    inference::learn(&mut self.models[seat.index()], seat, &self.notes, learning);
                }
            }
            self.notes.clear();
        }
        self.notes.observe(event);
    }

    fn decide(&mut self, situation: &Situation, thinking: &Thinking) -> Decision {
        let started = Instant::now();
        let Some(field) = self.survey(situation) else {
            return Decision::stand_in(situation, "the cards shown are no possible deal".into());
        };
        let rule = self.rule(situation, &field, thinking);
        if let (Some(rule), Effort::Arena) = (rule, thinking.effort) {
            return Decision::new(rule.action(), "");
        }
        let analysis = self.analyse(situation, &field, thinking);
        let action = rule.map_or_else(
            || self.choose(&analysis.options, field.pot, thinking.seed),
            Rule::action,
        );
        if thinking.effort == Effort::Arena {
            return Decision {
                equity: Some(100.0 * f64::from(analysis.equity)),
                ..Decision::new(action, "")
            };
        }
        let time_left = thinking
            .time_limit
            .map(|limit| limit.saturating_sub(started.elapsed()));
        let advice = self.explain(
            situation,
            &analysis,
            action,
            rule,
            &Thinking {
                time_limit: time_left,
                ..*thinking
            },
        );
        Decision {
            equity: Some(advice.equity),
            ..Decision::new(action, advice.reason)
        }
    }

    fn advise(&mut self, situation: &Situation, thinking: &Thinking) -> Option<Advice> {
        let field = self.survey(situation)?;
        let analysis = self.analyse(situation, &field, thinking);
        let best = self.choose(&analysis.options, 0.0, thinking.seed);
        let rule = self
            .rule(situation, &field, thinking)
            .filter(|rule| rule.action() == best);
        Some(self.explain(situation, &analysis, best, rule, thinking))
    }

    fn opponent(&self, seat: Seat) -> Option<OpponentStats> {
        let stats = self.models.get(seat.index())?.stats();
        (stats.aggression.is_some() && Some(seat) != self.own_seat).then_some(stats)
    }
}
