//! The forms that save and open a solution, and that write a report.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::tui::form::{AnyField, Field, Form};

fields! {
    pub struct SaveFields {
        pub file: Field<PathBuf>,
        pub rivers: Field<bool>,
    }
}

/// A file, for which any `name` is offered. A name alone is in `folder`.
fn file(hint: &'static str, folder: &Path, name: Option<String>) -> Field<PathBuf> {
    let field = Field::new("File", hint).named(name.iter().map(|it| (it, folder.join(it))));
    let folder = folder.to_owned();
    field.or_path(move |path| match Path::new(&path).components().count() {
        1 => Ok(folder.join(path)),
        _ => Ok(path.into()),
    })
}

fn free_name(folder: &Path, stem: &str, extension: &str) -> Option<String> {
    let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
    let mut names = [format!("{stem}.{extension}")].into_iter().chain(numbered);
    names.find(|it| !folder.join(it).exists())
}

pub fn csv_form() -> Form<Field<PathBuf>> {
    const FILE: &str = "Type another name or a path, if you like.";
    let here = Path::new("");
    let file = file(FILE, here, free_name(here, "report", "csv"));
    let introduction = "It has the rows that are on show, for a spreadsheet.";
    Form::new("Write CSV", introduction, file).labelled("write", "cancel")
}

/// Offers the first name after the `board` that is free.
pub fn save_form(folder: &Path, board: &str) -> Form<SaveFields> {
    const FILE: &str = "A name alone is kept in railbird's own folder; type a path for another.";
    const RIVERS: &str =
        "Without them the file is far smaller, and each is solved again when visited.";
    let fields = SaveFields {
        file: file(FILE, folder, free_name(folder, board, "solution")),
        rivers: (Field::new("Rivers", RIVERS).option("keep them", true))
            .option("leave them out", false),
    };
    let introduction = "`railbird solve --open FILE` reads it too.";
    Form::new("Save the solution", introduction, fields).labelled("save", "cancel")
}

/// Where a solution is kept that is given a name and no path.
pub fn folder(data: Option<&Path>) -> PathBuf {
    data.map(|data| data.join("solutions")).unwrap_or_default()
}

/// Offers those in `folder`.
pub fn saved_solution(folder: PathBuf) -> Field<PathBuf> {
    const FILE: &str = "Choose a solution that the solver saved, or type the path of another.";
    file(FILE, &folder, None).listing(move || {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let named = entries.filter_map(|it| Some((it.file_name().into_string().ok()?, it.path())));
        Ok(named.sorted().collect())
    })
}

pub fn open_form(folder: &Path) -> Form<Field<PathBuf>> {
    let mut file = saved_solution(folder.to_owned());
    _ = file.reload();
    let introduction = "It takes the place of the one on show.";
    Form::new("Open a solution", introduction, file).labelled("open", "cancel")
}
