//! railbird against pokers 0.10.0, side by side. Words given as arguments pick the rows that hold them.
//!
//! The instruction set is chosen once in a process, so each of our timings is made by a child.

use std::env;
use std::hint::black_box;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use railbird::cards::{Card, CardSet, Range};
use railbird::equity::{Budget, Query};
use railbird::eval::evaluate_many;

/// The standard error, in points, to which sampled workloads are taken.
const ERROR: f64 = 0.01;
const HANDS: usize = 1 << 14;
/// Tells a child which workload to time.
const CHILD: &str = "RAILBIRD_BENCH_WORKLOAD";

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Evaluate,
    Sample,
    Enumerate,
}

struct Workload {
    task: Task,
    /// Split by bars; `5*random` stands for five such players.
    players: &'static str,
    board: &'static str,
    dead: &'static str,
}

const fn workload(
    task: Task,
    players: &'static str,
    board: &'static str,
    dead: &'static str,
) -> Workload {
    Workload {
        task,
        players,
        board,
        dead,
    }
}

const WORKLOADS: &[Workload] = &[
    workload(Task::Evaluate, "", "", ""),
    workload(Task::Sample, "AhKh|5*random", "", ""),
    workload(Task::Sample, "AhKh|5*random", "Qh7h2c", ""),
    workload(
        Task::Sample,
        "QQ+,AKs,AKo|22+,A2s+,KTs+,ATo+|random",
        "",
        "",
    ),
    workload(Task::Enumerate, "AhKh|QsQd", "", ""),
    workload(Task::Enumerate, "AhKh|random", "Qh7h2c", ""),
    workload(Task::Enumerate, "2*random", "Qh7h2c", ""),
    workload(Task::Enumerate, "KK+,AKs|99+,AQs+,AKo", "", ""),
    workload(Task::Sample, "7d2c|5*random", "", "Ks9h"),
    workload(Task::Sample, "9c9d|3*random", "AsKd7h", "2h"),
    workload(
        Task::Sample,
        "JJ+,AK|88+,AJs+,AQo+|22+,A2s+,KQo|55+,KTs+,ATo+",
        "",
        "",
    ),
    workload(Task::Enumerate, "AsKd|7h7c|Jc9s", "", "2d"),
    workload(
        Task::Enumerate,
        "TT+,AQs+,AQo+|22+,A2s+,K9s+,QTs+,JTs,ATo+",
        "Js8s3d",
        "4c",
    ),
];

impl Workload {
    fn players(&self) -> Vec<&'static str> {
        let repeated = |player: &'static str| match player.split_once('*') {
            Some((count, range)) => vec![range; count.parse().unwrap()],
            None => vec![player],
        };
        self.players.split('|').flat_map(repeated).collect()
    }

    fn query(&self) -> Query {
        let ranges = self
            .players()
            .into_iter()
            .map(|range| range.parse().unwrap());
        Query::new(ranges.collect())
            .board(self.board.parse().unwrap())
            .dead(self.dead.parse().unwrap())
    }

    fn name(&self) -> String {
        let task = match self.task {
            Task::Evaluate => return format!("Evaluate {HANDS} random 7-card hands"),
            Task::Sample => "Sampled",
            Task::Enumerate => "Exact",
        };
        let clause = |word: &str, cards: &str| {
            if cards.is_empty() {
                String::new()
            } else {
                format!(", {word} {cards}")
            }
        };
        let players = self.players.replace('|', " v ").replace('*', " ");
        format!(
            "{task}: {players}{}{}",
            clause("board", self.board),
            clause("dead", self.dead)
        )
    }

    /// Our CPU seconds, and the first player's equity.
    fn ours(&self) -> (f64, f64) {
        let budget = match self.task {
            Task::Evaluate => {
                let (hands, mut ranks) = (random_hands(), Vec::new());
                return median_time(|| {
                    for _ in 0..50 {
                        ranks.clear();
                        evaluate_many(black_box(&hands), black_box(&mut ranks));
                    }
                    (1.0 / 50.0, 0.0)
                });
            }
            Task::Sample => Budget::auto().precision(ERROR),
            Task::Enumerate => Budget::exact(),
        };
        let query = self.query();
        median_time(|| {
            (
                1.0,
                query.run(&budget.threads(1)).unwrap().players[0].equity,
            )
        })
    }

    fn ours_on(&self, index: usize, simd: &str) -> (f64, f64) {
        let mut child = Command::new(env::current_exe().unwrap());
        let output = child
            .env(CHILD, index.to_string())
            .env("RAILBIRD_SIMD", simd)
            .output()
            .unwrap();
        let output = String::from_utf8(output.stdout).unwrap();
        let (seconds, equity) = output.trim().split_once(' ').expect("the child failed");
        (seconds.parse().unwrap(), equity.parse().unwrap())
    }

    fn theirs(&self) -> (f64, f64) {
        if self.task == Task::Evaluate {
            let add = |hand, card: Card| hand + pokers::CARDS[card.index()];
            let hands = random_hands()
                .into_iter()
                .map(|cards| cards.iter().fold(pokers::Hand::default(), add));
            let (hands, mut ranks) = (hands.collect::<Vec<_>>(), Vec::new());
            return median_time(|| {
                for _ in 0..50 {
                    ranks.clear();
                    black_box(&mut ranks)
                        .extend(black_box(&hands).iter().map(pokers::Hand::evaluate));
                }
                (1.0 / 50.0, 0.0)
            });
        }
        let ranges =
            pokers::HandRange::from_strings(self.players().into_iter().map(String::from).collect());
        let (board, dead) = (
            pokers::get_card_mask(self.board),
            pokers::get_card_mask(self.dead),
        );
        median_time(|| {
            let stop = Arc::new(AtomicBool::new(false));
            if self.task == Task::Enumerate {
                let results = pokers::exact_equity(&ranges, board, dead, 1, stop, |_| {}).unwrap();
                return (1.0, 100.0 * results.equities[0]);
            }
            // Its own stopping rule quits too early and long runs overflow, so we stop it after a
            // number of batches, and scale their time, but not its set-up, by the variance between them.
            let (batches, flag) = (AtomicU32::new(0), stop.clone());
            let (start, set_up) = (ProcessTime::now(), OnceLock::new());
            let count = |_| {
                set_up.get_or_init(|| start.elapsed());
                flag.store(batches.fetch_add(1, Relaxed) >= 400, Relaxed);
            };
            let results = pokers::approx_equity(&ranges, board, dead, 1, 0.0, stop, count).unwrap();
            let fixed = set_up.get().unwrap().div_duration_f64(start.elapsed());
            // Its `stdev` counts an empty last batch as an equity of 0, which would flatter us.
            let full = results.batch_count - 1.0;
            assert_eq!(results.eval_count as f64, 4096.0 * full);
            let variance =
                (results.batch_sum2 - results.batch_sum.powi(2) / full) / (full * (full - 1.0));
            let longer = variance * (100.0 / ERROR).powi(2);
            (fixed + (1.0 - fixed) * longer, 100.0 * results.equities[0])
        })
    }
}

fn random_hands() -> Vec<CardSet> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..HANDS)
        .map(|_| rng.choose_multiple(Card::all(), 7).into_iter().collect())
        .collect()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Repeats `run` for 0.3 s of CPU time. It returns a factor for its time, and a result to pass on.
fn median_time(mut run: impl FnMut() -> (f64, f64)) -> (f64, f64) {
    let (first, mut times) = (ProcessTime::now(), Vec::new());
    loop {
        let start = ProcessTime::now();
        let (factor, result) = run();
        times.push(start.elapsed().as_secs_f64() * factor);
        if first.elapsed() > Duration::from_millis(300) {
            return (median(times), result);
        }
    }
}

fn instruction_sets() -> Vec<&'static str> {
    let sets = [
        #[cfg(target_arch = "x86_64")]
        ("avx512", is_x86_feature_detected!("avx512bw")),
        #[cfg(target_arch = "x86_64")]
        ("avx2", is_x86_feature_detected!("avx2")),
        ("portable", true),
    ];
    sets.into_iter()
        .filter_map(|(name, present)| present.then_some(name))
        .collect()
}

/// Three significant digits, or all those before the point.
fn figure(value: f64) -> String {
    format!(
        "{value:.*}",
        (2.0 - value.log10().floor()).max(0.0) as usize
    )
}

fn ratios(wanted: impl Fn(&str) -> bool) {
    let sets = instruction_sets();
    println!(
        "| Workload | pokers, ms | railbird, ms | {} |",
        sets.join(" | ")
    );
    println!("|---|--:|--:|{}", "--:|".repeat(sets.len()));
    for (index, workload) in WORKLOADS
        .iter()
        .enumerate()
        .filter(|(_, workload)| wanted(&workload.name()))
    {
        let (peer, expected) = workload.theirs();
        let ours: Vec<(f64, f64)> = sets
            .iter()
            .map(|simd| workload.ours_on(index, simd))
            .collect();
        let tolerance = if workload.task == Task::Sample {
            0.5
        } else {
            1e-4
        };
        assert!(
            ours.iter()
                .all(|(_, equity)| (equity - expected).abs() < tolerance),
            "{ours:?}, not {expected}"
        );
        let ratios: Vec<String> = ours
            .iter()
            .map(|(seconds, _)| format!("{}×", figure(peer / seconds)))
            .collect();
        let times = [peer, ours[0].0].map(|seconds| figure(1e3 * seconds));
        println!(
            "| {} | {} | {} |",
            workload.name(),
            times.join(" | "),
            ratios.join(" | ")
        );
    }
}

/// The ratios take our stated error on trust, so this holds it against the spread between seeds.
fn true_errors() {
    for (workload, precision) in WORKLOADS[1..4].iter().zip([ERROR, ERROR, 10.0 * ERROR]) {
        let (query, budget) = (
            workload.query(),
            Budget::auto().precision(precision).threads(1),
        );
        let runs: Vec<_> = (0..100)
            .map(|seed| query.run(&budget.seed(seed)).unwrap().players[0])
            .collect();
        let mean = runs.iter().map(|run| run.equity).sum::<f64>() / 100.0;
        let spread = (runs
            .iter()
            .map(|run| (run.equity - mean).powi(2))
            .sum::<f64>()
            / 99.0)
            .sqrt();
        println!(
            "Spread of 100 runs to {precision} points: {spread:.4} ({})",
            workload.name()
        );
    }
}

fn wall_time(run: impl FnOnce()) -> f64 {
    let start = Instant::now();
    run();
    start.elapsed().as_secs_f64()
}

fn scaling() {
    for (workload, budget) in [
        (&WORKLOADS[1], Budget::auto().precision(0.001)),
        (&WORKLOADS[3], Budget::auto().precision(ERROR)),
        (
            &workload(Task::Enumerate, "AhKh|2*random", "", ""),
            Budget::exact(),
        ),
    ] {
        let query = workload.query();
        let time =
            |threads| wall_time(|| drop(query.run(&budget.seed(1).threads(threads)).unwrap()));
        let (one, two): (Vec<f64>, Vec<f64>) = (0..15).map(|_| (time(1), time(2))).unzip();
        let (one, two) = (median(one), median(two));
        println!(
            "Two threads: {:.2}× on {} ms ({})",
            one / two,
            figure(1e3 * one),
            workload.name()
        );
    }
}

fn overrun() {
    let limit = Duration::from_millis(50);
    for players in ["AhKh|9*random", "10*random", "10*22+,A2s+,KTs+,ATo+"] {
        let query = workload(Task::Sample, players, "", "").query();
        let time = || wall_time(|| drop(query.run(&Budget::auto().time_limit(limit)).unwrap()));
        let late: Vec<f64> = (0..15)
            .map(|_| 1e3 * (time() - limit.as_secs_f64()))
            .collect();
        let worst = late.iter().copied().fold(0.0, f64::max);
        println!(
            "Overrun of 50 ms: median {:.2} ms, worst {worst:.2} ms ({players})",
            median(late)
        );
    }
}

/// Queries as a strategy makes them, where setting up is much of the cost.
fn small_queries() {
    let weighted = |percent: f64| {
        let (core, edge) = (Range::top(percent), Range::top(2.0 * percent));
        Range::from_fn(|combo| core.weight(combo).max(0.3 * edge.weight(combo)))
    };
    for opponents in [1, 3, 8] {
        let ranges = (0..opponents).map(|seat| weighted(15.0 + 3.0 * f64::from(seat)));
        let query = Query::new(
            ["AhKh".parse().unwrap()]
                .into_iter()
                .chain(ranges)
                .collect(),
        )
        .board("Qh7h2c".parse().unwrap());
        let budget = Budget::auto().trials(500).threads(1);
        let (seconds, _) = median_time(|| {
            (
                0.01,
                (0..100)
                    .map(|_| query.run(&budget).unwrap().players[0].equity)
                    .sum(),
            )
        });
        println!(
            "Small query, 500 trials against {opponents} weighted ranges: {} µs",
            figure(1e6 * seconds)
        );
    }
}

fn start_up() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_railbird"));
    command.args(["equity", "AhKh", "QsQd", "--board", "Qh7h2c"]);
    let times = (0..50).map(|_| wall_time(|| assert!(command.output().unwrap().status.success())));
    println!(
        "Whole process for a trivial query: {} ms",
        figure(1e3 * median(times.collect()))
    );
}

fn main() {
    if let Ok(index) = env::var(CHILD) {
        let (seconds, equity) = WORKLOADS[index.parse::<usize>().unwrap()].ours();
        return println!("{seconds} {equity}");
    }
    let words: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let wanted = |name: &str| {
        words.is_empty()
            || words
                .iter()
                .any(|word| name.to_lowercase().contains(&word.to_lowercase()))
    };
    ratios(wanted);
    let others: [(&str, fn()); 5] = [
        ("spread", true_errors),
        ("threads", scaling),
        ("overrun", overrun),
        ("small", small_queries),
        ("process", start_up),
    ];
    for (_, measure) in others.into_iter().filter(|(name, _)| wanted(name)) {
        println!();
        measure();
    }
}
