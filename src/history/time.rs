//! When a hand was played.

use std::ops::RangeInclusive;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{Offset, TimeZone};

use super::model::History;

/// The abbreviations that sites print for each zone. PokerStars prints `CET` in summer too.
const ZONES: [(&str, &[&str]); 19] = [
    ("UTC", &["UTC", "GMT"]),
    ("America/New_York", &["ET", "EST", "EDT"]),
    ("America/Chicago", &["CT", "CDT"]),
    ("America/Denver", &["MT", "MST", "MDT"]),
    ("America/Los_Angeles", &["PT", "PST", "PDT"]),
    ("America/Halifax", &["AT", "ADT"]),
    ("America/Sao_Paulo", &["BRT"]),
    ("America/Argentina/Buenos_Aires", &["ART"]),
    ("Europe/London", &["BST"]),
    ("Europe/Lisbon", &["WET", "WEST"]),
    ("Europe/Paris", &["CET", "CEST", "MEZ", "MESZ"]),
    ("Europe/Athens", &["EET", "EEST"]),
    ("Europe/Moscow", &["MSK", "MSD", "MSKS"]),
    ("Asia/Kolkata", &["IST"]),
    ("Asia/Bangkok", &["ICT"]),
    ("Asia/Shanghai", &["CCT"]),
    ("Asia/Tokyo", &["JST"]),
    ("Australia/Sydney", &["AET", "AEST", "AEDT"]),
    ("Pacific/Auckland", &["NZT", "NZST", "NZDT"]),
];

/// The day with these numbers, if the calendar has it.
pub fn date(year: &str, month: &str, day: &str) -> Option<Date> {
    let year = year.parse().ok().filter(|&year| year >= 1000)?;
    Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
}

/// The days that `2024`, `2024-06` or `2024-06-30` covers.
pub fn days(text: &str) -> Option<RangeInclusive<Date>> {
    match text.split(['-', '/']).collect::<Vec<_>>()[..] {
        [year] => date(year, "1", "1").map(|first| first..=first.last_of_year()),
        [year, month] => date(year, month, "1").map(|first| first..=first.last_of_month()),
        [year, month, day] => date(year, month, day).map(|day| day..=day),
        _ => None,
    }
}

/// The zone of an abbreviation such as `ET`, or of an offset such as `+03` or `-0330`.
fn zone(abbreviation: &str) -> Option<TimeZone> {
    if abbreviation.is_empty() {
        return None;
    } else if let Some((name, _)) = ZONES.iter().find(|it| it.1.contains(&abbreviation)) {
        return TimeZone::get(name).ok();
    }
    let parser = jiff::fmt::temporal::DateTimeParser::new();
    let offset = abbreviation.trim_start_matches("UTC");
    let zone = parser.parse_time_zone(offset.trim_start_matches("GMT"));
    let fixed = zone.ok()?.to_fixed_offset().ok()?;
    // Whole hours have a name in the database, in which the sign is reversed.
    let name = format!("Etc/GMT{:+}", -fixed.seconds() / 3600);
    let is_whole = fixed.seconds() % 3600 == 0;
    let named = TimeZone::get(&name).ok().filter(|_| is_whole);
    named.or(Some(TimeZone::fixed(fixed)))
}

/// A date and a time as a history prints them.
#[derive(Debug, Clone, Default)]
pub struct LocalTime {
    pub date: Option<Date>,
    pub time: Option<Time>,
    /// The zone's abbreviation, or its offset. It is empty if there is neither.
    pub zone: String,
}

impl LocalTime {
    pub fn utc(instant: Timestamp) -> LocalTime {
        let utc = Offset::UTC.to_datetime(instant);
        LocalTime {
            date: Some(utc.date()),
            time: Time::new(utc.hour(), utc.minute(), utc.second(), 0).ok(),
            zone: "UTC".into(),
        }
    }

    /// The first date in `text`, from the year down or from the day up, and the first time with its zone.
    pub fn find(text: &str) -> LocalTime {
        let date = text.split([' ', 'T', '[']).find_map(|word| {
            let mut parts = word.split(['/', '-', '.']);
            let (first, month, last) = (parts.next()?, parts.next()?, parts.next()?);
            let named = || Date::strptime("%d-%b-%Y", word).ok();
            (date(first, month, last).or_else(|| date(last, month, first))).or_else(named)
        });
        let mut words = text
            .split([' ', ']', '(', ')'])
            .filter(|word| !word.is_empty());
        let mut times = words.by_ref().filter(|it| it.contains(':'));
        let time = times.find_map(|word| {
            let mut parts = word.rsplit('T').next()?.split(':');
            let mut part = || parts.next()?.split('.').next()?.parse().ok();
            Time::new(part()?, part()?, part().unwrap_or(0), 0).ok()
        });
        let is_zone = |word: &&str| {
            word.starts_with(|c: char| c.is_ascii_uppercase() || c == '+' || c == '-')
                && (2..=9).contains(&word.len())
        };
        let zone = words.next().filter(is_zone).unwrap_or_default().to_owned();
        LocalTime { date, time, zone }
    }

    /// The moment by the history's own clock. A day with no time counts from its start.
    pub fn civil(&self) -> Option<DateTime> {
        Some(self.date?.to_datetime(self.time.unwrap_or_default()))
    }

    fn instant(&self) -> Option<Timestamp> {
        let local = self.date?.to_datetime(self.time?);
        zone(&self.zone)?.to_timestamp(local).ok()
    }

    /// Takes its offset from the `same` moment in another zone, if its own zone does not give that moment.
    pub fn align(&mut self, same: &LocalTime) {
        let (Some(instant), Some(local)) = (same.instant(), self.time.and(self.civil())) else {
            return;
        };
        let ahead = local.duration_since(Offset::UTC.to_datetime(instant));
        let sign = if ahead.is_negative() { '-' } else { '+' };
        let minutes = ahead.as_mins().abs();
        if self.instant() != Some(instant) && minutes % 15 == 0 && minutes <= 14 * 60 {
            self.zone = format!("{sign}{:02}{:02}", minutes / 60, minutes % 60);
        }
    }
}

impl History {
    pub(super) fn note_played(&mut self, number: &str, at: &LocalTime) {
        let zone = zone(&at.zone);
        let zone_name = zone.as_ref().and_then(TimeZone::iana_name).unwrap_or("");
        self.note("hand", number);
        if let Some(time) = at.time {
            self.fields.push("time", time);
        }
        self.note("time_zone", zone_name);
        if zone.is_none() || at.zone != zone_name {
            self.note("time_zone_abbreviation", &at.zone);
        }
        if let Some(date) = at.date {
            self.fields.push("day", date.day());
            self.fields.push("month", date.month());
            self.fields.push("year", date.year());
        }
    }

    /// Notes that this is hand `number` at `table`, and has just been played.
    pub fn played_now(&mut self, number: u64, table: &str) {
        self.note_played(&number.to_string(), &LocalTime::utc(Timestamp::now()));
        self.note("table", table);
    }

    /// The day of play, by the history's own clock.
    pub fn date(&self) -> Option<Date> {
        let [year, month, day] = ["year", "month", "day"].map(|key| self.field(key));
        date(year?, month?, day?)
    }

    /// The moment of play, which orders hands. A day with no time counts from its start, and a time with
    /// no known zone as UTC.
    pub fn instant(&self) -> Option<Timestamp> {
        let time = self.field("time").and_then(|time| time.parse().ok());
        let local = self.date()?.to_datetime(time.unwrap_or_default());
        let abbreviation = self.field("time_zone_abbreviation").unwrap_or_default();
        let named = self
            .field("time_zone")
            .and_then(|it| TimeZone::get(it).ok());
        let zone = named.or_else(|| zone(abbreviation));
        let Some(zone) = zone else {
            return Offset::UTC.to_timestamp(local).ok();
        };
        // When the clocks go back an hour comes twice, and `EST` tells the second from the first.
        let later = zone.to_ambiguous_timestamp(local).later().ok()?;
        match zone.to_offset_info(later).abbreviation() == abbreviation {
            true => Some(later),
            false => zone.to_timestamp(local).ok(),
        }
    }
}
