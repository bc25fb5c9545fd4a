//! One player's figures, ready to draw.

use crate::history::Currency;
use crate::history::stats::{Curve, Grouping, PlayerStats, Tally, Winnings, tables};
use crate::text::{counted, grouped, quote};
use crate::tui::canvas::Canvas;
use crate::tui::histories::Problems;
use crate::tui::theme::Colour;
use crate::tui::widgets::chart;
use crate::tui::widgets::cursor::Cursor;
use crate::tui::widgets::table::{Cells, Table, left, right};

/// The list of players ends after so many.
const MOST_PLAYERS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Winnings,
    Positions,
    Hands,
    Days,
    Style,
    Players,
    Problems,
}

impl View {
    pub const ALL: [View; 7] = [
        View::Winnings,
        View::Positions,
        View::Hands,
        View::Days,
        View::Style,
        View::Players,
        View::Problems,
    ];
}

pub struct Report {
    pub title: String,
    /// For each view but the problems.
    tables: Vec<(Table, Vec<Cells>)>,
    /// Each with its name, in whole units of money.
    curves: Vec<(&'static str, Colour, Curve)>,
    decimals: u32,
    /// Who is in each row of the list of players.
    pub players: Vec<(String, Currency)>,
    pub problems: Problems,
}

fn table(mut rows: tables::Table) -> (Table, Vec<Cells>) {
    let mut headings = rows.remove(0).into_iter();
    let first = headings.next().map(left);
    let rows: Vec<Cells> = (rows
        .into_iter()
        .map(|row| row.into_iter().map(Into::into).collect()))
    .collect();
    (
        Table::new(first.into_iter().chain(headings.map(right))).sized_for(&rows),
        rows,
    )
}

impl Report {
    /// The figures of the player with this `name`, or else of the hero or the one seen most.
    pub fn new(
        tally: &Tally,
        name: Option<&str>,
        currency: Option<Currency>,
        problems: Problems,
    ) -> Result<Report, String> {
        let all = tally.players();
        let is_wanted = |player: &&PlayerStats| {
            (name.is_none() || tally.follows(player))
                && currency.is_none_or(|it| it == player.currency)
        };
        let player = all.iter().find(is_wanted).ok_or_else(|| match name {
            Some(name) if tally.hands() > 0 => {
                format!("no player {} is in these hands", quote(name))
            }
            _ if tally.filter.is_open() => problems.cause("found no hands"),
            _ => problems.cause("no hand passes the filters"),
        })?;
        let listed = &all[..all.len().min(MOST_PLAYERS)];
        let mut players = tables::players(listed.iter());
        if listed.iter().any(|other| other.currency != player.currency) {
            let currencies = listed.iter().map(|it| it.currency.name());
            for (row, currency) in players.iter_mut().zip(["In"].into_iter().chain(currencies)) {
                row.insert(3, currency.to_owned());
            }
        }
        let groups = |by| tables::groups(by, &player.groups(by), player.decimals);
        let tables = [
            tables::winnings(player),
            groups(Grouping::Position),
            groups(Grouping::Hand),
            groups(Grouping::Day),
            tables::style(player),
            players,
        ];
        let mut curves = vec![("all", Colour::GOOD, Winnings::All)];
        if player.detail().is_some() {
            curves.push(("without luck", Colour::WARN, Winnings::WithoutLuck));
            curves.push(("showdown", Colour::ACCENT, Winnings::Showdown));
            curves.push(("no showdown", Colour::BAD, Winnings::NoShowdown));
        }
        let curve = |(name, colour, winnings)| (name, colour, player.curve(winnings));
        let hands = counted(player.hands, "hand");
        Ok(Report {
            title: format!("{}: {hands}", tables::title(player)),
            tables: tables.map(table).into(),
            curves: curves.into_iter().map(curve).collect(),
            decimals: player.decimals,
            players: (listed.iter().map(|it| (it.name.to_owned(), it.currency))).collect(),
            problems,
        })
    }

    /// How many rows a view has under its heading.
    pub fn rows(&self, view: View) -> usize {
        (self.tables.get(view as usize)).map_or(self.problems.len(), |(_, rows)| rows.len())
    }

    pub fn draw(&self, canvas: Canvas, view: View, cursor: &mut Cursor) {
        match self.tables.get(view as usize) {
            None => self.problems.draw(canvas, cursor.at),
            Some((_, rows)) if rows.is_empty() => canvas.notice(
                "These hands do not say. Enter on a name under Players gives that player in full.",
            ),
            Some((table, rows)) if view == View::Winnings => {
                table.draw(canvas, rows);
                self.draw_curves(canvas.below(rows.len() as i32 + 1));
            }
            Some((table, rows)) => {
                _ = table.scroll(canvas, cursor, rows.len(), |at| rows[at].clone())
            }
        }
    }

    fn draw_curves(&self, canvas: Canvas) {
        let theme = canvas.theme;
        // With no colour, only one curve can be told from the others.
        let count = if theme.has_colour() { usize::MAX } else { 1 };
        let (mut lines, mut legend) = (Vec::new(), canvas.row(0));
        for (name, colour, curve) in self.curves.iter().take(count).rev() {
            let totals = curve.totals();
            let places = (0..).map(|at| f64::from(at) / (totals.len() - 1).max(1) as f64);
            let points: Vec<_> = places.zip(totals.iter().copied()).collect();
            lines.push((points, theme.fg(*colour)));
            legend = legend.right(theme.tint(*colour, format!("  ─ {name}")));
        }
        let totals = lines.iter().flat_map(|line| &line.0).map(|point| point.1);
        let (low, high) = totals.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        let one = f64::from(10u32.pow(self.decimals));
        let money = |amount: f64| tables::money((amount * one).round() as i128, self.decimals);
        let last = format!("hand {}", grouped(self.curves[0].2.hands()));
        let x = chart::axis(canvas, [0.0, 1.0], ["", &last]);
        let bounds = [low, high.max(low + 1.0 / one)];
        let y = chart::axis(canvas, bounds, [&money(low), &money(high)]);
        let lines = lines
            .iter()
            .map(|(points, style)| chart::line(points, *style));
        chart::draw(canvas.below(1), x, y, lines.collect());
    }
}
