//! How long solving on after a lock takes, against solving afresh: `cargo bench --bench locks`.
//!
//! Each game is a button against a big blind with the default sizes, solved to 0.5% of the pot on one
//! thread and timed by CPU time. None of them had a part in choosing the constants of the warm start.

use cpu_time::ProcessTime;
use railbird::cards::{Notation, parse_cards};
use railbird::solver::{Detail, Game, Goal, Plan, Solver};

const RANGES: [&str; 2] = [
    "99-22,AJs-A2s,K2s+,Q2s+,J4s+,T6s+,96s+,85s+,74s+,63s+,53s+,AJo-A2o,K8o+,Q9o+,J9o+,T8o+,98o",
    "22+,A2s+,K2s+,Q3s+,J5s+,T6s+,96s+,86s+,75s+,65s,54s,A3o+,K8o+,Q9o+,J9o+,T8o+,98o",
];

/// A board, its pot, and locks on it. A flop has buckets on its later streets.
#[rustfmt::skip]
const GAMES: [(&str, u64, [[&str; 2]; 3]); 4] = [
    ("Ah9d5c6s2h", 2000, [["x b75%", "c=top pair+; f=rest"], ["x b33%", "r3x=two pair+"], ["x b33% r3x", "f=70% overall"]]),
    ("Qs8s4d9h", 1200, [["x b75%", "c=top pair+,flush draw; f=rest"], ["x b33%", "r=set+"], ["x b33% c 2c x b50%", "f=70% overall"]]),
    ("Jd7c2c", 550, [["x b33%", "f=50% overall"], ["x b75%", "r=set+"], ["x b33% r", "c=top pair+; f=rest"]]),
    ("As6h5h", 550, [["x b33%", "c=pair+,draw; f=rest"], ["x", "x=30% overall"], ["x b33% r", "f=60% overall"]]),
];

/// The solver that `start` gives, once it is accurate, and the seconds that all this took.
fn timed(start: impl FnOnce() -> Solver) -> (Solver, f64) {
    let (began, mut solver) = (ProcessTime::now(), start());
    solver.solve(Goal::accuracy(0.5));
    (solver, began.elapsed().as_secs_f64())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for (board, pot, locks) in GAMES {
        let cards = parse_cards(board, Notation::English)?;
        let mut game = Game::new(
            RANGES[0].parse()?,
            RANGES[1].parse()?,
            &cards,
            pot,
            10_000 - pot / 2,
        )?;
        game.force_all_in(20.0);
        if cards.len() == 3 {
            game.depth_limited(Detail::Medium);
        }
        for [line, strategy] in locks {
            let mut first = Solver::new(Plan::new(&game)?, 1);
            first.solve(Goal::accuracy(0.5));
            let plan = first.locked(line, strategy)?;
            let (afresh, whole) = timed(|| Solver::new(plan.clone(), 1));
            let (on, part) = timed(|| Solver::continuing(plan, &mut first));
            let (iterations, ratio) = ([on.iterations(), afresh.iterations()], part / whole);
            println!(
                "{board:10} {line:20} {strategy:32} {ratio:.2} of {whole:.2} s; iterations {iterations:?}"
            );
        }
    }
    Ok(())
}
