//! `railbird chart --push-fold`.

use std::io::{self, Write};

use anyhow::ensure;
use serde_json::json;

use super::decision::often;
use crate::cards::{HandClass, Range};
use crate::cli::range::{grid, square};
use crate::cli::tournament::{Amounts, TournamentArgs};
use crate::cli::{Status, support};
use crate::game::place_name;
use crate::solver::PushFold;
use crate::study::solution::Terms;

/// The text leaves out the decisions after three players are all in, if it would have more lines than this.
const MOST_LINES: usize = 100;

pub fn stacks(text: &str) -> Result<Amounts, &'static str> {
    let is_depth = |depth: &f64| (1.0..=200.0).contains(depth);
    let stacks = Amounts::parse(&text.to_lowercase()).ok();
    (stacks.filter(|stacks| stacks.as_f64().iter().all(is_depth))).ok_or(
        "give the shorter stack in big blinds, from 1 to 200, or each player's with commas between",
    )
}

/// One player's decision.
struct Decision {
    player: usize,
    /// Those who are all in before it.
    after: Vec<usize>,
    range: Range,
}

fn decisions(solved: &PushFold, players: usize) -> Vec<Decision> {
    let members = |set: usize| (0..players).filter(|it| set >> it & 1 == 1).collect();
    let mut ways: Vec<Vec<usize>> = (0..1 << players).map(members).collect();
    ways.sort_by_key(|after| (after.len(), after.clone()));
    let each = ways
        .iter()
        .flat_map(|after| (0..players).map(move |player| (player, after)));
    let decision = |(player, after): (usize, &Vec<usize>)| {
        let range = solved.range(player, after)?;
        Some(Decision {
            player,
            after: after.clone(),
            range,
        })
    };
    each.filter_map(decision).collect()
}

pub fn run(
    stacks: &Amounts,
    seats: Option<usize>,
    tournament: &TournamentArgs,
    terms: &Terms,
    json: bool,
    csv: bool,
) -> anyhow::Result<Status> {
    let mut stacks = stacks.as_f64();
    if let [all] = stacks[..] {
        stacks = vec![all; seats.unwrap_or(2)];
    }
    let (players, table) = (stacks.len(), tournament.table());
    ensure!(
        seats.is_none_or(|seats| seats == players),
        "--seats: there are {players} stacks"
    );
    let mut antes = vec![table.ante.as_f64(); players];
    antes[players - 1] += table.big_blind_ante.as_f64().min(stacks[players - 1] - 1.0);
    let payoff = terms.payoff(players, PushFold::UNIT)?;
    let solved = PushFold::solve_for(&stacks, &antes, &payoff)?;
    let decisions = decisions(&solved, players);
    let name = |player: usize| {
        if (player, players) == (0, 2) {
            "SB"
        } else {
            place_name(player, players)
        }
    };
    let names = |after: &[usize]| after.iter().map(|&it| name(it)).collect::<Vec<_>>();
    // The first player's push, and the big blind's answer. One who is all in by the blind calls with anything.
    let pushed = solved.range(0, &[]).unwrap_or_else(Range::random);
    let called = solved
        .range(players - 1, &[0])
        .unwrap_or_else(Range::random);

    let mut out = io::stdout().lock();
    if json {
        let hand = |&class: &HandClass| json!({"hand": class.to_string(), "push": often(&pushed, class), "call": often(&called, class)});
        let ranges = decisions.iter().map(
            |Decision {
                 player,
                 after,
                 range,
             }| {
                json!({
                    "player": player + 1,
                    "position": name(*player),
                    "action": if after.is_empty() { "push" } else { "call" },
                    "after": names(after),
                    "percent": range.percent(),
                    "range": range.to_string(),
                })
            },
        );
        support::print_json(&json!({
            "big_blinds": stacks[0].min(stacks[players - 1]),
            "stacks": stacks,
            "push": {"percent": pushed.percent(), "range": pushed.to_string()},
            "call": {"percent": called.percent(), "range": called.to_string()},
            "ranges": ranges.collect::<Vec<_>>(),
            "hands": HandClass::by_strength().iter().map(hand).collect::<Vec<_>>(),
        }))?;
    } else if csv {
        let columns: Vec<(String, &Range)> = match players {
            2 => vec![("push".into(), &pushed), ("call".into(), &called)],
            _ => (decisions.iter())
                .map(|it| match it.after[..] {
                    [] => (format!("{} push", name(it.player)), &it.range),
                    _ => (
                        format!("{} call {}", name(it.player), names(&it.after).join(" ")),
                        &it.range,
                    ),
                })
                .collect(),
        };
        writeln!(
            out,
            "hand{}",
            columns
                .iter()
                .map(|(title, _)| format!(",{title}"))
                .collect::<String>()
        )?;
        for &class in HandClass::by_strength() {
            let cells = columns
                .iter()
                .map(|(_, range)| format!(",{}", often(range, class)));
            writeln!(out, "{class}{}", cells.collect::<String>())?;
        }
    } else {
        let ante = match antes.iter().sum::<f64>() {
            0.0 => "no ante".to_owned(),
            antes => format!("antes of {} in all", (antes * 1e3).round() / 1e3),
        };
        let goal = if payoff.is_for_chips() {
            ""
        } else {
            ", for the prizes"
        };
        if let [small, big] = stacks[..] {
            writeln!(
                out,
                "Heads-up with {} big blinds, blinds included, and {ante}{goal}.",
                small.min(big)
            )?;
            for (who, range) in [
                ("small blind pushes", &pushed),
                ("big blind calls with", &called),
            ] {
                writeln!(
                    out,
                    "\nThe {who} {:.1}% of hands:\n{range}\n",
                    range.percent()
                )?;
                grid::write(&mut out, |class| square(class, often(range, class)))?;
            }
            return Ok(Status::Done);
        }
        let seated: Vec<_> = (0..players)
            .map(|it| format!("{} {}", name(it), stacks[it]))
            .collect();
        writeln!(
            out,
            "Big blinds, blinds included: {}; {ante}{goal}.\n",
            seated.join(", ")
        )?;
        let is_listed = |it: &&Decision| it.after.len() < 3 || decisions.len() <= MOST_LINES;
        for Decision {
            player,
            after,
            range,
        } in decisions.iter().filter(is_listed)
        {
            let does = match after[..] {
                [] => "pushes first in".to_owned(),
                _ => format!("calls {}", names(after).join(" and ")),
            };
            let hands = if range.is_empty() {
                "none".to_owned()
            } else {
                range.to_string()
            };
            writeln!(
                out,
                "{:28} {:>5.1}%  {hands}",
                format!("{} {does}", name(*player)),
                range.percent()
            )?;
        }
        if decisions.len() > MOST_LINES {
            writeln!(
                out,
                "\n--csv and --json also have the calls of three or more players."
            )?;
        }
    }
    Ok(Status::Done)
}
