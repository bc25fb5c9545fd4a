//! The made hands and draws of a range, as bars.

use ratatui::style::Stylize;

use super::bar::bar;
use super::combos;
use crate::report::{Cells, Table, fill, left, right};
use crate::study::{Makeup, Share};
use crate::tui::canvas::Canvas;
use crate::tui::theme::Colour;

/// Draws under a heading about `whose` it is, in as many columns as it needs. False if some did not fit.
pub fn draw(canvas: Canvas, whose: &str, makeup: &Makeup) -> bool {
    let board = match makeup.over_all_flops {
        true => "over every flop",
        false => "on this board",
    };
    let count = match makeup.combos {
        1. => "one combo".to_owned(),
        count => format!("{} combos", combos(count)),
    };
    canvas.line(canvas.theme.dim(format!("{whose}: {count} {board}")));

    let (rows, made) = ((canvas.height() - 1).max(1) as usize, makeup.made.len());
    let count = made + makeup.draws.len();
    let columns = (count.div_ceil(rows)).clamp(1, (canvas.width() as usize / 24).max(1));
    // Draws start their own column where that fits, or else follow a blank line.
    let gap = match columns {
        1 => 1,
        _ => (rows - made % rows) % rows,
    };
    let mut shares: Vec<_> = (makeup.made.iter().map(|it| Some((it, Colour::ACCENT)))).collect();
    if count + gap <= rows * columns {
        shares.resize(made + gap, None);
    }
    shares.extend(makeup.draws.iter().map(|it| Some((it, Colour::GOOD))));

    let percents = shares.iter().flatten().map(|it| it.0.percent);
    let most = percents.fold(1., f64::max);
    let step = (canvas.width() + 2) / columns as i32;
    for (at, shares) in (0..).zip(shares.chunks(rows).take(columns)) {
        let column = canvas.part(at * step, 1, step - 2, rows as i32);
        draw_column(column, shares, most, !makeup.over_all_flops);
    }
    count <= rows * columns
}

/// The longest bar stands for `most` percent.
fn draw_column(canvas: Canvas, shares: &[Option<(&Share, Colour)>], most: f64, has_combos: bool) {
    let (theme, has_bars) = (canvas.theme, canvas.width() >= 28);
    let row = |(share, colour): (&Share, Colour)| -> Cells {
        let digits = if share.percent < 0.095 { 2 } else { 1 };
        let name = match has_bars {
            true => share.name.to_string().into(),
            false => theme.tint(colour, share.name),
        };
        let percent = format!("{:.digits$}%", share.percent).bold();
        cells![name, "", percent, theme.dim(combos(share.combos))]
    };
    let rows = shares.iter().map(|it| it.map(row).unwrap_or_default());
    let name = match has_bars {
        true => left("").width(16),
        false => fill(""),
    };
    let columns = [
        name,
        fill("").width(4).only_if(has_bars),
        right("").width(5),
        right("").width(4).only_if(has_combos && has_bars),
    ];
    let bars = canvas.table(&Table::of(columns, rows.collect()))[1];
    for (y, share) in (0..).zip(shares) {
        if let &Some((share, colour)) = share {
            let length = 100. * share.percent / most;
            bar(bars.row(y), length, 0., theme.fg(colour));
        }
    }
}
