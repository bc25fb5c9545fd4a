//! The day on which a hand was played.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

/// A day, by the clock that the history goes by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Date {
    /// The day with these numbers, if the calendar has it.
    pub fn parse(year: &str, month: &str, day: &str) -> Option<Date> {
        let (year, month, day): (u16, u8, u8) =
            (year.parse().ok()?, month.parse().ok()?, day.parse().ok()?);
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let days = match month {
            2 => 28 + u8::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => return None,
        };
        ((1000..=9999).contains(&year) && (1..=days).contains(&day)).then_some(Date {
            year,
            month,
            day,
        })
    }

    /// The days that `2024`, `2024-06` or `2024-06-30` covers.
    pub fn span(text: &str) -> Option<RangeInclusive<Date>> {
        let last_of = |year, month| {
            let mut days = ["31", "30", "29", "28"].into_iter();
            days.find_map(|day| Date::parse(year, month, day))
        };
        Some(match text.split(['-', '/']).collect::<Vec<_>>()[..] {
            [year] => Date::parse(year, "1", "1")?..=last_of(year, "12")?,
            [year, month] => Date::parse(year, month, "1")?..=last_of(year, month)?,
            [year, month, day] => Date::parse(year, month, day).map(|day| day..=day)?,
            _ => return None,
        })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
