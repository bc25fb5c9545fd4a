//! A node before and after locks, and what the answer to them gains.

use super::{Table, percent};
use crate::solver::Node;
use crate::study::solution::{Gains, money};
use crate::text::joined;

/// The actions' frequencies and the players' EVs, in a row for each of the two nodes.
pub fn table([before, after]: [&Node; 2], names: &[String], decimals: u32) -> Table {
    let actions = after.actions.iter().map(|it| it.word.clone());
    let headings = actions.chain(names.iter().map(|name| format!("EV {name}")));
    let row = |(name, node): (&str, &Node)| {
        let mut row = vec![name.to_owned()];
        row.extend(node.actions.iter().map(|it| percent(it.frequency)));
        row.extend(node.players.iter().map(|it| money(it.ev, node, decimals)));
        row
    };
    Table::new([String::new()].into_iter().chain(headings))
        .with_rows([("before", before), ("after", after)].map(row))
}

/// `From the start: BB loses 0.21 (3.8% of the pot), BTN gains 0.21 (3.8%).`
pub fn gains(Gains { start, evs }: &Gains, names: &[String], decimals: u32) -> String {
    let pot = start.pot_in_prizes.unwrap_or(start.pot as f64);
    let players = names.iter().zip(evs);
    let players = players.filter_map(|(name, &ev)| Some((name, ev?)));
    let changes = players.enumerate().map(|(at, (name, ev))| {
        let verb = if ev < 0.0 { "loses" } else { "gains" };
        let of = if at == 0 { " of the pot" } else { "" };
        let (amount, percent) = (money(ev.abs(), start, decimals), 100.0 * ev.abs() / pot);
        format!("{name} {verb} {amount} ({percent:.1}%{of})")
    });
    let from = start.line.last().map_or("start", String::as_str);
    format!("From the {from}: {}.", joined(changes, ", "))
}
