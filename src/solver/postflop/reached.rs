//! The ranges at the end of a line, and what their hands are worth there.

use super::depth_limited::Buckets;
use super::kernels::Mode;
use super::pass::{Entries, Place};
use super::plan::Plan;
use super::program::{Batch, Source};
use super::runout::{Dealing, Runout};
use super::state::{Workers, on, pool};
use super::suits::SuitPermutation;
use super::tables::{Parts, Tables};
use crate::cards::Combo;
use crate::game::{ActionKind, Betting, Chips, Payoff, Seat, SeatSet, Street};
use crate::simd::floats::{FloatRow, WIDTH};
use crate::solver::game::MOST_PLAYERS;
use crate::solver::line::{Line, Step};
use crate::solver::terminal::Terminals;
use crate::solver::tree::{NodeId, Tree};

/// Enough rows for the hands of any street before.
const ROWS: usize = Combo::COUNT.next_multiple_of(WIDTH) + 1;

/// A figure for each combo, by its index in the suits that were really dealt.
pub(super) type ByCombo = Vec<f64>;

/// The end of a walk down the tree.
pub(super) struct Reached<'a> {
    plan: &'a Plan,
    place: Place<'a>,
    /// From the suits that were dealt to those that stand for them.
    permutation: SuitPermutation,
    /// By seat.
    pub reach: Vec<ByCombo>,
}

/// For each combo, the reach of the combos that share no card with it.
fn met(reach: &[f64]) -> ByCombo {
    let mut by_card = [0.0; 52];
    for combo in Combo::all() {
        (combo.cards().iter()).for_each(|card| by_card[card.index()] += reach[combo.index()]);
    }
    let total: f64 = reach.iter().sum();
    let met = |combo: &Combo| {
        let blocked: f64 = combo.cards().iter().map(|card| by_card[card.index()]).sum();
        (total - blocked + reach[combo.index()]).max(0.0)
    };
    Combo::all().iter().map(met).collect()
}

pub(super) fn product(a: &[f64], b: &[f64]) -> ByCombo {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

impl<'a> Reached<'a> {
    /// The line may end by dealing a card that has no tables, after which only the reach is of use.
    pub fn new(plan: &'a Plan, runout: &'a Runout, tables: &'a mut Tables, line: &Line) -> Self {
        let mut at = Reached {
            plan,
            place: Place {
                batch: &plan.root,
                runout,
                tables,
            },
            permutation: SuitPermutation::IDENTITY,
            reach: plan.first_reach(),
        };
        for (&step, &[from, to]) in line.steps.iter().zip(line.nodes.array_windows()) {
            if let Step::Deal(card) = step {
                for combo in Combo::all().iter().filter(|it| it.set().contains(card)) {
                    (at.reach.iter_mut()).for_each(|reach| reach[combo.index()] = 0.0);
                }
                if !at.place.runout.next.is_empty() && !at.place.tables.next.is_empty() {
                    let lowering = at.place.runout.symmetry.lowering(at.permutation.card(card));
                    at.permutation = at.permutation.then(lowering);
                    at.place = at.place.dealt(to, at.permutation.card(card));
                }
            } else if let Some(seat) = plan.tree.chooser(from) {
                let shares = &at.strategy(from)[to - plan.tree[from].children.start];
                at.reach[seat] = product(&at.reach[seat], shares);
            }
        }
        at
    }

    /// Each of a seat's hands here, with its place on the board that stands for this one.
    pub fn hands(&self, seat: usize) -> Vec<(Combo, usize)> {
        let hands = &self.place.runout.hands[seat];
        let places = hands.places();
        let place = |combo: Combo| usize::from(places[self.permutation.combo(combo).index()]);
        let all = Combo::all().iter().map(|&combo| (combo, place(combo)));
        all.filter(|it| it.1 < hands.slots().len()).collect()
    }

    /// The reach of all of each seat's hands.
    pub fn totals(&self) -> Vec<f64> {
        self.reach.iter().map(|it| it.iter().sum()).collect()
    }

    /// For each action at `node`, how often each hand takes it, from 0 to 1.
    pub fn strategy(&self, node: NodeId) -> Vec<ByCombo> {
        let (actions, batch) = (self.plan.tree[node].children.len(), self.place.batch);
        let mut shares = vec![vec![1.0 / actions as f64; Combo::COUNT]; actions];
        let Some(seat) = self.plan.tree.chooser(node) else {
            return shares;
        };
        let cell = batch.cells[&node];
        for (combo, place) in self.hands(seat) {
            let weights = self.place.tables.weights(batch, seat, place, cell);
            let weights = weights.take(actions).map(f64::from);
            let total: f64 = weights.clone().sum();
            for (shares, weight) in shares.iter_mut().zip(weights).filter(|_| total > 0.0) {
                shares[combo.index()] = weight / total;
            }
        }
        shares
    }

    /// A pass's values for the hero at each of the `nodes`, in chips or prizes, if the opponents
    /// come there with the reach that they have here.
    pub fn values(
        &mut self,
        workers: &mut Workers,
        (source, buckets): (Source, Option<&Buckets>),
        hero: usize,
        nodes: &[NodeId],
        counts_deals: bool,
    ) -> Vec<ByCombo> {
        let Place { batch, runout, .. } = self.place;
        let row = |seat: usize, entry: usize, place: usize| {
            entry / WIDTH * ROWS + usize::from(runout.hands[seat].slots()[place].parent)
        };
        let mut values = vec![FloatRow::default(); nodes.len().div_ceil(WIDTH) * ROWS];
        let mut reach = vec![values.clone(); self.reach.len()];
        for (seat, reach) in reach.iter_mut().enumerate().filter(|it| it.0 != hero) {
            for (combo, place) in self.hands(seat) {
                for entry in 0..nodes.len() {
                    let own = self.reach[seat][combo.index()] as f32;
                    reach[row(seat, entry, place)].0[entry % WIDTH] = own;
                }
            }
        }
        let program = &batch.program(source, hero, nodes);
        let pass = workers.pass(source, hero, &self.totals(), Mode::Evaluate, counts_deals);
        let place = Place {
            batch,
            runout,
            tables: self.place.tables,
        };
        let (entries, workspace) = (Entries::new(&reach, &mut values), &mut workers.workspace);
        on(&workers.pool, || {
            pass.run(place, program, entries, buckets, workspace)
        });

        let mut found = vec![vec![0.0; Combo::COUNT]; nodes.len()];
        for (combo, place) in self.hands(hero) {
            for (entry, found) in found.iter_mut().enumerate() {
                let value = values[row(hero, entry, place)].0[entry % WIDTH];
                found[combo.index()] = f64::from(value) / source.scales[hero];
            }
        }
        found
    }

    /// For each of the hero's hands, the reach of all that the opponents can hold with it.
    pub fn met(&self, workers: &mut Workers, hero: usize, counts_deals: bool) -> ByCombo {
        if counts_deals && self.reach.len() > 2 {
            let alone = [Seat(hero as u8)].into_iter().collect();
            return (self.shares(workers, self.place.runout, alone, hero..hero + 1, true))
                .remove(0);
        }
        let others = self.reach.iter().enumerate().filter(|it| it.0 != hero);
        others.fold(vec![1.0; Combo::COUNT], |all, it| product(&all, &met(it.1)))
    }

    /// For each seat, the same times the hand's equity among those who are `live`, from 0 to 1.
    pub fn equities(&self, workers: &mut Workers, live: SeatSet, counts: bool) -> Vec<ByCombo> {
        let (plan, runout, seats) = (self.plan, self.place.runout, 0..self.reach.len());
        if plan.detail().is_none() {
            return self.shares(workers, runout, live, seats, counts);
        }
        let dealing = Dealing {
            is_linear: false,
            goes_on: true,
            dead: plan.game.dead,
        };
        let mut workers = Workers {
            pool: pool(workers.threads),
            workspace: Default::default(),
            ..*workers
        };
        let deal = || Runout::new(runout.cards, plan.symmetry.clone(), &plan.combos, dealing);
        let runout = plan.every_board.get_or_init(|| on(&workers.pool, deal));
        self.shares(&mut workers, runout, live, seats, counts)
    }

    /// The values of the `heroes` on `runout`, in a game for a pot of 1 with no more betting.
    fn shares(
        &self,
        workers: &mut Workers,
        runout: &Runout,
        live: SeatSet,
        heroes: std::ops::Range<usize>,
        counts_deals: bool,
    ) -> Vec<ByCombo> {
        let street = Street::of_board(runout.cards.len()).expect("it is a board");
        let stacks = vec![Chips::ZERO; self.reach.len()];
        let mut all_in =
            Betting::on_street(street, Chips(1), &stacks, Chips(1)).expect("it is a pot");
        for seat in all_in.dealt().iter().filter(|&seat| !live.contains(seat)) {
            all_in.play(seat, ActionKind::Fold, Chips::ZERO);
        }
        let tree = Tree::new(all_in, &self.plan.game.sizes.starting_on(street));
        let tree = &tree.expect("it has no decisions");
        let source = Source {
            tree,
            terminals: &Terminals::new(tree, &Payoff::default(), self.plan.terminals.is_linear),
            scales: [1.0; MOST_PLAYERS],
            has_buckets: false,
        };
        let parts = Parts {
            regrets: false,
            last: Street::River,
        };
        let batch = &Batch::new(source, vec![0]);
        let tables = &mut on(&workers.pool, || Tables::new(batch, runout, parts));
        let mut shown = Reached {
            place: Place {
                batch,
                runout,
                tables,
            },
            reach: self.reach.clone(),
            ..*self
        };
        let share = |hero| shown.values(workers, (source, None), hero, &[0], counts_deals);
        heroes.flat_map(share).collect()
    }
}
