//! The pane that shows the adviser's answer.

use ratatui::style::Stylize;

use crate::report::advice::{actions, method, price, ranges};
use crate::study::Odds;
use crate::tui::canvas::{BOLD, Canvas, wrap};
use crate::tui::theme::Colour;

pub fn odds(canvas: Canvas, odds: &Odds) {
    let (theme, equity, advice) = (canvas.theme, odds.equity, &odds.advice);
    let gain = |is_gain: bool| if is_gain { Colour::GOOD } else { Colour::BAD };
    let colour = gain(equity >= odds.stakes.required_equity());
    let equity_is = theme.tint(colour, format!("equity is {equity:.1}%"));
    canvas.line(spans![price(odds), ", and ", equity_is.bold()]);

    let mut table = actions(&odds.spot, advice, Some(equity), false);
    for (row, option) in table.rows.iter_mut().zip(&advice.options) {
        if option.action == advice.action {
            row[0].style = BOLD;
        } else if option.frequency == 0. {
            row[1].style = theme.muted();
        }
        if option.value != 0. {
            row[2].style = theme.fg(gain(option.value > 0.)).bold();
        }
    }
    let rest = canvas.below(1 + i32::from(canvas.height() >= 11));
    rest.part(0, 0, 70, rest.height()).table(&table);

    let rest = rest.below(table.rows.len() as i32 + 1);
    let mut rest = rest.below(i32::from(rest.height() > 4));
    let method = method(&odds.spot, advice);
    let notes = [
        format!("{method} EV is the gain over folding."),
        format!("Line: {} to act.", odds.spot.line()),
    ];
    for note in notes.into_iter().chain(ranges(&odds.spot, advice)) {
        if wrap(&note, rest.width()).len() as i32 > rest.height() {
            break;
        }
        rest = rest.paragraph(theme.dim(note));
    }
}
