//! `railbird tune`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;

use super::arena::{control, parse_stacks, parse_strategies, with_progress};
use super::support::{self, Status, note, warn};
use crate::game::{Chips, MAX_SEATS};
use crate::report::Table;
use crate::store::{self, Lock};
use crate::strategy::arena::tune::{LEAST_POPULATION, Population, Terms, Tuner, Winner};
use crate::strategy::arena::tuning_files::TuningFiles;
use crate::strategy::{StrategyFile, StrategySpec};
use crate::text::quote;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The population is saved after each generation, and the same command resumes from it.\n\n\
    Example:\n  railbird tune threshold --against rock --against maniac --out mine.toml"
)]
pub struct Args {
    /// A built-in name or a .toml file, which is left as it is
    strategy: String,
    /// Where the winner goes [default: NAME-tuned.toml]; the population is saved beside it
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// An opponent to fill the other seats; give it once for each
    #[arg(long, value_name = "STRATEGY", default_values = ["tight-aggressive", "rock", "threshold"])]
    against: Vec<String>,
    /// The table sizes at which each opponent is met
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "2,6",
        value_parser = clap::value_parser!(u8).range(2..=MAX_SEATS as i64))]
    seats: Vec<u8>,
    /// Stacks in big blinds, or a range such as 5-500
    #[arg(long, value_name = "BB", default_value = "100", value_parser = parse_stacks)]
    stack: [Chips; 2],
    /// The hands that each candidate plays in a generation
    #[arg(long, value_name = "N", default_value_t = 12_000, value_parser = clap::value_parser!(u32).range(1..))]
    hands: u32,
    /// How many candidates are kept
    #[arg(long, value_name = "N", default_value_t = 16,
        value_parser = clap::value_parser!(u16).range(LEAST_POPULATION as i64..=1000))]
    population: u16,
    /// The generation to stop at; raise it to take a finished run further
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    generations: u32,
    /// Decides the deals and the mutations
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Start afresh, replacing the saved population and the earlier result
    #[arg(long)]
    restart: bool,
    /// Replace files even if `tune` did not write them
    #[arg(long)]
    force: bool,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn shown(path: &Path) -> String {
    quote(&path.to_string_lossy())
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let spec: StrategySpec = args.strategy.parse()?;
    let start = (spec.file())
        .context("a program has no parameters to tune; name a built-in strategy or a .toml file")?;
    let control = control(args.threads)?;
    let opponents = parse_strategies(&args.against)?;
    let out = args.out.clone().unwrap_or_else(|| {
        let stem = Path::new(&args.strategy).file_stem().unwrap_or_default();
        format!("{}-tuned.toml", stem.display()).into()
    });
    ensure!(
        out.extension().is_some_and(|end| end == "toml"),
        "--out {} must end in .toml",
        shown(&out)
    );
    let inputs = [&args.strategy].into_iter().chain(&args.against);
    let files = TuningFiles::claim(&out, &inputs.collect::<Vec<_>>(), args.restart, args.force)?;
    let terms = Terms {
        kind: start.kind().to_owned(),
        start: start.values().to_vec(),
        against: args.against.clone(),
        seats: args.seats.iter().map(|&seats| seats.into()).collect(),
        stacks: args.stack,
        hands: args.hands.into(),
        population: args.population.into(),
        seed: args.seed,
    };
    let saved = files.resume(&terms)?;
    if let Some(done) = saved.as_ref().map(|saved| saved.generation) {
        ensure!(
            done <= args.generations,
            "--generations: the saved run has finished {done} already; give at least that, or add --restart"
        );
        note(format_args!("resuming after generation {done}"));
    }

    let tuner = Tuner {
        start,
        opponents: &opponents,
        terms: &terms,
        control: &control,
    };
    let population = saved.unwrap_or_else(|| tuner.found());
    let hands = tuner.hands_to_play(args.generations.saturating_sub(population.generation));
    let work = || evolve(&tuner, population, args.generations, files.population());
    let Some(winner) = with_progress(hands, &control, work)? else {
        let advice = "; the same command resumes from the last finished generation";
        return Ok(support::interrupted(advice));
    };

    let improved = winner.gain().bb_per_100 > 0.0;
    if improved && let Some(kept) = files.write_winner(&winner.file)? {
        note(format!("the earlier result is kept as {}", shown(kept)));
    }
    print(&winner, start, improved.then_some(&out), args.json)?;
    Ok(Status::of_check(improved))
}

fn evolve(
    tuner: &Tuner,
    mut population: Population,
    generations: u32,
    saved_at: &Lock,
) -> anyhow::Result<Option<Winner>> {
    let mut warned = false;
    let mut warn_of_fault = || {
        if let Some(fault) = tuner.control.first_fault.get().filter(|_| !warned) {
            warn(fault);
            warned = true;
        }
    };
    loop {
        warn_of_fault();
        if let Some(copy) = store::save(saved_at, &population)? {
            let copy = shown(&copy);
            warn(format!("the damaged population is kept as {copy}"));
        }
        if let Some((best, median)) = population.fitness() {
            let done = format!("generation {}/{generations}", population.generation);
            let scores = format!("best {best:+.1}, median {median:+.1}");
            note(format!("{done}: {scores} bb/100"));
        }
        if population.generation >= generations {
            let winner = tuner.confirm(&population)?;
            warn_of_fault();
            return Ok(winner);
        }
        match tuner.evolve(&population)? {
            Some(next) => population = next,
            None => return Ok(None),
        }
    }
}

fn print(
    winner: &Winner,
    start: &StrategyFile,
    written: Option<&Path>,
    json: bool,
) -> io::Result<()> {
    let names = start.parameters().iter().map(|parameter| parameter.name);
    let gain = winner.gain();
    if json {
        let parameters: serde_json::Value =
            names.zip(winner.file.values().iter().copied()).collect();
        return support::print_json(&json!({
            "before": winner.before,
            "after": winner.after,
            "gain": gain,
            "confirmed": gain.is_winning(),
            "file": written.map(Path::to_string_lossy),
            "parameters": parameters,
        }));
    }
    let values = start.values().iter().zip(winner.file.values());
    let rows = (names.zip(values))
        .map(|(name, (old, new))| [name.into(), old.to_string(), format!("-> {new}")]);
    support::print(Table::unheaded(3).left(2).with_rows(rows))?;
    let (before, after) = (winner.before, winner.after);
    support::print(format!(
        "On fresh deals: {before} before, {after} after, a gain of {gain} bb/100 (95%)."
    ))?;
    support::print(match written.map(shown) {
        Some(path) if gain.is_winning() => format!("Wrote {path}."),
        Some(path) => format!("Wrote {path}, but the gain could be luck; more --hands would tell."),
        None => "Nothing beat the starting strategy, so no file was written.".to_owned(),
    })
}
