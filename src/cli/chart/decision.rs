//! `railbird chart NAME` and `--line`: the equilibrium's mix at one decision before the flop.

use std::io::{self, Write};

use serde_json::{Map, json};

use crate::adviser::{Chart, ChartAction};
use crate::cards::{HandClass, Range};
use crate::cli::range::grid::{self, Square};
use crate::cli::{Status, support};
use crate::game::ActionKind;

fn letter(action: &ChartAction) -> char {
    match action.kind {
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
    let staying = chart
        .actions
        .iter()
        .filter(|action| action.kind != ActionKind::Fold);
    let mut shares: Vec<_> = staying
        .map(|it| (letter(it), often(&it.shares, class)))
        .collect();
    shares.retain(|&(_, share)| share > 0.0);
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let tenths = |share: f64| (10.0 * share).round().clamp(1.0, 9.0);
    let text = match shares[..] {
        _ if often(&chart.reach, class) == 0.0 => {
            return Square {
                text: String::new(),
                fill: None,
            };
        }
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

/// Prints `chart`, and the range that a name picked from it.
pub fn run(
    chart: &Chart,
    named: Option<(&str, &Range)>,
    json: bool,
    csv: bool,
) -> anyhow::Result<Status> {
    let mut out = io::stdout().lock();
    let key = |action: &ChartAction| action.kind.to_string().replace(' ', "_");
    if json {
        let action = |action: &ChartAction| {
            json!({
                "action": action.kind,
                "to_big_blinds": action.total.as_f64() / chart.big_blind.as_f64(),
                "frequency": chart.frequency(action),
                "range": chart.range(&[action.kind]).to_string(),
            })
        };
        let hand = |&class: &HandClass| {
            let own = [
                ("hand".into(), json!(class.to_string())),
                ("weight".into(), json!(often(&chart.reach, class))),
            ];
            let mix = chart
                .actions
                .iter()
                .map(|it| (key(it), json!(often(&it.shares, class))));
            own.into_iter().chain(mix).collect::<Map<_, _>>()
        };
        support::print_json(&json!({
            "name": named.map(|(name, _)| name),
            "percent": named.map(|(_, range)| range.percent()),
            "range": named.map(|(_, range)| range.to_string()),
            "method": chart.basis.to_string(),
            "actions": chart.actions.iter().map(action).collect::<Vec<_>>(),
            "hands": HandClass::by_strength().iter().map(hand).collect::<Vec<_>>(),
        }))?;
    } else if csv {
        writeln!(
            out,
            "hand,weight{}",
            chart
                .actions
                .iter()
                .map(|it| format!(",{}", key(it)))
                .collect::<String>()
        )?;
        for &class in HandClass::by_strength() {
            let cells = chart
                .actions
                .iter()
                .map(|it| format!(",{}", often(&it.shares, class)));
            writeln!(
                out,
                "{class},{}{}",
                often(&chart.reach, class),
                cells.collect::<String>()
            )?;
        }
    } else {
        for action in &chart.actions {
            let letter = if action.kind == ActionKind::Fold {
                '.'
            } else {
                letter(action)
            };
            writeln!(
                out,
                "{letter}  {:16} {:>5.1}%",
                chart.label(action),
                chart.frequency(action)
            )?;
        }
        writeln!(out)?;
        grid::write(&mut out, |class| square(chart, class))?;
        writeln!(
            out,
            "\nA digit is the tenths of the time; the rest are folds. Suited hands are above the"
        )?;
        writeln!(
            out,
            "diagonal, and a blank hand does not come here. {}.",
            chart.basis
        )?;
        if let Some((name, range)) = named {
            writeln!(
                out,
                "\n{name} is {:.1}% of all hands:\n{range}",
                range.percent()
            )?;
        }
    }
    Ok(Status::Done)
}
