//! How fast the solver is, and in how much memory: `cargo bench --bench solver [-- SPOT...]`.
//!
//! Each spot of `tests/data/solver-spots.tsv` is solved to 0.5% of the pot on one thread, timed by
//! CPU time from the ranges to the last measurement. Flops are then solved on two threads, timed by
//! the clock, and every spot is taken on to 0.1% and held against its reference value.
//!
//! The games of [`ROWS`] follow: M for more players, and D for depth-limited. The lock loss of the
//! latter takes minutes of exact solves, and so is only measured if `loss` is among the arguments.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use railbird::cards::{Notation, Range, parse_cards};
use railbird::solver::{Detail, Ending, Game, Goal, Next, Plan, Side, Solver, Street};

const LEAST_GAIN_OF_TWO_THREADS: f64 = 1.8;
/// Of the memory that the file gives for postflop-solver, on flops.
const MOST_MEMORY: f64 = 0.6;
/// A spot is solved again until this much time has gone, and the median counts.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// The exploitability to which a game is solved once a player is locked.
const LOCKED_ACCURACY: f64 = 0.2;

/// From 200 to 500 combos each.
const RANGES: [&str; 6] = [
    "JJ-22,AQs-A2s,KQs-K7s,QJs-Q8s,JTs-J8s,T9s-T8s,98s-97s,87s-86s,76s-75s,65s-64s,54s,AQo-AJo,KQo",
    "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,A4o+,K9o+,Q9o+,J9o+,T9o",
    "22+,A2s+,K8s+,Q9s+,J9s+,T8s+,97s+,87s,76s,65s,ATo+,KTo+,QJo",
    "33+,A2s+,K9s+,QTs+,JTs,T9s,98s,87s,ATo+,KJo+,QJo",
    "99-22,ATs-A2s,KTs-K2s,QTs-Q2s,J9s-J4s,T8s-T6s,96s+,85s+,74s+,63s+,53s+,AJo-A4o,K9o+,Q9o+,J9o+",
    "TT-22,AJs-A2s,KQs-K8s,QJs-Q8s,J8s+,T8s+,97s+,86s+,75s+,65s,54s,AQo-ATo,KJo+,QJo",
];

/// A game for a pot of 100.
struct Row {
    name: &'static str,
    players: usize,
    board: &'static str,
    stack: u64,
    /// The bets and raises of each street.
    sizes: &'static str,
    detail: Option<Detail>,
    accuracy: f64,
}

const fn row(
    name: &'static str,
    players: usize,
    board: &'static str,
    stack: u64,
    sizes: &'static str,
    detail: Option<Detail>,
    accuracy: f64,
) -> Row {
    Row {
        name,
        players,
        board,
        stack,
        sizes,
        detail,
        accuracy,
    }
}

const MEDIUM: Option<Detail> = Some(Detail::Medium);

#[rustfmt::skip]
const ROWS: [Row; 12] = [
    row("M1", 3, "Ks8d3c5h2s", 500, "33,75,150/3,a", None, 0.4),
    row("M2", 4, "Ks8d3c5h2s", 500, "66/a", None, 0.5),
    row("M3", 5, "Ks8d3c5h2s", 500, "66/a", None, 0.5),
    row("M4", 6, "Ks8d3c5h2s", 500, "66/none", None, 0.5),
    row("M5", 6, "Ks8d3c5h2s", 500, "66/a", None, 0.5),
    row("M6", 3, "Qh9h4c7d", 500, "66/a 66/a", None, 0.5),
    row("M7", 3, "Qh9h4c7d", 500, "66/3 66/3", None, 0.5),
    row("D1", 3, "Qh9h4c7d", 500, "66/a 66/a", MEDIUM, 0.3),
    row("D2", 3, "Ks8d3c", 500, "66/3 66/3 66/3", MEDIUM, 0.5),
    row("D3", 3, "Th7h5h", 200, "66/none 66/none 66/none", MEDIUM, 0.5),
    row("D4", 2, "Ad8d6s", 600, "33,75/3.5 75/a 75/a", MEDIUM, 0.5),
    row("D5", 2, "Ad8d6s", 600, "33,75/3.5 75/a 75/a", Some(Detail::Fine), 0.3),
];

impl Row {
    /// With real hands on every street.
    fn game(&self) -> Game {
        let ranges = RANGES[..self.players].iter().map(|it| it.parse().unwrap());
        let board = parse_cards(self.board, Notation::English).unwrap();
        let stacks = vec![self.stack; self.players];
        let mut game = Game::multiway(ranges.collect(), &board, 100, &stacks).unwrap();
        for (&street, sizes) in Street::ALL.iter().rev().zip(self.sizes.rsplit(' ')) {
            let (bets, raises) = sizes.split_once('/').unwrap();
            game.bets(street, &game.sides(), bets).unwrap();
            game.raises(street, &game.sides(), raises).unwrap();
        }
        game
    }

    fn run(&self, with_loss: bool) {
        let mut game = self.game();
        self.detail.map(|detail| game.depth_limited(detail));
        let (mut solver, cpu, clock) = median(&game, self.accuracy);
        let gain = match self.board.len() < 10 {
            true => format!(
                "{:.2}x",
                clock.div_duration_f64(timed(&game, 2, self.accuracy).2)
            ),
            false => String::new(),
        };
        let exact = Plan::new(&self.game()).unwrap();
        let loss = match with_loss && self.detail.is_some() && exact.memory(1) < 2 << 30 {
            true => format!("{:.2}", lock_loss(&mut solver, &self.game())),
            false => String::new(),
        };
        println!(
            "{:4} {:7} {:6} {:10} {:8.1} {:7.1} {:>5.2}, {:5} {gain:>11} {loss:>10}",
            self.name,
            self.players,
            solver.decision_nodes(),
            solver.iterations(),
            cpu.as_secs_f64() * 1e3,
            Plan::new(&game).unwrap().memory(1) as f64 / 1e6,
            solver.exploitability(),
            if solver.is_exact() { "real" } else { "model" },
        );
    }
}

/// Locks one player's first street as `solver` plays it, solves all the rest of `game` exactly, and
/// takes what that player loses: the mean over the players, in percent of the pot.
fn lock_loss(solver: &mut Solver, game: &Game) -> f64 {
    let (mut games, mut lines) = (vec![game.clone(); game.sides().len()], vec![String::new()]);
    while let Some(line) = lines.pop() {
        let node = solver.node(&line).unwrap();
        let Next::Action(side) = node.next else {
            continue;
        };
        let mut strategy = format!("{}=rest", node.actions[0].word);
        for (at, action) in node.actions.iter().enumerate() {
            let mut range = Range::empty();
            for hand in &node.players[side.index()].hands {
                range.set(hand.combo, (10.0 * hand.frequencies[at]).floor() / 1e3);
            }
            if at > 0 && !range.is_empty() {
                strategy += &format!("; {}={range}", action.word);
            }
            lines.push(format!("{line} {}", action.word));
        }
        games[side.index()].lock(&line, &strategy);
    }
    let kept = games.iter().enumerate().map(|(player, game)| {
        let (mut solver, ..) = timed(game, 0, LOCKED_ACCURACY);
        solver.node("").unwrap().players[player].ev.unwrap()
    });
    // Unlocked, the players' values add up to the pot.
    (100.0 - kept.sum::<f64>()) / games.len() as f64
}

fn number(cell: &str) -> f64 {
    cell.parse().unwrap()
}

fn game(cells: &[&str]) -> Game {
    let [first, second] = [10, 11].map(|at| cells[at].parse().unwrap());
    let [pot, stack] = [2, 3].map(|at| cells[at].parse().unwrap());
    let board = parse_cards(cells[1], Notation::English).unwrap();
    let mut game = Game::new(first, second, &board, pot, stack).unwrap();
    for (&street, sizes) in Street::ALL[1..].iter().zip(cells[4..10].chunks(2)) {
        game.bets(street, &Side::BOTH, sizes[0]).unwrap();
        game.raises(street, &Side::BOTH, sizes[1]).unwrap();
    }
    game
}

/// The solver at this `accuracy`, with the CPU time and the clock time that it took.
fn timed(game: &Game, threads: usize, accuracy: f64) -> (Solver, Duration, Duration) {
    let (cpu, clock) = (ProcessTime::now(), Instant::now());
    let mut solver = Solver::new(Plan::new(game).unwrap(), threads);
    assert_eq!(solver.solve(Goal::accuracy(accuracy)), Ending::Accurate);
    (solver, cpu.elapsed(), clock.elapsed())
}

/// The same on one thread, with the median times of several runs.
fn median(game: &Game, accuracy: f64) -> (Solver, Duration, Duration) {
    let mut runs = Vec::new();
    loop {
        let (solver, cpu, clock) = timed(game, 1, accuracy);
        runs.push((cpu, clock));
        if runs.iter().map(|&(cpu, _)| cpu).sum::<Duration>() >= LEAST_TIME {
            runs.sort();
            let (cpu, clock) = runs[runs.len() / 2];
            return (solver, cpu, clock);
        }
    }
}

fn main() -> ExitCode {
    let words = std::env::args().skip(1).filter(|word| word != "--bench");
    let (loss, wanted): (Vec<_>, Vec<_>) = words.partition(|word| word == "loss");
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| name.starts_with(it));
    let mut missed = Vec::new();
    println!(
        "spot  iterations   CPU ms      MB  of peer's  two threads  value at 0.1%  off, % of pot"
    );
    for row in include_str!("../tests/data/solver-spots.tsv")
        .lines()
        .skip(1)
    {
        let cells: Vec<_> = row.split('\t').collect();
        let (name, is_flop) = (cells[0], cells[1].len() == 6);
        if !is_wanted(name) {
            continue;
        }
        let game = game(&cells);
        let (_, cpu, clock) = median(&game, 0.5);
        let (mut solver, _, shared) = timed(&game, 2, 0.5);
        let (iterations, gain) = (solver.iterations(), clock.div_duration_f64(shared));
        let megabytes = Plan::new(&game).unwrap().memory(1) as f64 / 1e6;
        let part = megabytes / number(cells[16]);

        solver.solve(Goal::accuracy(0.1));
        let value = solver.node("").unwrap().players[0].ev.unwrap();
        let off = 100.0 * (value - value.clamp(number(cells[13]), number(cells[14]))).abs()
            / number(cells[2]);
        let milliseconds = cpu.as_secs_f64() * 1e3;
        println!(
            "{name:4}  {iterations:10} {milliseconds:8.1} {megabytes:7.1} {part:10.2} {gain:11.2}x {value:14.3} {off:14.3}"
        );

        let checks = [
            (off <= 0.2, "the reference value"),
            (!is_flop || part <= MOST_MEMORY, "the memory target"),
            (
                !is_flop || gain >= LEAST_GAIN_OF_TWO_THREADS,
                "the target for two threads",
            ),
        ];
        missed.extend(
            checks
                .iter()
                .filter(|check| !check.0)
                .map(|(_, what)| format!("{name} misses {what}")),
        );
    }
    println!(
        "\ngame players  nodes iterations   CPU ms      MB  exploitable two threads  lock loss"
    );
    for row in ROWS.iter().filter(|row| is_wanted(row.name)) {
        row.run(!loss.is_empty());
    }
    missed.iter().for_each(|miss| println!("{miss}"));
    if missed.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
