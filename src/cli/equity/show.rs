//! A result as a table for people, as JSON, and as a CSV row.

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::equity::{Method, PlayerEquity, Query, Report};
use crate::study::Deal;
use crate::text::counted;

const RANGE_COLUMNS: usize = 36;
const BAR_COLUMNS: f64 = 20.0;

/// `items` with `separator` between them.
pub fn joined(items: &[impl Display], separator: &str) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    items.join(separator)
}

pub fn table(out: &mut impl Write, deal: &Deal, report: &Report) -> io::Result<()> {
    for (label, cards) in [("Board", &deal.board), ("Dead ", &deal.dead)] {
        if !cards.is_empty() {
            writeln!(out, "{label}  {}", joined(cards, " "))?;
        }
    }
    if !deal.board.is_empty() || !deal.dead.is_empty() {
        writeln!(out)?;
    }

    let shortened = |name: String| match name.len() {
        0..=RANGE_COLUMNS => name,
        _ => format!("{}…", &name[..RANGE_COLUMNS - 1]),
    };
    let names: Vec<_> = (deal.ranges.iter().map(ToString::to_string).map(shortened)).collect();
    let width = names.iter().fold(6, |w, name| name.chars().count().max(w));
    let exact = report.method == Method::Exact;
    // Enough decimals to show the first digit of the smallest error that was asked for.
    let decimals = match report.players[0].std_error {
        error if error > 0.0 => (-error.log10().floor()).clamp(2.0, 5.0) as usize,
        _ => 2,
    };
    let wide = decimals + 5;
    let error_column = |text: String| {
        if exact {
            String::new()
        } else {
            format!(" {text:>wide$}")
        }
    };
    let error = error_column("Error".into());
    writeln!(
        out,
        "{:width$}  {:>wide$}{error}  {:>7}  {:>7}",
        "Player", "Equity", "Win", "Tie"
    )?;
    for (name, player) in names.iter().zip(&report.players) {
        let PlayerEquity { win, tie, .. } = player;
        let equity = format!("{:.decimals$}%", player.equity);
        let error = error_column(format!("±{:.decimals$}", player.std_error));
        let mut line = format!("{name:width$}  {equity:>wide$}{error}  {win:>6.2}%  {tie:>6.2}%  ");
        if line.chars().count() + BAR_COLUMNS as usize <= 80 {
            line += &"█".repeat((player.equity / 100.0 * BAR_COLUMNS).round() as usize);
        }
        writeln!(out, "{}", line.trim_end())?;
    }

    let count = match report.trials {
        u64::MAX => "over 10^19 deals".into(),
        trials => counted(trials, "deal"),
    };
    let (how, note) = if exact {
        ("Exact", "")
    } else {
        ("Sampled", "; ± is one standard error")
    };
    writeln!(out, "\n{how}: {count} in {:.1?}{note}", report.elapsed)
}

pub fn json(deal: &Deal, report: &Report) -> Value {
    let players = deal.ranges.iter().zip(&report.players);
    let players = players.map(|(range, player)| {
        json!({
            "range": range.to_string(),
            "equity": player.equity,
            "win": player.win,
            "tie": player.tie,
            "std_error": player.std_error,
        })
    });
    json!({
        "method": report.method.to_string(),
        "trials": report.trials,
        "elapsed_ms": report.elapsed.as_micros() as f64 / 1e3,
        "board": deal.board,
        "dead": deal.dead,
        "players": players.collect::<Value>(),
    })
}

/// Rows are written as they are solved, so there are columns for as many players as any may have.
pub fn csv_header() -> Vec<String> {
    let spot = ["spot", "players", "board", "dead", "method", "trials"].map(String::from);
    let figures = |n| ["equity", "win", "tie", "std_error"].map(|name| format!("{name}_{n}"));
    let players = (1..=Query::MAX_PLAYERS).flat_map(figures);
    spot.into_iter().chain(players).collect()
}

/// No input is echoed as typed. Canonical ranges and cards start with a letter or a digit, so no cell
/// can be taken for a formula.
pub fn csv_row(number: u64, deal: &Deal, report: &Report) -> Vec<String> {
    let mut cells = vec![
        number.to_string(),
        joined(&deal.ranges, "|"),
        joined(&deal.board, ""),
        joined(&deal.dead, ""),
        report.method.to_string(),
        report.trials.to_string(),
    ];
    let width = cells.len() + 4 * Query::MAX_PLAYERS;
    for player in &report.players {
        let figures = [player.equity, player.win, player.tie, player.std_error];
        cells.extend(figures.map(|figure| format!("{figure:.6}")));
    }
    cells.resize(width, String::new());
    cells
}
