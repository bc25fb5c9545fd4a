//! A report over boards, to sort, group and filter.

use std::path::PathBuf;

use ratatui::style::Stylize;

use super::files::{self, FileFields};
use super::mixes;
use crate::cards::{Texture, TextureFilter, parse_cards};
use crate::report::boards;
use crate::store::{Author, Output, Seal};
use crate::study::boards::{Order, Report, Row, View};
use crate::text::{joined, path_excerpt};
use crate::tui::canvas::{BOLD, Canvas, FILL, length};
use crate::tui::commands::{ABOVE, CLICK, Input, Key, ROWS};
use crate::tui::form::{AnyField, Field, Fields, Form};
use crate::tui::screen::{Message, Reply, Screen};
use crate::tui::widgets::cards;
use crate::tui::widgets::cursor::{Cursor, step, step_among};
use crate::tui::widgets::grid::stripe;

/// A field for each part of a texture.
struct FilterFields([Field<Option<String>>; 4]);

impl Fields for FilterFields {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        self.0
            .iter_mut()
            .map(|it| it as &mut dyn AnyField)
            .collect()
    }
}

enum Dialog {
    Filter(Box<Form<FilterFields>>),
    Csv(Box<Form<FileFields>>),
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
        self.report
            .rows(&self.view)
            .0
            .into_iter()
            .nth(self.cursor.at)
    }

    /// Opens the board under the cursor, or shows the boards of the group there.
    fn open(&mut self) -> Option<Reply> {
        let (row, Some(part)) = (self.chosen()?, self.view.group_by) else {
            return Some(Reply::Submit);
        };
        let word = Texture::PARTS[part].1.iter().filter(|&&it| it == row.name);
        (self.view.filter.0[part], self.view.group_by) = (word.copied().collect(), None);
        self.cursor.at = 0;
        Some(Reply::done(format!(
            "these are the {} boards; f changes the filter",
            row.name
        )))
    }

    fn sort(&mut self, key: Key) {
        let orders: Vec<_> = self.report.orders().into_iter().map(|it| it.0).collect();
        let key = if key == Key::Char('S') {
            Key::Up
        } else {
            Key::Down
        };
        (self.view.order, self.cursor.at) = (step_among(key, &orders, self.view.order), 0);
    }

    fn group(&mut self, key: Key) {
        let next = step(
            key,
            self.view.group_by.map_or(0, |it| it + 1),
            Texture::PARTS.len() + 1,
        );
        (self.view.group_by, self.cursor.at) = (next.checked_sub(1), 0);
    }

    fn filter_dialog(&mut self) {
        const HINT: &str = "Choose one, or type several, such as A-high,K-high.";
        let fields = std::array::from_fn(|part| {
            let ((name, words), chosen) = (Texture::PARTS[part], &self.view.filter.0[part]);
            let is_there = |word: &&str| {
                self.report
                    .rows
                    .iter()
                    .any(|it| it.texture().0[part] == *word)
            };
            let words: Vec<_> = words.iter().copied().filter(is_there).collect();
            let mut field = Field::optional(name, HINT, "any").or_text(&words);
            field.set_some((!chosen.is_empty()).then(|| joined(chosen, ",")));
            field
        });
        let form = Form::new(
            "Filter",
            "Only these boards are shown.",
            FilterFields(fields),
        );
        self.dialog = Some(Dialog::Filter(Box::new(form.labelled("filter", "cancel"))));
    }

    fn filter(&mut self, text: &str) -> anyhow::Result<Reply> {
        self.view.filter = TextureFilter::parse(text).map_err(anyhow::Error::msg)?;
        (self.dialog, self.cursor.at) = (None, 0);
        Ok(Reply::Stay)
    }

    fn write_csv(&mut self, path: PathBuf) -> anyhow::Result<Reply> {
        let mut csv = Vec::new();
        boards::write_csv(&mut csv, &self.report, &self.view)?;
        Output::claim(&path, Author::new("flops", Seal::None), false)?.write(&csv)?;
        self.dialog = None;
        Ok(Reply::done(format!("saved {}", path_excerpt(&path))))
    }

    fn submit(&mut self) -> anyhow::Result<Reply> {
        match &self.dialog {
            Some(Dialog::Csv(form)) => self.write_csv(form.fields.file.value()?),
            Some(Dialog::Filter(form)) => self.filter(&joined(
                form.fields.0.iter().flat_map(|it| it.value().ok()?),
                ",",
            )),
            None => Ok(Reply::Stay),
        }
    }

    fn dialog(&mut self) -> Option<&mut dyn Screen> {
        Some(match self.dialog.as_mut()? {
            Dialog::Filter(form) => &mut **form,
            Dialog::Csv(form) => &mut **form,
        })
    }

    /// How the rows are chosen and ordered.
    fn caption(&self) -> String {
        let (view, orders) = (&self.view, self.report.orders());
        let order = orders
            .iter()
            .find(|it| it.0 == view.order)
            .map_or("board", |it| &it.1);
        let mut words: Vec<_> = view
            .filter
            .0
            .iter()
            .flatten()
            .map(ToString::to_string)
            .collect();
        words.extend(
            view.group_by
                .map(|part| format!("grouped by {}", Texture::PARTS[part].0)),
        );
        words.push(format!(
            "sorted by {order} {}",
            if view.is_reversed { '↑' } else { '↓' }
        ));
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
                    let halves = action(2 * y).zip(action(2 * y + 1));
                    let dot =
                        halves.map(|(low, high)| mixes::dot(theme, &self.report.node, [low, high]));
                    canvas
                        .row(height - 2 - y)
                        .indent(x)
                        .line(dot.unwrap_or_default());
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
        let (theme, node, (mut rows, mean)) = (
            canvas.theme,
            &self.report.node,
            self.report.rows(&self.view),
        );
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
        for (at, column) in table.columns[2..][..node.actions.len()]
            .iter_mut()
            .enumerate()
        {
            column.heading = format!("{} {}", mixes::number(at), column.heading).into();
            column.heading.style = mixes::style(theme, node, at);
        }
        for (at, (cells, row)) in table.rows.iter_mut().zip(&rows).enumerate() {
            if let Ok(board) = parse_cards(&row.name, Default::default()) {
                cells[0] = cards::inline(theme, board);
                // The suits' colours cannot be read under the cursor.
                cells[0]
                    .spans
                    .iter_mut()
                    .filter(|_| at == chosen)
                    .for_each(|it| it.style = BOLD);
            }
            let style = if at + 1 == rows.len() {
                BOLD
            } else {
                theme.selected()
            };
            cells
                .iter_mut()
                .filter(|_| at == chosen || at + 1 == rows.len())
                .for_each(|cell| cell.style = style);
        }
        if let Some(bars) = list.table(&table).pop() {
            for (y, row) in (0..).zip(&rows).filter(|it| it.1.note().is_none()) {
                row.figures
                    .iter()
                    .for_each(|it| mixes::bar(bars.row(y), node, &it.frequencies));
            }
        }
        let note = rows
            .get(chosen)
            .and_then(|row| Some(format!("{}: {}", row.name, row.note()?)));
        note.filter(|_| rows.len() > 1)
            .map_or(Message::NONE, Message::Warning)
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        if let Some(dialog) = self.dialog() {
            return match dialog.commands(input) {
                Reply::Submit => self.submit().into(),
                Reply::Back => self.dialog.take().map(drop).into(),
                reply => reply,
            };
        }
        let enter = if self.view.group_by.is_some() {
            "its boards"
        } else {
            "open in the solver"
        };
        commands! { input;
            ROWS as key, "row", "choose a row" => self.cursor.step(key, self.report.rows(&self.view).0.len()),
            CLICK as at, "", "" => self.cursor.under(at).map(|row| self.cursor.at = row),
            "Enter", enter, "" => self.open(),
            "s | S" as key, "sort", "sort by the next column; turn the order round" => self.sort(key),
            "r", "", ABOVE => self.view.is_reversed ^= true,
            "g Tab | Shift-Tab" as key, "group", "group by high card, pairing, suits or connectedness" => self.group(key),
            "f", "filter", "show only some boards" => self.filter_dialog(),
            "w", "CSV", "write these rows as CSV" => self.dialog = Some(Dialog::Csv(files::csv_form().into())),
        }
    }
}
