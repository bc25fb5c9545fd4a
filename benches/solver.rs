//! How fast the solver is, and in how much memory: `cargo bench --bench solver [-- SPOT...]`.
//!
//! Each spot of `tests/data/solver-spots.tsv` is solved to 0.5% of the pot on one thread, timed by
//! CPU time from the ranges to the last measurement. Flops are then solved on two threads, timed by
//! the clock, and every spot is taken on to 0.1% and held against its reference value.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use railbird::cards::{Notation, parse_cards};
use railbird::solver::{Game, Goal, Plan, Side, Solver, Street};

const LEAST_GAIN_OF_TWO_THREADS: f64 = 1.8;
/// Of the memory that the file gives for postflop-solver, on flops.
const MOST_MEMORY: f64 = 0.6;
/// A spot is solved again until this much time has gone, and the median counts.
const LEAST_TIME: Duration = Duration::from_secs(1);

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

/// The solver at 0.5%, with the CPU time and the clock time that it took.
fn timed(game: &Game, threads: usize) -> (Solver, Duration, Duration) {
    let (cpu, clock) = (ProcessTime::now(), Instant::now());
    let mut solver = Solver::new(Plan::new(game).unwrap(), threads);
    solver.solve(Goal::accuracy(0.5));
    (solver, cpu.elapsed(), clock.elapsed())
}

fn main() -> ExitCode {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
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
        if !wanted.is_empty() && !wanted.iter().any(|start| name.starts_with(start)) {
            continue;
        }
        let game = game(&cells);
        let mut runs = Vec::new();
        while runs.iter().map(|&(cpu, _)| cpu).sum::<Duration>() < LEAST_TIME {
            let (_, cpu, clock) = timed(&game, 1);
            runs.push((cpu, clock));
        }
        runs.sort();
        let (cpu, clock) = runs[runs.len() / 2];
        let (mut solver, _, shared) = timed(&game, 2);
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
    missed.iter().for_each(|miss| println!("{miss}"));
    if missed.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
