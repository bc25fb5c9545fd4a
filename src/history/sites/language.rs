//! PokerStars' other languages, which are put into its English a line at a time.
//!
//! A language is a file of rules such as `{}: sube {} a {} => {}: raises {} to {}`, in which `{}` stands for any
//! text. Each rule that fits the whole line rewrites it, in turn. Those for a hand's opening come first.

use std::sync::LazyLock;

const FILES: [&str; 4] = [
    include_str!("languages/greek.txt"),
    include_str!("languages/portuguese.txt"),
    include_str!("languages/russian.txt"),
    include_str!("languages/spanish.txt"),
];

/// The fixed parts of a line, and those of its English.
struct Rule(Vec<&'static str>, Vec<&'static str>);

pub struct Language(Vec<Rule>);

impl Rule {
    fn parse(text: &'static str) -> Option<Rule> {
        let (own, english) = text.split_once(" => ")?;
        let parts = |side: &'static str| side.split("{}").collect();
        Some(Rule(parts(own), parts(english)))
    }

    fn apply(&self, line: &str) -> Option<String> {
        let [first, middle @ .., last] = &self.0[..] else {
            return None;
        };
        let mut rest = line.strip_prefix(first)?.strip_suffix(last)?;
        let mut english = self.1.iter();
        let mut text = english.next()?.to_string();
        for part in middle {
            let free;
            (free, rest) = rest.split_once(part)?;
            text.extend([free, english.next()?]);
        }
        text.extend([rest, english.next()?]);
        Some(text)
    }
}

impl Language {
    /// The language in which `line` opens a hand, unless that is English.
    pub fn of(line: &str) -> Option<&'static Language> {
        static ALL: LazyLock<[Language; FILES.len()]> = LazyLock::new(|| {
            FILES.map(|file| Language(file.lines().filter_map(Rule::parse).collect()))
        });
        let opens = |language: &&Language| {
            let is_opening = |rule: &&Rule| rule.1[0].starts_with("PokerStars");
            let mut openings = language.0.iter().take_while(is_opening);
            openings.any(|rule| rule.apply(line).is_some())
        };
        (!line.is_ascii()).then(|| ALL.iter().find(opens))?
    }

    /// `line` with all in English that the hand depends on.
    pub fn translate(&self, line: &str) -> String {
        let rewrite = |line: String, rule: &Rule| rule.apply(&line).unwrap_or(line);
        self.0.iter().fold(line.to_owned(), rewrite)
    }
}
