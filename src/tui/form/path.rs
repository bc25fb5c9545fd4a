//! Paths as a shell takes them.

use std::path::{MAIN_SEPARATOR, Path, is_separator};

/// `path` with `~` for the home folder spelt out, as a shell would.
pub fn expand_home(path: &str) -> String {
    match (path.strip_prefix('~'), std::env::home_dir()) {
        (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with(is_separator) => {
            format!("{}{rest}", home.display())
        }
        _ => path.to_owned(),
    }
}

/// `path`, continued as far as every name that starts so agrees. The field's `options` come before files.
pub fn complete(path: &str, options: &[String]) -> String {
    if let Some(option) = shared_start(options.iter().cloned(), path) {
        return option;
    }
    let (folder, start) = path.split_at(path.rfind(is_separator).map_or(0, |at| at + 1));
    let listed = Path::new(".").join(expand_home(folder)).read_dir();
    let names = listed.into_iter().flatten().flatten().filter_map(|entry| {
        let mut name = entry.file_name().into_string().ok()?;
        name.extend(entry.path().is_dir().then_some(MAIN_SEPARATOR));
        Some(name)
    });
    let name = shared_start(names, start);
    format!("{folder}{}", name.as_deref().unwrap_or(start))
}

/// What all the `names` that begin with `start` begin with, if there are any.
fn shared_start(names: impl Iterator<Item = String>, start: &str) -> Option<String> {
    names.filter(|it| it.starts_with(start)).reduce(|a, b| {
        let pairs = a.chars().zip(b.chars());
        pairs.map_while(|(a, b)| (a == b).then_some(a)).collect()
    })
}
