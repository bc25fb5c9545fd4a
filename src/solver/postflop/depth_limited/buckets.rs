//! What becomes of each hand on the later streets.
//!
//! On the river a bucket is a band of strength. On the turn it is a cluster of hands that fare alike
//! on the rivers to come. Cards are clustered too, by what they do to the hands: the next card into
//! *kinds*, and after each kind of turn the river into *classes*.

use super::clusters::Points;
use super::strengths::{BLOCKED, FULL, Ranker, groups};
use crate::cards::{Card, CardSet, Combo};
use crate::simd::floats::{FloatRow, WIDTH};
use crate::solver::game::Detail;
use crate::solver::postflop::program::Batch;
use crate::solver::postflop::tables::Tables;

/// Big pots are played at the top, so the bands narrow there: a strength of `s` is as high as
/// `1 - (1 - s)` to this power.
const STRETCH: f32 = 0.54;
/// A hand on the turn is described by how far it rises through each of so many steps of height on
/// the river, and by its height on each class of river, which counts this much more.
const STEPS: usize = 8;
const CLASS_WEIGHT: f32 = 4.0;

/// How many there are of each thing. Buckets come in fours.
#[derive(Debug, Clone, Copy)]
struct Shape {
    /// Vectors of kinds.
    vectors: usize,
    /// Buckets on the next street, and for each class on the river after it.
    buckets: usize,
    classes: usize,
    river_buckets: usize,
    /// One in so many run-outs of a flop is looked at.
    spacing: usize,
}

impl Shape {
    fn new(detail: Detail, board: CardSet) -> Shape {
        let [vectors, buckets, classes, river_buckets, spacing] = match (detail, board.len()) {
            (Detail::Rough, 3) => [1, 12, 1, 12, 8],
            (Detail::Coarse, 3) => [1, 20, 1, 16, 4],
            (Detail::Medium, 3) => [1, 32, 4, 16, 1],
            (Detail::Fine, 3) => [3, 32, 8, 20, 1],
            (Detail::Rough, _) => [1, 12, 0, 0, 1],
            (Detail::Coarse, _) => [1, 20, 0, 0, 1],
            (Detail::Medium, _) => [3, 20, 0, 0, 1],
            (Detail::Fine, _) => [3, 48, 0, 0, 1],
        };
        Shape {
            vectors,
            buckets,
            classes,
            river_buckets,
            spacing,
        }
    }
}

/// A place that a group of hands may come to.
#[derive(Debug, Clone, Copy)]
pub(super) struct Landing {
    /// The bucket times [`WIDTH`], plus the lane.
    pub cell: u16,
    /// How many cards take it there.
    pub cards: f32,
}

/// Sixteen kinds of next card.
#[derive(Debug, Clone)]
pub(super) struct Kinds {
    /// For each group, where those cards take it.
    pub landings: Vec<Vec<Landing>>,
    /// For each lane, what one of its cards adds to an opponent's reach there.
    pub per_card: FloatRow,
    pub classes: Vec<Class>,
}

/// A class of river, after sixteen kinds of turn.
#[derive(Debug, Clone)]
pub(super) struct Class {
    /// By seat, by bucket on the turn and by bucket on the river: the chance of this class and that bucket.
    pub chances: Vec<Vec<FloatRow>>,
    /// One over the chance of the class.
    pub odds: FloatRow,
}

/// One way to deal the rest of the board.
#[derive(Debug)]
struct Runout {
    cards: Vec<Card>,
    class: usize,
    /// By group.
    strengths: Vec<u16>,
}

/// One card of the next street.
#[derive(Debug)]
struct Next {
    card: Card,
    kind: usize,
    /// By group.
    buckets: Vec<u8>,
    runouts: Vec<Runout>,
}

#[derive(Debug)]
pub(in crate::solver::postflop) struct Buckets {
    shape: Shape,
    /// By [`Combo::index`].
    group_of: Vec<usize>,
    /// By seat: the group of each hand, the groups that have any, and the reach of all hands.
    pub(super) groups: Vec<Vec<usize>>,
    pub(super) held: Vec<Vec<usize>>,
    pub(super) totals: Vec<f32>,
    pub(super) kinds: Vec<Kinds>,
    /// One over the number of cards that can come, for a player who holds two.
    pub(super) per_card: f32,
    /// How high each strength is, from 0 to 1.
    heights: Vec<f32>,
    cards: Vec<Next>,
}

impl Buckets {
    /// For each seat's `hands` on a flop or a turn, which come with this `reach`.
    pub fn new(
        board: CardSet,
        dead: CardSet,
        hands: &[Vec<Combo>],
        reach: &[Vec<f64>],
        detail: Detail,
    ) -> Buckets {
        let groups = groups(board, |hand| reach.iter().any(|it| it[hand.index()] > 0.0));
        let mut group_of = vec![0; Combo::COUNT];
        for (at, group) in groups.iter().enumerate() {
            group.hands.iter().for_each(|it| group_of[it.index()] = at);
        }
        let totals: Vec<f64> = reach.iter().map(|it| it.iter().sum()).collect();
        let weights = reach.iter().zip(&totals).map(|(reach, total)| {
            let weight = |hands: &[Combo]| hands.iter().map(|it| reach[it.index()]).sum::<f64>();
            (groups.iter().map(|it| (weight(&it.hands) / total) as f32)).collect()
        });
        let weights: Vec<Vec<f32>> = weights.collect();
        let pooled = (0..groups.len()).map(|at| weights.iter().map(|it| it[at]).sum());
        let pooled: Vec<f32> = pooled.collect();
        let places = |hands: &Vec<Combo>| hands.iter().map(|it| group_of[it.index()]).collect();
        let held = |weights: &Vec<f32>| (0..groups.len()).filter(|&at| weights[at] > 0.0).collect();
        let height = |strength| 1.0 - (1.0 - (strength as f32 + 0.5) / FULL as f32).powf(STRETCH);

        let (shape, mut ranker) = (Shape::new(detail, board), Ranker::new(&groups, &pooled));
        let mut buckets = Buckets {
            shape,
            groups: hands.iter().map(places).collect(),
            held: weights.iter().map(held).collect(),
            totals: totals.iter().map(|&total| total as f32).collect(),
            group_of,
            kinds: Vec::new(),
            per_card: 1.0 / (50 - board.len() - dead.len()) as f32,
            heights: (0..FULL).map(height).chain([0.0]).collect(),
            cards: deal(board, dead, shape.spacing, &mut ranker),
        };
        let mut cards = std::mem::take(&mut buckets.cards);
        let each: Vec<_> = cards.iter().map(|it| it.runouts.iter().collect()).collect();
        let kinds = buckets.clusters_of(&each, &pooled, shape.vectors * WIDTH);
        (cards.iter_mut().zip(kinds)).for_each(|(card, kind)| card.kind = kind.into());
        cards.sort_by_key(|card| card.kind);

        let chances = vec![FloatRow::default(); shape.buckets * shape.river_buckets];
        let class = Class {
            chances: vec![chances; hands.len()],
            odds: FloatRow::default(),
        };
        let blank = Kinds {
            landings: vec![Vec::new(); groups.len()],
            per_card: FloatRow::default(),
            classes: vec![class; shape.classes],
        };
        let (mut kinds, deck) = (vec![blank; shape.vectors], cards.len() as f32);
        for cards in cards.chunk_by_mut(|a, b| a.kind == b.kind) {
            let (kinds, lane) = (&mut kinds[cards[0].kind / WIDTH], cards[0].kind % WIDTH);
            if board.len() == 3 {
                buckets.sort_turns(cards, &pooled, &ranker.open);
                buckets.count_rivers(cards, &weights, &ranker.open, &mut kinds.classes, lane);
            } else {
                for card in cards.iter_mut() {
                    let bands = card.runouts[0].strengths.iter();
                    card.buckets = bands
                        .map(|&it| buckets.band(it, shape.buckets) as u8)
                        .collect();
                }
            }
            // An opponent holds two of the cards, which their reach must not count as lost.
            kinds.per_card.0[lane] = deck * buckets.per_card / cards.len() as f32;
            for card in cards.iter() {
                land(&mut kinds.landings, card, &ranker.open[card.card.index()]);
            }
        }
        Buckets {
            kinds,
            cards,
            ..buckets
        }
    }

    /// Which of `count` bands has `strength`.
    fn band(&self, strength: u16, count: usize) -> usize {
        (self.heights[usize::from(strength)] * count as f32) as usize
    }

    /// Each group's mean height on those of `runouts` that leave it a hand, if there are any.
    fn mean_heights(&self, runouts: &[&Runout], groups: usize) -> Vec<Option<f32>> {
        let (mut sums, mut counts) = (vec![0.0; groups], vec![0.0; groups]);
        for runout in runouts {
            for ((sum, count), &strength) in sums.iter_mut().zip(&mut counts).zip(&runout.strengths)
            {
                *sum += self.heights[usize::from(strength)];
                *count += f32::from(strength != BLOCKED);
            }
        }
        let means = sums.into_iter().zip(counts);
        means
            .map(|(sum, count)| (count > 0.0).then(|| sum / count))
            .collect()
    }

    /// Clusters cards by the heights of the groups on `each` one's run-outs.
    fn clusters_of(&self, each: &[Vec<&Runout>], weights: &[f32], count: usize) -> Vec<u8> {
        let (usual, mut points) = (
            self.mean_heights(&each.concat(), weights.len()),
            Points::default(),
        );
        for runouts in each {
            let heights = self.mean_heights(runouts, weights.len());
            let height = |at: usize| heights[at].or(usual[at]).unwrap_or(0.0) * weights[at].sqrt();
            points.push(1.0, (0..weights.len()).map(height));
        }
        points.clusters(count)
    }

    /// Finds the classes of the rivers after one kind of turn, and the groups' buckets there.
    fn sort_turns(&self, cards: &mut [Next], weights: &[f32], open: &[Vec<f32>]) {
        let (shape, groups) = (self.shape, weights.len());
        if shape.classes > 1 {
            let each: Vec<_> = cards
                .iter()
                .flat_map(|it| &it.runouts)
                .map(|it| vec![it])
                .collect();
            let classes = self.clusters_of(&each, weights, shape.classes);
            let runouts = cards.iter_mut().flat_map(|it| &mut it.runouts);
            (runouts.zip(classes)).for_each(|(runout, class)| runout.class = class.into());
        }
        let runouts = || cards.iter().flat_map(|it| &it.runouts);
        let share = |class| {
            runouts().filter(|it| it.class == class).count() as f32 / runouts().count() as f32
        };
        let scales: Vec<f32> = (0..shape.classes)
            .map(|it| CLASS_WEIGHT * share(it).sqrt())
            .collect();
        let mut points = Points::default();
        for card in cards.iter() {
            let (mut rises, mut counts) = (vec![[0.0; STEPS]; groups], vec![f32::EPSILON; groups]);
            for runout in &card.runouts {
                let open = &open[runout.cards[1].index()];
                for (group, &strength) in runout.strengths.iter().enumerate() {
                    let height = self.heights[usize::from(strength)] * STEPS as f32;
                    let open = open[group] * f32::from(strength != BLOCKED);
                    counts[group] += open;
                    for (step, rise) in rises[group].iter_mut().enumerate() {
                        *rise += open * (height - step as f32).clamp(0.0, 1.0);
                    }
                }
            }
            let by_class = (0..shape.classes).map(|class| {
                let runouts: Vec<_> = card.runouts.iter().filter(|it| it.class == class).collect();
                self.mean_heights(&runouts, groups)
            });
            let by_class: Vec<_> = by_class.collect();
            for (group, rises) in rises.iter().enumerate() {
                let rises = rises.map(|rise| rise / counts[group]);
                let usual = rises.iter().sum::<f32>() / STEPS as f32;
                let heights = by_class.iter().zip(&scales);
                let heights = heights.map(|(it, scale)| scale * it[group].unwrap_or(usual));
                let weight = weights[group].sqrt() * open[card.card.index()][group];
                points.push(weight, rises.into_iter().chain(heights));
            }
        }
        for (card, buckets) in cards
            .iter_mut()
            .zip(points.clusters(shape.buckets).chunks(groups))
        {
            card.buckets = buckets.to_vec();
        }
    }

    /// Fills in one `lane` of the `classes`, for that kind of turn.
    fn count_rivers(
        &self,
        cards: &[Next],
        weights: &[Vec<f32>],
        open: &[Vec<f32>],
        classes: &mut [Class],
        lane: usize,
    ) {
        let (
            Shape {
                buckets,
                river_buckets: bands,
                ..
            },
            mut runouts,
        ) = (self.shape, 0.0);
        for runout in cards.iter().flat_map(|it| &it.runouts) {
            classes[runout.class].odds.0[lane] += 1.0;
            runouts += 1.0;
        }
        for class in classes.iter_mut() {
            class.odds.0[lane] = runouts / class.odds.0[lane].max(1.0);
        }
        for (seat, weights) in weights.iter().enumerate() {
            let (mut counts, mut totals) = (
                vec![0.0; classes.len() * buckets * bands],
                vec![0.0; buckets],
            );
            for (card, runout) in cards
                .iter()
                .flat_map(|it| it.runouts.iter().map(move |r| (it, r)))
            {
                let [turn, river] = [0, 1].map(|at| &open[runout.cards[at].index()]);
                for &group in self.held[seat]
                    .iter()
                    .filter(|&&it| runout.strengths[it] != BLOCKED)
                {
                    let (from, to) = (
                        usize::from(card.buckets[group]),
                        self.band(runout.strengths[group], bands),
                    );
                    let weight = weights[group] * turn[group] * river[group];
                    counts[(runout.class * buckets + from) * bands + to] += weight;
                    totals[from] += weight;
                }
            }
            for (class, counts) in classes.iter_mut().zip(counts.chunks(buckets * bands)) {
                for (at, (chance, count)) in class.chances[seat].iter_mut().zip(counts).enumerate()
                {
                    chance.0[lane] = count / totals[at / bands].max(f32::MIN_POSITIVE);
                }
            }
        }
    }

    /// How many buckets the next street has, and the river after it.
    pub(super) fn counts(&self) -> [usize; 2] {
        [self.shape.buckets, self.shape.river_buckets]
    }

    /// For each later street, how many boards it has and how many buckets each of them.
    pub fn streets(board: CardSet, detail: Detail) -> Vec<(usize, usize)> {
        let shape = Shape::new(detail, board);
        let rivers = (shape.vectors * shape.classes, shape.river_buckets);
        [(shape.vectors, shape.buckets), rivers][..5 - board.len()].to_vec()
    }

    /// Tables for the batches that follow the first street's.
    pub fn tables<'a>(&self, root: &'a Batch) -> Vec<Vec<Tables>> {
        let shape = self.shape;
        let river =
            |it| vec![Tables::of_one_board(it, |_| shape.river_buckets, true); shape.classes];
        let next = |batch: &'a Batch| Tables {
            next: batch.next.iter().map(river).collect(),
            ..Tables::of_one_board(batch, |_| shape.buckets, true)
        };
        root.next
            .iter()
            .map(|it| vec![next(it); shape.vectors])
            .collect()
    }

    /// The ways to deal the rest of the board that these buckets know.
    pub fn runouts(&self) -> Vec<Vec<Card>> {
        let runouts = self.cards.iter().flat_map(|it| &it.runouts);
        runouts.map(|runout| runout.cards.clone()).collect()
    }

    /// For the street on which card number `at` of a run-out comes: which of the next boards it is,
    /// and the place of each hand among that board's cells.
    pub fn places(&self, cards: &[Card], at: usize) -> (usize, impl Fn(Combo) -> usize + use<'_>) {
        let known = "the run-out is one of theirs";
        let next = self
            .cards
            .iter()
            .find(|it| it.card == cards[0])
            .expect(known);
        let runout = next
            .runouts
            .iter()
            .find(|it| it.cards == cards)
            .expect(known);
        let place = move |hand: Combo| {
            let group = self.group_of[hand.index()];
            let band = self.band(runout.strengths[group], self.shape.river_buckets);
            [next.buckets[group].into(), band][at] * WIDTH + next.kind % WIDTH
        };
        ([next.kind / WIDTH, runout.class][at], place)
    }
}

/// Each card that can follow `board`, with the strengths on its run-outs.
fn deal(board: CardSet, dead: CardSet, spacing: usize, ranker: &mut Ranker) -> Vec<Next> {
    let next = |card| Next {
        card,
        kind: 0,
        buckets: Vec::new(),
        runouts: Vec::new(),
    };
    let runout = |cards: &[Card], strengths| Runout {
        cards: cards.to_vec(),
        class: 0,
        strengths,
    };
    let mut deck: Vec<Next> = (CardSet::DECK - board - dead).iter().map(next).collect();
    // With a spacing of 4, this leaves each turn one river of each rank, and about three of each suit.
    let number = |card: Card| card.rank().index() + card.suit().index();
    for at in 0..deck.len() {
        let first = deck[at].card;
        if board.len() == 4 {
            deck[at].runouts = vec![runout(&[first], ranker.strengths(board, &[first]))];
        }
        for other in (0..at).filter(|_| board.len() == 3) {
            let second = deck[other].card;
            if (number(first) + number(second)) % spacing == 0 {
                let strengths = ranker.strengths(board, &[first, second]);
                deck[at]
                    .runouts
                    .push(runout(&[first, second], strengths.clone()));
                deck[other]
                    .runouts
                    .push(runout(&[second, first], strengths));
            }
        }
    }
    deck
}

/// Notes the bucket to which `card` takes the `open` share of each group.
fn land(landings: &mut [Vec<Landing>], card: &Next, open: &[f32]) {
    for ((landings, &bucket), &cards) in landings.iter_mut().zip(&card.buckets).zip(open) {
        let cell = (usize::from(bucket) * WIDTH + card.kind % WIDTH) as u16;
        match landings.iter_mut().rev().find(|known| known.cell == cell) {
            Some(known) => known.cards += cards,
            None => landings.extend((cards > 0.0).then_some(Landing { cell, cards })),
        }
    }
}
