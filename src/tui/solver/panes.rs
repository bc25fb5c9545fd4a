//! The views of one player's hands at a node.

use super::mixes;
use super::walk::{Pane, Target, Walk};
use crate::cards::{Card, HandClass, Rank, Suit};
use crate::solver::{Next, SolvedHand};
use crate::study::solution::{Mix, by_class, by_trait, money};
use crate::tui::canvas::{BOLD, Canvas, PLAIN};
use crate::tui::screen::Targets;
use crate::tui::theme::{Ink, Theme};
use crate::tui::widgets::cards::{self, Face, Size};
use crate::tui::widgets::combos;
use crate::tui::widgets::grid::{Cell, HeatScale, grid};

/// The columns of a figure in a table.
const COLUMN: i32 = 7;

/// The 13×13 grid, coloured by each starting hand's mix of actions, EV or equity.
pub fn hands_grid(canvas: &mut Canvas, walk: &Walk, targets: &mut Targets<Target>) {
    let (theme, node) = (canvas.theme, &walk.node);
    let mixes = by_class(node, walk.side);
    let heat = |mix: &Mix| match walk.pane {
        Pane::Ev => (100.0 * mix.ev / node.pot as f64).round() + 0.0,
        _ => mix.equity,
    };
    let scale = HeatScale::spanning(mixes.iter().flatten().map(heat));
    let share = |class: HandClass| {
        mixes[class.index()]
            .as_ref()
            .map_or(0.0, |mix| mix.combos / class.combo_count() as f64)
    };
    let fullest = HandClass::all().map(share).fold(0.0, f64::max);
    let cell = |class: HandClass| {
        let mut cell = match &mixes[class.index()] {
            None if theme == Theme::Mono => Cell {
                figure: "· ".to_owned(),
                figure_first: true,
                ..Cell::plain(PLAIN)
            },
            None => Cell::plain(theme.muted()),
            Some(mix) if walk.pane != Pane::Strategy => Cell {
                figure_first: true,
                ..Cell::heat(theme, heat(mix), scale)
            },
            Some(mix) if mix.frequencies.is_empty() => Cell::weight(theme, share(class)),
            Some(mix) => {
                let (main, most) = mix
                    .frequencies
                    .iter()
                    .enumerate()
                    .max_by(|a, b| a.1.total_cmp(b.1))
                    .unwrap_or((0, &0.0));
                let stripes = mix
                    .frequencies
                    .iter()
                    .enumerate()
                    .map(|(at, &percent)| (percent, mixes::style(theme, node, at)));
                Cell {
                    stripes: stripes.collect(),
                    figure: format!("{most:.0}"),
                    mark: if theme == Theme::Mono {
                        "¹²³⁴⁵⁶⁷⁸⁹".chars().nth(main).unwrap_or('⁺')
                    } else {
                        // A low block marks a hand that is here less than half as much as others.
                        "▁▂▃"
                            .chars()
                            .nth((6.0 * share(class) / fullest) as usize)
                            .unwrap_or(' ')
                    },
                    ..Cell::plain(PLAIN)
                }
            }
        };
        if class == walk.hand {
            (cell.mark, cell.style) = ('◀', cell.style.bold());
        }
        cell
    };
    targets.extend(grid(canvas, cell), Target::Hand);
}

/// The cards that may come.
pub fn deck(canvas: &mut Canvas, walk: &Walk, targets: &mut Targets<Target>) {
    let size = if canvas.width() >= Size::SMALL.span(13) {
        Size::SMALL
    } else {
        Size::CHIP
    };
    let (left, pitch) = (
        (canvas.width() - size.span(13)).max(0) / 2,
        size.1 + i32::from(canvas.height() >= 4 * size.1 + 6),
    );
    let top = (canvas.height() - 4 * pitch - 2).max(0) / 2;
    canvas.centre(
        top,
        "Type a card, click one, or use the arrows and Enter.",
        canvas.theme.muted(),
    );
    for (row, suit) in (0..).zip(Suit::ALL.into_iter().rev()) {
        for (column, rank) in (0..).zip(Rank::ALL.into_iter().rev()) {
            let (card, x, y) = (
                Card::new(rank, suit),
                left + column * (size.0 + 1),
                top + 2 + row * pitch,
            );
            if !walk.node.board.contains(&card) {
                cards::row(canvas, x, y, size, &[Face::Up(card)]);
                targets.add(canvas.rect(x, y, size.0, size.1), Target::Card(card));
            }
            if card == walk.card {
                canvas.text(x + size.0, y, "◀", canvas.theme.accent());
            }
        }
    }
}

/// The combos of the hand under the cursor.
fn combos_of(walk: &Walk) -> impl Iterator<Item = &SolvedHand> {
    let hands = walk.node.players[walk.side.index()].hands.iter().rev();
    hands.filter(|hand| hand.combo.class() == walk.hand)
}

fn ev(walk: &Walk, ev: Option<f64>) -> String {
    ev.map_or("-".to_owned(), |ev| money(ev, walk.node.pot, walk.decimals))
}

/// The hand under the cursor in a line.
pub fn hand_title(walk: &Walk) -> String {
    match &by_class(&walk.node, walk.side)[walk.hand.index()] {
        Some(mix) => format!(
            "{}: {} combos, equity {:.1}%, EV {}",
            walk.hand,
            combos(mix.combos),
            mix.equity,
            ev(walk, Some(mix.ev))
        ),
        None if combos_of(walk).next().is_some() => format!("{} does not come here", walk.hand),
        None => format!("{} is not in the range", walk.hand),
    }
}

/// Each combo of that hand with its mix and EV, in columns.
pub fn combo_bars(canvas: &mut Canvas, walk: &Walk) {
    let (rows, count) = (canvas.height().max(1), combos_of(walk).count() as i32);
    let pitch = (canvas.width() + 2) / ((count + rows - 1) / rows).max(2);
    for (at, hand) in (0..).zip(combos_of(walk)) {
        let line = &mut canvas.part(at / rows * pitch, at % rows, pitch - 2, 1);
        let x = cards::inline(line, 0, 0, hand.combo.cards());
        let end = line.width() - COLUMN;
        mixes::bar(
            &mut line.part(x, 0, end - x, 1),
            &walk.node,
            &hand.frequencies,
        );
        if hand.frequencies.is_empty() {
            line.text(x, 0, &format!("{:.2}", hand.weight), line.theme.muted());
        }
        line.right(line.width(), 0, &ev(walk, hand.ev), PLAIN);
    }
}

/// Writes `cells` to the right of columns that start at `x`.
fn figures(
    canvas: &mut Canvas,
    x: i32,
    y: i32,
    cells: impl IntoIterator<Item = String>,
    style: ratatui::style::Style,
) -> i32 {
    cells.into_iter().fold(x, |x, cell| {
        canvas.right(x + COLUMN, y, &cell, style);
        x + COLUMN
    })
}

/// The headings of the actions' columns, each `pitch` wide.
fn action_headings(canvas: &mut Canvas, walk: &Walk, x: i32, pitch: i32, suffix: &str) {
    let acting = walk.node.next == Next::Action(walk.side);
    for (at, branch) in walk.node.actions.iter().enumerate().filter(|_| acting) {
        let (style, end) = (
            mixes::style(canvas.theme, &walk.node, at),
            x + pitch * (at as i32 + 1),
        );
        let name = [
            format!("{}{suffix}", branch.word),
            branch.word.clone(),
            mixes::number(at).to_string(),
        ];
        let name = name
            .iter()
            .find(|name| (name.len() as i32) < pitch)
            .unwrap_or(&name[2]);
        canvas.right(
            end,
            0,
            &format!("{name:>0$}", (pitch - 1).max(0) as usize),
            style,
        );
    }
}

/// Each combo of the hand under the cursor: each action's frequency, and its EV where there is room.
pub fn combo_table(canvas: &mut Canvas, walk: &Walk) {
    let muted = canvas.theme.muted();
    let x = figures(
        canvas,
        5,
        0,
        ["weight", "equity", "EV"].map(String::from),
        muted,
    );
    let pitch = ((canvas.width() - x) / walk.node.actions.len().max(1) as i32).min(15);
    action_headings(
        canvas,
        walk,
        x,
        pitch,
        if pitch >= 12 { " %, EV" } else { "" },
    );
    for (y, hand) in (1..).zip(combos_of(walk)) {
        cards::inline(canvas, 0, y, hand.combo.cards());
        let equity = hand
            .equity
            .map_or("-".to_owned(), |equity| format!("{equity:.1}%"));
        figures(
            canvas,
            5,
            y,
            [format!("{:.2}", hand.weight), equity, ev(walk, hand.ev)],
            PLAIN,
        );
        for (at, percent) in hand.frequencies.iter().enumerate() {
            let mut end = x + pitch * (at as i32 + 1);
            if pitch >= 12 {
                canvas.right(end, y, &ev(walk, hand.action_evs.get(at).copied()), muted);
                end -= COLUMN;
            }
            canvas.right(
                end,
                y,
                &format!("{percent:.0}%"),
                if *percent >= 50.0 { BOLD } else { PLAIN },
            );
        }
    }
}

/// How each made hand and draw plays. Returns the first row that it could scroll to.
pub fn made_hands(canvas: &mut Canvas, walk: &Walk) -> usize {
    const NAME: i32 = 16;
    let (theme, traits) = (canvas.theme, by_trait(&walk.node, walk.side));
    let x = figures(
        canvas,
        NAME,
        0,
        ["range", "equity", "EV"].map(String::from),
        theme.muted(),
    );
    let actions = walk.node.actions.len().max(1) as i32;
    let pitch = ((canvas.width() - x) / actions).min(COLUMN);
    let bar_start = if pitch >= 5 { x + pitch * actions } else { x } + 1;
    if pitch >= 5 {
        action_headings(canvas, walk, x, pitch, "");
    }
    let rows = (canvas.height() - 1).max(1) as usize;
    let first = walk.scroll.min(traits.len().saturating_sub(rows));
    for (y, (kind, mix)) in (1..).zip(&traits[first..]) {
        let is_draw = matches!(kind, crate::game::Trait::Draw(_));
        canvas.text(
            0,
            y,
            &kind.to_string(),
            if is_draw { theme.ink(Ink::GOOD) } else { PLAIN },
        );
        figures(
            canvas,
            NAME,
            y,
            [
                format!("{:.1}%", mix.chance),
                format!("{:.1}%", mix.equity),
                ev(walk, Some(mix.ev)),
            ],
            PLAIN,
        );
        for (at, percent) in (1..).zip(&mix.frequencies).filter(|_| pitch >= 5) {
            canvas.right(
                x + pitch * at,
                y,
                &format!("{percent:.0}%"),
                if *percent >= 50.0 { BOLD } else { PLAIN },
            );
        }
        if canvas.width() - bar_start >= 6 {
            mixes::bar(
                &mut canvas.part(bar_start, y, canvas.width() - bar_start, 1),
                &walk.node,
                &mix.frequencies,
            );
        }
    }
    if first + rows < traits.len() {
        canvas.text(0, 0, "↓ for more", theme.accent());
    }
    first
}
