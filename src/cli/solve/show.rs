//! A solution's node as tables.

use std::io::{self, Write};

use crate::cards::Combo;
use crate::game::{ActionKind, Street};
use crate::report::{Table, percent};
use crate::solver::{Game, Next, Node, Solver};
use crate::study::solution::{
    Setup, branch_name, by_trait, chips, model_of, money, names, range_of, solved_again,
};
use crate::text::{counted, joined};

/// The sizes of the tree, and how well it is solved.
pub fn game(out: &mut impl Write, solver: &mut Solver) -> io::Result<()> {
    let (exploitability, iterations) = (solver.exploitability(), solver.iterations());
    let digits = if exploitability < 0.1 { 3 } else { 2 };
    writeln!(
        out,
        "Exploitable for {exploitability:.digits$}% of the starting pot{}, after {}.",
        model_of(solver),
        counted(iterations, "iteration")
    )?;
    let sizing = Setup::of(solver.game()).sizing;
    let streets = Street::ALL[1..].iter().enumerate();
    for (at, street) in streets.filter(|it| sizing.bets[it.0].is_some()) {
        let list = |(name, lists): (_, &[Option<String>; 3])| {
            Some(format!("{name} {}", lists[at].as_ref()?))
        };
        let lists = sizing.lists().into_iter().filter_map(list);
        writeln!(out, "{street:>7}: {}", joined(lists, "; "))?;
    }
    Ok(())
}

/// The players' figures, the actions, and how each kind of hand plays; then the `hole` cards
/// of a played hand, or with `list` each combo.
pub fn node(
    out: &mut impl Write,
    node: &Node,
    game: &Game,
    hole: Option<Combo>,
    list: bool,
) -> io::Result<()> {
    let (names, decimals) = (names(game), game.decimals);
    let line = match node.line.is_empty() {
        true => String::new(),
        false => format!(", after {}", node.line.join(" ")),
    };
    let next = match node.next {
        Next::Action(side) => format!("{} to act", names[side.index()]),
        Next::Card => "A card comes next; name it in --node".to_owned(),
        Next::Folded(side) => format!("{} has folded", names[side.index()]),
        Next::Showdown => "Showdown".to_owned(),
    };
    let (board, pot) = (joined(&node.board, " "), chips(node.pot, decimals));
    writeln!(out, "\n{board}, pot {pot}{line}. {next}.")?;
    if node.solved_again {
        writeln!(out, "{}", solved_again(node))?;
    }
    if let Some(pot) = node.pot_in_prizes.map(|pot| money(pot, node, decimals)) {
        writeln!(out, "EVs are in prizes, of which the pot is worth {pot}.")?;
    }

    let ev = |ev: Option<f64>| money(ev, node, decimals);
    let mut table = Table::new(["", "stack", "combos", "equity", "EV"]);
    for (side, player) in node.sides().into_iter().zip(&node.players) {
        let folded = if player.has_folded { ", folded" } else { "" };
        table.push([
            format!("{}{folded}", names[side.index()]),
            chips(player.stack, decimals),
            format!("{:.1}", node.range(side).combos()),
            percent(player.equity),
            ev(player.ev),
        ]);
    }
    writeln!(out, "\n{table}")?;
    let Next::Action(side) = node.next else {
        return Ok(());
    };

    let mut table = Table::new(["action", "of pot", "in a line", "frequency"]);
    for branch in &node.actions {
        let size = match branch.kind {
            ActionKind::Fold | ActionKind::Check | ActionKind::Call => String::new(),
            _ => format!("{:.0}%", branch.pot_percent),
        };
        let name = branch_name(branch, decimals);
        table.push([name, size, branch.word.clone(), percent(branch.frequency)]);
    }
    writeln!(out, "\n{table}")?;

    let words = node.actions.iter().map(|branch| branch.word.clone());
    let whose = format!("{}'s hands", names[side.index()]);
    let headings = [&whose, "range", "equity", "EV"].map(String::from);
    let mut table = Table::new(headings.into_iter().chain(words.clone()));
    for (kind, mix) in by_trait(node, side) {
        let mut row = vec![kind.to_string(), percent(mix.chance)];
        row.extend([percent(mix.equity), ev(Some(mix.ev))]);
        row.extend(mix.frequencies.iter().map(|it| format!("{it:.0}%")));
        table.push(row);
    }
    writeln!(out, "\n{table}")?;

    let mut headings = Vec::from(["combo", "weight", "equity", "EV"].map(String::from));
    headings.extend(words.clone().chain(words.map(|word| format!("EV {word}"))));
    let mut table = Table::new(headings);
    let hands = node.players[side.index()].hands.iter().rev();
    for hand in hands.filter(|it| list || Some(it.combo) == hole) {
        let mut row = vec![hand.combo.to_string(), format!("{:.3}", hand.weight)];
        row.extend([percent(hand.equity), ev(hand.ev)]);
        row.extend(hand.frequencies.iter().copied().map(percent));
        row.extend(hand.action_evs.iter().map(|&figure| ev(Some(figure))));
        table.push(row);
    }
    if table.rows.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{table}")?;
    for (at, branch) in node.actions.iter().enumerate().filter(|_| list) {
        let hands = match range_of(node, side, Some(at)) {
            range if range.is_empty() => "no hand".to_owned(),
            range => range.to_string(),
        };
        writeln!(out, "\n{}:\n{hands}", branch_name(branch, decimals))?;
    }
    Ok(())
}
