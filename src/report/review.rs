//! Graded hands as tables and as JSON. Amounts in the tables are in big blinds.

use serde_json::{Value, json};

use super::stats::name;
use super::{Table, fill, right, solved};
use crate::adviser::ActionValue;
use crate::game::{Event, Move};
use crate::study::review::{Grade, HeroHand, Leak, Summary, cost_of, worst_of};
use crate::text::{blinds, excerpt, grouped, joined};

pub type Graded<'a> = (&'a HeroHand, Vec<Grade>);

/// What the decisions of a hand cost, with `~` if the worst is an estimate, and that one in words.
pub fn worst(grades: &[Grade]) -> Option<[String; 2]> {
    let (worst, cost) = (worst_of(grades)?, cost_of(grades));
    let mark = if worst.is_solved() { "" } else { "~" };
    let places = if cost < 10.0 { 2 } else { 1 };
    Some([format!("{mark}{cost:.places$}"), worst.brief()])
}

/// A row for each of `hands` that has a mistake.
pub fn hands(hands: &[Graded]) -> Table {
    let rows = hands.iter().filter_map(|(hand, grades)| {
        let ([cost, worst], net) = (worst(grades)?, format!("{:+.1}", hand.net()));
        let (number, hole) = (excerpt(hand.number()), joined(hand.hole, ""));
        Some([number, hole, hand.position().into(), net, cost, worst])
    });
    let headings = ["Cards", "Seat", "Net", "Cost", "Worst decision"];
    let headings = ["Costliest hands"].into_iter().chain(headings);
    Table::new(headings).left(5).with_rows(rows)
}

pub fn leaks(leaks: impl IntoIterator<Item = Leak>) -> Table {
    let row = |leak: Leak| [leak.kind, grouped(leak.times), format!("{:.2}", leak.cost)];
    let kind = fill("Costliest kinds of mistake");
    let columns = [kind, right("Times"), right("Cost")];
    Table::of(columns, Vec::new()).with_rows(leaks.into_iter().map(row))
}

/// A row for each action that the adviser weighed, with a mark on the one that was taken.
pub fn options(grade: &Grade, is_narrow: bool) -> Table {
    let to = if is_narrow { " " } else { " to " };
    let often = if is_narrow { "freq" } else { "played" };
    let rows = grade.advice.options.iter().enumerate().map(|(at, option)| {
        let is_taken = grade.matched == Some(at);
        let mark = if is_taken { '▸' } else { ' ' };
        [
            format!("{mark} {}", grade.instead(option.action)).replace(" to ", to),
            format!("{:.0}%", option.frequency),
            format!("{:+.2}", grade.value(option)),
        ]
    });
    Table::of([fill("").width(13), right(often), right("EV")], Vec::new()).with_rows(rows)
}

/// One hand, action by action.
pub fn hand_text((hand, grades): &Graded) -> String {
    let (history, end) = (&hand.history, &hand.history.hand);
    let in_blinds = |chips: f64| blinds(history.in_blinds(chips));
    let stack = in_blinds(end.setup().stacks[hand.hero.index()].as_f64());
    let (player, hole, position) = (name(hand.player()), joined(hand.hole, ""), hand.position());
    let number = excerpt(hand.number());
    let mut lines = vec![
        format!("Hand {number} ({}, line {})", hand.file, history.line),
        format!("{player}: {hole} and {stack} bb in the {position}.\n"),
    ];
    let action = |it: Move| format!("{:<3} {it}", history.position_name(it.seat));
    for step in hand.steps() {
        if let Some(grade) = step.grade(grades) {
            let cost = match grade.cost {
                ..0.005 => String::new(),
                cost => format!(", costs {cost:.2} bb"),
            };
            let (taken, judgement) = (action(grade.taken), grade.judgement);
            let (mark, error) = (solved(grade.is_solved()), grade.error());
            let equity = grade.advice.equity.unwrap_or_default();
            lines.push(format!(
                "> {taken}: {judgement}{cost} ({mark} within {error:.2} bb); equity {equity:.0}%"
            ));
            let options = options(grade, false).to_string();
            lines.push(textwrap::indent(&options, "      "));
        } else if let Some(played) = step.played {
            lines.push(format!("  {}", action(played)));
        } else if let Some(Event::Dealt(board)) = &step.event {
            let pot = in_blinds(step.hand.pot().as_f64());
            lines.push(format!("{}, pot {pot}", joined(board.iter(), " ")));
        }
    }
    for seat in end.shown().iter().filter(|&seat| seat != hand.hero) {
        let cards = joined(end.hole(seat).into_iter().flatten(), "");
        let position = history.position_name(seat);
        lines.push(format!("  {position:<3} shows {cards}"));
    }
    let (net, cost) = (hand.net(), cost_of(grades));
    lines.push(format!(
        "\nNet {net:+.2} bb; the decisions cost {cost:.2} bb.\n"
    ));
    lines.join("\n")
}

/// The totals of some of the hands of `review`.
pub fn totals_json(summary: &Summary) -> Value {
    json!({
        "hands": summary.hands,
        "decisions": summary.decisions,
        "mistakes": summary.mistakes,
        "cost": summary.cost,
        "cost_per_100": summary.cost_per_100(),
    })
}

/// One of the `reviewed` hands of `review`.
pub fn hand_json((hand, grades): &Graded) -> Value {
    let history = &hand.history;
    json!({
        "file": hand.file,
        "line": history.line,
        "hand": hand.number(),
        "date": history.date(),
        "player": hand.player(),
        "position": hand.position(),
        "hole": hand.hole,
        "board": history.hand.board(),
        "net": history.hand.net(hand.hero),
        "big_blind": history.big_blind,
        "decimals": history.decimals,
        "currency": history.currency,
        "cost": cost_of(grades),
        "decisions": grades.iter().map(decision_json).collect::<Value>(),
    })
}

fn decision_json(grade: &Grade) -> Value {
    let option = |option: &ActionValue| {
        let played = grade.instead(option.action);
        json!({
            "action": played.action().kind(),
            "amount": played.added,
            "frequency": option.frequency,
            "ev_bb": grade.value(option),
        })
    };
    let advised = grade.instead(grade.advice.action);
    json!({
        "street": grade.taken.before.street(),
        "action": grade.taken.action().kind(),
        "amount": grade.taken.added,
        "cost": grade.cost,
        "verdict": grade.judgement,
        "solved": grade.is_solved(),
        "error": grade.error(),
        "method": grade.advice.basis.to_string(),
        "kind": grade.is_mistake().then(|| grade.kind()),
        "advised": {"action": advised.action().kind(), "amount": advised.added},
        "equity": grade.advice.equity,
        "actions": grade.advice.options.iter().map(option).collect::<Value>(),
    })
}
