//! A node over many boards as a table, as CSV and as JSON.

use serde_json::{Value, json};

use super::{Table, fill, left, right};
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
    let before = joined(&node.board[..node.board.len() - 1], "");
    let boards = match report.is_of_flops() {
        true => counted(report.rows.len(), "flop"),
        false => format!("The cards after {before}"),
    };
    let next = match node.next {
        Next::Action(side) => format!("{} to act, ", report.names[side.index()]),
        _ => String::new(),
    };
    let at = if line.is_empty() { "" } else { ", at " };
    let pot = chips(node.pot, report.decimals);
    format!("{boards}{at}{line}: {next}pot {pot}")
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
            let evs = figures.evs.iter();
            cells.extend(evs.map(|&ev| money(ev, node, report.decimals)));
            cells.extend(figures.equities.iter().map(|it| format!("{it:.1}%")));
        }
        cells.resize(1 + blanks, "-".to_owned());
        cells.push(row.note().unwrap_or_default().to_owned());
        cells
    };
    Table::of(columns, Vec::new()).with_rows(rows.into_iter().map(row))
}

/// The report for a terminal, with a bar of each row's actions.
pub fn text(report: &Report, view: &View) -> String {
    let ((mut rows, mean), actions) = (report.rows(view), &report.node.actions);
    rows.push(mean);
    let shade = |at: usize| match (actions[at].pot_percent, actions[at].amount) {
        (0.0, 0) => '·',
        (0.0, _) => '░',
        _ => ['█', '▒', '▓', '▚'][(actions.len() - 1 - at) % 4],
    };
    let mut table = table(report, &rows);
    for (cells, row) in table.rows.iter_mut().zip(&rows) {
        let (Ok(figures), None) = (&row.figures, row.note()) else {
            continue;
        };
        let (mut bar, mut sum) = (Vec::new(), 0.0);
        for (at, percent) in figures.frequencies.iter().enumerate() {
            sum += percent;
            bar.resize((sum / 100.0 * BAR as f64).round() as usize, shade(at));
        }
        cells.pop();
        cells.push(String::from_iter(bar).into());
    }
    let key = |(at, branch)| format!("{} {}", shade(at), branch_name(branch, report.decimals));
    let legend = joined(actions.iter().enumerate().map(key), "   ");
    let text = format!("{}.\n\n{table}\n\n{legend}", title(report));
    text.trim_end().to_owned()
}

/// The same for a spreadsheet. EVs are in the unit that the amounts were typed in.
pub fn sheet(report: &Report, view: &View) -> Table {
    let (node, decimals) = (&report.node, report.decimals);
    let mut words = match view.group_by {
        Some(part) => vec![Texture::PARTS[part].0],
        None => [&["board"][..], &Texture::PARTS.map(|it| it.0)].concat(),
    };
    words.extend(["weight", "reached"]);
    let mut heading: Vec<_> = words.into_iter().map(String::from).collect();
    let frequency = |branch| branch_name(branch, decimals) + " frequency";
    heading.extend(node.actions.iter().map(frequency));
    for figure in ["ev", "equity"] {
        let names = report.names.iter();
        heading.extend(names.map(|name| cell(&format!("{name} {figure}"))));
    }
    let mut table = Table::new(heading.iter().map(String::as_str).chain(["note"]));
    for row in report.rows(view).0 {
        let mut cells = vec![row.name.clone()];
        if view.group_by.is_none() {
            cells.extend(row.texture().0.map(str::to_owned));
        }
        cells.push(row.weight.to_string());
        if let Ok(it) = &row.figures {
            let unit = ev_unit(node, decimals);
            let evs: Vec<_> = it.evs.iter().map(|ev| ev / unit).collect();
            let figures = [&[it.reached][..], &it.frequencies, &evs, &it.equities].concat();
            cells.extend(figures.into_iter().map(|it| rounded(it).to_string()));
        }
        cells.resize(heading.len(), String::new());
        cells.push(row.note().unwrap_or_default().to_owned());
        table.push(cells);
    }
    table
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
        entry["reached"] = json!(row.figures.as_ref().ok().map(|it| rounded(it.reached)));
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
