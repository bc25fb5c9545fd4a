//! One player's figures, ready to draw.

use crate::history::Currency;
use crate::history::stats::{Curve, Grouping, PlayerStats, Tally, Winnings, tables};
use crate::text::{counted, grouped, quote};
use crate::tui::canvas::{Canvas, PLAIN};
use crate::tui::histories::{Problems, draw_views};
use crate::tui::theme::Ink;
use crate::tui::widgets::chart::{self, Line, Scale};
use crate::tui::widgets::window;

pub const VIEWS: [&str; 7] = [
    "Winnings",
    "Positions",
    "Hands",
    "Days",
    "Style",
    "Players",
    "Problems",
];
pub const PLAYERS: usize = 5;
/// The list of players ends after so many.
const MOST_PLAYERS: usize = 1000;

pub struct Report {
    title: String,
    /// For each view but the last, a heading and its rows.
    tables: [Vec<String>; VIEWS.len() - 1],
    /// Each with its name, in whole units of money.
    curves: Vec<(&'static str, Ink, Curve)>,
    decimals: u32,
    /// Who is in each row of the list of players.
    pub players: Vec<(String, Currency)>,
    pub problems: Problems,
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
            (name.is_none() || tally.follows(player.name))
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
            // The currency takes the place of the columns that fit worst.
            let currencies = ["In"]
                .into_iter()
                .chain(listed.iter().map(|it| it.currency.name()));
            players
                .iter_mut()
                .zip(currencies)
                .for_each(|(row, it)| drop(row.splice(7.., [it.to_owned()])));
        }
        let groups = |by| tables::groups(by, &player.groups(by), player.decimals);
        let parts = player.detail().into_iter().flat_map(|_| {
            [
                ("no showdown", Ink::BAD, player.curve(Winnings::NoShowdown)),
                ("showdown", Ink::ACCENT, player.curve(Winnings::Showdown)),
                (
                    "without luck",
                    Ink::WARN,
                    player.curve(Winnings::WithoutLuck),
                ),
            ]
        });
        let (positions, hands, days) = (
            groups(Grouping::Position),
            groups(Grouping::Hand),
            groups(Grouping::Day),
        );
        Ok(Report {
            title: format!(
                "{}: {}",
                tables::title(player),
                counted(player.hands, "hand")
            ),
            tables: [
                tables::winnings(player),
                positions,
                hands,
                days,
                tables::style(player),
                players,
            ]
            .map(|it| tables::lines(&it)),
            curves: parts
                .chain([("all", Ink::GOOD, player.curve(Winnings::All))])
                .collect(),
            decimals: player.decimals,
            players: listed
                .iter()
                .map(|it| (it.name.to_owned(), it.currency))
                .collect(),
            problems,
        })
    }

    /// How many rows a view has under its heading.
    pub fn rows(&self, view: usize) -> usize {
        self.tables
            .get(view)
            .map_or(self.problems.len(), |lines| lines.len() - 1)
    }

    pub fn draw(&self, canvas: &mut Canvas, view: usize, cursor: usize) {
        let (theme, width, height) = (canvas.theme, canvas.width(), canvas.height());
        canvas.fit(1, 0, width - 2, &self.title, PLAIN);
        let inside = &mut canvas.boxed("", 0, 1, width, height - 1);
        match self.tables.get(view).and_then(|lines| lines.split_first()) {
            None => self.problems.draw(inside, cursor),
            Some((_, [])) => inside.notice(
                "These hands do not say. Enter on a name under Players gives that player in full.",
            ),
            Some((heading, rows)) => {
                inside.fit(0, 0, width, heading, theme.muted());
                for (y, row) in (1..).zip(window(cursor, rows.len(), inside.height() - 1)) {
                    let style = if row == cursor && view > 0 {
                        theme.selected()
                    } else {
                        PLAIN
                    };
                    inside.fit(0, y, width, &rows[row], style);
                }
            }
        }
        if view == 0 {
            let top = self.tables[0].len() as i32;
            self.draw_curves(&mut inside.part(0, top, inside.width(), inside.height() - top));
        }
        draw_views(&mut canvas.part(0, 1, width, 1), &VIEWS, view);
    }

    fn draw_curves(&self, canvas: &mut Canvas) {
        let (theme, width, height) = (canvas.theme, canvas.width(), canvas.height());
        // With no colour, only the last curve can be told from the others.
        let curves = &self.curves[if theme.has_colour() {
            0
        } else {
            self.curves.len() - 1
        }..];
        let line = |(_, ink, curve): &(_, Ink, Curve)| {
            let totals = curve.totals();
            let places = (0..).map(|at| f64::from(at) / (totals.len() - 1).max(1) as f64);
            Line {
                points: places.zip(totals.iter().copied()).collect(),
                style: theme.ink(*ink),
                dotted: false,
            }
        };
        let lines: Vec<Line> = curves.iter().map(line).collect();
        let totals = lines
            .iter()
            .flat_map(|line| &line.points)
            .map(|point| point.1);
        let (low, high) = totals.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
        let one = f64::from(10u32.pow(self.decimals));
        let x = Scale {
            bounds: [0.0, 1.0],
            labels: vec![
                String::new(),
                format!("hand {}", grouped(curves[0].2.hands())),
            ],
        };
        let y = Scale {
            bounds: [low, high.max(low + 1.0 / one)],
            labels: [low, high]
                .map(|it| tables::money((it * one).round() as i128, self.decimals))
                .into(),
        };
        chart::lines(&mut canvas.part(0, 1, width, height - 1), x, y, &lines);
        curves.iter().fold(width, |end, (name, ink, _)| {
            canvas.right(end, 0, &format!("  ─ {name}"), theme.ink(*ink))
        });
    }
}
