//! What a window's title says about it.

use crate::desktop::Window;

/// In a part of a title, this stands for any version, such as `2.0.6` or `2.1 beta 2`.
const VERSION: &str = "{version}";
/// How the words of a version may begin, besides with a digit.
const PRERELEASES: [&str; 3] = ["alpha", "beta", "rc"];

/// PokerTH puts a network game's name and a dash in front of its own name, which the Dutch
/// translation misspells and the Tamil one spells in two ways.
const POKERTH_NETWORK: [&str; 4] = ["- PokerTH ", "- PokertTH ", "- போகர்டெஹோ ", "- போகர்டேஹோ "];

/// Whether the window's title contains one of `parts`, in any case.
pub fn has_title(window: &Window, parts: impl IntoIterator<Item: AsRef<str>>) -> bool {
    let title = window.title.to_lowercase();
    (parts.into_iter()).any(|part| contains(&title, &part.as_ref().to_lowercase()))
}

/// Whether the window shows a network game: of PokerTH, or by a profile's own `network_titles`.
pub fn is_network_game(window: &Window, network_titles: &[String]) -> bool {
    has_title(window, POKERTH_NETWORK) || has_title(window, network_titles)
}

fn contains(title: &str, part: &str) -> bool {
    let Some((before, after)) = part.split_once(VERSION) else {
        return title.contains(part);
    };
    title.match_indices(before).any(|(at, _)| {
        let rest = &title[at + before.len()..];
        let mut ends = (1..=version_length(rest)).filter_map(|length| rest.get(length..));
        ends.any(|end| end.starts_with(after))
    })
}

/// The most bytes at the start of `text` that can be a version.
fn version_length(text: &str) -> usize {
    let is_version = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || PRERELEASES.iter().any(|name| word.starts_with(name))
    };
    let words = text.split_inclusive(' ').take_while(is_version);
    words.map(str::len).sum()
}
