//! Advice as a table, as one line and as JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::adviser::{ActionValue, Advice};
use crate::cards::Range;
use crate::game::{Amount, Chips, Spot};

/// The most characters of a range that the table shows.
const RANGE_COLUMNS: usize = 46;

/// `range` with its weights to two decimals.
fn rounded(range: &Range) -> Range {
    Range::from_fn(|combo| (100.0 * range.weight(combo)).round() / 100.0)
}

pub fn json(spot: &Spot, advice: &Advice) -> Value {
    let hundredths = |value: f64| (value * 100.0).round() / 100.0 + 0.0;
    let option = |option: &ActionValue| {
        json!({
            "action": option.action.kind(),
            "amount": option.added,
            "frequency": hundredths(option.frequency),
            "ev": if advice.in_prizes { option.value } else { hundredths(option.value) },
            "folds": hundredths(option.folds),
        })
    };
    let ranges = advice.ranges.iter().map(|(seat, range)| {
        let range = rounded(range);
        json!({
            "position": spot.hand().setup().seat_name(*seat),
            "hero": *seat == spot.hero,
            "combos": hundredths(range.combos()),
            "range": range.to_string(),
        })
    });
    json!({
        "action": advice.action.kind(),
        "amount": spot.added(advice.action),
        "equity": advice.equity.map(hundredths),
        "reason": advice.reason,
        "actions": advice.options.iter().map(option).collect::<Vec<_>>(),
        "decimals": spot.decimals,
        "ev_unit": if advice.in_prizes { "prizes" } else { "chips" },
        "solved": advice.basis.is_solved(),
        "method": advice.basis.to_string(),
        "line": spot.line(),
        "line_inferred": spot.is_inferred,
        "ranges": ranges.collect::<Vec<_>>(),
    })
}

/// `AhKh  call 40 (75%), raise 120 (25%)  solved`, with the advised action first.
pub fn summary(spot: &Spot, advice: &Advice) -> String {
    let mut played: Vec<_> = advice
        .options
        .iter()
        .filter(|it| it.frequency > 0.0)
        .collect();
    played.sort_by_key(|option| option.action != advice.action);
    let mix = played.iter().map(|option| match option.added {
        Chips::ZERO => format!("{} ({:.0}%)", option.action.kind(), option.frequency),
        added => {
            let added = Amount::of_chips(added, spot.decimals);
            format!(
                "{} {added} ({:.0}%)",
                option.action.kind(),
                option.frequency
            )
        }
    });
    let basis = if advice.basis.is_solved() {
        "solved"
    } else {
        "estimated"
    };
    format!(
        "{}  {basis:9}  {}",
        spot.hole,
        mix.collect::<Vec<_>>().join(", ")
    )
}

pub fn table(out: &mut impl Write, spot: &Spot, advice: &Advice) -> io::Result<()> {
    let shown = |chips| Amount::of_chips(chips, spot.decimals);
    let big_blind = spot.big_blind();
    let title = if spot.is_inferred {
        "Likely line"
    } else {
        "Line"
    };
    let line = format!("{title}: {} to act.", spot.line());
    writeln!(out, "{}", textwrap::fill(&line, 80))?;
    let (pot, to_call, stack) = (shown(spot.pot), shown(spot.to_call), shown(spot.stack));
    writeln!(
        out,
        "Pot {pot}, {to_call} to call, {stack} behind, big blind {}.\n",
        shown(big_blind)
    )?;

    let units = if advice.in_prizes {
        ["EV prizes", ""]
    } else {
        ["EV chips", "EV bb"]
    };
    writeln!(
        out,
        "  {:8} {:>9} {:>7} {:>11} {:>8} {:>9}",
        "action", "adds", "played", units[0], units[1], "all fold"
    )?;
    for option in &advice.options {
        let mark = if option.action == advice.action {
            '>'
        } else {
            ' '
        };
        let (value, in_blinds) = match advice.in_prizes {
            true => (format!("{:+.3}", option.value), String::new()),
            false => (
                format!(
                    "{:+.1$}",
                    option.value * shown(Chips(1)).as_f64(),
                    spot.decimals.max(1) as usize
                ),
                format!("{:+.2}", option.value / big_blind.as_f64()),
            ),
        };
        let folds = match option.added > spot.to_call {
            true => format!("{:.0}%", option.folds),
            false => String::new(),
        };
        let (kind, added, often) = (option.action.kind(), shown(option.added), option.frequency);
        let row = format!(
            "{mark} {kind:8} {added:>9} {often:>6.0}% {value:>11} {in_blinds:>8} {folds:>9}"
        );
        writeln!(out, "{}", row.trim_end())?;
    }
    writeln!(
        out,
        "\n{}\n{}.",
        textwrap::fill(&advice.reason, 80),
        advice.basis
    )?;
    if !spot.payouts.is_empty() && !advice.in_prizes {
        writeln!(
            out,
            "This is for chips: after the flop, prizes count only in a call that ends the betting."
        )?;
    }

    writeln!(
        out,
        "\nRanges; --json has them whole, and --range replaces one:"
    )?;
    for (seat, range) in &advice.ranges {
        let range = rounded(range);
        let mut text = range.to_string();
        if text.len() > RANGE_COLUMNS {
            text.truncate(text[..RANGE_COLUMNS].rfind(',').unwrap_or(0));
            text.push_str(",…");
        }
        let whose = match spot.range(*seat).is_some() {
            true => "given",
            false if *seat == spot.hero => "you",
            false => "",
        };
        writeln!(
            out,
            "  {:5} {whose:5} {:>6.1} combos  {text}",
            spot.hand().setup().seat_name(*seat),
            range.combos()
        )?;
    }
    Ok(())
}
