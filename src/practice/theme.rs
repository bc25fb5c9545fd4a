//! The table's two looks, and how each writes money.

use crate::game::Chips;
use crate::text::{grouped, quote};

/// A look of the practice table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownTheme, parse_err_fn = unknown)]
pub enum Theme {
    /// Green felt, two-colour cards, `$1,420`, and raises named by their total.
    #[default]
    Classic,
    /// Blue felt, four-colour cards, `4,52 €`, and raises named by the chips added.
    Midnight,
}

impl Theme {
    pub const ALL: [Theme; 2] = [Theme::Classic, Theme::Midnight];

    /// The name of the shipped profile that reads it.
    pub const fn profile_name(self) -> &'static str {
        match self {
            Theme::Classic => "practice",
            Theme::Midnight => "practice-midnight",
        }
    }

    /// Digits after the decimal mark.
    pub const fn decimals(self) -> u32 {
        match self {
            Theme::Classic => 0,
            Theme::Midnight => 2,
        }
    }

    /// Whether the amount field and the raise button hold a total, not chips added.
    pub const fn raises_to(self) -> bool {
        matches!(self, Theme::Classic)
    }

    /// An amount as it is typed: `1420` or `14,20`.
    pub fn spell(self, Chips(chips): Chips) -> String {
        match self {
            Theme::Classic => chips.to_string(),
            Theme::Midnight => format!("{},{:02}", chips / 100, chips % 100),
        }
    }

    /// An amount as the table shows it: `$1,420` or `1.014,20 €`.
    pub fn money(self, Chips(chips): Chips) -> String {
        match self {
            Theme::Classic => format!("${}", grouped(chips)),
            Theme::Midnight => format!(
                "{},{:02} €",
                grouped(chips / 100).replace(',', "."),
                chips % 100
            ),
        }
    }

    /// The amount that `typed` stands for, if any.
    pub fn parse(self, typed: &str) -> Option<Chips> {
        let (whole, fraction) = typed.split_once(',').unwrap_or((typed, ""));
        let places = self.decimals() as usize;
        let digits = format!("{whole}{fraction:0<places$}");
        let fits = !typed.is_empty() && fraction.len() <= places;
        digits.parse().ok().filter(|_| fits).map(Chips)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the practice table has no theme {}; use classic or midnight", quote(.0))]
pub struct UnknownTheme(String);

fn unknown(name: &str) -> UnknownTheme {
    UnknownTheme(name.to_owned())
}
