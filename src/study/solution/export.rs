//! A node for other programs: JSON, CSV, and ranges as text.

use std::io::Write;

use serde::Serialize;

use super::mix::least_weight;
use crate::cards::{Card, CardSet, Range};
use crate::game::{ActionKind, Amount, Chips, Holding, Street, Trait};
use crate::solver::{Branch, Game, Next, Node, Side, SolvedHand, Solver};

/// `amount` as it is typed, where a chip is the last of `decimals` places.
pub fn chips(amount: u64, decimals: u32) -> String {
    Amount::of_chips(Chips(amount), decimals).to_string()
}

/// What the players of `game` are called: by their positions, or else by their places in the order of play.
pub fn names(game: &Game) -> Vec<String> {
    let name = |side: Side| {
        game.names
            .get(side.index())
            .cloned()
            .unwrap_or(side.to_string())
    };
    game.sides().into_iter().map(name).collect()
}

/// What a typed 1 is worth in the unit of `node`'s EVs.
pub fn ev_unit(node: &Node, decimals: u32) -> f64 {
    node.pot_in_prizes
        .map_or(10f64.powi(decimals as i32), |_| 1.0)
}

/// An EV at `node` in the typed unit, to about a thousandth of the pot.
pub fn money(ev: f64, node: &Node, decimals: u32) -> String {
    let (unit, pot) = (
        ev_unit(node, decimals),
        node.pot_in_prizes.unwrap_or(node.pot as f64),
    );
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

/// What to say of a `node` that was solved again.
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

#[derive(Serialize)]
struct NodeJson<'a> {
    line: String,
    board: &'a [Card],
    pot: u64,
    decimals: u32,
    pot_in_prizes: Option<f64>,
    next: String,
    player: Option<usize>,
    solved_again: bool,
    locked: bool,
    players: Vec<PlayerJson>,
    actions: Vec<ActionJson<'a>>,
}

#[derive(Serialize)]
struct PlayerJson {
    ev: Option<f64>,
    equity: Option<f64>,
    stack: u64,
    folded: bool,
    range: Option<String>,
    combos: Vec<ComboJson>,
}

#[derive(Serialize)]
struct ActionJson<'a> {
    action: ActionKind,
    amount: u64,
    frequency: Option<f64>,
    total: u64,
    word: &'a str,
    range: Option<String>,
}

#[derive(Serialize)]
struct ComboJson {
    combo: String,
    weight: f64,
    equity: Option<f64>,
    ev: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    frequencies: Vec<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    evs: Vec<f64>,
}

impl ComboJson {
    fn new(hand: &SolvedHand, node: &Node) -> ComboJson {
        ComboJson {
            combo: hand.combo.to_string(),
            weight: (hand.weight * 1e8).round() / 1e8,
            equity: hand.equity.map(rounded),
            ev: hand.ev.map(|ev| rounded_ev(ev, node)),
            frequencies: hand.frequencies.iter().copied().map(rounded).collect(),
            evs: hand
                .action_evs
                .iter()
                .map(|&ev| rounded_ev(ev, node))
                .collect(),
        }
    }
}

/// All of `node`, to be written as JSON.
pub fn exported(node: &Node, decimals: u32) -> impl Serialize {
    let text = |side, action| {
        Some(range_of(node, side, action))
            .filter(|range| !range.is_empty())
            .map(|range| range.to_string())
    };
    let player = |side: Side| {
        let player = &node.players[side.index()];
        PlayerJson {
            ev: player.ev.map(|ev| rounded_ev(ev, node)),
            equity: player.equity.map(rounded),
            stack: player.stack,
            folded: player.has_folded,
            range: text(side, None),
            combos: player
                .hands
                .iter()
                .rev()
                .map(|it| ComboJson::new(it, node))
                .collect(),
        }
    };
    let (next, actor) = match node.next {
        Next::Action(side) => (side.to_string().to_lowercase(), Some(side)),
        Next::Card => ("card".to_owned(), None),
        Next::Folded(_) => ("fold".to_owned(), None),
        Next::Showdown => ("showdown".to_owned(), None),
    };
    let actions = node
        .actions
        .iter()
        .enumerate()
        .map(|(at, branch)| ActionJson {
            action: branch.kind,
            amount: branch.amount,
            frequency: branch.frequency.map(rounded),
            total: branch.total,
            word: &branch.word,
            range: actor.and_then(|actor| text(actor, Some(at))),
        });
    NodeJson {
        line: node.line.join(" "),
        board: &node.board,
        pot: node.pot,
        decimals,
        pot_in_prizes: node.pot_in_prizes,
        next,
        player: actor.map(Side::index),
        solved_again: node.solved_again,
        locked: node.is_locked,
        players: node.sides().into_iter().map(player).collect(),
        actions: actions.collect(),
    }
}

/// A row for each combo of each player. EVs are in the unit that the amounts were typed in.
pub fn write_csv(out: impl Write, node: &Node, decimals: u32) -> csv::Result<()> {
    let mut sheet = csv::Writer::from_writer(out);
    let names = node
        .actions
        .iter()
        .map(|branch| branch_name(branch, decimals));
    let mut heading = ["player", "combo", "hand", "weight", "equity", "ev"]
        .map(String::from)
        .to_vec();
    heading.extend(
        names
            .clone()
            .map(|name| name + " frequency")
            .chain(names.map(|name| name + " ev")),
    );
    sheet.write_record(&heading)?;

    let board: CardSet = node.board.iter().collect();
    let text = |figure: Option<f64>| figure.map(|it| it.to_string()).unwrap_or_default();
    let cell = |figure: Option<f64>| text(figure.map(rounded));
    let money = |ev: Option<f64>| text(ev.map(|ev| rounded_ev(ev / ev_unit(node, decimals), node)));
    for side in node.sides() {
        for hand in node.players[side.index()].hands.iter().rev() {
            let ComboJson { combo, weight, .. } = ComboJson::new(hand, node);
            let made = Trait::Made(Holding::new(hand.combo, board).made).to_string();
            let mut row = vec![
                side.to_string(),
                combo,
                made,
                weight.to_string(),
                cell(hand.equity),
                money(hand.ev),
            ];
            row.extend((0..node.actions.len()).map(|at| cell(hand.frequencies.get(at).copied())));
            row.extend((0..node.actions.len()).map(|at| money(hand.action_evs.get(at).copied())));
            sheet.write_record(&row)?;
        }
    }
    Ok(sheet.flush()?)
}
