//! The equilibrium's play at one real decision: from the charts, or solved with the real chips.

use super::cfr::Work;
use super::chart_node::{ChartNode, ratio, total};
use super::charts::after_folds;
use super::entry::Entry;
use super::history::{History, USUAL_POT};
use super::matchups::{ByClass, CLASSES, ClassRange, each};
use super::realisation::ERROR;
use super::sizes::Sizes;
use super::strategies::{Strategies, Values};
use super::terminal::{ByPlayer, Model};
use super::walk::{Game, Task, Walk};
use crate::cancel::Cancel;
use crate::game::{Action, Betting, Seat};
use crate::solver::tree::{Abstraction, NodeId, Tree};

/// A real size takes the place of one that is within this factor of it.
const ALIKE: f32 = 1.8;
/// A call, or a raise, is unusual if less than this part of the hands that stay in take it.
const UNUSUAL: [f32; 2] = [0.2, 0.05];
/// A player who is seen to take such an action does so with this many times as many hands. One who limps
/// or calls where that is unusual is a loose player.
const IF_SEEN: [f32; 2] = [5.0, 2.5];
/// A usual action of another size is taken by at least this part of as many hands.
const IF_RESIZED: f32 = 0.75;
/// A chart that lets nobody in after the player counts as this far from the real game.
const CRAMPED: f32 = 1.2;
/// How many more players a tree lets in, and how many it lets match a raise, from the narrowest on.
const WIDTHS: [(usize, usize); 5] = [(1, 2), (1, 3), (2, 3), (2, 4), (3, 4)];
/// A tree may have a node for each so many visits of its solve.
const VISITS_A_NODE: usize = 60;

/// The play of every hand at one decision.
#[derive(Debug, Clone)]
pub(crate) struct Answer {
    /// In the real chips, the cheapest first.
    pub actions: Vec<Action>,
    /// For each, how often each hand takes it.
    pub shares: Vec<ByClass>,
    /// Everyone's, on coming to the decision.
    pub ranges: ByPlayer<ByClass>,
    /// Only a chart's may be left out.
    pub worth: Option<Worth>,
    /// The depth of the chart and its rake in percent, if the answer is from one.
    pub chart: Option<(f32, f64)>,
}

/// What the actions of an [`Answer`] are worth, in big blinds or in prizes.
#[derive(Debug, Clone)]
pub(crate) struct Worth {
    /// For each, what each hand gains over giving up, and how often everyone else folds.
    pub gains: Vec<ByClass>,
    pub folds: Vec<f32>,
    /// What all the players together would gain from here on, each by a best response.
    pub gap: f32,
    /// How far the gains may be off: by the gap, by the model of the later streets, and by what a
    /// chart's price and rake miss of the real ones.
    pub error: f32,
    /// What giving up is worth.
    given_up: ByClass,
}

/// The solution of the game that follows a real action.
#[derive(Debug, Clone)]
pub(crate) struct Sequel {
    /// Everyone's, after the action.
    pub ranges: ByPlayer<ByClass>,
    /// What each hand gains by it over giving up, and how often everyone else folds.
    pub gains: ByClass,
    pub folds: f32,
    /// The next decision, and those that come as one player after another folds.
    pub answers: Vec<Answer>,
}

/// The least part of a `range` with which `action` is usual, if its hands fold so often.
fn least_part(range: &ClassRange, folds: Option<&ByClass>, action: Action) -> f32 {
    let stays = 1.0 - folds.map_or(0.0, |it| range.mean(it));
    stays.max(0.02) * UNUSUAL[usize::from(action.is_aggressive())]
}

impl Answer {
    /// Which of its actions is most like `action` at the `real` betting, and the ratio of their sizes.
    pub fn like(&self, real: &Betting, action: Action) -> Option<(usize, f32)> {
        let kind = |action: Action| (action == Action::Fold, action.is_aggressive());
        let alike = (0..self.actions.len()).filter(|&at| kind(self.actions[at]) == kind(action));
        let apart = |at: usize| {
            (
                at,
                ratio(total(real, self.actions[at]), total(real, action)),
            )
        };
        let nearest = alike.map(apart).min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.filter(|it| it.1 < ALIKE || !action.is_aggressive())
    }

    fn folds(&self) -> Option<&ByClass> {
        (self.actions[0] == Action::Fold).then(|| &self.shares[0])
    }

    /// The ranges after `action` at the `real` betting, if it has one within a factor of `apart` that is
    /// taken often enough to tell.
    pub fn after(&self, real: &Betting, action: Action, apart: f32) -> Option<ByPlayer<ByClass>> {
        let (at, _) = self.like(real, action).filter(|it| it.1 <= apart)?;
        let (mut ranges, actor) = (self.ranges.clone(), real.turn().ok()?.index());
        let (range, shares) = (ClassRange::new(ranges[actor]), &self.shares[at]);
        ranges[actor] = each(|at| range.weights[at] * shares[at]);
        (range.mean(shares) >= least_part(&range, self.folds(), action)).then_some(ranges)
    }
}

impl ChartNode {
    /// Whether the player has a full choice here, and each action on the way is taken often enough to
    /// give its player a range.
    fn is_trodden(&self) -> bool {
        let Strategies {
            tree,
            shares,
            sizes,
        } = &self.chart.strategies;
        let is_usual = |(steps, &[from, to]): (usize, &[NodeId; 2])| {
            let (actor, first) = (
                tree.actor(from).unwrap_or_default(),
                tree[from].children.start,
            );
            let range = || ClassRange::new(self.ranges(steps)[actor.index()]);
            let folds = (tree[first].action == Action::Fold).then(|| &shares[first]);
            tree[to].action == Action::Fold
                || range().mean(&shares[to]) >= least_part(&range(), folds, tree[to].action)
        };
        let offer = sizes.offer(
            &self.betting,
            tree.actor(self.id()).unwrap_or_default(),
            &[],
        );
        let offered = self.actions().filter(|it| it.1 != Action::Fold).count();
        offered >= usize::from(offer.check_or_call) + offer.totals.len()
            && self.way.array_windows().enumerate().all(is_usual)
    }

    /// The chart's `action` for `actor` at the `real` betting, with a raise scaled to the real bet.
    fn real_action(&self, real: &Betting, actor: Seat, action: Action) -> Action {
        let [level, known] = [real, &self.betting].map(|it| it.blinds(it.level()));
        match (action, real.min_raise(actor)) {
            (Action::Fold, _) => Action::Fold,
            (Action::Raise(_), Ok(least)) => {
                let total = real.quarters(total(&self.betting, action) * level / known);
                real.adding(actor, total.saturating_sub(real.bet(actor)).max(least))
            }
            (Action::AllIn, Ok(_)) => Action::AllIn,
            _ => real.check_or_call(actor),
        }
    }
}

impl History {
    /// The charts' play of the next to act, if their game is within a factor of `apart` of the real one.
    /// With `is_strict`, that holds for the stacks of those who are yet to enter too.
    pub fn charted(&self, apart: f32, is_strict: bool, with_worth: bool) -> Option<Answer> {
        let bettings = Some(self.bettings()).filter(|_| self.payoff.is_for_chips())?;
        let (real, node) = (bettings.last()?, self.chart_node(&bettings)?);
        let (actor, chart, id) = (real.turn().ok()?, node.chart, node.id());
        let has_entered = |&it: &Seat| it == actor || real.entered().contains(it);
        let matter = real.live().iter().filter(|it| is_strict || has_entered(it));
        let entrants = real.dealt().iter().filter(has_entered).count();
        let is_cramped = entrants >= chart.strategies.sizes.most_entrants
            && !real.live().iter().all(|it| has_entered(&it));
        let rake = (self.usual_rake() - chart.payoff.rake.percent as f32 / 100.0 * USUAL_POT).abs();
        let distance = node.distance(real, matter).max(1.0 + rake / 4.0);
        // The price of an all-in is all that matters, and is quick to solve for.
        let is_shoved_at = real.raises() > 0 && real.effective_stack(actor) <= real.level();
        if distance > apart
            || is_cramped && CRAMPED > apart
            || is_shoved_at
            || real.active() != real.live()
            || !node.is_trodden()
        {
            return None;
        }

        let (ranges, strategies) = (node.ranges(node.way.len() - 1), &chart.strategies);
        let worth = with_worth.then(|| {
            let own = node.betting.turn().unwrap_or_default();
            let given_up = [-node.betting.blinds(node.betting.bet(own)); CLASSES];
            let price =
                real.blinds(real.to_call(actor)) - node.betting.blinds(node.betting.to_call(own));
            let values = chart.values(id, &ranges);
            let mismatch = price.abs() / 2.0 + rake * real.blinds(real.pot()) / USUAL_POT;
            Worth {
                error: values.gap + mismatch + self.error_of_model(real),
                given_up: [-real.blinds(real.bet(actor)); CLASSES],
                ..Worth::new(strategies, id, &ranges, values, given_up)
            }
        });
        let actions = node.actions().map(|it| node.real_action(real, actor, it.1));
        let folded = vec![[1.0; CLASSES]; node.first];
        Some(Answer {
            actions: actions.collect(),
            shares: strategies.shares[strategies.tree[id].children.clone()].to_vec(),
            ranges: folded.into_iter().chain(ranges).collect(),
            chart: Some((chart.depth, chart.payoff.rake.percent)),
            worth,
        })
    }

    /// Solves from the next decision on, to which the players come with these `ranges`.
    pub fn solve(&self, ranges: &[ByClass], work: Work, cancel: &Cancel) -> Option<Answer> {
        let strategies = self.strategies(ranges, None, work, cancel)?;
        self.answer(&strategies, 0, &strategies.tree.root, ranges)
    }

    /// Solves the game that follows `action`, which is taken at the next decision. That has the answer `before`.
    pub fn follow(
        &self,
        before: &Answer,
        action: Action,
        work: Work,
        cancel: &Cancel,
    ) -> Option<Sequel> {
        let (real, worth, after) = (self.betting(), before.worth.as_ref()?, self.then(action));
        let (seat, like) = (real.turn().ok()?, before.like(&real, action).map(|it| it.0));
        let usual = like.map_or([0.0; CLASSES], |at| before.shares[at]);
        let others = || (0..worth.gains.len()).filter(|&it| Some(it) != like);
        let best = each(|at| others().fold(0.0, |a, it| worth.gains[it][at].max(a)));
        let otherwise = each(|at| worth.given_up[at] + best[at]);
        let range = ClassRange::new(before.ranges[seat.index()].map(|it| it.max(1e-7)));
        let (least, part) = (
            least_part(&range, before.folds(), action),
            range.mean(&usual),
        );
        let least = if part < least {
            IF_SEEN[usize::from(action.is_aggressive())] * least
        } else {
            IF_RESIZED * part
        };
        let entry = Entry::new(seat, range, [usual, otherwise], least, self.pot(&real));

        let strategies = after.strategies(&before.ranges, Some(entry), work, cancel)?;
        let (tree, shares) = (&strategies.tree, strategies.shares[0]);
        let game = after.dealt(&before.ranges);
        let values = Walk::new(&strategies, 0, after.game(&game))
            .run(Task::Respond, Some((seat, shares)))?;
        let mut ranges = before.ranges.clone();
        let taken = each(|at| ranges[seat.index()][at] * shares[at]);
        let most = taken.iter().fold(f32::MIN_POSITIVE, |a, &b| a.max(b));
        ranges[seat.index()] = each(|at| taken[at] / most);

        let (mut answers, mut id, mut betting) = (Vec::new(), 0, tree.root);
        while let Some(answer) = after.answer(&strategies, id, &betting, &ranges) {
            let can_fold = answer.folds().is_some();
            answers.push(answer);
            id = tree[id].children.start;
            betting = tree.step(&betting, id);
            if !can_fold {
                break;
            }
        }
        Some(Sequel {
            gains: each(|at| values[at] - worth.given_up[at]),
            folds: strategies.folds(0, &ranges),
            ranges,
            answers,
        })
    }

    /// What the pot is worth, in big blinds or in prizes.
    fn pot(&self, betting: &Betting) -> f32 {
        match self.payoff.is_for_chips() {
            true => betting.blinds(betting.pot()),
            false => self.payoff.pot_value(betting) as f32,
        }
    }

    /// How far the model puts a value off at `betting`. Only a call that ends a hand between two is exact.
    fn error_of_model(&self, betting: &Betting) -> f32 {
        let called = betting.after(Action::Call);
        let is_exact = called.is_over() && called.live().len() == 2;
        f32::from(!is_exact) * ERROR * self.pot(&called)
    }

    /// The `ranges` as they are dealt, given those who folded before anyone entered.
    fn dealt(&self, ranges: &[ByClass]) -> ByPlayer<ByClass> {
        let folds = self.actions.iter().take_while(|&&it| it == Action::Fold);
        after_folds(ranges, folds.count())
    }

    fn game<'a>(&'a self, ranges: &'a [ByClass]) -> Game<'a> {
        Game {
            model: Model::shipped(),
            payoff: &self.payoff,
            ranges,
        }
    }

    /// Solves the widest tree from here on that the `work` allows.
    fn strategies(
        &self,
        ranges: &[ByClass],
        entry: Option<Entry>,
        work: Work,
        cancel: &Cancel,
    ) -> Option<Strategies> {
        let root = self.betting();
        let grown = |(more, most_in_pot): (usize, usize)| {
            let sizes = Sizes {
                push_or_fold: false,
                most_entrants: root.entered().len().max(1) + more,
                most_in_pot,
                whole: entry.is_some() || !self.payoff.is_for_chips(),
            };
            Some((Tree::new(root, &sizes).ok()?, sizes))
        };
        let (mut tree, mut sizes) = grown(WIDTHS[0])?;
        let fits = |nodes: usize| nodes * VISITS_A_NODE < work.visits;
        for &width in &WIDTHS[1..] {
            // Each tree may be several times as large as the last, so a large one is not even tried.
            let wider = fits(2 * tree.len()).then(|| grown(width)).flatten();
            match wider.filter(|it| fits(it.0.len())) {
                Some(wider) => (tree, sizes) = wider,
                None => break,
            }
        }
        let mut strategies = Strategies::of(tree, sizes);
        strategies.solve(self.game(&self.dealt(ranges)), entry, work, cancel);
        Some(strategies)
    }

    /// The answer of `strategies` at node `id`, where the `betting` stands, if that is a decision.
    fn answer(
        &self,
        strategies: &Strategies,
        id: NodeId,
        betting: &Betting,
        ranges: &[ByClass],
    ) -> Option<Answer> {
        let (tree, seat) = (&strategies.tree, strategies.tree.actor(id)?);
        let values = strategies.values(id, self.game(&self.dealt(ranges)));
        let children = tree[id].children.clone();
        let given_up = match tree[children.start].action {
            _ if self.payoff.is_for_chips() => [-betting.blinds(betting.bet(seat)); CLASSES],
            Action::Fold => values.of_actions[0],
            _ => [self.payoff.given_up(betting, seat) as f32; CLASSES],
        };
        Some(Answer {
            actions: children.clone().map(|it| tree[it].action).collect(),
            shares: strategies.shares[children].to_vec(),
            ranges: ranges.iter().copied().collect(),
            worth: Some(Worth {
                error: values.gap + self.error_of_model(betting),
                ..Worth::new(strategies, id, ranges, &values, given_up)
            }),
            chart: None,
        })
    }
}

impl Worth {
    /// At decision `id` of `strategies`, which has these `ranges` and `values`.
    fn new(
        strategies: &Strategies,
        id: NodeId,
        ranges: &[ByClass],
        values: &Values,
        given_up: ByClass,
    ) -> Worth {
        let tree = &strategies.tree;
        let gains = |values: &ByClass| each(|at| values[at] - given_up[at]);
        let folds = |child: NodeId| match tree[child].action.is_aggressive() {
            true => strategies.folds(child, ranges),
            false => 0.0,
        };
        Worth {
            gains: values.of_actions.iter().map(gains).collect(),
            folds: tree[id].children.clone().map(folds).collect(),
            gap: values.gap,
            error: values.gap,
            given_up,
        }
    }
}
