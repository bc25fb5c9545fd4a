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

/// `path`, continued as far as every file, and each of the field's `options`, that starts so agrees.
pub fn complete(path: &str, options: &[String]) -> String {
    let folder = &path[..path.rfind(is_separator).map_or(0, |at| at + 1)];
    let listed = Path::new(".").join(expand_home(folder)).read_dir();
    let files = listed.into_iter().flatten().flatten().filter_map(|entry| {
        let mut name = entry.file_name().into_string().ok()?;
        name.extend(entry.path().is_dir().then_some(MAIN_SEPARATOR));
        Some(format!("{folder}{name}"))
    });
    let names = files.chain(options.iter().cloned());
    let shared = names.filter(|it| it.starts_with(path)).reduce(|a, b| {
        let pairs = a.chars().zip(b.chars());
        pairs.map_while(|(a, b)| (a == b).then_some(a)).collect()
    });
    shared.unwrap_or_else(|| path.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_hides_no_file() {
        let options = ["trainer".to_owned()];
        assert_eq!(complete("tr", &options), "train");
        assert_eq!(complete("traine", &options), "trainer");
        assert_eq!(complete("training/READ", &options), "training/README.md");
    }
}
