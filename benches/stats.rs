//! Time and memory of `railbird stats` and `equity --batch`, each at two sizes a factor of ten apart.

#[path = "../tests/calc/dealer.rs"]
mod dealer;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use railbird::unstable::history::phh::Writer;

/// Writes that many hands or spots at a path.
type Generate = fn(&Path, usize);

fn hands(count: usize) -> impl Iterator<Item = railbird::unstable::game::Hand> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| {
        let setup = dealer::setup(&mut rng, 1);
        dealer::play(&mut rng, setup)
    })
}

fn one_file(path: &Path, count: usize) {
    let mut writer = Writer::new(BufWriter::new(File::create(path).unwrap()));
    hands(count).for_each(|hand| writer.write(&hand, &dealer::NAMES).unwrap());
    writer.finish().unwrap();
}

fn a_file_each(folder: &Path, count: usize) {
    fs::create_dir(folder).unwrap();
    for (number, hand) in hands(count).enumerate() {
        let file = File::create(folder.join(format!("hand-{number}.phhs"))).unwrap();
        Writer::new(file).write(&hand, &dealer::NAMES).unwrap();
    }
}

/// One hand of a site's, again and again under new numbers and with 5,000 different opponents.
fn pokerstars(path: &Path, count: usize) {
    let hand = include_str!("../tests/data/sites/pokerstars.txt");
    let mut file = BufWriter::new(File::create(path).unwrap());
    for number in 0..count {
        let hand = hand.replace("#1001", &format!("#{number}"));
        let hand = hand.replace("Villain1", &format!("Player{}", number % 5000));
        writeln!(file, "{hand}\n").unwrap();
    }
}

/// Six-handed hands of GGPoker's, in each of which every opponent has a new name. One in fifty is an all-in.
fn ggpoker(path: &Path, count: usize) {
    let seats =
        "Seat 6: Villain4 ($100 in chips)\nSeat 7: Villain5 ($100 in chips)\nVillain2: posts";
    let usual = include_str!("../tests/data/sites/ggpoker.txt")
        .replace("Villain2: posts", seats)
        .replace(
            "Villain3: folds",
            "Villain3: folds\nVillain4: folds\nVillain5: folds",
        )
        .replace(
            "Dealt to Villain3",
            "Dealt to Villain3\nDealt to Villain4\nDealt to Villain5",
        );
    let session = include_str!("../tests/data/sites/session.txt");
    let all_in = session[session.find("PokerStars Hand #2003").unwrap()..]
        .replace("PokerStars Hand #2003", "Poker Hand #HD1002");
    let mut file = BufWriter::new(File::create(path).unwrap());
    for number in 0..count {
        let hand = if number % 50 == 0 { &all_in } else { &usual };
        let hand = hand.replace("#HD1002", &format!("#HD{number}"));
        writeln!(
            file,
            "{}\n",
            hand.replace("Villain", &format!("{number:07x}"))
        )
        .unwrap();
    }
}

fn spots(path: &Path, count: usize) {
    let mut file = BufWriter::new(File::create(path).unwrap());
    writeln!(file, "players,board,dead").unwrap();
    for row in (["AhKh|QsQd,Qh7h2c9d,", "\"QQ+,AK|JJ\",Qh7h2c9d3s,4s"]
        .iter()
        .cycle())
    .take(count)
    {
        writeln!(file, "{row}").unwrap();
    }
}

/// Runs `command` to its end, and gives its CPU seconds and its peak memory in megabytes.
#[cfg(unix)]
fn measure(command: &mut Command) -> (f64, f64) {
    let pid = command.spawn().map(|child| child.id()).unwrap();
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid, and both pointers outlive the call.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid as i32, &mut status, 0, &mut usage), usage)
    };
    assert_eq!((waited, status), (pid as i32, 0), "{command:?} failed");
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let unit = if cfg!(target_os = "macos") { 1e6 } else { 1e3 };
    let cpu = seconds(usage.ru_utime) + seconds(usage.ru_stime);
    (cpu, usage.ru_maxrss as f64 / unit)
}

/// Here only the time by the clock is known.
#[cfg(not(unix))]
fn measure(command: &mut Command) -> (f64, f64) {
    let started = std::time::Instant::now();
    assert!(command.status().unwrap().success());
    (started.elapsed().as_secs_f64(), f64::NAN)
}

fn main() -> ExitCode {
    // Each has its smaller size, and the CPU seconds that ten times as much may take.
    let stats: &[&str] = &["stats", "--json"];
    let filtered = &[stats, &["--position", "oop", "--line", "flop: check-call"]].concat();
    let batch: &[&str] = &["equity", "--threads", "1", "--batch"];
    let workloads: [(&str, &[&str], Generate, usize, f64); 6] = [
        ("stats, one file", stats, one_file, 10_000, 10.0),
        ("stats, a file a hand", stats, a_file_each, 10_000, 10.0),
        ("stats, PokerStars", stats, pokerstars, 100_000, 20.0),
        ("stats, GGPoker", stats, ggpoker, 100_000, 20.0),
        ("stats, GGPoker, filter", filtered, ggpoker, 100_000, 20.0),
        ("equity --batch", batch, spots, 10_000, 10.0),
    ];
    let mut all_met = true;
    println!(
        "{:22} {:>7} {:>18} {:>18}  time  memory",
        "", "size", "once", "ten times"
    );
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|it| !it.starts_with("--"))
        .collect();
    for (name, args, generate, size, limit) in workloads {
        if !words.iter().all(|word| name.contains(word)) {
            continue;
        }
        let [(short, small), (long, large)] = [size, 10 * size].map(|count| {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("input");
            generate(&path, count);
            let mut command = Command::new(env!("CARGO_BIN_EXE_railbird"));
            command.args(args).arg(path);
            measure(command.stdout(Stdio::null()).stderr(Stdio::null()))
        });
        let (time, memory) = (long / short, large / small);
        let is_bloated = if size > 10_000 {
            large > 150.0
        } else {
            memory > 1.25
        };
        let missed = long > limit || time > 14.0 || is_bloated;
        all_met &= !missed;
        println!(
            "{name:22} {size:7} {short:7.2} s {small:5.1} MB {long:7.2} s {large:5.1} MB {time:4.1}×  {memory:4.2}×{}",
            if missed { "  MISSED" } else { "" }
        );
    }
    println!(
        "Targets: 100,000 in under 10 s of CPU; ten times the input in about ten times the time and the same memory.\nFor a site: 50,000 hands a second, and a million in under 150 MB."
    );
    ExitCode::from(u8::from(!all_met))
}
