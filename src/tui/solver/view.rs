//! Sharing the window between the line, the hands, the actions and the players.

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::browser::{Browser, Pane, Target};
use super::panes::{self, hands_grid};
use super::{lock, mixes};
use crate::cards::Card;
use crate::solver::Next;
use crate::study::solution::{branch_name, chips};
use crate::tui::canvas::{BOLD, Canvas, FILL, PLAIN, length, width};
use crate::tui::widgets::cursor::Targets;
use crate::tui::widgets::{cards, percent, tabs};

/// The rows of a box around the grid.
const GRID_ROWS: i32 = 15;
/// From this width on, the made hands have a place of their own.
const WIDE: i32 = 130;

pub fn draw(canvas: Canvas, browser: &mut Browser) {
    let mut targets = line(canvas.row(0), browser);
    let (body, is_wide) = (canvas.below(1), canvas.width() >= WIDE);
    if let Some(before) =
        (browser.before.as_ref()).filter(|_| browser.pane == Pane::Lock && !browser.is_dealing())
    {
        targets.extend(pane_tabs(body.row(0).inset(1, 0), browser), Target::Pane);
        targets.extend(lock::compare(body.below(1), browser, before), Target::Hand);
        return browser.targets = targets;
    }
    // In a narrow window, a table takes the room of the actions, whose words head its columns.
    let is_table = matches!(browser.pane, Pane::Combos | Pane::Hands);
    let side = match is_wide {
        true => (body.width() * 2 / 5).max(64),
        false if is_table => 0,
        false => (body.width() - 54).clamp(0, 30),
    };
    let below = match body.height() - GRID_ROWS {
        _ if is_table => 0,
        ..3 => 0,
        spare @ 3..6 => spare,
        GRID_ROWS..19 | 28.. => GRID_ROWS,
        _ => 6,
    };
    let (widths, heights) = ([FILL, length(side)], [FILL, length(below)]);
    let [main, side, combos] = if is_wide {
        let [left, side] = body.columns(widths);
        let [main, combos] = left.rows(heights);
        let rows = 2 * browser.node.actions.len() + 3 * browser.node.players.len() + 3;
        let [side, made] = side.rows([length(rows as i32), FILL]);
        if browser.pane != Pane::Hands {
            panes::made_hands(made.boxed("Made hands and draws"), browser);
        }
        [main, side, combos]
    } else {
        let [upper, combos] = body.rows(heights);
        let [main, side] = upper.columns(widths);
        [main, side, combos]
    };

    let (inside, whole) = (main.boxed(""), main.inset(1, 1));
    match browser.pane {
        _ if browser.is_dealing() => targets.extend(panes::deck(whole, browser), Target::Card),
        Pane::Combos => panes::combo_table(inside, browser),
        Pane::Hands => browser.scroll = panes::made_hands(inside, browser),
        _ => targets.extend(hands_grid(whole, browser, &browser.node), Target::Hand),
    }
    targets.extend(pane_tabs(main.row(0).inset(1, 0), browser), Target::Pane);
    hand_under_cursor(combos, browser);
    actions(side, browser, &mut targets);
    browser.targets = targets;
}

/// The panes' names, and whose hands they show.
fn pane_tabs(border: Canvas, browser: &Browser) -> Targets<Pane> {
    let name = |&pane: &Pane| match (pane, browser.node.next) {
        (Pane::Strategy, Next::Card) => (pane, "Cards".to_owned()),
        _ => (pane, pane.to_string()),
    };
    let (places, rest) = tabs::views(border, browser.panes().iter().map(name), browser.pane);
    let side = browser.name(browser.side);
    let whose = match browser.pane {
        Pane::Ev if browser.node.pot_in_prizes.is_some() => format!(" {side} vs worst "),
        Pane::Ev => format!(" {side} % of pot "),
        Pane::Combos => format!(" {side}'s {} ", panes::hand_title(browser)),
        _ => format!(" {side} "),
    };
    match width(&whose) <= rest.width() {
        true => rest.right(whose.bold()),
        false => rest.right(format!(" {side} {} ", browser.hand).bold()),
    };
    places
}

/// The combos of the hand under the cursor, as fully as the rows allow.
fn hand_under_cursor(canvas: Canvas, browser: &Browser) {
    let title = panes::hand_title(browser);
    match canvas.height() {
        GRID_ROWS => panes::combo_table(canvas.boxed(&title), browser),
        6 => panes::combo_bars(canvas.boxed(&title), browser),
        _ => {
            let acting = browser.node.next == Next::Action(browser.side);
            let heading = if acting { " mix, EV" } else { " weight, EV" };
            let inside = canvas.inset(2, 0);
            inside.right(canvas.theme.dim(heading)).line(title.bold());
            panes::combo_bars(inside.below(1), browser);
        }
    }
}

/// The board, the steps that lead here, and the pot.
fn line(row: Canvas, browser: &Browser) -> Targets<Target> {
    let (theme, node) = (row.theme, &browser.node);
    let pot = format!("  pot {}", chips(node.pot, browser.decimals));
    let rest = row.inset(1, 0).right(pot.bold());
    let rest = rest.line(cards::inline(theme, node.board.iter().copied()));
    let step = |word: &String| match word.parse::<Card>() {
        Ok(card) => spans![theme.dim("› "), cards::inline(theme, [card])],
        Err(_) => spans![theme.dim("› "), Span::styled(word.clone(), theme.accent())],
    };
    let start = Span::styled("start", theme.accent()).into();
    let steps = (0..).zip([start].into_iter().chain(node.line.iter().map(step)));
    let last = Some(node.line.len());
    let places = tabs::draw(rest.indent(2), steps.collect(), last, PLAIN, " ").0;
    let mut targets = Targets::default();
    targets.extend(places, Target::Step);
    targets
}

fn actions(canvas: Canvas, browser: &Browser, targets: &mut Targets<Target>) {
    let (theme, node) = (canvas.theme, &browser.node);
    let inside = canvas.boxed(&match node.next {
        Next::Action(side) if node.is_locked => format!("{} is locked", browser.name(side)),
        Next::Action(side) => format!("{} to act", browser.name(side)),
        Next::Card => "A card comes".to_owned(),
        Next::Folded(side) => format!("{} has folded", browser.name(side)),
        Next::Showdown => "Showdown".to_owned(),
    });
    let inside = inside.part(0, 0, 36, inside.height());
    let (count, players) = (node.actions.len() as i32, node.players.len() as i32);
    let rows = ((inside.height() - count) / players).clamp(1, 3);
    let rows = if players == 2 { 3 } else { rows };
    let room = inside.height() - players * rows;
    let pitch = if 2 * count <= room { 2 } else { 1 };
    let to = if inside.width() < 26 { " " } else { " to " };
    for (at, branch) in node.actions.iter().enumerate() {
        let place = inside.part(0, pitch * at as i32, inside.width(), pitch);
        targets.add(place, Target::Action(at));
        let key = format!("{} ", mixes::number(at));
        let key = Span::styled(key, mixes::style(theme, node, at));
        let name = branch_name(branch, browser.decimals).replace(" to ", to);
        (place.right(percent(branch.frequency).bold())).line(spans![key, " ", name]);
        if branch.pot_percent > 0.0 {
            let share = format!("   {:.0}% of the pot", branch.pot_percent);
            place.row(1).line(theme.dim(share));
        }
    }

    let below = inside.below(room.max(pitch * count));
    for (side, player) in node.sides().into_iter().zip(&node.players) {
        let place = below.part(0, rows * side.index() as i32, below.width(), rows);
        let name = Some(browser.name(side)).filter(|&it| it != side.to_string());
        let name = name.unwrap_or_default();
        targets.add(place, Target::Player(side));
        let heading = match side == browser.side {
            true => Span::styled(format!("▸{side} {name}"), theme.accent()),
            false => Span::styled(format!(" {side} {name}"), BOLD),
        };
        let stack = match player.has_folded {
            true => " folded".to_owned(),
            false => format!(" {}", chips(player.stack, browser.decimals)),
        };
        let (ev, equity) = (panes::ev(browser, player.ev), percent(player.equity));
        if rows == 1 && !player.has_folded {
            place.right(format!(" EV {ev}")).line(heading);
            continue;
        }
        place.right(theme.dim(stack)).line(heading);
        if rows == 3 {
            place.row(1).right(ev).line("   EV");
            place.row(2).right(equity).line("   equity");
        } else {
            place.row(1).right(equity).line(format!("   EV {ev}"));
        }
    }
}
