//! `railbird analyze`.

use anyhow::{Context, bail, ensure};

use super::equity::budget::BudgetArgs;
use super::equity::deal::DealArgs;
use super::meter::{Meter, solve};
use super::support::{self, Status};
use crate::game::Amount;
use crate::report::analysis::Findings;
use crate::report::equity;
use crate::study::{Deal, Kind, Library, Saved, Stakes, Study, StudyError, Turn};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The budget is that of the equities at the top. What explains them is exact where that is quick,
and otherwise sampled from a fixed seed, exactly as in the panel.

Examples:
  railbird analyze AhKh QsQd --board Qh7h2c
  railbird analyze AhKh '99+,AQ' --board Qh7h2c --pot 120 --to-call 40 --stack 900
  railbird analyze 15% 40% --board Td9d4s --player 2 --json")]
pub struct Args {
    #[command(flatten)]
    deal: DealArgs,
    /// Take the cards and amounts of a spot saved in the panel
    #[arg(long = "spot", value_name = "NAME", conflicts_with_all = ["players", "opponents", "board", "dead", "pot", "to_call", "stack", "notation"])]
    saved: Option<String>,
    /// The player to explain, from 1
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    player: usize,
    /// The pot, this street's bets included; adds pot odds and the adviser's answer
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    pot: Option<Amount>,
    /// What a call costs [default: 0]
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    #[arg(requires = "pot")]
    to_call: Option<Amount>,
    /// The effective stack, which caps bets and adds the all-in
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    #[arg(requires = "pot")]
    stack: Option<Amount>,
    /// Print JSON, with every combo's equity
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (deal, turn) = read(&args)?;
    let (player, count) = (args.player, deal.ranges.len());
    ensure!(
        (1..=count).contains(&player),
        "--player: give 1 to {count}, not {player}"
    );
    deal.check()?;

    let interrupted = support::catch_interrupts()?;
    let report = match solve(&deal.query(), &args.budget.get(), &interrupted) {
        Err(_) if interrupted.is_cancelled() => {
            return Ok(support::interrupted(" before any estimate"));
        }
        report => report?,
    };
    let study = Study::new(&deal, player - 1, &interrupted);
    let watch = |meter: &mut Meter| meter.show(|| "working out the reasons".to_owned());
    let findings = match Meter::during(watch, || Findings::new(study, turn)) {
        Err(StudyError::Stopped) => None,
        findings => Some(findings?),
    };
    if args.json {
        let mut output = equity::json(&deal, &report);
        output["player"] = player.into();
        findings.iter().for_each(|it| it.add_json(&mut output));
        support::print_json(&output)?;
    } else {
        let reasons = findings.as_ref().map(|it| format!("\n\n{}", it.text()));
        support::print(equity::text(&deal, &report) + &reasons.unwrap_or_default())?;
    }
    Ok(match findings {
        Some(_) => Status::Done,
        None => support::interrupted("; this is the estimate so far, without its reasons"),
    })
}

fn read(args: &Args) -> anyhow::Result<(Deal, Option<Turn>)> {
    let Some(name) = &args.saved else {
        let deal = args.deal.read()?;
        let stakes = Stakes::new(args.pot, args.to_call, args.stack)?;
        return Ok((deal, stakes.map(Turn::Stakes)));
    };
    let library = Library::within(Some(&crate::store::data_dir()?));
    let Saved::Spot(saved) = library.load(Kind::Spot, name).context("--spot")? else {
        bail!("--spot: that name is a range's");
    };
    let checked = saved.check();
    checked.warnings.iter().for_each(support::warn);
    match (checked.turn(), checked.deal, checked.mistakes.first()) {
        (.., Some(mistake)) => bail!("--spot: {mistake}"),
        (turn, deal, _) => Ok((deal.context("--spot: its cards cannot be read")?, turn)),
    }
}
