//! The line that a program is sent, and the line that it answers.

use serde::Deserialize;
use serde_json::json;

use crate::game::{Acted, Action, ActionKind, Chips, Snapshot, Spot};
use crate::strategy::Decision;
use crate::text::{printable, quote};

/// The most characters of a program's reason that are passed on.
const REASON_LIMIT: usize = 300;

#[derive(Deserialize)]
struct Answer {
    action: ActionKind,
    /// A float, because many languages write `60.0` for a computed amount.
    amount: Option<f64>,
    reason: Option<serde_json::Value>,
}

pub fn question(spot: &Spot) -> String {
    let table =
        (spot.snapshot.as_deref().cloned()).unwrap_or_else(|| Snapshot::of(spot.hand(), spot.hero));
    // Of a likely line, only this street's bets are on the table to be seen.
    let is_visible = |it: &Acted| it.street == spot.street() && it.added > Chips::ZERO;
    let history = (spot.hand().actions())
    .filter(|it| !spot.is_inferred || is_visible(it))
    .map(|it| json!({"seat": it.seat, "street": it.street, "action": it.kind, "amount": it.added}));
    let seats = table.seats.iter();
    let seats =
        seats.map(|seat| json!({"state": seat.state, "stack": seat.stack, "bet": seat.bet}));
    let big_blind = spot.big_blind();
    let doubled = spot.to_call + spot.to_call.max(big_blind);
    json!({
        "street": spot.street(),
        "hole": spot.hole.cards(),
        "board": spot.board(),
        "pot": spot.pot,
        "to_call": spot.to_call,
        "stack": spot.stack,
        "big_blind": big_blind,
        "min_raise": spot.min_raise.unwrap_or(doubled.min(spot.stack)),
        "sizes": spot.sizes,
        "opponents": spot.opponents,
        "legal": spot.legal.iter().collect::<Vec<_>>(),
        "seat": spot.hero,
        "button": table.button,
        "seats": seats.collect::<Vec<_>>(),
        "history": history.collect::<Vec<_>>(),
    })
    .to_string()
}

/// Whether `line` is meant as an answer, well formed or not.
pub fn names_an_action(line: &str) -> bool {
    line.starts_with('{')
        && serde_json::from_str(line).map_or(true, |object: serde_json::Value| {
            object.get("action").is_some()
        })
}

/// The decision in `line`, or what is wrong with it.
pub fn decision(line: &str, spot: &Spot) -> Result<Decision, String> {
    let fault = |cause: &str| format!("the answer {} {cause}", quote(line));
    let answer: Answer = serde_json::from_str(line)
        .map_err(|_| fault(r#"is not of the form {"action": "raise", "amount": 60}"#))?;
    let amount = || match answer.amount {
        Some(amount) if amount >= 0.0 && amount.fract() == 0.0 => Ok(Chips(amount as u64)),
        _ => Err(fault("needs an amount: the whole number of chips to add")),
    };
    if !spot.legal.allows(answer.action) {
        return Err(fault("names an action that is not in `legal`"));
    }
    let action = match answer.action {
        ActionKind::Fold => Action::Fold,
        ActionKind::Check => Action::Check,
        ActionKind::Call => Action::Call,
        ActionKind::Bet => Action::Bet(amount()?),
        ActionKind::Raise => Action::Raise(amount()?),
        ActionKind::AllIn => Action::AllIn,
    };
    if !spot.allows(action) {
        return Err(fault("adds less than `min_raise` or more than `stack`"));
    }
    let reason = answer.reason.as_ref().and_then(|reason| reason.as_str());
    let reason = printable(reason.unwrap_or("Chosen by the program."));
    let reason: String = reason.chars().take(REASON_LIMIT).collect();
    Ok(Decision::new(action, reason))
}
