//! `railbird chart --push-fold`.

use std::io;

use anyhow::ensure;
use itertools::Itertools;
use serde_json::{Value, json};

use super::decision::{often, print_csv};
use crate::cards::{HandClass, Range};
use crate::cli::range::{grid, square};
use crate::cli::support::{Status, print, print_json};
use crate::cli::tournament::{Amounts, TournamentArgs};
use crate::game::place_name;
use crate::solver::PushFold;
use crate::study::solution::Terms;
use crate::text::joined;

/// The text leaves out the decisions after three players are all in, if it would have more lines than this.
const MOST_LINES: usize = 100;

pub fn stacks(text: &str) -> Result<Amounts, &'static str> {
    let is_depth = |depth: &f64| (1.0..=200.0).contains(depth);
    let stacks = Amounts::parse(&text.to_lowercase()).ok();
    (stacks.filter(|stacks| stacks.as_f64().iter().all(is_depth))).ok_or(
        "give the shorter stack in big blinds, from 1 to 200, or each player's with commas between",
    )
}

struct Decision {
    player: usize,
    position: &'static str,
    /// The positions of those who are all in before it.
    after: Vec<&'static str>,
    range: Range,
}

fn position(player: usize, players: usize) -> &'static str {
    match (player, players) {
        (0, 2) => "SB",
        _ => place_name(player, players),
    }
}

fn decisions(solved: &PushFold, players: usize) -> Vec<Decision> {
    let ways = (0..players).powerset().cartesian_product(0..players);
    let decision = |(after, player): (Vec<usize>, usize)| {
        Some(Decision {
            range: solved.range(player, &after)?,
            position: position(player, players),
            after: after.iter().map(|&it| position(it, players)).collect(),
            player,
        })
    };
    ways.filter_map(decision).collect()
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
    // The first player's push, and the big blind's answer. One who is all in by the blind calls with anything.
    let [pushed, called] = [solved.range(0, &[]), solved.range(players - 1, &[0])]
        .map(|range| range.unwrap_or_else(Range::random));
    let ante = match antes.iter().sum::<f64>() {
        0.0 => "no ante".to_owned(),
        antes => format!("antes of {} in all", (antes * 1e3).round() / 1e3),
    };
    let goal = (!payoff.is_for_chips()).then_some(", for the prizes");
    let terms = ante + goal.unwrap_or_default();

    if json {
        let hand = |&class: &HandClass| json!({"hand": class.to_string(), "push": often(&pushed, class), "call": often(&called, class)});
        let range = |it: &Decision| {
            json!({
                "player": it.player + 1,
                "position": it.position,
                "action": if it.after.is_empty() { "push" } else { "call" },
                "after": it.after,
                "percent": it.range.percent(),
                "range": it.range.to_string(),
            })
        };
        print_json(&json!({
            "big_blinds": stacks[0].min(stacks[players - 1]),
            "stacks": stacks,
            "push": {"percent": pushed.percent(), "range": pushed.to_string()},
            "call": {"percent": called.percent(), "range": called.to_string()},
            "ranges": decisions.iter().map(range).collect::<Value>(),
            "hands": HandClass::by_strength().iter().map(hand).collect::<Value>(),
        }))?;
    } else if csv {
        let title = |it: &Decision| match it.after[..] {
            [] => format!("{} push", it.position),
            _ => format!("{} call {}", it.position, it.after.join(" ")),
        };
        let (titles, ranges): (Vec<_>, Vec<_>) = match players {
            2 => (vec!["push".into(), "call".into()], vec![&pushed, &called]),
            _ => decisions.iter().map(|it| (title(it), &it.range)).unzip(),
        };
        print_csv(titles, &ranges)?;
    } else if let [small, big] = stacks[..] {
        let depth = small.min(big);
        print(format!(
            "Heads-up with {depth} big blinds, blinds included, and {terms}."
        ))?;
        let does = ["small blind pushes", "big blind calls with"];
        for (who, range) in does.into_iter().zip([pushed, called]) {
            let share = range.percent();
            print(format!("\nThe {who} {share:.1}% of hands:\n{range}\n"))?;
            grid::print(|it| square(it, often(&range, it)))?;
        }
    } else {
        let seated = (0..players).map(|it| format!("{} {}", position(it, players), stacks[it]));
        let seated = joined(seated, ", ");
        print(format!("Big blinds, blinds included: {seated}; {terms}.\n"))?;
        print_list(&decisions)?;
    }
    Ok(Status::Done)
}

fn print_list(decisions: &[Decision]) -> io::Result<()> {
    let is_whole = decisions.len() <= MOST_LINES;
    for it in decisions.iter().filter(|it| is_whole || it.after.len() < 3) {
        let does = match it.after[..] {
            [] => format!("{} pushes first in", it.position),
            _ => format!("{} calls {}", it.position, it.after.join(" and ")),
        };
        let hands = match it.range.is_empty() {
            true => "none".to_owned(),
            false => it.range.to_string(),
        };
        print(format!("{does:28} {:>5.1}%  {hands}", it.range.percent()))?;
    }
    if !is_whole {
        print("\n--csv and --json also have the calls of three or more players.")?;
    }
    Ok(())
}
