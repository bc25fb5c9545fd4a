//! Advice as a table, as one line and as JSON.

use serde_json::{Value, json};

use super::range::in_words;
use super::{Table, fill, percent, right, solved};
use crate::adviser::{ActionValue, Advice, ComboPlay};
use crate::cards::Range;
use crate::game::{Action, Amount, Chips, Seat, Spot, Unit};
use crate::study::Odds;
use crate::text::joined;

/// `fold`, or `call 40` with the chips that it adds.
fn name(spot: &Spot, option: &ActionValue) -> String {
    match option.added {
        Chips::ZERO => option.action.kind().to_string(),
        added => format!("{} {}", option.action.kind(), spot.unit.amount(added)),
    }
}

/// In percent: the equity at a showdown that follows, how often a bet or raise wins at once, and how
/// often it would have to, to do as well as folding. The player has this `equity` now.
fn chances(spot: &Spot, option: &ActionValue, equity: Option<f64>) -> [Option<f64>; 3] {
    let (pot, folds) = (spot.pot.as_f64(), option.folds / 100.0);
    let loss = ((option.value - folds * pot) / (1.0 - folds).max(1e-6)).min(0.0);
    let is_raise = option.added > spot.to_call;
    [
        (option.equity_if_called.or(equity)).filter(|_| option.action != Action::Fold),
        is_raise.then_some(option.folds),
        is_raise.then(|| 100.0 * loss / (loss - pot) + 0.0),
    ]
}

/// A row for each action, of which the one advised is starred. Values are also `in_blinds` if that is wanted.
pub fn actions(spot: &Spot, advice: &Advice, equity: Option<f64>, in_blinds: bool) -> Table {
    let columns = [
        fill("  action").width(16),
        right("played"),
        right(if advice.in_prizes { "EV prizes" } else { "EV" }).width(8),
        right("EV bb").only_if(in_blinds && !advice.in_prizes),
        right("equity"),
        right("folds"),
        right("break-even").only_if(!advice.in_prizes),
    ];
    let row = |option: &ActionValue| {
        let is_advised = option.action == advice.action;
        let star = if is_advised { '★' } else { ' ' };
        let figures = [
            format!("{star} {}", name(spot, option)),
            format!("{:.0}%", option.frequency),
            match option.value / spot.unit.scale() {
                _ if advice.in_prizes => format!("{:+.3}", option.value),
                value if value.abs() >= 1e3 => format!("{value:+.0}"),
                value => format!("{value:+.0$}", spot.unit.0.max(2) as usize),
            },
            format!("{:+.2}", option.value / spot.big_blind().as_f64()),
        ];
        let chances = chances(spot, option, equity).map(|it| it.map(percent).unwrap_or_default());
        figures.into_iter().chain(chances)
    };
    Table::of(columns, Vec::new()).with_rows(advice.options.iter().map(row))
}

/// What a call costs in equity, or that there is nothing to call.
pub fn price(odds: &Odds) -> String {
    let needed = odds.stakes.required_equity();
    match odds.stakes.pot_odds() {
        Some(odds) => format!("{odds:.1} to 1: a call needs {needed:.1}%"),
        None => "Checking is free".to_owned(),
    }
}

/// The `odds` of `analyze`, with every amount whole: in cents, if any has decimals.
pub fn odds_json(odds: &Odds) -> Value {
    let (stakes, spot, advice) = (odds.stakes, &odds.spot, &odds.advice);
    let added = advice.options.iter().map(|it| spot.unit.amount(it.added));
    let given = [stakes.pot, stakes.to_call].into_iter().chain(stakes.stack);
    let unit = Unit::common(added.chain(given));
    let whole = |amount: Amount| unit.chips(amount).ok();
    let action = |option: &ActionValue| {
        let [equity, folds, break_even_folds] = chances(spot, option, Some(odds.equity));
        json!({
            "action": option.action.kind(),
            "amount": whole(spot.unit.amount(option.added)),
            "frequency": option.frequency,
            "advised": option.action == advice.action,
            "ev": option.value * (unit.scale() / spot.unit.scale()),
            "equity": equity,
            "folds": folds,
            "break_even_folds": break_even_folds,
        })
    };
    json!({
        "pot": whole(stakes.pot),
        "to_call": whole(stakes.to_call),
        "stack": stakes.stack.and_then(whole),
        "decimals": unit,
        "pot_odds": stakes.pot_odds(),
        "required_equity": stakes.required_equity(),
        "equity": odds.equity,
        "solved": advice.basis.is_solved(),
        "method": advice.basis.to_string(),
        "error": advice.error.map(|it| it * (unit.scale() / spot.unit.scale())),
        "line": spot.line(),
        "actions": advice.options.iter().map(action).collect::<Value>(),
    })
}

/// The object of `advise`.
pub fn json(spot: &Spot, advice: &Advice, whole_range: bool) -> Value {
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
        let range = Range::from_fn(|combo| significant(range.weight(combo)));
        json!({
            "position": spot.hand().setup().seat_name(*seat),
            "hero": *seat == spot.hero,
            "combos": hundredths(range.combos()),
            "range": range.to_string(),
        })
    });
    let combo = |it: ComboPlay| {
        json!({
            "combo": it.combo.to_string(),
            "weight": it.weight,
            "frequencies": it.frequencies,
            "evs": it.values,
        })
    };
    // Rounding the values must not put the mix outside its error.
    let error = |error: f64| match advice.in_prizes || error == 0.0 {
        true => error,
        false => hundredths(error + 0.015),
    };
    let mut object = json!({
        "action": advice.action.kind(),
        "amount": spot.added(advice.action),
        "equity": advice.equity.map(hundredths),
        "reason": advice.reason,
        "actions": advice.options.iter().map(option).collect::<Value>(),
        "decimals": spot.unit,
        "ev_unit": if advice.in_prizes { "prizes" } else { "chips" },
        "solved": advice.basis.is_solved(),
        "method": advice.basis.to_string(),
        "error": advice.error.map(error),
        "line": spot.line(),
        "line_inferred": spot.is_inferred,
        "ranges": ranges.collect::<Value>(),
    });
    if whole_range {
        let combos = advice.whole_range(spot.hero);
        object["combos"] = combos.into_iter().map(combo).collect();
    }
    object
}

/// `weight` to two digits, so that a rare hand stays in its range.
fn significant(weight: f64) -> f64 {
    let scale = 10f64.powf(1.0 - weight.max(1e-5).log10().floor());
    (weight * scale).round().max(f64::from(weight > 0.0)) / scale
}

/// How the advice was reached, and how far its values may be off.
pub fn method(spot: &Spot, advice: &Advice) -> String {
    let off = match advice.error {
        None => "an amount that has not been measured".to_owned(),
        Some(error) if advice.in_prizes => format!("{error:.3}"),
        Some(error) => format!("{:.2} bb", error / spot.big_blind().as_f64()),
    };
    format!("{}. The values may be off by {off}.", advice.basis)
}

/// `AhKh  solved     call 40 (75%), raise 120 (25%)`, with the advised action first.
pub fn summary(spot: &Spot, advice: &Advice) -> String {
    let mut played = advice.options.clone();
    played.retain(|option| option.frequency > 0.0);
    played.sort_by_key(|option| option.action != advice.action);
    let share = |option| format!("{} ({:.0}%)", name(spot, &option), option.frequency);
    let basis = solved(advice.basis.is_solved());
    let mix = played.into_iter().map(share);
    format!("{}  {basis:9}  {}", spot.hole, joined(mix, ", "))
}

pub fn text(spot: &Spot, advice: &Advice) -> String {
    let title = match spot.is_inferred {
        true => "Likely line",
        false => "Line",
    };
    let line = textwrap::fill(&format!("{title}: {} to act.", spot.line()), 80);
    let [pot, to_call, stack, big_blind] =
        [spot.pot, spot.to_call, spot.stack, spot.big_blind()].map(|it| spot.unit.amount(it));
    let reason = textwrap::fill(&format!("{}\n{}", advice.reason, method(spot, advice)), 80);
    let indented = textwrap::Options::new(80)
        .initial_indent("  ")
        .subsequent_indent("    ");
    let ranges = ranges(spot, advice).into_iter();
    let ranges = joined(ranges.map(|it| textwrap::fill(&it, &indented)), "\n");
    let paragraphs = [
        format!("{line}\nPot {pot}, {to_call} to call, {stack} behind, big blind {big_blind}."),
        actions(spot, advice, advice.equity, true).to_string(),
        reason,
        format!("Ranges; --json has them whole, and --range replaces one:\n{ranges}"),
    ];
    paragraphs.join("\n\n")
}

/// Each range in words, in a line that may be long.
pub fn ranges(spot: &Spot, advice: &Advice) -> Vec<String> {
    let line = |(seat, range): &(Seat, Range)| {
        let whose = match spot.range(*seat) {
            Some(_) => " (given)",
            None if *seat == spot.hero => " (you)",
            None => "",
        };
        let name = spot.hand().setup().seat_name(*seat);
        let (combos, words) = (range.combos(), in_words(range, spot.board()));
        format!("{name}{whose}, {combos:.1} combos: {words}")
    };
    advice.ranges.iter().map(line).collect()
}
