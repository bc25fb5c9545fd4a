//! `railbird review`.

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;

use anyhow::{anyhow, ensure};
use serde_json::{Value, json};

use super::equity::meter::Meter;
use super::hands;
use super::support::{self, Status, catch_interrupts};
use crate::adviser::Effort;
use crate::cancel::Cancel;
use crate::game::{Event, Next};
use crate::history::stats::tables;
use crate::study::review::{
    Collector, Grade, Played, Summary, Taken, blinds, cost_of, grade_all, main_player, worst_of,
};
use crate::text::{counted, excerpt, grouped, quote};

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
    /// Solve as `advise` does, which takes seconds for a decision after the flop
    #[arg(long)]
    deep: bool,
    /// How many hands to grade at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print JSON, with every decision
    #[arg(long)]
    json: bool,
}

type Graded<'a> = (&'a Played, Vec<Grade>);

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut collector = Collector::new(args.hands.filter()?, Cancel::NEVER);
    let Some(errors) = args.hands.read(&mut collector)? else {
        return Ok(Status::BadInput);
    };
    let mut hands = collector
        .into_hands(args.player.as_deref())
        .map_err(|cause| anyhow!(cause))?;
    for number in &args.numbers {
        let is_there = hands
            .iter()
            .any(|hand| hand.number() == number.trim_start_matches('#'));
        ensure!(
            is_there,
            "--hand: the player has no hand {} in these files",
            quote(number)
        );
    }
    hands.retain(|hand| {
        args.numbers.is_empty()
            || args
                .numbers
                .iter()
                .any(|it| it.trim_start_matches('#') == hand.number())
    });

    let cancel = catch_interrupts()?;
    let mut graded = grade(&args, &hands, &cancel);
    let mut summary = Summary::default();
    graded.iter().for_each(|(_, grades)| summary.add(grades));
    if cancel.is_cancelled() {
        let (done, all) = (grouped(summary.hands), grouped(hands.len() as u64));
        support::note(format_args!(
            "interrupted; this is for {done} of {all} hands"
        ));
    }
    graded.sort_by(|a, b| cost_of(&b.1).total_cmp(&cost_of(&a.1)));
    let out = &mut io::stdout().lock();
    if args.json {
        support::print_json(&json!({
            "player": main_player(&hands).0,
            "hands": summary.hands,
            "decisions": summary.decisions,
            "mistakes": summary.mistakes,
            "cost": summary.cost,
            "estimated_cost": summary.estimated_cost,
            "cost_per_100": summary.cost_per_100(),
            "errors": errors,
            "kinds": summary.leaks(),
            "reviewed": graded.iter().map(hand_json).collect::<Value>(),
        }))?;
    } else if args.numbers.is_empty() && hands.len() > 1 {
        write_summary(out, &hands, &summary, &graded, args.top)?;
    } else {
        graded.iter().try_for_each(|hand| write_hand(out, hand))?;
    }
    Ok(if cancel.is_cancelled() {
        Status::Interrupted
    } else {
        hands::status(errors)
    })
}

/// The hands that were graded before any interruption, in their order.
fn grade<'a>(args: &Args, hands: &'a [Played], cancel: &Cancel) -> Vec<Graded<'a>> {
    let effort = if args.deep {
        Effort::Deep
    } else {
        Effort::Full
    };
    let (sender, done) = mpsc::channel();
    let (mut meter, mut graded) = (Meter::start(), Vec::new());
    thread::scope(|scope| {
        let threads = args.threads.map_or(0, usize::from);
        scope.spawn(move || {
            grade_all(hands, effort, threads, cancel, |at, grades| {
                _ = sender.send((at, grades))
            })
        });
        for hand in done {
            graded.push(hand);
            let count = || {
                format!(
                    ", {} of {} hands",
                    grouped(graded.len() as u64),
                    grouped(hands.len() as u64)
                )
            };
            meter.show_fraction(graded.len() as f64 / hands.len() as f64, count);
        }
    });
    meter.clear();
    graded.sort_by_key(|(at, _)| *at);
    graded
        .into_iter()
        .map(|(at, grades)| (&hands[at], grades))
        .collect()
}

fn hand_json((played, grades): &Graded) -> Value {
    let decision = |grade: &Grade| {
        let option = |(it, frequency, ev): &(Taken, f64, f64)| json!({"action": it.kind, "amount": it.added, "frequency": frequency, "ev_bb": ev});
        json!({
            "street": grade.street,
            "action": grade.taken.kind,
            "amount": grade.taken.added,
            "cost": grade.cost,
            "verdict": grade.verdict,
            "solved": grade.is_solved,
            "method": grade.basis.to_string(),
            "kind": grade.is_mistake().then(|| grade.kind()),
            "advised": {"action": grade.advised.kind, "amount": grade.advised.added},
            "equity": grade.equity,
            "actions": grade.options.iter().map(option).collect::<Value>(),
        })
    };
    let history = &played.history;
    json!({
        "file": played.file,
        "line": history.line,
        "hand": played.number(),
        "date": history.date(),
        "player": played.player(),
        "position": played.position(),
        "hole": played.hole,
        "board": history.hand.board(),
        "net": history.hand.net(played.hero),
        "big_blind": history.big_blind,
        "decimals": history.decimals,
        "currency": history.currency,
        "cost": cost_of(grades),
        "decisions": grades.iter().map(decision).collect::<Value>(),
    })
}

fn write_summary(
    out: &mut impl Write,
    played: &[Played],
    summary: &Summary,
    graded: &[Graded],
    top: usize,
) -> io::Result<()> {
    let (hands, decisions) = (
        counted(summary.hands, "hand"),
        counted(summary.decisions, "decision"),
    );
    let (mistakes, (player, own)) = (grouped(summary.mistakes), main_player(played));
    writeln!(
        out,
        "{}: {hands}, {decisions}, {mistakes} of them wrong.",
        tables::name(player)
    )?;
    let (cost_in_all, rate, estimated) =
        (summary.cost, summary.cost_per_100(), summary.estimated_cost);
    writeln!(
        out,
        "They cost {cost_in_all:.1} bb, or {rate:.1} bb/100. Of that, {estimated:.1} bb is estimated."
    )?;
    if let others @ 1.. = played.len() - own {
        writeln!(
            out,
            "That includes {} played under other names; --player picks one.",
            counted(others, "hand")
        )?;
    }
    if summary.mistakes == 0 || top == 0 {
        return Ok(());
    }

    let mut table = vec![
        ["Costliest hands", "Cards", "Seat", "Net", "Cost"]
            .map(String::from)
            .to_vec(),
    ];
    let mut notes = vec!["Worst decision".to_owned()];
    for (played, grades) in graded.iter().take(top) {
        let Some(worst) = worst_of(grades) else {
            continue;
        };
        let ([high, low], mark) = (played.hole, if worst.is_solved { "" } else { "~" });
        let (net, cost) = (
            format!("{:+.1}", played.net()),
            format!("{mark}{:.2}", cost_of(grades)),
        );
        table.push(vec![
            excerpt(played.number()),
            format!("{high}{low}"),
            played.position().into(),
            net,
            cost,
        ]);
        notes.push(worst.brief());
    }
    writeln!(out)?;
    for (line, note) in tables::lines(&table).iter().zip(notes) {
        writeln!(out, "{line}  {note}")?;
    }

    let mut table = vec![
        ["Costliest kinds of mistake", "Times", "Cost"]
            .map(String::from)
            .to_vec(),
    ];
    let leaks = summary.leaks().into_iter().take(top);
    table.extend(
        leaks.map(|leak| vec![leak.kind, grouped(leak.times), format!("{:.2}", leak.cost)]),
    );
    writeln!(out, "\n{}", tables::lines(&table).join("\n"))?;
    writeln!(
        out,
        "\nAmounts are in big blinds, and ~ marks an estimate. --hand NUMBER goes through one."
    )
}

fn write_hand(out: &mut impl Write, (played, grades): &Graded) -> io::Result<()> {
    let (history, [high, low]) = (&played.history, played.hole);
    let names = history
        .hand
        .setup()
        .dealt()
        .iter()
        .map(|seat| history.position_name(seat));
    let width = names.map(str::len).fold(3, usize::max) + 1;
    writeln!(
        out,
        "Hand {} ({}, line {})",
        excerpt(played.number()),
        played.file,
        history.line
    )?;
    let stack =
        blinds(history.in_blinds(history.hand.setup().stacks[played.hero.index()].as_f64()));
    writeln!(
        out,
        "{}: {high}{low} and {stack} bb in the {}.\n",
        tables::name(played.player()),
        played.position()
    )?;
    let mut turns = 0..;
    for (hand, event) in history.hand.moments() {
        let (Next::Act(seat), Some(taken)) = (hand.next(), Taken::of_event(&hand, event)) else {
            if let Event::Dealt(board) = event {
                let cards: Vec<_> = board.iter().map(ToString::to_string).collect();
                writeln!(
                    out,
                    "{}, pot {}",
                    cards.join(" "),
                    blinds(history.in_blinds(hand.pot().as_f64()))
                )?;
            }
            continue;
        };
        let action = format!("{:<width$}{taken}", history.position_name(seat));
        let turn = (seat == played.hero).then(|| turns.next()).flatten();
        let Some(grade) = grades.iter().find(|grade| Some(grade.turn) == turn) else {
            writeln!(out, "  {action}")?;
            continue;
        };
        let cost = if grade.cost < 0.005 {
            String::new()
        } else {
            format!(", costs {:.2} bb", grade.cost)
        };
        writeln!(
            out,
            "> {action:<22}{}{cost} ({}); equity {:.0}%",
            grade.verdict,
            grade.mark(),
            grade.equity
        )?;
        for (option, frequency, value) in &grade.options {
            writeln!(out, "        {option:<18}{frequency:>4.0}%  {value:>+8.2}")?;
        }
    }
    for seat in history
        .hand
        .shown()
        .iter()
        .filter(|&seat| seat != played.hero)
    {
        let cards: String = history
            .hand
            .hole(seat)
            .iter()
            .flatten()
            .map(ToString::to_string)
            .collect();
        writeln!(
            out,
            "  {:<width$}shows {cards}",
            history.position_name(seat)
        )?;
    }
    writeln!(
        out,
        "\nNet {:+.2} bb; the decisions cost {:.2} bb.\n",
        played.net(),
        cost_of(grades)
    )
}
