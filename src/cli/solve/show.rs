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

/// Writes `rows` in columns, the first to the left and the others to the right.
fn table(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let table = Table::new(&rows[0]).with_rows(&rows[1..]);
    writeln!(out, "\n{table}")
}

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
    for (at, street) in Street::ALL[1..]
        .iter()
        .enumerate()
        .filter(|it| sizing.bets[it.0].is_some())
    {
        let lists = sizing.lists().into_iter();
        let lists =
            lists.filter_map(|(name, lists)| Some(format!("{name} {}", lists[at].as_ref()?)));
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
    let board: Vec<_> = node.board.iter().map(ToString::to_string).collect();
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
    writeln!(
        out,
        "\n{}, pot {}{line}. {next}.",
        board.join(" "),
        chips(node.pot, decimals)
    )?;
    if node.solved_again {
        writeln!(out, "{}", solved_again(node))?;
    }
    if let Some(pot) = node.pot_in_prizes {
        writeln!(
            out,
            "EVs are in prizes, of which the pot is worth {}.",
            money(pot, node, decimals)
        )?;
    }
    let ev = |ev: Option<f64>| ev.map_or("-".to_owned(), |ev| money(ev, node, decimals));
    let heading = |names: &[&str]| {
        names
            .iter()
            .map(|&name| name.to_owned())
            .collect::<Vec<_>>()
    };

    let mut rows = vec![heading(&["", "stack", "combos", "equity", "EV"])];
    for (side, player) in node.sides().into_iter().zip(&node.players) {
        let combos = format!("{:.1}", node.range(side).combos());
        rows.push(vec![
            format!(
                "{}{}",
                names[side.index()],
                if player.has_folded { ", folded" } else { "" }
            ),
            chips(player.stack, decimals),
            combos,
            percent(player.equity),
            ev(player.ev),
        ]);
    }
    table(out, &rows)?;
    let Next::Action(side) = node.next else {
        return Ok(());
    };

    let mut rows = vec![heading(&["action", "of pot", "in a line", "frequency"])];
    for branch in &node.actions {
        let sized = matches!(
            branch.kind,
            ActionKind::Bet | ActionKind::Raise | ActionKind::AllIn
        );
        let size = if sized {
            format!("{:.0}%", branch.pot_percent)
        } else {
            String::new()
        };
        rows.push(vec![
            branch_name(branch, decimals),
            size,
            branch.word.clone(),
            percent(branch.frequency),
        ]);
    }
    table(out, &rows)?;

    let words = node.actions.iter().map(|branch| branch.word.clone());
    let mut rows = vec![
        heading(&[
            &format!("{}'s hands", names[side.index()]),
            "range",
            "equity",
            "EV",
        ])
        .into_iter()
        .chain(words.clone())
        .collect(),
    ];
    for (kind, mix) in by_trait(node, side) {
        let mut row = vec![
            kind.to_string(),
            percent(Some(mix.chance)),
            percent(Some(mix.equity)),
            ev(Some(mix.ev)),
        ];
        row.extend(
            mix.frequencies
                .iter()
                .map(|percent| format!("{percent:.0}%")),
        );
        rows.push(row);
    }
    table(out, &rows)?;
    let hands = node.players[side.index()].hands.iter().rev();
    let hands: Vec<_> = hands.filter(|it| list || Some(it.combo) == hole).collect();
    if hands.is_empty() {
        return Ok(());
    }

    let mut rows = vec![heading(&["combo", "weight", "equity", "EV"])];
    rows[0].extend(words.clone().chain(words.map(|word| format!("EV {word}"))));
    for hand in hands {
        let mut row = vec![
            hand.combo.to_string(),
            format!("{:.3}", hand.weight),
            percent(hand.equity),
            ev(hand.ev),
        ];
        row.extend(hand.frequencies.iter().map(|&figure| percent(Some(figure))));
        row.extend(hand.action_evs.iter().map(|&figure| ev(Some(figure))));
        rows.push(row);
    }
    table(out, &rows)?;
    for (at, branch) in node.actions.iter().enumerate().filter(|_| list) {
        let range = range_of(node, side, Some(at));
        let hands = if range.is_empty() {
            "no hand".to_owned()
        } else {
            range.to_string()
        };
        writeln!(out, "\n{}:\n{hands}", branch_name(branch, decimals))?;
    }
    Ok(())
}
