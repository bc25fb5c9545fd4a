//! A node over many boards as a table, as CSV and as JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Table, fill, left, right, write_csv_row};
use crate::cards::Texture;
use crate::solver::{Branch, Next};
use crate::study::boards::{Figures, Report, Row, View};
use crate::study::solution::{branch_name, chips, ev_unit, money, rounded};
use crate::text::{cell, counted, joined};

/// How many characters make the picture of a row's actions.
const BAR: usize = 20;

/// What the report is of: `49 flops, after x: BTN to act, pot 5.5`.
pub fn title(report: &Report) -> String {
    let (node, line) = (&report.node, report.line("?"));
    let boards = match report.is_of_flops() {
        true => counted(report.rows.len(), "flop"),
        false => format!(
            "The cards after {}",
            joined(&node.board[..node.board.len() - 1], "")
        ),
    };
    let next = match node.next {
        Next::Action(side) => format!("{} to act, ", report.names[side.index()]),
        _ => String::new(),
    };
    let line = if line.is_empty() {
        line
    } else {
        format!(", at {line}")
    };
    format!(
        "{boards}{line}: {next}pot {}",
        chips(node.pot, report.decimals)
    )
}

/// The figures of `rows`. The first column names each, and the last is for its picture.
pub fn table<'a>(report: &Report, rows: impl IntoIterator<Item = &'a Row>) -> Table {
    let (node, names) = (&report.node, &report.names);
    let mut columns = vec![
        left(""),
        right("reached").only_if(!node.line.is_empty() && report.is_of_flops()),
    ];
    columns.extend(node.actions.iter().map(|it| right(it.word.clone())));
    columns.extend(names.iter().map(|name| right(format!("EV {name}"))));
    columns.extend(names.iter().map(|name| right(format!("eq {name}"))));
    columns.push(fill(""));
    let blanks = columns.len() - 2;
    let row = |row: &Row| {
        let mut cells = vec![row.name.clone()];
        if let Ok(figures) = &row.figures {
            let percents = [&[figures.reached][..], &figures.frequencies].concat();
            cells.extend(percents.iter().map(|it| format!("{it:.0}%")));
            cells.extend(
                figures
                    .evs
                    .iter()
                    .map(|&ev| money(ev, node, report.decimals)),
            );
            cells.extend(figures.equities.iter().map(|it| format!("{it:.1}%")));
        }
        cells.resize(1 + blanks, "-".to_owned());
        cells
            .into_iter()
            .chain([row.note().unwrap_or_default().to_owned()])
    };
    Table::of(columns, Vec::new()).with_rows(rows.into_iter().map(row))
}

/// The report for a terminal, with a bar of each row's actions.
pub fn text(report: &Report, view: &View) -> String {
    let ((mut rows, mean), actions) = (report.rows(view), &report.node.actions);
    rows.push(mean);
    let shade = |at: usize| match actions[at] {
        Branch {
            pot_percent: 0.0,
            amount: 0,
            ..
        } => '·',
        Branch {
            pot_percent: 0.0, ..
        } => '░',
        _ => ['█', '▒', '▓', '▚'][(actions.len() - 1 - at) % 4],
    };
    let mut table = table(report, &rows);
    for (cells, row) in table
        .rows
        .iter_mut()
        .zip(&rows)
        .filter(|it| it.1.note().is_none())
    {
        let (mut bar, mut sum) = (Vec::new(), 0.0);
        for (at, percent) in row
            .figures
            .iter()
            .flat_map(|it| &it.frequencies)
            .enumerate()
        {
            sum += percent;
            bar.resize((sum / 100.0 * BAR as f64).round() as usize, shade(at));
        }
        cells.pop();
        cells.push(String::from_iter(bar).into());
    }
    let key = |(at, branch)| format!("{} {}", shade(at), branch_name(branch, report.decimals));
    let legend = joined(actions.iter().enumerate().map(key), "   ");
    format!("{}.\n\n{table}\n\n{legend}", title(report))
        .trim_end()
        .to_owned()
}

/// The same as CSV. EVs are in the unit that the amounts were typed in.
pub fn write_csv(out: &mut impl Write, report: &Report, view: &View) -> io::Result<()> {
    let (node, parts) = (
        &report.node,
        Texture::PARTS.iter().filter(|_| view.group_by.is_none()),
    );
    let first = view.group_by.map_or("board", |part| Texture::PARTS[part].0);
    let words = [first]
        .into_iter()
        .chain(parts.map(|it| it.0))
        .chain(["weight", "reached"]);
    let mut heading: Vec<_> = words.map(str::to_owned).collect();
    heading.extend(
        node.actions
            .iter()
            .map(|it| branch_name(it, report.decimals) + " frequency"),
    );
    for figure in ["ev", "equity"] {
        heading.extend(
            report
                .names
                .iter()
                .map(|name| cell(&format!("{name} {figure}"))),
        );
    }
    write_csv_row(out, heading.iter().map(String::as_str).chain(["note"]))?;
    for row in report.rows(view).0 {
        let mut cells = vec![row.name.clone()];
        if view.group_by.is_none() {
            cells.extend(row.texture().0.map(str::to_owned));
        }
        cells.push(row.weight.to_string());
        if let Ok(it) = &row.figures {
            let evs = it.evs.iter().map(|ev| ev / ev_unit(node, report.decimals));
            let figures = [it.reached]
                .into_iter()
                .chain(it.frequencies.clone())
                .chain(evs);
            cells.extend(
                figures
                    .chain(it.equities.clone())
                    .map(|it| rounded(it).to_string()),
            );
        }
        cells.resize(heading.len(), String::new());
        write_csv_row(
            out,
            cells
                .iter()
                .map(String::as_str)
                .chain([row.note().unwrap_or_default()]),
        )?;
    }
    Ok(())
}

/// The object of `flops`, and of `solve --next-card`.
pub fn json(report: &Report, view: &View) -> Value {
    let node = &report.node;
    let entry = |row: &Row| {
        let figure = |list: fn(&Figures) -> &Vec<f64>, at: usize| {
            row.figures.as_ref().ok().map(|it| rounded(list(it)[at]))
        };
        let player =
            |at| json!({"ev": figure(|it| &it.evs, at), "equity": figure(|it| &it.equities, at)});
        let action = |(at, it): (usize, &Branch)| {
            let frequency = figure(|it| &it.frequencies, at);
            json!({"action": it.kind, "amount": it.amount, "frequency": frequency, "total": it.total, "word": it.word})
        };
        let mut entry = match row.board.is_empty() {
            true => json!({"name": row.name}),
            false => {
                let parts = Texture::PARTS.iter().zip(row.texture().0);
                json!({"board": row.board, "texture": parts.map(|(part, word)| (part.0, word)).collect::<Value>()})
            }
        };
        entry["weight"] = row.weight.into();
        entry["reached"] = row
            .figures
            .as_ref()
            .ok()
            .map(|it| rounded(it.reached))
            .into();
        entry["players"] = (0..node.players.len()).map(player).collect();
        entry["actions"] = node.actions.iter().enumerate().map(action).collect();
        entry["note"] = row.note().into();
        entry
    };
    let entries = |view: &View| report.rows(view).0.iter().map(entry).collect::<Value>();
    let each = View {
        group_by: None,
        ..view.clone()
    };
    json!({
        "line": report.line("?"),
        "pot": node.pot,
        "decimals": report.decimals,
        "player": if let Next::Action(side) = node.next { Some(side.index()) } else { None },
        "names": report.names,
        "mean": entry(&report.rows(view).1),
        "groups": view.group_by.map(|_| entries(view)),
        (if report.is_of_flops() { "flops" } else { "cards" }): entries(&each),
    })
}
