//! A few settings, each chosen from a list or typed.

use std::path::{MAIN_SEPARATOR, Path, is_separator};

use anyhow::Context;

use super::input::Input;
use crate::text::quote;
use crate::tui::canvas::{BOLD, Canvas, PLAIN, width};
use crate::tui::screen::{Key, Keys, Mouse, Targets};

/// One setting.
pub struct Setting {
    label: &'static str,
    hint: &'static str,
    options: Vec<String>,
    value: String,
    /// Whether a path or other text may be typed in place of an option.
    open: bool,
    /// Whether what is typed is a path, which Tab completes.
    path: bool,
}

impl Setting {
    /// Starts at the first option.
    pub fn new(
        label: &'static str,
        hint: &'static str,
        options: impl IntoIterator<Item = impl ToString>,
    ) -> Setting {
        let options: Vec<String> = options
            .into_iter()
            .map(|option| option.to_string())
            .collect();
        Setting {
            label,
            hint,
            value: options.first().cloned().unwrap_or_default(),
            options,
            open: false,
            path: false,
        }
    }

    pub fn or_typed(self) -> Setting {
        Setting {
            path: true,
            ..self.or_text()
        }
    }

    pub fn or_text(self) -> Setting {
        Setting { open: true, ..self }
    }

    pub fn starting_at(self, value: impl ToString) -> Setting {
        Setting {
            value: value.to_string(),
            ..self
        }
    }
}

pub struct Form {
    settings: Vec<Setting>,
    cursor: usize,
    typing: Option<Input>,
    /// A setting, and one of its options.
    targets: Targets<(usize, Option<usize>)>,
}

impl Form {
    pub fn new(settings: Vec<Setting>) -> Form {
        Form {
            settings,
            cursor: 0,
            typing: None,
            targets: Targets::default(),
        }
    }

    /// The settings' values, in order.
    pub fn values<const N: usize>(&self) -> [String; N] {
        std::array::from_fn(|at| self.settings[at].value.trim().to_owned())
    }

    pub fn replace(&mut self, at: usize, setting: Setting) {
        (self.settings[at], self.typing) = (setting, None);
    }

    /// Gives a setting other options, and keeps its value if that is one of them.
    pub fn renew(&mut self, at: usize, mut setting: Setting) {
        if setting.options.contains(&self.settings[at].value) {
            setting.value = std::mem::take(&mut self.settings[at].value);
        }
        self.replace(at, setting);
    }

    pub fn set(&mut self, at: usize, value: impl ToString) {
        self.settings[at].value = value.to_string();
    }

    pub fn focus(&mut self, at: usize) {
        (self.cursor, self.typing) = (at, None);
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn hint(&self) -> &'static str {
        self.settings[self.cursor].hint
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn keys(&self) -> Keys {
        let setting = &self.settings[self.cursor];
        match (self.is_typing(), setting.path) {
            (true, false) => &[
                ("Enter", "start"),
                ("↑↓", "setting"),
                ("Esc", "stop typing"),
            ],
            (true, true) => &[
                ("Enter", "start"),
                ("Tab", "complete the path"),
                ("↑↓", "setting"),
                ("Esc", "stop typing"),
            ],
            (false, true) => &[
                ("Enter", "start"),
                ("↑↓", "setting"),
                ("←→", "choose"),
                ("type", "a path"),
                ("Esc", "menu"),
            ],
            (false, false) => &[
                ("Enter", "start"),
                ("↑↓", "setting"),
                ("←→", "choose"),
                ("Esc", "menu"),
            ],
        }
    }

    /// Acts on `key`; false for Enter and for an Esc that leaves the form, which are its owner's.
    pub fn key(&mut self, key: Key) -> bool {
        let count = self.settings.len();
        let setting = &mut self.settings[self.cursor];
        match (&mut self.typing, key) {
            (_, Key::Enter) | (None, Key::Esc) => {
                self.typing = None;
                return false;
            }
            (Some(_), Key::Esc) => self.typing = None,
            (Some(input), Key::Tab) if setting.path => {
                *input = Input::new(&complete(&input.text()))
            }
            (Some(input), _) if !matches!(key, Key::Up | Key::Down | Key::Tab | Key::BackTab) => {
                _ = input.key(key)
            }
            (None, Key::Char(c)) if setting.open => self.typing = Some(Input::new(&c.to_string())),
            (None, Key::Backspace) if setting.open => {
                self.typing = Some(Input::new(&setting.value))
            }
            (None, Key::Left | Key::Right) if !setting.options.is_empty() => {
                let (options, step) = (
                    &setting.options,
                    if key == Key::Left { Key::Up } else { Key::Down },
                );
                let at = options.iter().position(|option| *option == setting.value);
                setting.value =
                    options[at.and_then(|at| step.step(at, options.len())).unwrap_or(0)].clone();
            }
            _ => {
                (self.cursor, self.typing) =
                    (key.step(self.cursor, count).unwrap_or(self.cursor), None)
            }
        }
        self.take_typed();
        true
    }

    pub fn paste(&mut self, text: &str) {
        if self.settings[self.cursor].open {
            // A file dropped on a terminal arrives quoted.
            self.typing
                .get_or_insert_default()
                .insert(text.trim_matches(['\'', '"']));
            self.take_typed();
        }
    }

    fn take_typed(&mut self) {
        if let Some(input) = &self.typing {
            self.settings[self.cursor].value = input.text();
        }
    }

    pub fn mouse(&mut self, mouse: Mouse) {
        if let Mouse::Press(at) = mouse
            && let Some((row, option)) = self.targets.at(at)
        {
            (self.cursor, self.typing) = (row, None);
            if let Some(option) = option {
                self.settings[row].value = self.settings[row].options[option].clone();
            }
        }
    }

    /// Draws in the middle, under an introduction.
    pub fn draw(&mut self, canvas: &mut Canvas, title: &str, introduction: &str) {
        let label_width = self
            .settings
            .iter()
            .map(|setting| width(setting.label) + 4)
            .fold(12, i32::max);
        let theme = canvas.theme;
        let count = self.settings.len() as i32;
        let spacing = 1 + i32::from(canvas.height() >= (2 * count + 6).max(16));
        let inside = &mut canvas.dialog(title, 96, spacing * (count + 1) + 6);
        let top = match spacing == 2 || inside.height() >= count + 5 && count > 5 {
            true => inside.paragraph(1, introduction, PLAIN) + 1,
            false => 0,
        };
        self.targets.clear();
        for (row, setting) in self.settings.iter().enumerate() {
            let (y, focused) = (top + spacing * row as i32, row == self.cursor);
            self.targets
                .add(inside.rect(0, y, inside.width(), 1), (row, None));
            inside.text(0, y, if focused { "▸" } else { "" }, theme.accent());
            inside.text(
                2,
                y,
                setting.label,
                if focused { theme.accent() } else { PLAIN },
            );
            let line = &mut inside.part(label_width, y, inside.width() - label_width, 1);
            let chosen = if focused {
                theme.selected()
            } else {
                BOLD.underlined()
            };
            let at = setting
                .options
                .iter()
                .position(|option| *option == setting.value);
            match (&self.typing, at) {
                (Some(input), _) if focused => input.draw(line, BOLD),
                (_, None) => {
                    _ = line.fit(0, 0, line.width(), &format!(" {} ", setting.value), chosen)
                }
                (_, Some(at)) => {
                    let span = |first: usize| {
                        setting.options[first..=at]
                            .iter()
                            .map(|o| width(o) + 2)
                            .sum::<i32>()
                    };
                    let first = (0..at)
                        .find(|&first| span(first) < line.width())
                        .unwrap_or(at);
                    let mut x = 0;
                    for (option, name) in setting.options.iter().enumerate().skip(first) {
                        let style = if option == at { chosen } else { theme.muted() };
                        let end = line.fit(x, 0, line.width(), &format!(" {name} "), style);
                        self.targets
                            .add(line.rect(x, 0, end - x, 1), (row, Some(option)));
                        x = end;
                    }
                }
            }
        }
    }
}

/// The setting of a seed, which [`seed`] reads.
pub fn seed_setting(hint: &'static str) -> Setting {
    Setting::new("Seed", hint, ["random"]).or_text()
}

/// The seed that was typed, or a fresh one.
pub fn seed(text: &str) -> anyhow::Result<u64> {
    match text {
        "random" | "" => Ok(fastrand::u64(..1_000_000)),
        _ => (text.parse().ok())
            .with_context(|| format!("seed: {} is not a whole number", quote(text))),
    }
}

/// `path` with `~` for the home folder spelt out, as a shell would.
pub fn expand_home(path: &str) -> String {
    match (path.strip_prefix('~'), std::env::home_dir()) {
        (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with(is_separator) => {
            format!("{}{rest}", home.display())
        }
        _ => path.to_owned(),
    }
}

/// `path`, continued as far as every name that starts so agrees.
fn complete(path: &str) -> String {
    let (folder, start) = path.split_at(path.rfind(is_separator).map_or(0, |at| at + 1));
    let listed = Path::new(".").join(expand_home(folder)).read_dir();
    let names = listed.into_iter().flatten().flatten().filter_map(|entry| {
        let mut name = entry
            .file_name()
            .into_string()
            .ok()
            .filter(|name| name.starts_with(start))?;
        name.extend(entry.path().is_dir().then_some(MAIN_SEPARATOR));
        Some(name)
    });
    let shared = names.reduce(|a, b| {
        a.chars()
            .zip(b.chars())
            .take_while(|(a, b)| a == b)
            .map(|(a, _)| a)
            .collect()
    });
    format!("{folder}{}", shared.as_deref().unwrap_or(start))
}
