//! One player's figures, ready to draw.

use anyhow::anyhow;

use crate::game::Unit;
use crate::history::Currency;
use crate::history::stats::{Curve, Grouping, PlayerStats, Returns, Tally, Winnings};
use crate::report::{Graph, Table, stats};
use crate::text::{counted, grouped, quote};
use crate::tui::canvas::{Canvas, FILL, length};
use crate::tui::histories::Problems;
use crate::tui::theme::{Colour, Theme};
use crate::tui::widgets::cursor::Cursor;

/// The list of players ends after so many.
const MOST_PLAYERS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum View {
    Winnings,
    Positions,
    Hands,
    Days,
    Depths,
    Style,
    Tournaments,
    Players,
    Problems,
}

#[derive(Default)]
pub struct Pages {
    pub title: String,
    /// For each view but the problems.
    tables: [Table; 8],
    /// Each with its name, in whole units of money.
    curves: Vec<(&'static str, Colour, Curve)>,
    unit: Unit,
    returns: Vec<Returns>,
    /// How many tournaments have no result.
    pub unknown: usize,
    /// Who is in each row of the list of players.
    pub players: Vec<(String, Currency)>,
    pub problems: Problems,
}

impl Pages {
    /// The figures of the player with this `name`, or else of the hero or the one seen most.
    pub fn new(
        tally: &Tally,
        name: Option<&str>,
        currency: Option<Currency>,
        problems: Problems,
    ) -> anyhow::Result<Pages> {
        let all = tally.players();
        let is_wanted = |player: &&PlayerStats| {
            (name.is_none() || tally.follows(player))
                && currency.is_none_or(|it| it == player.currency)
        };
        let (returns, unknown) = tally.returns();
        if all.is_empty() && !returns.is_empty() {
            let mut pages = Pages {
                returns,
                unknown,
                problems,
                ..Pages::default()
            };
            pages.tables[View::Tournaments as usize] = stats::tournaments(&pages.returns, false);
            return Ok(pages);
        }
        let player = all.iter().find(is_wanted).ok_or_else(|| match name {
            Some(name) if tally.hands > 0 => {
                anyhow!("no player {} is in these hands", quote(name))
            }
            _ if tally.filter.is_open() => problems.cause("found no hands"),
            _ => problems.cause("no hand passes the filters"),
        })?;
        let listed = &all[..all.len().min(MOST_PLAYERS)];
        let mut curves = vec![("all", Colour::GOOD, Winnings::All)];
        if player.detail().is_some() {
            curves.push(("without luck", Colour::WARN, Winnings::WithoutLuck));
            curves.push(("showdown", Colour::ACCENT, Winnings::Showdown));
            curves.push(("no showdown", Colour::BAD, Winnings::NoShowdown));
        }
        let curve = |(name, colour, winnings)| (name, colour, player.curve(winnings));
        let hands = counted(player.hands, "hand");
        Ok(Pages {
            title: format!("{}: {hands}", stats::title(player)),
            tables: [
                stats::winnings(player),
                stats::groups(player, Grouping::Position),
                stats::groups(player, Grouping::Hand),
                stats::groups(player, Grouping::Day),
                stats::groups(player, Grouping::Depth),
                stats::style(player),
                stats::tournaments(&returns, false),
                stats::players(listed),
            ],
            curves: curves.into_iter().map(curve).collect(),
            unit: stats::unit(player),
            players: (listed.iter().map(|it| (it.name.to_owned(), it.currency))).collect(),
            returns,
            unknown,
            problems,
        })
    }

    pub fn views(&self) -> Vec<View> {
        let mut all = <View as strum::VariantArray>::VARIANTS.to_vec();
        all.retain(|&it| it != View::Tournaments || self.returns.len() + self.unknown > 0);
        all
    }

    /// How many rows a view has under its heading.
    pub fn rows(&self, view: View) -> usize {
        (self.tables.get(view as usize)).map_or(self.problems.len(), |it| it.rows.len())
    }

    pub fn draw(&self, canvas: Canvas, view: View, cursor: &mut Cursor) {
        match self.tables.get(view as usize) {
            None => self.problems.draw(canvas, cursor.at),
            Some(table) if view == View::Tournaments => self.draw_returns(canvas, table, cursor),
            Some(table) if table.rows.is_empty() => canvas.notice(
                "These hands do not say. Enter on a name under Players gives that player in full.",
            ),
            Some(table) if view == View::Winnings => {
                canvas.table(table);
                self.draw_curves(canvas.below(table.rows.len() as i32 + 1));
            }
            Some(table) => cursor.table(canvas, table),
        }
    }

    /// The sums, the graph of the currency that is played most, and the `list` of tournaments.
    fn draw_returns(&self, canvas: Canvas, list: &Table, cursor: &mut Cursor) {
        let Some(most) = self.returns.first() else {
            return canvas.notice("No tournament has a result here. Summaries give those.");
        };
        let [sums, graph, rest] = canvas.rows([length(self.returns.len() as i32 + 2), FILL, FILL]);
        let [curve, line] = [Colour::GOOD, Colour::LINE].map(|it| canvas.theme.fg(it));
        sums.table(&stats::returns(&self.returns));
        graph.graph(&stats::returns_graph(most, curve, line));
        cursor.table(rest, list);
    }

    fn draw_curves(&self, canvas: Canvas) {
        let (theme, hands) = (canvas.theme, self.curves[0].2.hands);
        // With no colour, only one curve can be told from the others.
        let count = if theme == Theme::Mono { 1 } else { usize::MAX };
        let (mut totals, mut legend) = (Vec::new(), canvas.row(0));
        for (name, colour, curve) in self.curves.iter().take(count).rev() {
            totals.insert(0, (&curve.totals[..], theme.fg(*colour)));
            legend = legend.right(theme.tint(*colour, format!("  ─ {name}")));
        }
        let end = format!("hand {}", grouped(hands));
        let graph = Graph::winnings(&totals, end, self.unit, theme.fg(Colour::LINE));
        canvas.below(1).graph(&graph);
    }
}
