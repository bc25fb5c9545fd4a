//! Sharing the window between the line, the hands, the actions and the players.

use super::walk::{Pane, Target, Walk};
use super::{mixes, panes};
use crate::cards::Card;
use crate::solver::{Next, Side};
use crate::study::solution::{branch_name, chips, money};
use crate::tui::canvas::{BOLD, Canvas, PLAIN, width};
use crate::tui::screen::Targets;
use crate::tui::widgets::cards;

/// The rows of a box around the grid.
const GRID_ROWS: i32 = 15;
/// From this width on, the made hands have a place of their own.
const WIDE: i32 = 130;

pub fn draw(canvas: &mut Canvas, walk: &mut Walk, targets: &mut Targets<Target>) {
    let (columns, rows) = (canvas.width(), canvas.height() - 1);
    draw_line(canvas, walk, targets);
    let wide = columns >= WIDE;
    // In a narrow window, a table takes the room of the actions, whose words head its columns.
    let is_table = matches!(walk.pane, Pane::Combos | Pane::Hands);
    let side = match wide {
        true => (columns * 2 / 5).max(64),
        false if is_table => 0,
        false => (columns - 54).clamp(0, 30),
    };
    let left = columns - side;
    let below = match rows - GRID_ROWS {
        _ if is_table => 0,
        ..3 => 0,
        spare @ 3..6 => spare,
        spare if spare >= 13 + GRID_ROWS || (GRID_ROWS..19).contains(&spare) => GRID_ROWS,
        _ => 6,
    };

    canvas.boxed("", 0, 1, left, rows - below);
    let mut x = 1;
    for (pane, name) in Pane::ALL {
        let name = if pane == Pane::Strategy && walk.node.next == Next::Card {
            "Cards"
        } else {
            name
        };
        let style = if pane == walk.pane {
            canvas.theme.selected()
        } else {
            canvas.theme.muted()
        };
        let end = canvas.text(x, 1, &format!(" {name} "), style);
        targets.add(canvas.rect(x, 1, end - x, 1), Target::Pane(pane));
        x = end;
    }
    let whose = match walk.pane {
        Pane::Ev => format!("{} % of pot", walk.side),
        Pane::Combos => format!("{}'s {}", walk.side, panes::hand_title(walk)),
        _ => walk.side.to_string(),
    };
    let whose = if x + width(&whose) + 3 > left {
        format!("{} {}", walk.side, walk.hand)
    } else {
        whose
    };
    canvas.right(left - 1, 1, &format!(" {whose} "), BOLD);
    let inside = &mut canvas.part(
        1 + i32::from(is_table),
        2,
        left - 2 - 2 * i32::from(is_table),
        rows - below - 2,
    );
    match walk.pane {
        _ if walk.is_dealing() => panes::deck(inside, walk, targets),
        Pane::Combos => panes::combo_table(inside, walk),
        Pane::Hands => walk.scroll = panes::made_hands(inside, walk),
        _ => panes::hands_grid(inside, walk, targets),
    }

    let (y, span) = (1 + rows - below, if wide { left } else { columns });
    if below == GRID_ROWS {
        panes::combo_table(
            &mut canvas.boxed(&panes::hand_title(walk), 0, y, span, below),
            walk,
        );
    } else if below == 6 {
        panes::combo_bars(
            &mut canvas.boxed(&panes::hand_title(walk), 0, y, span, below),
            walk,
        );
    } else if below > 0 {
        canvas.fit(2, y, span - 4, &panes::hand_title(walk), BOLD);
        let acting = walk.node.next == Next::Action(walk.side);
        canvas.right(
            span - 2,
            y,
            if acting { "mix, EV" } else { "weight, EV" },
            canvas.theme.muted(),
        );
        panes::combo_bars(&mut canvas.part(2, y + 1, span - 4, below - 1), walk);
    }

    let height = if wide {
        (2 * walk.node.actions.len() as i32 + 9).min(rows)
    } else {
        rows - below
    };
    draw_actions(canvas, walk, targets, [left, side, height]);
    if wide && walk.pane != Pane::Hands {
        panes::made_hands(
            &mut canvas.boxed(
                "Made hands and draws",
                left,
                1 + height,
                side,
                rows - height,
            ),
            walk,
        );
    }
}

/// The board, the steps that lead here, and the pot.
fn draw_line(canvas: &mut Canvas, walk: &Walk, targets: &mut Targets<Target>) {
    let (theme, node) = (canvas.theme, &walk.node);
    let end = canvas.right(
        canvas.width() - 1,
        0,
        &format!("pot {}", chips(node.pot, walk.decimals)),
        BOLD,
    ) - 2;
    let mut x = cards::inline(canvas, 1, 0, node.board.iter().copied()) + 1;
    let words: Vec<&str> = ["start"]
        .into_iter()
        .chain(node.line.iter().map(String::as_str))
        .collect();
    let fits = |&first: &usize| {
        x + words[first..]
            .iter()
            .map(|word| width(word) + 3)
            .sum::<i32>()
            <= end
    };
    for (steps, word) in words
        .iter()
        .enumerate()
        .skip((0..words.len()).find(fits).unwrap_or(0))
    {
        x = canvas.text(x, 0, if steps == 0 { "" } else { "› " }, theme.muted());
        let next = match word.parse::<Card>() {
            Ok(card) => cards::inline(canvas, x, 0, [card]),
            Err(_) => canvas.text(x, 0, word, theme.accent()) + 1,
        };
        targets.add(canvas.rect(x, 0, next - x, 1), Target::Step(steps));
        x = next;
    }
}

fn draw_actions(
    canvas: &mut Canvas,
    walk: &Walk,
    targets: &mut Targets<Target>,
    [x, columns, rows]: [i32; 3],
) {
    let (theme, node) = (canvas.theme, &walk.node);
    let title = match node.next {
        Next::Action(side) => format!("{side} to act"),
        Next::Card => "A card comes".to_owned(),
        Next::Folded(side) => format!("{side} has folded"),
        Next::Showdown => "Showdown".to_owned(),
    };
    let inside = &mut canvas.boxed(&title, x, 1, columns, rows);
    let (end, players) = (inside.width().min(36), inside.height() - 6);
    let pitch = if 2 * node.actions.len() as i32 <= players {
        2
    } else {
        1
    };
    let percent =
        |figure: Option<f64>| figure.map_or("-".to_owned(), |figure| format!("{figure:.1}%"));
    for (at, branch) in node.actions.iter().enumerate() {
        let y = pitch * at as i32;
        targets.add(inside.rect(0, y, end, pitch), Target::Action(at));
        inside.text(
            0,
            y,
            &format!("{} ", mixes::number(at)),
            mixes::style(theme, node, at),
        );
        let name = branch_name(branch, walk.decimals)
            .replace("raise to", if end < 26 { "raise" } else { "raise to" });
        inside.fit(3, y, end - 9, &name, PLAIN);
        inside.right(end, y, &percent(branch.frequency), BOLD);
        if pitch == 2 && branch.pot_percent > 0.0 {
            inside.text(
                3,
                y + 1,
                &format!("{:.0}% of the pot", branch.pot_percent),
                theme.muted(),
            );
        }
    }
    let top = players.max(pitch * node.actions.len() as i32);
    for (y, side) in [top, top + 3].into_iter().zip(Side::BOTH) {
        let player = &node.players[side.index()];
        targets.add(inside.rect(0, y, end, 3), Target::Player(side));
        let stack = inside.right(end, y, &chips(player.stack, walk.decimals), theme.muted());
        let (mark, style) = if side == walk.side {
            ("▸", theme.accent())
        } else {
            (" ", BOLD)
        };
        inside.fit(
            0,
            y,
            stack - 1,
            format!("{mark}{side} {}", walk.names[side.index()]).trim_end(),
            style,
        );
        let ev = player
            .ev
            .map_or("-".to_owned(), |ev| money(ev, node.pot, walk.decimals));
        for (y, name, figure) in [(y + 1, "EV", ev), (y + 2, "equity", percent(player.equity))] {
            inside.text(3, y, name, PLAIN);
            inside.right(end, y, &figure, PLAIN);
        }
    }
}
