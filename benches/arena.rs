//! How fast the arena plays, and how fast the adviser decides: `cargo bench --bench arena`.
//!
//! Everything runs on one thread and is timed by its CPU time, so the figures are per core.

use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpu_time::ThreadTime;
use railbird::unstable::adviser::{Budget, Effort};
use railbird::unstable::game::{Hand, Spot};
use railbird::unstable::strategy::arena::{Arena, Control, Entrant};
use railbird::unstable::strategy::{Decision, Strategy, StrategyError, StrategySpec};

const LEAST_HANDS_A_SECOND: f64 = 200_000.0;
const MOST_MEDIAN: Duration = Duration::from_millis(2000);

/// `equilibrium`, with the time of each decision noted.
#[derive(Clone, Default)]
struct Stopwatch {
    times: Arc<Mutex<Vec<Duration>>>,
}

struct Timed(Stopwatch, Box<dyn Strategy>);

impl Entrant for Stopwatch {
    fn seat(&self) -> Result<Box<dyn Strategy>, StrategyError> {
        Ok(Box::new(Timed(self.clone(), spec("equilibrium").build()?)))
    }
}

impl Strategy for Timed {
    fn learn(&mut self, hand: &Hand) {
        self.1.learn(hand);
    }

    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision {
        let start = ThreadTime::now();
        let decision = self.1.decide(spot, budget);
        self.0.times.lock().unwrap().push(start.elapsed());
        decision
    }
}

fn spec(name: &str) -> StrategySpec {
    name.parse().unwrap()
}

fn play(entrants: &[&dyn Entrant], hands: u64, effort: Effort) -> Duration {
    let start = ThreadTime::now();
    Arena {
        effort,
        ..Arena::new(hands, 1)
    }
    .run(entrants, &Control::default(), None)
    .unwrap();
    start.elapsed()
}

fn verdict(met: bool) -> &'static str {
    if met { "ok" } else { "MISSED" }
}

fn measure() -> bool {
    let mut all_met = true;
    println!("hands a second (target {LEAST_HANDS_A_SECOND} for the simple strategies)");
    for (table, hands, has_target) in [
        ("tight-aggressive rock", 400_000, true),
        ("caller random", 400_000, true),
        ("caller caller", 400_000, true),
        ("maniac maniac", 400_000, true),
        (
            "tight-aggressive rock tight-aggressive rock tight-aggressive rock",
            200_000,
            true,
        ),
        ("threshold tight-aggressive", 100_000, false),
        ("exploit tight-aggressive", 5_000, false),
        ("default tight-aggressive", 5_000, false),
    ] {
        let specs: Vec<_> = table.split(' ').map(spec).collect();
        let entrants: Vec<&dyn Entrant> = specs.iter().map(|spec| spec as _).collect();
        // The first hands fill the tables of starting hands.
        play(&entrants, 2_000, Effort::Quick);
        let rate = hands as f64 / play(&entrants, hands, Effort::Quick).as_secs_f64();
        let met = rate >= LEAST_HANDS_A_SECOND;
        all_met &= met || !has_target;
        println!(
            "{rate:>10.0}  {:6}  {table}",
            if has_target { verdict(met) } else { "" }
        );
    }

    println!("hands a second of equilibrium, which never takes the quicker way of exploit");
    for (effort, opponent, hands, least) in [
        (Effort::Quick, "tight-aggressive", 2_000, 200.0),
        (Effort::Quick, "equilibrium", 2_000, 200.0),
        (Effort::Full, "equilibrium", 60, 1.0),
    ] {
        let time = play(&[&spec("equilibrium"), &spec(opponent)], hands, effort);
        let rate = hands as f64 / time.as_secs_f64();
        all_met &= rate >= least;
        println!(
            "{rate:>10.0}  {:6}  {effort:?} against {opponent}; target {least}",
            verdict(rate >= least)
        );
    }

    println!("decisions of equilibrium at a table (target: a median under {MOST_MEDIAN:?})");
    for (seats, hands) in [(2, 40), (3, 20)] {
        let (stopwatch, opponent) = (Stopwatch::default(), spec("caller"));
        let mut entrants: Vec<&dyn Entrant> = vec![&opponent; seats];
        entrants[0] = &stopwatch;
        play(&entrants, hands, Effort::Full);
        let mut times = stopwatch.times.lock().unwrap();
        times.sort();
        let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
        all_met &= median < MOST_MEDIAN;
        println!(
            "{median:>10.1?}  {:6}  {seats} seats; 99th percentile {slow:.1?}",
            verdict(median < MOST_MEDIAN)
        );
    }
    all_met
}

fn main() -> ExitCode {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    if pool.install(measure) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
