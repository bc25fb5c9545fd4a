//! `railbird analyze`.

use std::io::{self, Write};

use anyhow::{Context, bail, ensure};
use serde_json::{Map, Value, json};

use super::equity::budget::BudgetArgs;
use super::equity::deal::DealArgs;
use super::equity::meter::{Meter, solve};
use super::equity::show::{self, joined};
use super::{Status, support};
use crate::cards::{Card, HandClass, Rank, Suit};
use crate::game::Amount;
use crate::study::{
    Choices, Deal, Distribution, Kind, Library, Makeup, NextCards, Saved, Stakes, Strengths, Study,
    StudyError, Turn,
};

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
    #[arg(
        long,
        value_name = "AMOUNT",
        requires = "pot",
        allow_negative_numbers = true
    )]
    to_call: Option<Amount>,
    /// The effective stack, which caps bets and adds the all-in
    #[arg(
        long,
        value_name = "AMOUNT",
        requires = "pot",
        allow_negative_numbers = true
    )]
    stack: Option<Amount>,
    /// Print JSON, with every combo's equity
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetArgs,
}

struct Findings {
    makeup: Makeup,
    next_cards: Option<NextCards>,
    choices: Option<Choices>,
    strengths: Strengths,
    /// The player's and then the rival's, each with whose it is.
    distributions: [(usize, Distribution); 2],
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (deal, turn) = read(&args)?;
    let count = deal.ranges.len();
    ensure!(
        (1..=count).contains(&args.player),
        "--player: give 1 to {count}, not {}",
        args.player
    );
    deal.check()?;

    let interrupted = support::catch_interrupts()?;
    let report = match solve(&deal.query(), &args.budget.get(), &interrupted) {
        Err(_) if interrupted.is_cancelled() => {
            support::note("interrupted before any estimate");
            return Ok(Status::Interrupted);
        }
        report => report?,
    };
    let study = Study::new(&deal, args.player - 1, &interrupted);
    let findings = match Meter::during("working out the reasons", || find(study, turn)) {
        Err(StudyError::Stopped) => None,
        findings => Some(findings?),
    };
    if args.json {
        let mut output = show::json(&deal, &report);
        output["player"] = json!(args.player);
        findings
            .iter()
            .for_each(|findings| add_json(&mut output, findings));
        support::print_json(&output)?;
    } else {
        let out = &mut io::stdout().lock();
        show::table(out, &deal, &report)?;
        findings
            .iter()
            .try_for_each(|findings| write_text(out, args.player, findings))?;
    }
    if findings.is_none() {
        support::note("interrupted; this is the estimate so far, without its reasons");
        return Ok(Status::Interrupted);
    }
    Ok(Status::Done)
}

fn read(args: &Args) -> anyhow::Result<(Deal, Option<Turn>)> {
    let Some(name) = &args.saved else {
        let deal = args.deal.read()?;
        return Ok((
            deal,
            Stakes::new(args.pot, args.to_call, args.stack)?.map(Turn::Stakes),
        ));
    };
    let Saved::Spot(saved) = Library::within(Some(&crate::store::data_dir()?))
        .load(Kind::Spot, name)
        .context("--spot")?
    else {
        bail!("--spot: that name is a range's");
    };
    let checked = saved.check();
    checked.warnings.iter().for_each(support::warn);
    let turn = checked.turn();
    if let Some(mistake) = checked.mistakes.into_iter().next() {
        return Err(mistake).context("--spot");
    }
    let deal = checked.deal.context("--spot: its cards cannot be read")?;
    Ok((deal, turn))
}

fn find(study: Study, turn: Option<Turn>) -> Result<Findings, StudyError> {
    let (ranges, rival) = (&study.deal.ranges, study.deal.rival(study.player));
    let strengths = study.strengths()?;
    let rivals = study.of(rival).strengths()?;
    Ok(Findings {
        makeup: study.makeup()?,
        next_cards: study.next_cards()?,
        choices: turn.map(|turn| study.choices(&turn)).transpose()?,
        distributions: [
            (study.player, strengths.distribution(&ranges[study.player])),
            (rival, rivals.distribution(&ranges[rival])),
        ],
        strengths,
    })
}

fn add_json(output: &mut Value, findings: &Findings) {
    let Findings { strengths, .. } = findings;
    output["hands"] = json!(findings.makeup);
    output["next_card"] = json!(findings.next_cards);
    output["odds"] = json!(findings.choices.clone().map(Choices::in_smallest_unit));
    let distributions = findings.distributions.iter().map(|(player, distribution)| {
        json!({"player": player + 1, "quarters": distribution.quarters(), "combos": distribution.combos})
    });
    output["distributions"] = distributions.collect();
    let classes = HandClass::all().map(|class| (class.to_string(), json!(strengths.class(class))));
    output["heat_map"] =
        json!({"exact": strengths.exact, "equity": classes.collect::<Map<_, _>>()});
}

fn write_text(out: &mut impl Write, player: usize, findings: &Findings) -> io::Result<()> {
    let Findings { makeup, .. } = findings;
    let board = if makeup.over_all_flops {
        "the average flop"
    } else {
        "this board"
    };
    writeln!(
        out,
        "\n{:<34}{:>8}{:>9}",
        format!("Player {player} on {board}"),
        "Share",
        "Combos"
    )?;
    for share in makeup.made.iter().chain(&makeup.draws) {
        writeln!(
            out,
            "  {:<32}{:>7.2}%{:>9.2}",
            share.name, share.percent, share.combos
        )?;
    }
    if let Some(next) = &findings.next_cards {
        write_next_cards(out, next)?;
    }
    writeln!(
        out,
        "\nShare of the range with equity of   <25  25-50  50-75    >75"
    )?;
    for (player, distribution) in &findings.distributions {
        let quarters = distribution
            .quarters()
            .map(|percent| format!("{percent:>6.1}%"));
        writeln!(out, "  player {:<23}{}", player + 1, quarters.concat())?;
    }
    findings
        .choices
        .iter()
        .try_for_each(|choices| write_choices(out, choices))
}

fn write_next_cards(out: &mut impl Write, next: &NextCards) -> io::Result<()> {
    let ranks = || Rank::ALL.into_iter().rev();
    writeln!(out, "\nEquity after each next card; * marks an out")?;
    writeln!(
        out,
        "   {}",
        ranks()
            .map(|rank| format!("{rank:>4} "))
            .collect::<String>()
            .trim_end()
    )?;
    for suit in Suit::ALL.into_iter().rev() {
        let cell = |rank| match next
            .cards
            .iter()
            .find(|next| next.card == Card::new(rank, suit))
        {
            Some(next) => format!("{:>4.0}{}", next.equity, if next.out { '*' } else { ' ' }),
            None => "   . ".to_owned(),
        };
        writeln!(
            out,
            "  {suit}{}",
            ranks().map(cell).collect::<String>().trim_end()
        )?;
    }
    let outs = next.out_cards();
    match outs.len() {
        0 => writeln!(out, "  No outs"),
        count => writeln!(
            out,
            "  Outs: {count} ({:.1}%): {}",
            next.out_percent,
            joined(&outs, " ")
        ),
    }
}

fn write_choices(out: &mut impl Write, choices: &Choices) -> io::Result<()> {
    match choices.pot_odds {
        Some(odds) => {
            let needed = choices.required_equity;
            writeln!(
                out,
                "\nPot odds {odds:.1} to 1: a call needs {needed:.1}% equity"
            )?;
        }
        None => writeln!(out, "\nChecking is free")?,
    }
    writeln!(
        out,
        "  {:<20}{:>7}{:>12}{:>9}{:>9}{:>13}",
        "Action", "Played", "EV", "Equity", "Folds", "Break-even"
    )?;
    for choice in &choices.actions {
        let [equity, folds, needed] = [choice.equity, choice.folds, choice.break_even_folds]
            .map(|percent| percent.map_or(String::new(), |percent| format!("{percent:.1}%")));
        let best = if choices.best() == Some(choice) {
            '*'
        } else {
            ' '
        };
        let line = format!(
            "{best} {choice:<20}{:>6.0}%{:>+12.2}{equity:>9}{folds:>9}{needed:>13}",
            choice.frequency, choice.ev
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out, "  {}.", choices.method)
}
