//! A report over boards, to sort, group and filter.

use std::path::PathBuf;

use ratatui::style::Stylize;

use super::files;
use super::mixes;
use crate::cards::{Texture, TextureFilter, parse_cards};
use crate::report::boards;
use crate::store::{Author, Output, Seal};
use crate::study::boards::{Order, Report, Row, View};
use crate::text::{joined, path_excerpt};
use crate::tui::canvas::{BOLD, Canvas, FILL, length};
use crate::tui::commands::{ABOVE, CLICK, Input, Key, ROWS};
use crate::tui::form::{Field, Form};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::cards;
use crate::tui::widgets::cursor::{Cursor, step, step_among};
use crate::tui::widgets::grid::stripe;

enum Dialog {
    /// It has a field for each part of a texture.
    Filter(Form<Vec<Field<Option<String>>>>),
    Csv(Form<Field<PathBuf>>),
}

/// Enter on a board gives [`Reply::Submit`], and [`ReportView::chosen`] then says which.
pub struct ReportView {
    pub report: Report,
    view: View,
    cursor: Cursor,
    dialog: Option<Dialog>,
}

impl ReportView {
    pub fn new(report: Report) -> ReportView {
        ReportView {
            report,
            view: View::default(),
            cursor: Cursor::default(),
            dialog: None,
        }
    }

    /// Shows another node in the same way, as far as it has the same columns.
    pub fn show(&mut self, report: Report) {
        if matches!(self.view.order, Order::Action(_)) && report.node.line != self.report.node.line
        {
            self.view.order = Order::Board;
        }
        self.report = report;
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn chosen(&self) -> Option<Row> {
        let (rows, _) = self.report.rows(&self.view);
        rows.into_iter().nth(self.cursor.at)
    }

    /// Opens the board under the cursor, or shows the boards of the group there.
    fn open(&mut self) -> Option<Reply> {
        let (row, Some(part)) = (self.chosen()?, self.view.group_by) else {
            return Some(Reply::Submit);
        };
        let word = Texture::PARTS[part].1.iter().filter(|&&it| it == row.name);
        (self.view.filter.0[part], self.view.group_by) = (word.copied().collect(), None);
        self.cursor.at = 0;
        let done = format!("these are the {} boards; f changes the filter", row.name);
        Some(Reply::done(done))
    }

    fn sort(&mut self, key: Key) {
        let orders: Vec<_> = self.report.orders().into_iter().map(|it| it.0).collect();
        let key = if key.is_char('S') { Key::Up } else { Key::Down };
        (self.view.order, self.cursor.at) = (step_among(key, &orders, self.view.order), 0);
    }

    fn group(&mut self, key: Key) {
        let at = self.view.group_by.map_or(0, |it| it + 1);
        let next = step(key, at, Texture::PARTS.len() + 1);
        (self.view.group_by, self.cursor.at) = (next.checked_sub(1), 0);
    }

    fn filter_dialog(&mut self) {
        const HINT: &str = "Choose one, or type several, such as A-high,K-high.";
        let textures: Vec<_> = self.report.rows.iter().map(Row::texture).collect();
        let fields = (0..Texture::PARTS.len()).map(|part| {
            let ((name, words), chosen) = (Texture::PARTS[part], &self.view.filter.0[part]);
            let mut words = words.to_vec();
            words.retain(|&word| textures.iter().any(|it| it.0[part] == word));
            let mut field = Field::optional(name, HINT, "any").or_text(&words);
            field.set_some((!chosen.is_empty()).then(|| joined(chosen, ",")));
            field
        });
        let form = Form::new("Filter", "Only these boards are shown.", fields.collect());
        self.dialog = Some(Dialog::Filter(form.labelled("filter", "cancel")));
    }

    fn filter(&mut self, text: &str) -> anyhow::Result<Reply> {
        self.view.filter = TextureFilter::parse(text).map_err(anyhow::Error::msg)?;
        (self.dialog, self.cursor.at) = (None, 0);
        Ok(Reply::Stay)
    }

    fn write_csv(&mut self, path: PathBuf) -> anyhow::Result<Reply> {
        let mut csv = Vec::new();
        boards::sheet(&self.report, &self.view).write_csv(&mut csv)?;
        Output::claim(&path, Author::new("flops", Seal::None), false)?.write(&csv)?;
        self.dialog = None;
        Ok(Reply::done(format!("saved {}", path_excerpt(&path))))
    }

    fn submit(&mut self) -> anyhow::Result<Reply> {
        match &self.dialog {
            Some(Dialog::Csv(form)) => self.write_csv(form.fields.value()?),
            Some(Dialog::Filter(form)) => {
                let words = form.fields.iter().flat_map(|it| it.value().ok()?);
                self.filter(&joined(words, ","))
            }
            None => Ok(Reply::Stay),
        }
    }

    fn dialog(&mut self) -> Option<&mut dyn Screen> {
        Some(match self.dialog.as_mut()? {
            Dialog::Filter(form) => form,
            Dialog::Csv(form) => form,
        })
    }

    /// How the rows are chosen and ordered.
    fn caption(&self) -> String {
        let (view, orders) = (&self.view, self.report.orders());
        let order = orders.iter().find(|it| it.0 == view.order);
        let order = order.map_or("board", |it| &it.1);
        let arrow = if view.is_reversed { '↑' } else { '↓' };
        let mut words: Vec<_> = view.filter.0.iter().flatten().copied().collect();
        let group = view.group_by.map(|part| Texture::PARTS[part].0);
        let group = group.map(|part| format!("grouped by {part}"));
        let sorted = format!("sorted by {order} {arrow}");
        words.extend(group.as_deref().into_iter().chain([&*sorted]));
        format!(" {} ", words.join(", "))
    }

    /// A column for each of `rows` in their order, with the boldest action at its foot.
    fn chart(&self, canvas: Canvas, rows: &[Row]) {
        let (theme, (width, height)) = (canvas.theme, canvas.size());
        for x in (0..width).filter(|_| !rows.is_empty()) {
            let place = |x: i32| x as usize * rows.len() / width as usize;
            if let Ok(figures) = &rows[place(x)].figures {
                let percents: Vec<_> = figures.frequencies.iter().rev().copied().collect();
                let action = |y| Some(percents.len() - 1 - stripe(&percents, y, 2 * (height - 1))?);
                for y in 0..height - 1 {
                    if let Some((low, high)) = action(2 * y).zip(action(2 * y + 1)) {
                        let dot = mixes::dot(theme, &self.report.node, [low, high]);
                        canvas.row(height - 2 - y).indent(x).line(dot);
                    }
                }
            }
            if (place(x)..place(x + 1).max(place(x) + 1)).contains(&self.cursor.at) {
                canvas.put(x, height - 1, "▲", theme.accent());
            }
        }
    }
}

impl Screen for ReportView {
    fn draw(&mut self, canvas: Canvas) -> Message {
        if let Some(dialog) = self.dialog() {
            return dialog.draw(canvas);
        }
        let (theme, node) = (canvas.theme, &self.report.node);
        let (mut rows, mean) = self.report.rows(&self.view);
        self.cursor.at = self.cursor.at.min(rows.len().saturating_sub(1));
        canvas.inset(1, 0).line(boards::title(&self.report).bold());
        let (frame, inside) = (canvas.below(1), canvas.below(1).boxed(""));
        frame.top_border().right(theme.dim(self.caption()));
        let tall = (inside.height() / 3).min(11) * i32::from(!node.actions.is_empty());
        let [chart, list] = inside.rows([length(tall), FILL]);
        self.chart(chart, &rows);

        // The mean stays under the rows that scroll.
        let shown = self.cursor.place(list.inset(0, 1), rows.len());
        let chosen = self.cursor.at.saturating_sub(shown.start);
        rows = rows.drain(shown).chain([mean]).collect();
        let mut table = boards::table(&self.report, &rows);
        let actions = &mut table.columns[2..][..node.actions.len()];
        for (at, column) in actions.iter_mut().enumerate() {
            column.heading = format!("{} {}", mixes::number(at), column.heading).into();
            column.heading.style = mixes::style(theme, node, at);
        }
        for (at, (cells, row)) in table.rows.iter_mut().zip(&rows).enumerate() {
            if let Ok(board) = parse_cards(&row.name, Default::default()) {
                cells[0] = cards::inline(theme, board);
                if at == chosen {
                    // The suits' colours cannot be read under the cursor.
                    cells[0].spans.iter_mut().for_each(|it| it.style = BOLD);
                }
            }
            if at + 1 == rows.len() {
                cells.iter_mut().for_each(|cell| cell.style = BOLD);
            } else if at == chosen {
                cells.iter_mut().for_each(|it| it.style = theme.selected());
            }
        }
        if let Some(bars) = list.table(&table).pop() {
            for (y, row) in (0..).zip(&rows).filter(|it| it.1.note().is_none()) {
                row.figures
                    .iter()
                    .for_each(|it| mixes::bar(bars.row(y), node, &it.frequencies));
            }
        }
        match rows.get(chosen).filter(|_| rows.len() > 1) {
            Some(row) if let Some(why) = row.note() => {
                Message::Warning(format!("{}: {why}", row.name))
            }
            _ => Message::NONE,
        }
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        if let Some(dialog) = self.dialog() {
            return match dialog.commands(input) {
                Reply::Submit => self.submit().into(),
                Reply::Back => self.dialog.take().map(drop).into(),
                reply => reply,
            };
        }
        let enter = match self.view.group_by {
            Some(_) => "its boards",
            None => "open in the solver",
        };
        commands! { input;
            ROWS as key, "row", "choose a row" => self.cursor.step(key, self.report.rows(&self.view).0.len()),
            CLICK as at, "", "" => self.cursor.under(at).map(|row| self.cursor.at = row),
            "Enter", enter, "" => self.open(),
            "s | S" as key, "sort", "sort by the next column; turn the order round" => self.sort(key),
            "r", "", ABOVE => self.view.is_reversed ^= true,
            "g Tab | Shift-Tab" as key, "group", "group by high card, pairing, suits or connectedness" => self.group(key),
            "f", "filter", "show only some boards" => self.filter_dialog(),
            "w", "CSV", "write these rows as CSV" => self.dialog = Some(Dialog::Csv(files::csv_form())),
        }
    }
}
