//! Undoes what web pages, word processors and phones do to text.

/// `text` with invisible characters dropped and look-alikes made plain.
pub(super) fn clean(text: &str) -> String {
    text.chars().filter_map(plain).collect()
}

fn plain(c: char) -> Option<char> {
    Some(match c {
        // Emoji selectors, zero-width characters, direction marks, soft hyphens, byte-order marks.
        '\u{fe00}'..='\u{fe0f}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{ad}'
        | '\u{feff}' => return None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        // The full-width forms that East Asian keyboards type.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0)?,
        '、' | '•' | '·' => ',',
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '`' | '\'' => '"',
        '♧' => '♣',
        '♢' | '◆' => '♦',
        '♡' | '❤' => '♥',
        '♤' => '♠',
        '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        c if c.is_whitespace() => ' ',
        c => c,
    })
}

/// Whether `c`, in cleaned text, only stands between cards or items.
pub(super) fn is_separator(c: char) -> bool {
    matches!(
        c,
        ' ' | '\n' | ',' | ';' | '"' | '{' | '}' | '(' | ')' | '[' | ']'
    )
}
