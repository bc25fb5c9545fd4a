//! A node for other programs: JSON, CSV, and ranges as text.

use std::io::Write;

use serde_json::{Value, json};

use super::mix::least_weight;
use crate::cards::{CardSet, Range};
use crate::game::{ActionKind, Amount, Chips, Holding, Street, Trait};
use crate::solver::{Branch, Game, Next, Node, Side, SolvedHand, Solver};

/// `amount` as it is typed, where a chip is the last of `decimals` places.
pub fn chips(amount: u64, decimals: u32) -> String {
    Amount::of_chips(Chips(amount), decimals).to_string()
}

/// What the players of `game` are called: by their positions, or else by their places in the order of play.
pub fn names(game: &Game) -> Vec<String> {
    let name = |side: Side| (game.names.get(side.index()).cloned()).unwrap_or(side.to_string());
    game.sides().into_iter().map(name).collect()
}

/// What a typed 1 is worth in the unit of `node`'s EVs.
pub fn ev_unit(node: &Node, decimals: u32) -> f64 {
    node.pot_in_prizes
        .map_or(10f64.powi(decimals as i32), |_| 1.0)
}

/// An EV at `node` in the typed unit, to about a thousandth of the pot, or a dash.
pub fn money(ev: impl Into<Option<f64>>, node: &Node, decimals: u32) -> String {
    let Some(ev) = ev.into() else {
        return "-".to_owned();
    };
    let unit = ev_unit(node, decimals);
    let pot = node.pot_in_prizes.unwrap_or(node.pot as f64);
    let places = (3.0 - (pot / unit).log10()).ceil().clamp(0.0, 8.0) as usize;
    let shown = 10f64.powi(places as i32);
    // Adding zero drops the sign of a figure that rounds to nothing.
    format!("{:.places$}", (ev / unit * shown).round() / shown + 0.0)
}

/// The words that follow an exploitability which is not that of the real game.
pub fn model_of(solver: &Solver) -> &'static str {
    match solver.game().detail {
        _ if solver.is_exact() => "",
        Some(_) => " in a model with buckets",
        None => " in a model of card removal",
    }
}

pub fn solved_again(node: &Node) -> String {
    let street = Street::of_board(node.board.len()).unwrap_or(Street::River);
    format!("This {street} was solved again, from the ranges that reach it.")
}

/// An action as players say it: `bet 182`, `raise to 600`.
pub fn branch_name(branch: &Branch, decimals: u32) -> String {
    match branch.kind {
        ActionKind::Fold | ActionKind::Check => branch.kind.to_string(),
        ActionKind::Call => format!("call {}", chips(branch.amount, decimals)),
        ActionKind::Raise => format!("raise to {}", chips(branch.total, decimals)),
        kind => format!("{kind} {}", chips(branch.total, decimals)),
    }
}

/// The hands with which `side` comes to `node`, or takes `action` there, with weights to three digits.
pub fn range_of(node: &Node, side: Side, action: Option<usize>) -> Range {
    let exact = action.map_or_else(|| node.range(side), |action| node.action_range(action));
    let (least, mut range) = (least_weight(node, side), Range::empty());
    for (combo, weight) in exact.iter().filter(|&(_, weight)| weight >= least) {
        let scale = 10f64.powi(2 - weight.log10().floor() as i32);
        range.set(combo, (weight * scale).round() / scale);
    }
    range
}

/// `figure` without digits that are only rounding error.
pub fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4 + 0.0
}

/// The same for an EV at `node`. A pot can be a small part of a prize.
fn rounded_ev(ev: f64, node: &Node) -> f64 {
    (node.pot_in_prizes).map_or(rounded(ev), |_| (ev * 1e8).round() / 1e8)
}

fn weight(hand: &SolvedHand) -> f64 {
    (hand.weight * 1e8).round() / 1e8
}

pub fn add_json(node: &Node, decimals: u32, object: &mut Value) {
    let ev = |ev: f64| rounded_ev(ev, node);
    let text = |side, action| {
        let range = range_of(node, side, action);
        (!range.is_empty()).then(|| range.to_string())
    };
    let combo = |hand: &SolvedHand| {
        let mut combo = json!({
            "combo": hand.combo.to_string(),
            "weight": weight(hand),
            "equity": hand.equity.map(rounded),
            "ev": hand.ev.map(ev),
        });
        if !hand.frequencies.is_empty() {
            combo["frequencies"] = hand.frequencies.iter().copied().map(rounded).collect();
        }
        if !hand.action_evs.is_empty() {
            combo["evs"] = hand.action_evs.iter().copied().map(ev).collect();
        }
        combo
    };
    let player = |side: Side| {
        let player = &node.players[side.index()];
        json!({
            "ev": player.ev.map(ev),
            "equity": player.equity.map(rounded),
            "stack": player.stack,
            "folded": player.has_folded,
            "range": text(side, None),
            "combos": player.hands.iter().rev().map(combo).collect::<Value>(),
        })
    };
    let (next, actor) = match node.next {
        Next::Action(side) => (side.to_string().to_lowercase(), Some(side)),
        Next::Card => ("card".to_owned(), None),
        Next::Folded(_) => ("fold".to_owned(), None),
        Next::Showdown => ("showdown".to_owned(), None),
    };
    let action = |(at, branch): (usize, &Branch)| {
        json!({
            "action": branch.kind,
            "amount": branch.amount,
            "frequency": branch.frequency.map(rounded),
            "total": branch.total,
            "word": branch.word,
            "range": actor.and_then(|actor| text(actor, Some(at))),
        })
    };
    object["line"] = node.line.join(" ").into();
    object["board"] = json!(node.board);
    object["pot"] = node.pot.into();
    object["decimals"] = decimals.into();
    object["pot_in_prizes"] = node.pot_in_prizes.into();
    object["next"] = next.into();
    object["player"] = actor.map(Side::index).into();
    object["solved_again"] = node.solved_again.into();
    object["locked"] = node.is_locked.into();
    object["players"] = node.sides().into_iter().map(player).collect();
    object["actions"] = node.actions.iter().enumerate().map(action).collect();
}

/// A row for each combo of each player. EVs are in the unit that the amounts were typed in.
pub fn write_csv(out: impl Write, node: &Node, decimals: u32) -> csv::Result<()> {
    let mut sheet = csv::Writer::from_writer(out);
    let names = node.actions.iter().map(|it| branch_name(it, decimals));
    let heading = ["player", "combo", "hand", "weight", "equity", "ev"];
    let mut heading = heading.map(String::from).to_vec();
    heading.extend(names.clone().map(|name| name + " frequency"));
    heading.extend(names.map(|name| name + " ev"));
    sheet.write_record(&heading)?;

    let board: CardSet = node.board.iter().collect();
    let text = |figure: Option<f64>| figure.map(|it| it.to_string()).unwrap_or_default();
    let cell = |figure: Option<f64>| text(figure.map(rounded));
    let money = |ev: Option<f64>| text(ev.map(|ev| rounded_ev(ev / ev_unit(node, decimals), node)));
    for side in node.sides() {
        for hand in node.players[side.index()].hands.iter().rev() {
            let made = Trait::Made(Holding::new(hand.combo, board).made).to_string();
            let mut row = vec![side.to_string(), hand.combo.to_string(), made];
            row.extend([weight(hand).to_string(), cell(hand.equity), money(hand.ev)]);
            row.extend((0..node.actions.len()).map(|at| cell(hand.frequencies.get(at).copied())));
            row.extend((0..node.actions.len()).map(|at| money(hand.action_evs.get(at).copied())));
            sheet.write_record(&row)?;
        }
    }
    Ok(sheet.flush()?)
}
