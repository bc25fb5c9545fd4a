//! How fast the arena plays, and how fast `default` decides: `cargo bench --bench arena`.
//!
//! Everything runs on one thread and is timed by its CPU time, so the figures are per core.

use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpu_time::ThreadTime;
use railbird::unstable::arena::{Arena, Control, Entrant};
use railbird::unstable::game::{Event, Situation};
use railbird::unstable::strategy::{
    Decision, Effort, Strategy, StrategyError, StrategySpec, Thinking,
};

const LEAST_HANDS_A_SECOND: f64 = 200_000.0;
const MOST_MEDIAN: Duration = Duration::from_millis(2);

/// `default`, with the time of each decision noted.
#[derive(Clone)]
struct Stopwatch {
    effort: Effort,
    times: Arc<Mutex<Vec<Duration>>>,
}

struct Timed(Stopwatch, Box<dyn Strategy>);

impl Entrant for Stopwatch {
    fn seat(&self) -> Result<Box<dyn Strategy>, StrategyError> {
        Ok(Box::new(Timed(self.clone(), spec("default").build()?)))
    }
}

impl Strategy for Timed {
    fn observe(&mut self, event: &Event) {
        self.1.observe(event);
    }

    fn decide(&mut self, situation: &Situation, thinking: &Thinking) -> Decision {
        let start = ThreadTime::now();
        let decision = self.1.decide(
            situation,
            &Thinking {
                effort: self.0.effort,
                ..*thinking
            },
        );
        self.0.times.lock().unwrap().push(start.elapsed());
        decision
    }
}

fn spec(name: &str) -> StrategySpec {
    name.parse().unwrap()
}

fn play(entrants: &[&dyn Entrant], hands: u64) -> Duration {
    let start = ThreadTime::now();
    Arena::new(hands, 1)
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
        ("default tight-aggressive", 5_000, false),
    ] {
        let specs: Vec<_> = table.split(' ').map(spec).collect();
        let entrants: Vec<&dyn Entrant> = specs.iter().map(|spec| spec as _).collect();
        // The first hands fill the tables of starting hands.
        play(&entrants, 2_000);
        let rate = hands as f64 / play(&entrants, hands).as_secs_f64();
        let met = rate >= LEAST_HANDS_A_SECOND;
        all_met &= met || !has_target;
        println!(
            "{rate:>10.0}  {:6}  {table}",
            if has_target { verdict(met) } else { "" }
        );
    }

    println!(
        "decisions of default against random (target: a median under {MOST_MEDIAN:?} in the arena)"
    );
    for (effort, seats, hands) in [
        (Effort::Arena, 2, 2_000),
        (Effort::Arena, 6, 1_800),
        (Effort::Arena, 9, 1_800),
        (Effort::Live, 2, 200),
    ] {
        let (stopwatch, opponent) = (
            Stopwatch {
                effort,
                times: Arc::default(),
            },
            spec("random"),
        );
        let mut entrants: Vec<&dyn Entrant> = vec![&opponent; seats];
        entrants[0] = &stopwatch;
        play(&entrants, hands);
        let mut times = stopwatch.times.lock().unwrap();
        times.sort();
        let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
        let met = (effort == Effort::Arena).then_some(median < MOST_MEDIAN);
        all_met &= met != Some(false);
        println!(
            "{median:>10.1?}  {:6}  {effort:?}, {seats} seats; 99th percentile {slow:.1?}",
            met.map_or("", verdict)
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
