//! The forms that save and open a solution.

use std::path::{Path, PathBuf};

use crate::tui::form::{AnyField, Field, Fields, Form};

pub struct SaveFields {
    pub file: Field<PathBuf>,
    /// Whether they are kept.
    pub rivers: Field<bool>,
}

impl Fields for SaveFields {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        vec![&mut self.file, &mut self.rivers]
    }
}

pub struct OpenFields {
    pub file: Field<PathBuf>,
}

impl Fields for OpenFields {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        vec![&mut self.file]
    }
}

/// A file that may be one of `names`. A name alone is in `folder`.
fn file(
    hint: &'static str,
    folder: &Path,
    names: impl IntoIterator<Item = String>,
) -> Field<PathBuf> {
    let add = |field: Field<_>, name: String| field.option(&name, folder.join(&name));
    let field = names.into_iter().fold(Field::new("File", hint), add);
    let folder = folder.to_owned();
    field.or_path(move |path| match Path::new(&path).components().count() {
        1 => Ok(folder.join(path)),
        _ => Ok(path.into()),
    })
}

/// Offers the first name after the `board` that is free.
pub fn save_form(folder: &Path, board: &str) -> Form<SaveFields> {
    const FILE: &str = "A name alone is kept in railbird's own folder; type a path for another.";
    const RIVERS: &str =
        "Without them the file is far smaller, and each is solved again when visited.";
    let numbered = (2..).map(|number| format!("{board}-{number}.solution"));
    let mut names = [format!("{board}.solution")].into_iter().chain(numbered);
    let fields = SaveFields {
        file: file(FILE, folder, names.find(|it| !folder.join(it).exists())),
        rivers: (Field::new("Rivers", RIVERS).option("keep them", true))
            .option("leave them out", false),
    };
    let introduction = "`railbird solve --open FILE` reads it too.";
    Form::new("Save the solution", introduction, fields).labelled("save", "cancel")
}

pub fn open_form(folder: &Path) -> Form<OpenFields> {
    const FILE: &str = "Choose a solution that was saved here, or type the path of another.";
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> = (entries.filter_map(|it| it.file_name().into_string().ok())).collect();
    names.sort();
    let file = file(FILE, folder, names);
    let introduction = "It takes the place of the one on show.";
    Form::new("Open a solution", introduction, OpenFields { file }).labelled("open", "cancel")
}
