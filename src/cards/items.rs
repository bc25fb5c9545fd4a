//! Splits the text of a range into its items and block tags.

use super::pasted::is_separator;

/// A piece of a range's text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Item<'a> {
    /// `AKs:0.5`, `[50]` or `[/50]`.
    pub text: &'a str,
    /// The separators between the item before and this one.
    pub gap: &'a str,
}

/// Cleaned text without the spaces that people put inside an item: `TT - 77`, `AK : 50 %`.
pub(super) fn close_up(text: &str) -> String {
    let mut closed = String::with_capacity(text.len());
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        let inside = word.starts_with(['-', ':', '@', '+', '%', ']'])
            || closed.ends_with(['-', ':', '@', '[', '/']);
        if !inside {
            closed.push(' ');
        }
        closed.push_str(word);
    }
    closed
}

/// The items of closed-up text.
pub(super) fn split(text: &str) -> Vec<Item<'_>> {
    // A range quoted in a sentence brings its full stop along.
    let mut rest = text.trim_end().strip_suffix('.').unwrap_or(text);
    let mut items = Vec::new();
    while let Some((start, _)) = rest
        .char_indices()
        .find(|&(at, c)| !is_separator(c) || tag_length(&rest[at..]).is_some())
    {
        let (gap, tail) = rest.split_at(start);
        let length = tag_length(tail).or_else(|| tail.find(is_separator));
        let (text, tail) = tail.split_at(length.unwrap_or(tail.len()));
        items.push(Item { text, gap });
        rest = tail;
    }
    items
}

/// The length of the `[50]` or `[/50]` that `text` starts with. Other brackets only separate.
fn tag_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let number = inside.strip_prefix('/').unwrap_or(inside);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '%');
    // A decimal comma stays in the tag, to be refused there. `[99,88]` is a list of two pairs.
    let rest = match rest.strip_prefix(',').map(str::as_bytes) {
        Some([b'0'..=b'9', b']', ..]) => &rest[2..],
        _ => rest,
    };
    (rest.starts_with(']') && rest.len() < inside.len()).then(|| text.len() - rest.len() + 1)
}
