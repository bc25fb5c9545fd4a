//! A node's figures on each board, and the ways to look at them.

use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};

use crate::cards::{Card, Range, Texture, TextureFilter};
use crate::solver::{Next, Node};
use crate::text::{joined, quote};

/// A node of a flop that is reached less often than this, in percent, has figures that the solver has hardly worked on.
const SELDOM: f64 = 0.5;

/// What the ranges do at a node. EVs are in chips or prizes, and the rest in percent.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// For each player.
    pub evs: Vec<f64>,
    /// For each player.
    pub equities: Vec<f64>,
    /// For each action.
    pub frequencies: Vec<f64>,
    /// How often the hands that the board leaves play so as to come here.
    pub reached: f64,
    /// How many of all the ranges' deals the board leaves.
    pub possible: f64,
}

impl Figures {
    /// Those of `node` in a game between `ranges`, unless no hands meet there.
    pub(super) fn of(node: &Node, ranges: &[Range]) -> Option<Figures> {
        let (mut reached, mut possible) = (100.0, 100.0);
        for (side, range) in node.sides().into_iter().zip(ranges) {
            let board = node.board.iter().collect();
            let left: f64 = range.without(board).map(|it| it.1).sum();
            reached *= node.range(side).combos() / left;
            possible *= left / range.combos();
        }
        let (players, actions) = (node.players.iter(), node.actions.iter());
        Some(Figures {
            evs: players.clone().map(|it| it.ev).collect::<Option<_>>()?,
            equities: players.map(|it| it.equity).collect::<Option<_>>()?,
            frequencies: actions.map(|it| it.frequency).collect::<Option<_>>()?,
            reached,
            possible,
        })
    }

    /// The means of `rows`, by how often each comes about.
    fn mean<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Option<Figures> {
        let rows = rows.filter_map(|row| Some((f64::from(row.weight), row.figures.as_ref().ok()?)));
        let dealt: f64 = rows.clone().map(|(weight, it)| weight * it.possible).sum();
        let reaching = rows
            .clone()
            .map(|(n, it)| (n * it.possible * it.reached, it));
        let all: f64 = reaching.clone().map(|it| it.0).sum();
        let first = rows.clone().next().filter(|_| all > 0.0)?.1;
        let mean = |list: fn(&Figures) -> &Vec<f64>| {
            let terms = |at| reaching.clone().map(move |(n, it)| n * list(it)[at]);
            let mean = |at| terms(at).sum::<f64>() / all;
            (0..list(first).len()).map(mean).collect()
        };
        Some(Figures {
            evs: mean(|it| &it.evs),
            equities: mean(|it| &it.equities),
            frequencies: mean(|it| &it.frequencies),
            reached: all / dealt,
            possible: dealt / rows.clone().map(|it| it.0).sum::<f64>(),
        })
    }
}

/// A board, or the means of a group of them.
#[derive(Debug, Clone)]
pub struct Row {
    /// A group has none.
    pub board: Vec<Card>,
    /// The cards that vary, or the group's word.
    pub name: String,
    /// How many deals of those cards it stands for.
    pub weight: u32,
    /// Or why it has none.
    pub figures: Result<Figures, String>,
}

impl Row {
    /// The row of a `board` whose cards vary from number `first` on. It is yet to be solved.
    pub(super) fn new(board: Vec<Card>, first: usize, weight: u32) -> Row {
        Row {
            name: joined(&board[first..], ""),
            figures: Err(String::new()),
            board,
            weight,
        }
    }

    /// Whether it has been solved, or found to have no solution.
    pub fn is_done(&self) -> bool {
        !self.figures.as_ref().is_err_and(String::is_empty)
    }

    pub(crate) fn texture(&self) -> Texture {
        match self.board.len() {
            3 => Texture::of(&self.board, 0),
            cards => Texture::of(&self.board, cards - 1),
        }
    }

    /// Why it has no figures, or why they mean little.
    pub fn note(&self) -> Option<&str> {
        match &self.figures {
            Ok(it) => (it.reached < SELDOM && self.board.len() == 3).then_some("seldom reached"),
            Err(why) => Some(why),
        }
    }
}

/// What rows are sorted by, from the most down.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    /// They stay as they were given.
    #[default]
    Board,
    /// All bets and raises.
    Bets,
    /// The action with this index.
    Action(usize),
    /// That of the player with this index.
    Ev(usize),
    Equity(usize),
}

#[derive(Debug, Clone, Default)]
pub struct View {
    pub(crate) filter: TextureFilter,
    /// The part of the texture by which boards are grouped.
    pub group_by: Option<usize>,
    pub order: Order,
    pub is_reversed: bool,
}

#[derive(Debug, Clone)]
pub struct Report {
    /// The node's actions and chips, on one of the boards.
    pub node: Node,
    /// How many an amount has as typed.
    pub decimals: u32,
    pub names: Vec<String>,
    pub rows: Vec<Row>,
}

impl Report {
    /// Whether its boards are flops, and not next cards.
    pub fn is_of_flops(&self) -> bool {
        self.rows[0].board.len() == 3
    }

    pub fn done(&self) -> usize {
        self.rows.iter().filter(|row| row.is_done()).count()
    }

    pub fn orders(&self) -> Vec<(Order, String)> {
        let mut orders = vec![(Order::Board, "board".to_owned())];
        if self.node.actions.iter().any(|it| it.pot_percent > 0.0) {
            orders.push((Order::Bets, "bets".to_owned()));
        }
        let actions = self.node.actions.iter().enumerate();
        orders.extend(actions.map(|(at, it)| (Order::Action(at), it.word.clone())));
        let names = || self.names.iter().map(|it| it.to_lowercase()).enumerate();
        orders.extend(names().map(|(at, name)| (Order::Ev(at), format!("ev-{name}"))));
        orders.extend(names().map(|(at, name)| (Order::Equity(at), format!("equity-{name}"))));
        orders
    }

    /// The order that `name` names. `ev` and `equity` are those of the player to act.
    pub fn order(&self, name: &str) -> anyhow::Result<Order> {
        let (name, orders) = (name.trim().to_lowercase(), self.orders());
        let actor = match self.node.next {
            Next::Action(side) => side.index(),
            _ => 0,
        };
        let mut kinds = self.node.actions.iter().map(|it| it.kind.to_string());
        Ok(match name.as_str() {
            "ev" => Order::Ev(actor),
            "equity" => Order::Equity(actor),
            "bet" | "raise" => Order::Bets,
            _ if let Some(at) = kinds.position(|kind| kind == name) => Order::Action(at),
            _ if let Some(found) = orders.iter().find(|it| it.1 == name) => found.0,
            _ => {
                let names = joined(orders.iter().map(|it| &it.1), ", ");
                bail!("{} is not ev, equity or one of {names}", quote(&name))
            }
        })
    }

    /// Leaves out the boards that `view` does not show, so that they need not be solved.
    pub fn keep(&mut self, view: &View) -> anyhow::Result<()> {
        self.rows.retain(|row| view.filter.admits(row.texture()));
        ensure!(!self.rows.is_empty(), "none of the boards has that texture");
        Ok(())
    }

    /// The rows that `view` shows of those that are done, and then the mean of their boards.
    pub fn rows(&self, view: &View) -> (Vec<Row>, Row) {
        let boards =
            (self.rows.iter()).filter(|row| row.is_done() && view.filter.admits(row.texture()));
        let mean = |name: &str, rows: Vec<&Row>| Row {
            board: Vec::new(),
            name: name.to_owned(),
            weight: rows.iter().map(|row| row.weight).sum(),
            figures: Figures::mean(rows.into_iter()).ok_or_else(|| "never reached".to_owned()),
        };
        let mut rows: Vec<Row> = match view.group_by {
            None => boards.clone().cloned().collect(),
            Some(part) => {
                let group = |word: &&str| {
                    let alike = boards.clone().filter(|it| it.texture().0[part] == *word);
                    mean(word, alike.collect())
                };
                let groups = Texture::PARTS[part].1.iter().map(group);
                groups.filter(|it| it.weight > 0).collect()
            }
        };
        let bets = |it: &Figures| {
            let actions = self.node.actions.iter().zip(&it.frequencies);
            let bets = actions.filter(|it| it.0.pot_percent > 0.0);
            bets.map(|it| it.1).sum()
        };
        let key = |row: &Row| match (view.order, &row.figures) {
            (Order::Board, _) => 0.0,
            (_, Err(_)) => f64::MIN,
            (Order::Bets, Ok(it)) => bets(it),
            (Order::Action(at), Ok(it)) => it.frequencies[at],
            (Order::Ev(at), Ok(it)) => it.evs[at],
            (Order::Equity(at), Ok(it)) => it.equities[at],
        };
        rows.sort_by(|a, b| key(b).total_cmp(&key(a)));
        if view.is_reversed {
            rows.reverse();
            rows.sort_by_key(|row| row.figures.is_err());
        }
        (rows, mean("all", boards.collect()))
    }
}
