//! Advice as a table, as one line and as JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::cards::Range;
use crate::game::{Amount, Chips};
use crate::strategy::{ActionValue, Advice, Assumptions};
use crate::study::Inquiry;

/// The most characters of a range that the table shows.
const RANGE_COLUMNS: usize = 46;

/// `range` with its weights to two decimals.
fn rounded(range: &Range) -> Range {
    Range::from_fn(|combo| (100.0 * range.weight(combo)).round() / 100.0)
}

pub fn json(inquiry: &Inquiry, advice: &Advice) -> Value {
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
            "position": inquiry.name(*seat),
            "hero": *seat == inquiry.situation.hero,
            "combos": hundredths(range.combos()),
            "range": range.to_string(),
        })
    });
    json!({
        "action": advice.action.kind(),
        "amount": inquiry.situation.added(advice.action),
        "equity": hundredths(advice.equity),
        "reason": advice.reason,
        "actions": advice.options.iter().map(option).collect::<Vec<_>>(),
        "decimals": inquiry.decimals,
        "ev_unit": if advice.in_prizes { "prizes" } else { "chips" },
        "solved": advice.basis.is_solved(),
        "method": advice.basis.to_string(),
        "line": inquiry.line(advice),
        "line_inferred": inquiry.events.is_empty() || advice.likely_line.is_some(),
        "ranges": ranges.collect::<Vec<_>>(),
    })
}

/// `AhKh  call 40 (75%), raise 120 (25%)  solved`, with the advised action first.
pub fn summary(inquiry: &Inquiry, advice: &Advice) -> String {
    let mut played: Vec<_> = advice
        .options
        .iter()
        .filter(|it| it.frequency > 0.0)
        .collect();
    played.sort_by_key(|option| option.action != advice.action);
    let mix = played.iter().map(|option| match option.added {
        Chips::ZERO => format!("{} ({:.0}%)", option.action.kind(), option.frequency),
        added => {
            let added = Amount::of_chips(added, inquiry.decimals);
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
        inquiry.situation.hole,
        mix.collect::<Vec<_>>().join(", ")
    )
}

pub fn table(
    out: &mut impl Write,
    inquiry: &Inquiry,
    assumptions: &Assumptions,
    advice: &Advice,
) -> io::Result<()> {
    let situation = &inquiry.situation;
    let shown = |chips| Amount::of_chips(chips, inquiry.decimals);
    let big_blind = situation.big_blind.unwrap_or(Chips(1));
    let line = inquiry.line(advice);
    if !line.is_empty() {
        let title = if advice.likely_line.is_some() {
            "Likely line"
        } else {
            "Line"
        };
        writeln!(
            out,
            "{}",
            textwrap::fill(&format!("{title}: {line} to act."), 80)
        )?;
    }
    let (pot, to_call, stack) = (
        shown(situation.pot),
        shown(situation.to_call),
        shown(situation.stack),
    );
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
                    inquiry.decimals.max(1) as usize
                ),
                format!("{:+.2}", option.value / big_blind.as_f64()),
            ),
        };
        let folds = match option.added > situation.to_call {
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
    if !assumptions.payouts.is_empty() && !advice.in_prizes {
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
        let whose = match assumptions.ranges.iter().any(|(given, _)| given == seat) {
            true => "given",
            false if *seat == situation.hero => "you",
            false => "",
        };
        writeln!(
            out,
            "  {:5} {whose:5} {:>6.1} combos  {text}",
            inquiry.name(*seat),
            range.combos()
        )?;
    }
    Ok(())
}
