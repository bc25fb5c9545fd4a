//! Splits the text of a range into its items and block tags.

use super::Notation;
use super::pasted::is_separator;
use super::pattern::Pattern;
use super::weight::{decimal, percent};

/// A piece of a range's text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Item<'a> {
    /// `AKs:0.5`, `[50]` or `[/50]`.
    pub text: &'a str,
    /// The separators between the item before and this one.
    pub gap: &'a str,
    /// The `50` of `50:AKs`, once it is parted from the text.
    pub prefix: Option<&'a str>,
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
        items.push(Item {
            text,
            gap,
            prefix: None,
        });
        rest = tail;
    }
    items
}

/// Parts the percentages that Power Equilab writes before hands, as in `100:QQ+,AKs,40:AQo`.
///
/// `44:88` may as well be fours with a misspelt weight, so it is parted only in a range that has
/// another prefix which cannot be mistaken.
pub(super) fn part_prefixes<'a>(items: &mut [Item<'a>], notation: Notation) {
    let are_hands = |text: &str| Pattern::parse(text, notation).is_ok();
    let parts = |item: &Item<'a>| {
        let (number, hands) = item.text.split_once(':')?;
        percent(number)?;
        let is_card = matches!(notation.take_card(hands), Some((_, "")));
        (is_card || are_hands(hands) || hands.eq_ignore_ascii_case("random"))
            .then_some((number, hands))
    };
    let is_clear = |(number, hands)| !are_hands(number) || decimal(hands).is_none();
    if items.iter().filter_map(parts).any(is_clear) {
        for item in items {
            if let Some((number, hands)) = parts(item) {
                (item.prefix, item.text) = (Some(number), hands);
            }
        }
    }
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
