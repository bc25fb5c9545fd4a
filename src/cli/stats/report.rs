//! The figures of `stats` for a terminal.

use std::io::{self, Write};

use crate::history::Currency;
use crate::history::stats::tables::title;
use crate::history::stats::{Grouping, Habit, PlayerStats, Style, Winnings, tables};
use crate::text::{counted, grouped};

/// How many players a table lists, unless they are asked for, and how many beside a hero.
const LISTED: usize = 50;
const BESIDE_HERO: usize = 10;
/// How many of the best and of the worst starting hands are shown.
const EXTREMES: usize = 5;

fn write_table(out: &mut impl Write, table: &[Vec<String>]) -> io::Result<()> {
    writeln!(out, "\n{}", tables::lines(table).join("\n"))
}

pub fn write(
    out: &mut impl Write,
    hands: u64,
    players: &[PlayerStats],
    chosen: bool,
) -> io::Result<()> {
    writeln!(out, "{}", counted(hands, "hand"))?;
    let Some(first) = players.first() else {
        return Ok(());
    };
    let listed = match (chosen, first.hero) {
        (true, _) => players.len(),
        (false, true) => BESIDE_HERO,
        (false, false) => LISTED,
    };
    let mut currencies: Vec<Currency> = players.iter().map(|player| player.currency).collect();
    currencies.sort();
    currencies.dedup();
    for &currency in &currencies {
        let all = || players.iter().filter(|player| player.currency == currency);
        if currencies != [Currency::Unstated] {
            write!(out, "\nIn {currency}:")?;
        }
        write_table(out, &tables::players(all().take(listed)))?;
        if let more @ 1.. = all().count().saturating_sub(listed) {
            writeln!(
                out,
                "… and {} with fewer hands; see --player or --csv",
                grouped(more as u64)
            )?;
        }
    }
    writeln!(
        out,
        "\nVPIP, PFR: % of hands with a preflop call or raise, and with a raise.\n\
         AF: postflop bets and raises for each call. SD: showdowns, and those won."
    )?;
    if !chosen && !first.hero && first.style != Style::default() {
        write_styles(out, &players[..players.len().min(listed)])?;
    }
    let is_studied = |player: &&PlayerStats| chosen || player.name == first.name;
    players
        .iter()
        .filter(is_studied)
        .try_for_each(|player| write_player(out, player))
}

/// The habits of `players`, in two tables that each fit a terminal.
fn write_styles(out: &mut impl Write, players: &[PlayerStats]) -> io::Result<()> {
    for (title, habits) in [("Raises first in", 0..9), ("Later", 9..Habit::ALL.len())] {
        let row = |name: &str, cell: &dyn Fn(usize) -> String| {
            [tables::name(name)]
                .into_iter()
                .chain(habits.clone().map(cell))
                .collect()
        };
        let mut table = vec![row(title, &|habit| Habit::ALL[habit].2.to_owned())];
        for player in players {
            table.push(row(player.name, &|habit| {
                tables::tenths(player.style.0[habit].percent())
            }));
        }
        table.push(row("(equilibrium)", &|habit| {
            tables::tenths(players[0].reference(Habit::ALL[habit].1))
        }));
        write_table(out, &table)?;
    }
    writeln!(
        out,
        "\nEach is a % of its chances, which --player counts. F is a fold to that; F limp is\n\
         a fold to a raise after limping. A lead is a bet on the flop into the raiser."
    )
}

fn write_player(out: &mut impl Write, player: &PlayerStats) -> io::Result<()> {
    writeln!(out, "\n── {} ──", title(player))?;
    write_table(out, &tables::winnings(player))?;
    for by in [Grouping::Position, Grouping::Hand] {
        let mut groups = player.groups(by);
        let hidden = groups.len().saturating_sub(2 * EXTREMES);
        if hidden > 0 {
            groups.drain(EXTREMES..EXTREMES + hidden);
        }
        if !groups.is_empty() {
            write_table(out, &tables::groups(by, &groups, player.decimals))?;
        }
        if hidden > 0 {
            writeln!(
                out,
                "These won and lost most; --by hand has the {hidden} between them."
            )?;
        }
    }
    write_table(out, &tables::style(player))?;
    let curve = player.curve(Winnings::All);
    if curve.totals().iter().any(|&total| total != 0.0) {
        writeln!(out, "\nWinnings of {}", title(player))?;
        let one = f64::from(10u32.pow(player.decimals));
        let label = |amount: f64| tables::money((amount * one).round() as i128, player.decimals);
        writeln!(out, "{}", curve.graph(64, 10, label).join("\n"))?;
    }
    Ok(())
}

pub fn write_groups(out: &mut impl Write, players: &[PlayerStats], by: Grouping) -> io::Result<()> {
    for player in players {
        write!(out, "{}:", title(player))?;
        write_table(
            out,
            &tables::groups(by, &player.groups(by), player.decimals),
        )?;
        writeln!(out)?;
    }
    writeln!(out, "No luck: bb/100 with each all-in paid by its equity.")
}
