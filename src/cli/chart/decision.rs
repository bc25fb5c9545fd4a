//! `railbird chart NAME` and `--line`: the equilibrium's mix at one decision before the flop.

use std::{io, iter};

use serde_json::{Map, Value, json};

use crate::adviser::{Chart, ChartAction};
use crate::cards::{HandClass, Range};
use crate::cli::range::grid::{self, Square};
use crate::cli::support;
use crate::game::ActionKind;
use crate::report::{Table, percent};

fn letter(action: &ChartAction) -> char {
    match action.kind {
        ActionKind::Fold => '.',
        ActionKind::Check => 'x',
        kind => kind.to_string().chars().next().unwrap_or_default(),
    }
}

/// Two decimals are as fine as anyone can mix.
pub(super) fn often(range: &Range, class: HandClass) -> f64 {
    (100.0 * range.share(class)).round() / 100.0
}

/// The hand's main action, with its percent if it is mixed; `r6c4` where two share it with no folds.
fn square(chart: &Chart, class: HandClass) -> Square {
    let share = |action: &ChartAction| (letter(action), often(&action.shares, class));
    let is_reached = often(&chart.reach, class) > 0.0;
    let mut shares: Vec<_> = chart.actions.iter().map(share).collect();
    shares.retain(|&(letter, share)| letter != '.' && share > 0.0 && is_reached);
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let tenths = |share: f64| (10.0 * share).round().clamp(1.0, 9.0);
    let text = match shares[..] {
        _ if !is_reached => String::new(),
        [] => ".  ".to_owned(),
        [(letter, 1.0)] => format!("{letter}  "),
        [(letter, share)] => format!("{letter}{} ", tenths(share)),
        [(first, most), (second, rest), ..] => {
            format!("{first}{}{second}{}", tenths(most), tenths(rest))
        }
    };
    let boldness =
        |&(letter, share): &(char, f64)| share * if "cx".contains(letter) { 0.25 } else { 1.0 };
    Square {
        fill: (!shares.is_empty()).then(|| shares.iter().map(boldness).sum()),
        text,
    }
}

/// The names of a hand's figures: its weight, and how often it takes each action.
fn keys(chart: &Chart) -> impl Iterator<Item = String> {
    let key = |action: &ChartAction| action.kind.to_string().replace(' ', "_");
    iter::once("weight".to_owned()).chain(chart.actions.iter().map(key))
}

/// The ranges that give those figures.
fn ranges(chart: &Chart) -> impl Iterator<Item = &Range> {
    iter::once(&chart.reach).chain(chart.actions.iter().map(|it| &it.shares))
}

/// Prints a row of CSV for each starting hand, with how much of it each of the `ranges` has.
pub(super) fn print_csv(
    titles: impl IntoIterator<Item = String>,
    ranges: &[&Range],
) -> io::Result<()> {
    let mut table = Table::new(iter::once("hand".to_owned()).chain(titles));
    for &class in HandClass::by_strength() {
        let cells = ranges.iter().map(|it| often(it, class).to_string());
        table.push(iter::once(class.to_string()).chain(cells));
    }
    table.write_csv(&mut io::stdout())
}

fn object(chart: &Chart, named: Option<(&str, &Range)>) -> Value {
    let action = |action: &ChartAction| {
        json!({
            "action": action.kind,
            "to_big_blinds": action.total.as_f64() / chart.big_blind.as_f64(),
            "frequency": chart.frequency(action),
            "range": chart.range(&[action.kind]).to_string(),
        })
    };
    let hand = |&class: &HandClass| {
        let mut hand = Map::from_iter([("hand".to_owned(), json!(class.to_string()))]);
        hand.extend(keys(chart).zip(ranges(chart).map(|it| json!(often(it, class)))));
        hand
    };
    json!({
        "name": named.map(|(name, _)| name),
        "percent": named.map(|(_, range)| range.percent()),
        "range": named.map(|(_, range)| range.to_string()),
        "method": chart.basis.to_string(),
        "gap": chart.gap,
        "actions": chart.actions.iter().map(action).collect::<Value>(),
        "hands": HandClass::by_strength().iter().map(hand).collect::<Value>(),
    })
}

/// Prints `chart`, and the range that a name picked from it.
pub fn print(
    chart: &Chart,
    named: Option<(&str, &Range)>,
    json: bool,
    csv: bool,
) -> io::Result<()> {
    if json {
        return support::print_json(&object(chart, named));
    } else if csv {
        return print_csv(keys(chart), &Vec::from_iter(ranges(chart)));
    }
    let legend = chart.actions.iter().map(|action| {
        let often = percent(chart.frequency(action));
        [letter(action).to_string(), chart.label(action), often]
    });
    let legend = Table::unheaded(3).left(1).with_rows(legend);
    support::print(format!("{legend}\n"))?;
    grid::print(|class| square(chart, class))?;
    support::print(format!(
        "\nA digit is the tenths of the time; the rest are folds. Suited hands are above the\n\
         diagonal, and a blank hand does not come here.\n{}.\n\
         By best responses from here, all players together would gain {:.4} {}.",
        chart.basis,
        chart.gap.unwrap_or_default(),
        if chart.in_prizes { "in prizes" } else { "bb" }
    ))?;
    named.map_or(Ok(()), |(name, range)| {
        let share = percent(range.percent());
        support::print(format!("\n{name} is {share} of all hands:\n{range}"))
    })
}
