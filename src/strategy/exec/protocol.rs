//! The line that a program is sent, and the line that it answers.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::game::{Action, ActionKind, Chips, Event, Seat, Situation, Street};
use crate::strategy::{Decision, table};
use crate::text::{printable, quote};

/// The most characters of a program's reason that are passed on.
const REASON_LIMIT: usize = 300;

/// An earlier action in the hand.
#[derive(Serialize)]
pub struct Move {
    seat: Seat,
    street: Street,
    action: ActionKind,
    amount: Chips,
}

impl Move {
    pub fn of(event: &Event) -> Option<Move> {
        let &Event::Acted {
            seat,
            street,
            kind,
            added,
            ..
        } = event
        else {
            return None;
        };
        Some(Move {
            seat,
            street,
            action: kind,
            amount: added,
        })
    }
}

#[derive(Deserialize)]
struct Answer {
    action: ActionKind,
    /// A float, because many languages write `60.0` for a computed amount.
    amount: Option<f64>,
    reason: Option<serde_json::Value>,
}

pub fn question(situation: &Situation, history: &[Move]) -> String {
    let seats = situation.seats.iter();
    let seats =
        seats.map(|seat| json!({"state": seat.state, "stack": seat.stack, "bet": seat.bet}));
    let big_blind = table::big_blind(situation);
    let doubled = situation.to_call + situation.to_call.max(big_blind);
    json!({
        "street": situation.street(),
        "hole": situation.hole.cards(),
        "board": situation.board,
        "pot": situation.pot,
        "to_call": situation.to_call,
        "stack": situation.stack,
        "big_blind": big_blind,
        "min_raise": situation.min_raise.unwrap_or(doubled.min(situation.stack)),
        "sizes": situation.sizes,
        "opponents": situation.opponents,
        "legal": situation.legal.iter().collect::<Vec<_>>(),
        "seat": situation.hero,
        "button": situation.button,
        "seats": seats.collect::<Vec<_>>(),
        "history": history,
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
pub fn decision(line: &str, situation: &Situation) -> Result<Decision, String> {
    let fault = |cause: &str| format!("the answer {} {cause}", quote(line));
    let answer: Answer = serde_json::from_str(line)
        .map_err(|_| fault(r#"is not of the form {"action": "raise", "amount": 60}"#))?;
    let amount = || match answer.amount {
        Some(amount) if amount >= 0.0 && amount.fract() == 0.0 => Ok(Chips(amount as u64)),
        _ => Err(fault("needs an amount: the whole number of chips to add")),
    };
    if !situation.legal.allows(answer.action) {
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
    if !situation.allows(action) {
        return Err(fault("adds less than `min_raise` or more than `stack`"));
    }
    let reason = answer.reason.as_ref().and_then(|reason| reason.as_str());
    let reason = printable(reason.unwrap_or("Chosen by the program."));
    Ok(Decision::new(
        action,
        reason.chars().take(REASON_LIMIT).collect::<String>(),
    ))
}
