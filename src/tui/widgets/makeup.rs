//! The made hands and draws of a range, as bars.

use super::bar::bar;
use super::combos;
use crate::study::{Makeup, Share};
use crate::tui::canvas::{BOLD, Canvas, PLAIN};
use crate::tui::theme::Ink;

/// Draws under a heading about `whose` it is, in as many columns as it needs. False if some did not fit.
pub fn draw(canvas: &mut Canvas, whose: &str, makeup: &Makeup) -> bool {
    let (theme, width, height) = (canvas.theme, canvas.width(), canvas.height());
    let board = if makeup.over_all_flops {
        "over every flop"
    } else {
        "on this board"
    };
    let count = match makeup.combos {
        1. => "one combo".to_owned(),
        count => format!("{} combos", combos(count)),
    };
    canvas.fit(
        0,
        0,
        width,
        &format!("{whose}: {count} {board}"),
        theme.muted(),
    );

    let made = makeup.made.iter().map(|share| Some((share, Ink::ACCENT)));
    let draws = makeup.draws.iter().map(|share| Some((share, Ink::GOOD)));
    let (rows, count) = (
        (height - 1).max(1) as usize,
        makeup.made.len() + makeup.draws.len(),
    );
    let columns = (count.div_ceil(rows) as i32).clamp(1, (width / 24).max(1));
    // Draws start their own column where that fits, or else follow a blank line.
    let gap = match columns {
        1 => usize::from(count < rows),
        _ => (rows - makeup.made.len() % rows) % rows,
    };
    let gap = if count + gap <= rows * columns as usize {
        gap
    } else {
        0
    };
    let lines: Vec<Option<(&Share, Ink)>> = made
        .chain(std::iter::repeat_n(None, gap))
        .chain(draws)
        .collect();
    let most = lines
        .iter()
        .flatten()
        .map(|line| line.0.percent)
        .fold(1., f64::max);
    let step = (width + 2) / columns;
    for (at, line) in lines.iter().enumerate() {
        let Some((share, ink)) = line else { continue };
        let row = &mut canvas.part(
            (at / rows) as i32 * step,
            1 + (at % rows) as i32,
            step - 2,
            1,
        );
        let counted = row.width() >= 34 && !makeup.over_all_flops;
        let end = row.width() - if counted { 6 } else { 0 };
        let digits = if share.percent < 0.095 { 2 } else { 1 };
        let name_style = if end < 28 { theme.ink(*ink) } else { PLAIN };
        row.text(0, 0, &share.name.to_string(), name_style);
        row.right(end, 0, &format!("{:.digits$}%", share.percent), BOLD);
        if end >= 28 {
            bar(
                &mut row.part(17, 0, end - 24, 1),
                100. * share.percent / most,
                0.,
                theme.ink(*ink),
            );
        }
        if counted {
            row.right(end + 6, 0, &combos(share.combos), theme.muted());
        }
    }
    lines.len() <= rows * columns as usize
}
