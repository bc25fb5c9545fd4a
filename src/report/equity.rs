//! Equities as a table for people, as JSON, and as a CSV row.

use serde_json::{Value, json};

use super::{Table, left, right};
use crate::equity::{Method, Query, Report};
use crate::study::Deal;
use crate::text::{counted, joined};

const RANGE_COLUMNS: usize = 36;
/// Beside a longer range, a terminal has no room for the bar.
const RANGE_COLUMNS_WITH_BAR: usize = 22;

/// The cards, a row for each player, and how the figures were reached.
pub fn text(deal: &Deal, report: &Report) -> String {
    let mut text = String::new();
    for (label, cards) in [("Board", &deal.board), ("Dead ", &deal.dead)] {
        text.extend((!cards.is_empty()).then(|| format!("{label}  {}\n", joined(cards, " "))));
    }
    text.extend((!text.is_empty()).then_some('\n'));
    let count = match report.trials {
        u64::MAX => "over 10^19 deals".into(),
        trials => counted(trials, "deal"),
    };
    let (how, note) = match report.method {
        Method::Exact => ("Exact", ""),
        _ => ("Sampled", "; ± is one standard error"),
    };
    let (table, time) = (table(deal, report), report.elapsed);
    format!("{text}{table}\n\n{how}: {count} in {time:.1?}{note}")
}

fn table(deal: &Deal, report: &Report) -> Table {
    // Enough decimals to show the first digit of the smallest error that was asked for.
    let places = match report.players[0].std_error {
        error if error > 0.0 => (-error.log10().floor()).clamp(2.0, 5.0) as usize,
        _ => 2,
    };
    let names: Vec<_> = deal.ranges.iter().map(ToString::to_string).collect();
    let columns = [
        left("Player"),
        right("Equity"),
        right("Error").only_if(report.method != Method::Exact),
        right("Win"),
        right("Tie"),
        left("").only_if(names.iter().all(|it| it.len() <= RANGE_COLUMNS_WITH_BAR)),
    ];
    let rows = std::iter::zip(names, &report.players).map(|(name, player)| {
        [
            match name.len() {
                0..=RANGE_COLUMNS => name,
                _ => format!("{}…", &name[..RANGE_COLUMNS - 1]),
            },
            format!("{:.places$}%", player.equity),
            format!("±{:.places$}", player.std_error),
            format!("{:.2}%", player.win),
            format!("{:.2}%", player.tie),
            "█".repeat((player.equity / 5.0).round() as usize),
        ]
    });
    Table::of(columns, Vec::new()).with_rows(rows)
}

/// The object of `equity`.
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
