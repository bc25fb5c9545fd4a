//! Solving one spot on many flops, each of which is kept as soon as it is done.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::report::{Figures, Report, Row};
use crate::cancel::Cancel;
use crate::cards::{Card, CardSet, Combo, Notation, Range, flop_subset, flops_like, parse_cards};
use crate::solver::{Detail, Game, Goal, Next, Plan, Solver, is_by_frequency};
use crate::store::{self, Lock, StoreError, Versioned};
use crate::study::solution::{
    Locked, Setup, fingerprint, memory_limit, names, plan_within, threads_or_cores,
};
use crate::text::{joined, quote};

/// The folder, within the data folder, that holds the flops that have been solved.
const FOLDER: &str = "reports";

#[derive(Debug, Clone)]
pub enum Boards {
    /// So many, which stand for all.
    Subset(usize),
    Named(Vec<[Card; 3]>),
}

/// Reads a list of flops, such as `Ks8d3c,Th6h5s`.
pub fn parse_flops(text: &str, notation: Notation) -> anyhow::Result<Vec<[Card; 3]>> {
    let (mut flops, mut cards) = (Vec::<[Card; 3]>::new(), Vec::new());
    let no_flop = |text: String| format!("{text} is not a flop of three cards");
    for word in text.split(|c: char| c.is_whitespace() || ",;".contains(c)) {
        cards.extend(parse_cards(word, notation)?);
        ensure!(cards.len() <= 3, no_flop(quote(word)));
        let Ok(flop) = <[Card; 3]>::try_from(&cards[..]) else {
            continue;
        };
        let (set, name) = (CardSet::from_iter(flop), joined(flop, ""));
        ensure!(set.len() == 3, "{name} has a card twice");
        let is_new = flops.iter().all(|&it| CardSet::from_iter(it) != set);
        ensure!(is_new, "{name} is named twice");
        flops.push(flop);
        cards.clear();
    }
    ensure!(cards.is_empty(), no_flop(joined(cards, "")));
    ensure!(
        !flops.is_empty(),
        "give flops with commas between them, such as Ks8d3c,Th6h5s"
    );
    Ok(flops)
}

/// The file of one flop: by the line of each node that was asked for, its figures. A node that no hands reach has none.
#[derive(Default, Serialize, Deserialize)]
struct Kept {
    nodes: BTreeMap<String, Figures>,
}

impl Versioned for Kept {
    const VERSION: u32 = 1;
}

#[derive(Debug, Clone)]
pub struct FlopSolver {
    /// On one of the flops, with no locks.
    game: Game,
    locks: Vec<(String, String)>,
    goal: Goal,
    /// With 0, all cores work.
    pub threads: usize,
    /// With none, most of what is free may be used.
    pub memory: Option<u64>,
    folder: Option<PathBuf>,
    /// Whether flops that were solved before are solved again.
    pub is_fresh: bool,
    flops: Vec<Row>,
}

impl FlopSolver {
    /// Checks the spot. Each flop is to be solved to the `goal`, and kept under the `data` folder.
    pub fn new(
        mut setup: Setup,
        locks: Vec<(String, String)>,
        boards: Boards,
        goal: Goal,
        data: Option<&Path>,
    ) -> anyhow::Result<FlopSolver> {
        let weighted = |flop: [Card; 3]| (flop, flops_like(CardSet::from_iter(flop)));
        let flops = match boards {
            Boards::Named(flops) => flops.into_iter().map(weighted).collect(),
            Boards::Subset(_)
                if let Some(combo) = setup.start.ranges.iter().find_map(unlike_its_suits) =>
            {
                bail!(
                    "a range has {combo} and not its other suits alike, so no flop stands for others; name the flops"
                )
            }
            Boards::Subset(count) => flop_subset(count),
        };
        // Another flop may do where a range clashes with one.
        let others = flop_subset(20);
        let mut games = others.iter().chain(&flops).map(|(flop, _)| {
            setup.start.board = flop.to_vec();
            setup.game()
        });
        let first = games.next().context("there are no flops")?;
        let game = first.or_else(|error| games.find_map(Result::ok).ok_or(error))?;
        let key = format!("{} {locks:?} {goal:?}", fingerprint(&game));
        let name = format!("{:08x}-{}", crc32fast::hash(key.as_bytes()), key.len());
        let row = |(flop, weight): ([Card; 3], _)| Row::new(flop.into(), 0, weight);
        Ok(FlopSolver {
            folder: data.map(|data| data.join(FOLDER).join(name)),
            flops: flops.into_iter().map(row).collect(),
            threads: 0,
            memory: None,
            is_fresh: false,
            game,
            locks,
            goal,
        })
    }

    /// The report on the node at `line`, with the figures of the flops that were solved before.
    pub fn report(&self, line: &str) -> anyhow::Result<Report> {
        // A card of the line must not be on the flop that is tried.
        let on = |row: &Row| -> anyhow::Result<_> {
            let plan = Plan::new(&self.on(&row.board))?;
            for (line, strategy) in &self.locks {
                let is_held = plan.check_lock(line, strategy)?;
                ensure!(
                    is_held,
                    "the lock at {}: buckets play that street; lock a node on the flop",
                    quote(line)
                );
            }
            Ok(plan.outline(line)?)
        };
        let own = Row::new(self.game.board.clone(), 0, 0);
        let other = || self.flops.iter().take(20).find_map(|it| on(it).ok());
        let node = on(&own).or_else(|error| other().ok_or(error))?;
        let mut rows = self.flops.clone();
        for row in rows.iter_mut().filter(|_| !self.is_fresh) {
            let kept = self.path(row).and_then(|it| store::load::<Kept>(&it).ok()?);
            if let Some(it) = kept.and_then(|mut it| it.nodes.remove(&node.line.join(" "))) {
                let (players, actions) = (node.players.len(), node.actions.len());
                let counts = [&it.evs, &it.equities, &it.frequencies].map(Vec::len);
                if it.evs.is_empty() || counts == [players, players, actions] {
                    row.figures = reached(it);
                }
            }
        }
        Ok(Report {
            decimals: self.game.decimals,
            names: names(&self.game),
            node,
            rows,
        })
    }

    /// The game on `flop`. Where suits matter most, medium buckets tell too few hands apart.
    pub fn on(&self, flop: &[Card]) -> Game {
        let mut game = self.game.clone();
        game.board = flop.to_vec();
        if game.detail == Some(Detail::Medium) && flop.iter().all(|it| it.suit() == flop[0].suit())
        {
            game.detail = Some(Detail::Fine);
        }
        game
    }

    fn path(&self, row: &Row) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}.toml", row.name)))
    }

    /// Solves the rows of `report` that are not done, until it is told to `cancel`. `done` is given each one's
    /// place and figures, and why they could not be kept.
    pub fn solve(
        &self,
        report: &Report,
        cancel: &Cancel,
        done: impl Fn(usize, Result<Figures, String>, Option<StoreError>) + Sync,
    ) -> anyhow::Result<()> {
        let mut left: Vec<_> = (0..report.rows.len()).collect();
        left.retain(|&at| !report.rows[at].is_done());
        // A report that is part done should not be all high cards.
        fastrand::Rng::with_seed(0).shuffle(&mut left);
        let threads = threads_or_cores(self.threads);
        let largest = plan_within(&self.game, threads, self.memory)?.memory(1);
        // With locks, two solutions of a flop are held at once.
        let room =
            memory_limit(self.memory, threads)? / (largest * (1 + self.locks.len().min(2) as u64));
        let solvers = threads.min(left.len()).min(room as usize).max(1);
        let next = AtomicUsize::new(0);
        let line = report.node.line.join(" ");
        let work = || {
            while let Some(&at) = left.get(next.fetch_add(1, Ordering::Relaxed)) {
                let row = &report.rows[at];
                match self.solve_flop(&row.board, &line, threads / solvers, cancel) {
                    _ if cancel.is_cancelled() => break,
                    Ok(nodes) => {
                        let figures = reached(nodes[&line].clone());
                        done(at, figures, self.keep(row, nodes).err())
                    }
                    Err(error) => done(at, Err(format!("{error:#}")), None),
                }
            }
        };
        // These are threads of their own, so that the shared pool stays free for the calculator.
        thread::scope(|scope| (0..solvers).for_each(|_| _ = scope.spawn(work)));
        Ok(())
    }

    /// The figures at `line`, and at the decisions that checks lead to, which are often wanted next.
    fn solve_flop(
        &self,
        flop: &[Card],
        line: &str,
        threads: usize,
        cancel: &Cancel,
    ) -> anyhow::Result<BTreeMap<String, Figures>> {
        let mut game = self.on(flop);
        let is_later = self.locks.iter().any(|it| is_by_frequency(&it.1));
        let planned = if is_later { 0 } else { self.locks.len() };
        let (now, later) = self.locks.split_at(planned);
        game.locks = now.to_vec();
        let plan = plan_within(&game, threads, self.memory)?;
        let mut lines = vec![plan.outline(line)?.line.join(" ")];
        let checks = (0..).map_while(|count| plan.outline(&"x ".repeat(count)).ok());
        let checks = checks.filter(|it| it.next != Next::Card).take(2);
        lines.extend(checks.map(|it| it.line.join(" ")));

        let mut solution = Locked::new(Solver::new(plan, threads), threads, self.memory);
        solution.solver.solve_until(self.goal, cancel);
        for (line, strategy) in later {
            solution.lock(line, strategy)?;
            solution.solver.solve_until(self.goal, cancel);
        }
        let mut nodes = BTreeMap::new();
        for line in lines.into_iter().take_while(|_| !cancel.is_cancelled()) {
            nodes.entry(line).or_insert_with_key(|line| {
                let node = solution.solver.node(line).ok();
                node.and_then(|it| Figures::of(&it, &game.ranges))
                    .unwrap_or_default()
            });
        }
        Ok(nodes)
    }

    fn keep(&self, row: &Row, nodes: BTreeMap<String, Figures>) -> Result<(), StoreError> {
        let lock = Lock::wait(&self.path(row).ok_or(StoreError::NoDataDir)?)?;
        let known = store::load::<Kept>(lock.path()).ok().flatten();
        let mut kept = known.filter(|_| !self.is_fresh).unwrap_or_default();
        kept.nodes.extend(nodes);
        store::save(&lock, &kept).map(drop)
    }
}

/// A combo of `range` whose weight is not that of the same hand in other suits.
fn unlike_its_suits(range: &Range) -> Option<Combo> {
    let differs =
        |combo: Combo, weight| combo.class().combos().any(|it| range.weight(it) != weight);
    Some(range.iter().find(|it| differs(it.0, it.1))?.0)
}

fn reached(figures: Figures) -> Result<Figures, String> {
    (Some(figures).filter(|it| !it.evs.is_empty())).ok_or_else(|| "never reached".to_owned())
}
