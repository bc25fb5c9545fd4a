//! The depth-limited game as it lies in memory.

use std::ops::Range;

use super::buckets::{BUCKETS, Buckets};
use super::groups::{Group, groups};
use super::stage::Stage;
use crate::cards::CardSet;
use crate::eval::evaluate;
use crate::simd::floats::{FloatRow, WIDTH};
use crate::solver::error::SolverError;
use crate::solver::game::Game;
use crate::solver::schedule::Schedule;
use crate::solver::terminal::terminals;
use crate::solver::tree::{Kind, Tree};

#[derive(Debug)]
pub(crate) struct DepthLimited {
    pub(super) tree: Tree,
    /// The pot as the street began, in which values are counted.
    pub(super) pot: f64,
    /// The hands of either range; a row of the first stage has a lane for each of sixteen groups.
    pub(super) groups: Vec<Group>,
    /// On the river, the runs of groups that tie, from the weakest up.
    pub(super) ties: Vec<Range<usize>>,
    /// Which of them each side may hold, and its weights.
    pub(super) held: [Vec<usize>; 2],
    pub(super) weights: [Vec<FloatRow>; 2],
    pub(super) buckets: Buckets,
    pub(super) first: Stage,
    /// The steps at which the first stage ends. Those that deal a card come first, each with a later stage.
    pub(super) ends: Vec<usize>,
    pub(super) later: Vec<Stage>,
    pub(super) schedule: Schedule,
    /// By side and for each step of the first stage, the mean of all iterations.
    pub(super) mean_reach: [Vec<FloatRow>; 2],
    pub(super) mean_values: [Vec<FloatRow>; 2],
}

impl DepthLimited {
    pub fn new(game: &Game, every_river: bool) -> Result<DepthLimited, SolverError> {
        let tree = game.tree()?;
        let (root, terminals) = (&game.root, &terminals(&tree, &game.payoff));
        let pot = (root.pot() - root.live().iter().map(|seat| root.bet(seat)).sum()).as_f64();
        let board: CardSet = game.board.iter().collect();
        let mut groups = groups(board, |hand| {
            game.ranges.iter().any(|it| it.weight(hand) > 0.0)
        });
        let mut ties: Vec<Range<usize>> = Vec::new();
        if board.len() == 5 {
            let rank = |group: &Group| evaluate(group.hands[0].set() | board);
            groups.sort_by_cached_key(rank);
            for tie in groups.chunk_by(|a, b| rank(a) == rank(b)) {
                let start = ties.last().map_or(0, |tie| tie.end);
                ties.push(start..start + tie.len());
            }
        }
        let rows = groups.len().div_ceil(WIDTH);
        let (mut held, mut both) = ([Vec::new(), Vec::new()], vec![0.0; groups.len()]);
        let weights = [0, 1].map(|side| {
            let range = &game.ranges[side];
            let sum = |group: &Group| group.hands.iter().map(|&it| range.weight(it)).sum::<f64>();
            let total: f64 = groups.iter().map(sum).sum();
            let mut weights = vec![FloatRow::default(); rows];
            for (at, group) in groups.iter().enumerate() {
                // The mean weight is about 1, however the range is scaled.
                let weight = (sum(group) * groups.len() as f64 / total) as f32;
                weights[at / WIDTH].0[at % WIDTH] = weight;
                both[at] += weight;
                held[side].extend((weight > 0.0).then_some(at));
            }
            weights
        });
        let first = Stage::new(&tree, terminals, pot, 0, rows);
        let mut ends: Vec<usize> = (0..first.steps.len())
            .filter(|&step| first.steps[step].children.is_empty())
            .collect();
        ends.sort_by_key(|&step| first.steps[step].kind != Kind::Deal);
        let deals = ends.iter().map(|&step| &tree[first.steps[step].node]);
        let later = (deals.filter(|node| node.kind == Kind::Deal))
            .map(|node| Stage::new(&tree, terminals, pot, node.children.start, BUCKETS));
        let means = || [0, 1].map(|_| vec![FloatRow::default(); first.steps.len() * rows]);
        Ok(DepthLimited {
            later: later.collect(),
            buckets: match board.len() {
                5 => Buckets::default(),
                _ => Buckets::new(board, &groups, &both, every_river),
            },
            mean_reach: means(),
            mean_values: means(),
            schedule: Schedule::default(),
            pot,
            tree,
            groups,
            ties,
            held,
            weights,
            first,
            ends,
        })
    }
}
