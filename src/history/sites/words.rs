//! Amounts, cards, games and currencies, as sites write them in many countries.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use crate::cards::{Card, Rank, Suit};
use crate::game::Street;
use crate::history::Currency;
use crate::text::quote;

/// An amount in hundredths of the table's unit, which is as fine as any site goes.
pub type Cents = u64;

/// No amount is larger, so that no sum in a hand of any length can overflow.
pub const MOST_CENTS: Cents = 100_000_000_000_000;

/// Whether `word` is a currency's sign or code.
fn is_unit(word: &str) -> bool {
    let is_sign =
        |c: char| !c.is_ascii() && !c.is_alphanumeric() && !"−–’\u{fffd}".contains(c) || c == '$';
    let is_code = (2..=5).contains(&word.len()) && word.bytes().all(|it| it.is_ascii_uppercase());
    let sign = word.trim_start_matches(|c: char| c.is_ascii_uppercase());
    is_code && !["CAP", "ANTE", "IN", "CHIPS"].contains(&word)
        || !sign.is_empty() && sign.chars().all(is_sign)
        || ["Rs", "kr", "zł", "Kč", "Ft", "lei", "руб", "円", "元", "원"].contains(&word)
}

/// The number that begins `text`, or a larger one than any amount; how many digits it has; and the rest.
#[inline]
fn digits(text: &str) -> (u64, usize, &str) {
    let (mut number, mut count) = (0, 0);
    for digit in text.bytes().take_while(u8::is_ascii_digit) {
        (number, count) = (
            MOST_CENTS.min(number) * 10 + u64::from(digit - b'0'),
            count + 1,
        );
    }
    (number, count, &text[count..])
}

/// The amount at the start of `text`, after any brackets and currency sign, and the text after it.
///
/// A mark before exactly three digits groups thousands, and one before one or two digits begins the
/// decimals: `1,420`, `1.420`, `1 420` and `1'420` are equal, and so are `1.42` and `1,42`.
pub fn amount_and_rest(text: &str) -> Option<(Cents, &str)> {
    let start = text.bytes().position(|byte| byte.is_ascii_digit())?;
    if !matches!(&text[..start], "$" | " $" | " ") {
        let lead = text[..start].trim_start_matches([' ', '[', '(', ':']);
        let sign = lead.trim_end_matches([' ', '\u{a0}']);
        if !sign.is_empty() && !is_unit(sign.trim_end_matches('.')) {
            return None;
        }
    }
    let (mut whole, _, mut after) = digits(&text[start..]);
    let (mut grouping, mut cents) = (None, 0);
    while let Some(mark @ ('.' | ',' | '\'' | '’' | ' ' | '\u{a0}' | '\u{202f}')) =
        after.chars().next()
    {
        let (group, count, rest) = digits(&after[mark.len_utf8()..]);
        let is_point = matches!(mark, '.' | ',');
        // In India, the groups before the last have two digits.
        let is_lakh =
            mark == ',' && count == 2 && rest.starts_with(',') && digits(&rest[1..]).1 > 1;
        if (count == 3 || is_lakh) && whole > 0 && grouping.is_none_or(|known| known == mark) {
            whole = whole
                .checked_mul(10u64.pow(count as u32))?
                .checked_add(group)?;
            (grouping, after) = (Some(mark), rest);
        } else if count == 0 || mark == ' ' {
            break;
        } else if count <= 2 && is_point && grouping != Some(mark) {
            (cents, after) = (group * if count == 1 { 10 } else { 1 }, rest);
            if after.starts_with(['.', ',']) && digits(&after[1..]).1 > 0 {
                return None;
            }
            break;
        } else {
            return None;
        }
    }
    let amount = whole.checked_mul(100)?.checked_add(cents)?;
    (amount <= MOST_CENTS).then_some((amount, after))
}

/// The amount at the start of `text`.
pub fn amount(text: &str) -> Option<Cents> {
    amount_and_rest(text).map(|(amount, _)| amount)
}

/// `line` with plain spaces for the no-break ones that a copy from a page or an e-mail has.
pub fn plain(line: &str) -> Cow<'_, str> {
    match line.is_ascii() {
        true => line.into(),
        false => line.replace(['\u{a0}', '\u{202f}'], " ").into(),
    }
}

/// As `str::split_once`, which takes longer to prepare its search than this takes to search a line.
#[inline(always)]
pub fn around<'a>(text: &'a str, marker: &str) -> Option<(&'a str, &'a str)> {
    let fits = |it: &[u8]| it[0] == marker.as_bytes()[0] && it == marker.as_bytes();
    let at = text.as_bytes().windows(marker.len()).position(fits)?;
    Some((&text[..at], &text[at + marker.len()..]))
}

/// The same for `str::rsplit_once`.
#[inline(always)]
pub fn around_last<'a>(text: &'a str, marker: &str) -> Option<(&'a str, &'a str)> {
    let at = (text.as_bytes().windows(marker.len())).rposition(|it| it == marker.as_bytes())?;
    Some((&text[..at], &text[at + marker.len()..]))
}

/// What follows the first `marker` in `text`.
#[inline(always)]
pub fn after<'a>(text: &'a str, marker: &str) -> Option<&'a str> {
    around(text, marker).map(|(_, rest)| rest)
}

/// What follows `start`, if `text` begins with it. One byte rules out most, and saves comparing the rest.
#[inline(always)]
pub fn past<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    match start.as_bytes() {
        [.., last] if text.as_bytes().get(start.len() - 1) != Some(last) => None,
        _ => text.strip_prefix(start),
    }
}

/// The first amount in `text`, whatever words come before it.
pub fn first_amount(text: &str) -> Option<Cents> {
    let digit = text.find(|c: char| c.is_ascii_digit())?;
    let is_whole = |(at, _): (usize, &str)| amount(&text[at..]);
    amount(text).or_else(|| text[..digit].rmatch_indices(' ').take(2).find_map(is_whole))
}

/// The first whole number in `text`, such as a place.
pub fn count(text: &str) -> Option<u32> {
    let digits = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    (amount(digits)? / 100).try_into().ok()
}

/// The digits at the start of `text`.
pub fn number(text: &str) -> Option<u32> {
    let (number, count, _) = digits(text);
    number.try_into().ok().filter(|_| count > 0)
}

/// The small and the big blind in `0.5/1`, or in `25/50/100` where the ante comes first.
pub fn blinds(text: &str) -> Option<[Cents; 2]> {
    let (rest, big) = around_last(around(text, ")").map_or(text, |it| it.0), "/")?;
    Some([
        amount(around_last(rest, "/").map_or(rest, |it| it.1))?,
        amount(big)?,
    ])
}

/// The money that `text` names. A code counts before a sign that several currencies share, and after any other.
pub fn currency(text: &str) -> Currency {
    let is_gap = |c: char| {
        c.is_whitespace() || c == '’' || c.is_ascii() && !c.is_ascii_alphabetic() && c != '$'
    };
    let units = text
        .split(is_gap)
        .filter(|it| !it.is_empty() && is_unit(it));
    let unit = units.min_by_key(|&unit| match unit {
        "€" | "£" | "₮" => 0,
        code if code.bytes().all(|it| it.is_ascii_uppercase()) => 1,
        _ => 2,
    });
    unit.and_then(Currency::named).unwrap_or_default()
}

/// The last game and the last limit that `text` names, unless they make no-limit Texas hold'em. What comes
/// before them, such as the name of a tournament or of a mix, may name others.
pub fn other_game(text: &str) -> Option<String> {
    let mut plain = text.to_lowercase();
    plain.retain(|c| !matches!(c, '\'' | '’' | '`'));
    let (mut game, mut limit, mut previous) = ("", "", "");
    let words = plain.split(|c: char| !c.is_alphanumeric() && c != '+');
    for word in words.filter(|it| !it.is_empty()) {
        match (previous, word) {
            (_, "nlh" | "nlhe") => (game, limit) = ("hold'em", "no-limit "),
            (_, "plo") => (game, limit) = ("Omaha", "pot-limit "),
            ("6+" | "plus", "holdem") => game = "short-deck hold'em",
            (_, "holdem") => game = "hold'em",
            (_, "omaha" | "omaha5" | "omaha8" | "courchevel") => game = "Omaha",
            (_, "stud" | "razz" | "draw" | "badugi") => game = word,
            // iPoker has the first two in Spanish and in Russian.
            (_, "sl" | "бл" | "nl" | "nolimit") | ("no", "limit") => limit = "no-limit ",
            (_, "pl") | ("pot", "limit") => limit = "pot-limit ",
            (_, "fl" | "limit") | ("holdem", "l") => limit = "fixed-limit ",
            _ => {}
        }
        previous = word;
    }
    match (limit, game) {
        _ if plain.contains("short deck") => Some("short-deck hold'em".into()),
        ("no-limit ", "hold'em") => None,
        (_, "") | ("", "hold'em") => Some(quote(text.trim())),
        _ => Some([limit, game].concat()),
    }
}

/// The street with cards that is called `name`, in any letter case.
pub fn street(name: &str) -> Option<Street> {
    let names = ["flop", "turn", "river"];
    let at = names.iter().position(|it| name.eq_ignore_ascii_case(it))?;
    Some(Street::ALL[at + 1])
}

/// One card. 888poker writes them in the player's language: German, Russian, or Spanish if `spanish`.
pub fn card(word: &str, spanish: bool) -> Option<Card> {
    let mut letters = word.strip_prefix('1').unwrap_or(word).chars();
    // Russian saved as Windows-1251 arrives here as the Latin letters with the same bytes.
    let rank = match letters.next()? {
        '0' if word.starts_with('1') => Rank::Ten,
        _ if word.starts_with('1') => return None,
        'B' | 'В' | 'Â' => Rank::Jack,
        'D' | 'Д' | 'Ä' => Rank::Queen,
        'К' | 'Ê' => Rank::King,
        'Т' | 'Ò' => Rank::Ace,
        letter => Rank::from_char(letter)?,
    };
    let suit = match letters.as_str() {
        "c" if spanish => Suit::Hearts,
        "c" | "C" | "♣" | "t" | "Kreuz" => Suit::Clubs,
        "d" | "D" | "♦" | "Karo" => Suit::Diamonds,
        "h" | "H" | "♥" | "Herz" => Suit::Hearts,
        "s" | "S" | "♠" | "p" | "Pik" => Suit::Spades,
        _ => return None,
    };
    Some(Card::new(rank, suit))
}

/// The words inside the first square brackets of `text`, and the text after them.
pub fn bracketed(text: &str) -> Option<(impl Iterator<Item = &str>, &str)> {
    let (inside, rest) = around(after(text, "[")?, "]")?;
    let words = inside.split([' ', ',']).filter(|word| !word.is_empty());
    Some((words, rest))
}

/// The cards inside the first square brackets of `text`, and the text after them.
pub fn cards(text: &str, spanish: bool) -> Option<(ArrayVec<Card, 5>, &str)> {
    let (words, rest) = bracketed(text)?;
    let mut cards = ArrayVec::new();
    for word in words {
        cards.try_push(card(word, spanish)?).ok()?;
    }
    Some((cards, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_read_as_each_country_writes_it() {
        for (text, cents) in [
            ("$1,420", Some(142_000)),
            ("[ 1.420 € ]", Some(142_000)),
            ("1 430 )", Some(143_000)),
            ("1\u{a0}123\u{a0}698", Some(112_369_800)),
            ("1'000", Some(100_000)),
            ("368,55", Some(36_855)),
            ("42.797,60 $", Some(4_279_760)),
            ("Rs. 1,00,000.5", Some(10_000_050)),
            ("$0.5.", Some(50)),
            ("18694, 9€ bounty", Some(1_869_400)),
            ("600 to 1,200", Some(60_000)),
            ("0.125", None),
            ("1.2.3", None),
            ("1,000,00", None),
            ("-5", None),
            ("from 5", None),
            ("99999999999999999999", None),
        ] {
            assert_eq!(amount(text), cents, "{text}");
        }
    }
}
