//! The first street's whole strategy as JSON lines: the game, and then each decision.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::cards::{Card, CardSet, Combo};
use crate::game::{Action, ActionKind};
use crate::solver::Solver;
use crate::store::{Author, Output, Seal, StoreError};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameLine {
    version: u32,
    board: Vec<Card>,
    pot: u64,
    players: Vec<Player>,
}

#[derive(Serialize, Deserialize)]
struct Player {
    stack: u64,
    /// Their share of the side pots, if they can win any.
    #[serde(skip_serializing_if = "Option::is_none")]
    side_stake: Option<u64>,
    /// Each combo's weight.
    combos: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DecisionLine {
    path: Vec<usize>,
    player: usize,
    actions: Vec<Offered>,
    /// Each combo's frequencies.
    strategy: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
struct Offered {
    action: ActionKind,
    amount: u64,
}

/// Whether the file holds one export and nothing else.
fn is_export(path: &Path) -> bool {
    let read = || -> anyhow::Result<bool> {
        let mut lines = serde_json::Deserializer::from_reader(BufReader::new(File::open(path)?));
        let game = GameLine::deserialize(&mut lines)?;
        Ok(game.version == VERSION && lines.into_iter::<DecisionLine>().all(|it| it.is_ok()))
    };
    read().unwrap_or(false)
}

pub fn claim_export(path: &Path, force: bool) -> Result<Output, StoreError> {
    let author = Author {
        recognises: is_export,
        ..Author::new("solve --export", Seal::None)
    };
    Output::claim(path, author, force)
}

/// Writes the export, all or nothing.
pub fn export(solver: &mut Solver, output: &Output) -> Result<(), StoreError> {
    let mut file = output.begin()?;
    write(solver, &mut file).map_err(StoreError::writing(output.path()))?;
    file.finish()
}

fn write(solver: &mut Solver, out: &mut impl Write) -> io::Result<()> {
    let game = solver.game().clone();
    let board: CardSet = game.board.iter().collect();
    let by_combo = |seat: usize, figure: &dyn Fn(Combo, f64) -> Value| {
        let hands = game.ranges[seat].without(board);
        (hands.map(|(combo, weight)| (combo.to_string(), figure(combo, weight)))).collect()
    };
    let player = |seat: usize| Player {
        stack: game.root.stacks()[seat].0,
        side_stake: Some(game.root.side_stakes()[seat].0).filter(|&it| it > 0),
        combos: by_combo(seat, &|_, weight| weight.into()),
    };
    let first = GameLine {
        version: VERSION,
        board: game.board.clone(),
        pot: game.root.pot().0,
        players: (0..game.ranges.len()).map(player).collect(),
    };
    writeln!(out, "{}", serde_json::to_string(&first)?)?;

    let mut waiting = vec![(Vec::new(), Vec::<Action>::new(), game.root)];
    while let Some((path, line, betting)) = waiting.pop() {
        let Some(decision) = solver.decision(&line, false) else {
            continue;
        };
        let offered = |action: Action| Offered {
            action: action.kind(),
            amount: betting.added(decision.seat, action).0,
        };
        let actions = decision.choices.iter().map(|it| it.action);
        for (at, action) in actions.clone().enumerate().rev() {
            let (path, line) = ([&path[..], &[at]].concat(), [&line[..], &[action]].concat());
            waiting.push((path, line, betting.after(action)));
        }
        let frequencies = |combo, _| {
            let shares = decision.choices.iter().map(|it| it.frequencies.of(combo));
            shares.map(|share| (share * 1e8).round() / 1e6).collect()
        };
        let line = DecisionLine {
            path,
            player: decision.seat.index(),
            actions: actions.map(offered).collect(),
            strategy: by_combo(decision.seat.index(), &frequencies),
        };
        writeln!(out, "{}", serde_json::to_string(&line)?)?;
    }
    Ok(())
}
