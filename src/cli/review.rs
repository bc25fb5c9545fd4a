//! `railbird review`.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;

use anyhow::{Context, bail, ensure};
use serde_json::{Value, json};

use super::hands;
use super::meter::Meter;
use super::support::{self, Status, catch_interrupts, print};
use super::tournament::PayoffArgs;
use crate::cancel::Cancel;
use crate::report::review::{self, Graded};
use crate::report::stats::name;
use crate::store::data_dir;
use crate::study::review::{
    Cache, Collector, HeroHand, Scrutiny, Summary, cost_of, grade_all, main_player,
};
use crate::text::{counted, grouped, quote};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Amounts are in big blinds. The panel's Review screen steps through the same hands on a table.

Examples:
  railbird review HandHistory/ --since 2024-06
  railbird review session.txt --hand 250193 --deep
  railbird review games.phhs --player caller --json")]
pub struct Args {
    #[command(flatten)]
    hands: hands::Args,
    /// Whose decisions to grade [default: each history's own player, or else the one seen most]
    #[arg(long, short, value_name = "NAME")]
    player: Option<String>,
    /// Go through the hand with this number, action by action; may be repeated
    #[arg(long = "hand", value_name = "NUMBER")]
    numbers: Vec<String>,
    /// How many hands and kinds of mistake to list
    #[arg(long, value_name = "N", default_value_t = 10, conflicts_with_all = ["json", "numbers"])]
    top: usize,
    /// Solve every decision as `advise` does, which takes seconds, and not only those that look wrong
    #[arg(long)]
    deep: bool,
    /// How many hands to grade at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON, with every decision
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    payoff: PayoffArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut collector = Collector::new(args.hands.filter()?, Cancel::NEVER);
    let Some(errors) = args.hands.read(&mut collector)? else {
        return Ok(Status::BadInput);
    };
    let mut hands = collector.into_hands(args.player.as_deref())?;
    let is = |hand: &HeroHand, number: &str| hand.number() == number.trim_start_matches('#');
    for number in &args.numbers {
        if !hands.iter().any(|hand| is(hand, number)) {
            let number = quote(number);
            bail!("--hand: the player has no hand {number} in these files");
        }
    }
    hands.retain(|hand| args.numbers.is_empty() || args.numbers.iter().any(|it| is(hand, it)));
    let (terms, mut is_used) = (args.payoff.terms(), false);
    for hand in &mut hands {
        let name = format!("hand {}", quote(hand.number()));
        is_used |= hand.play_for(&terms).context(name)?;
    }
    ensure!(
        is_used || terms.rake.is_none() && terms.payouts.0.is_empty(),
        "--rake is for cash hands and --payouts for a tournament's, and these hands are of the other kind"
    );

    let cancel = catch_interrupts()?;
    let mut graded = grade(&args, &hands, &cancel);
    let [mut summary, mut cash, mut tournament]: [Summary; 3] = Default::default();
    for (hand, grades) in &graded {
        summary.add(grades);
        match hand.is_for_prizes() {
            true => tournament.add(grades),
            false => cash.add(grades),
        }
    }
    if cancel.is_cancelled() {
        let [done, all] = [summary.hands, hands.len() as u64].map(grouped);
        support::interrupted(format!("; this is for {done} of {all} hands"));
    }
    graded.sort_by(|a, b| cost_of(&b.1).total_cmp(&cost_of(&a.1)));
    if args.json {
        support::print_json(&json!({
            "player": main_player(&hands).0,
            "hands": summary.hands,
            "decisions": summary.decisions,
            "mistakes": summary.mistakes,
            "cost": summary.cost,
            "estimated_cost": summary.estimated_cost,
            "cost_per_100": summary.cost_per_100(),
            "depend_on_prizes": summary.depend_on_prizes,
            "cash": review::totals_json(&cash),
            "tournament": review::totals_json(&tournament),
            "errors": errors,
            "kinds": summary.leaks(),
            "reviewed": graded.iter().map(review::hand_json).collect::<Value>(),
        }))?;
    } else if args.numbers.is_empty() && hands.len() > 1 {
        graded.truncate(args.top);
        print_summary(&hands, [&summary, &cash, &tournament], &graded, args.top)?;
    } else {
        graded.iter().map(review::hand_text).try_for_each(print)?;
    }
    Ok(Status::of_errors(errors).unless(&cancel))
}

/// The hands that were graded before any interruption, in their order.
fn grade<'a>(args: &Args, hands: &'a [HeroHand], cancel: &Cancel) -> Vec<Graded<'a>> {
    let scrutiny = match args.numbers.is_empty() && hands.len() > 1 {
        _ if args.deep => Scrutiny::Deep,
        true => Scrutiny::Brisk,
        false => Scrutiny::Close,
    };
    let threads = args.threads.map_or(0, usize::from);
    let progress = Mutex::new((Meter::start(), BTreeMap::new()));
    let open = || anyhow::Ok(Cache::open(&data_dir()?)?);
    let cache =
        open().inspect_err(|cause| support::warn(format!("grades are not cached: {cause}")));
    let cache = cache.unwrap_or_default();
    grade_all(hands, scrutiny, threads, cache, cancel, |at, grades| {
        let (meter, graded) = &mut *progress.lock().expect("no grader has failed");
        graded.insert(at, (&hands[at], grades));
        let [done, all] = [graded.len(), hands.len()].map(|it| it as u64);
        let count = || format!(", {} of {} hands", grouped(done), grouped(all));
        meter.show_fraction(done as f64 / all as f64, count);
    });
    let (_, graded) = progress.into_inner().expect("no grader has failed");
    graded.into_values().collect()
}

/// Lists the `costliest` of all `hands`, and at most `top` kinds of mistake.
fn print_summary(
    hands: &[HeroHand],
    [summary, cash, tournament]: [&Summary; 3],
    costliest: &[Graded],
    top: usize,
) -> io::Result<()> {
    let (player, own) = main_player(hands);
    print(format!(
        "{}: {}, {}, {} of them wrong.\nThey cost {:.1} bb, or {:.1} bb/100, beyond the adviser's error.",
        name(player),
        counted(summary.hands, "hand"),
        counted(summary.decisions, "decision"),
        grouped(summary.mistakes),
        summary.cost,
        summary.cost_per_100(),
    ))?;
    for (kind, part) in [("Cash", cash), ("Tournaments", tournament)] {
        if (1..summary.hands).contains(&part.hands) {
            let (hands, wrong) = (counted(part.hands, "hand"), grouped(part.mistakes));
            let (cost, rate) = (part.cost, part.cost_per_100());
            print(format!(
                "{kind}: {hands}, {wrong} wrong, {cost:.1} bb or {rate:.1} bb/100."
            ))?;
        }
    }
    if summary.depend_on_prizes > 0 {
        let left_out = counted(summary.depend_on_prizes, "decision");
        print(format!(
            "That leaves out {left_out} where the prizes decide; --payouts gives them."
        ))?;
    }
    if own < hands.len() {
        let others = counted(hands.len() - own, "hand");
        print(format!(
            "That includes {others} played under other names; --player picks one."
        ))?;
    }
    if summary.mistakes == 0 || top == 0 {
        return Ok(());
    }
    let leaks = review::leaks(summary.leaks().into_iter().take(top));
    print(format!("\n{}\n\n{leaks}\n", review::hands(costliest)))?;
    print("Amounts are in big blinds, and ~ marks an estimate. --hand NUMBER goes through one.")
}
