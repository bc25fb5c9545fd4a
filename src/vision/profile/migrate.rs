//! Brings the `[seek]` table of version 2 up to date. That version matched glyphs where the recognisers
//! now read whole cards and lines, so its places carry over and its sheets of glyphs are not needed.

use serde::Deserialize;
use toml::{Table, Value};

use super::seek::{Row, Tones};
use super::{Area, Colour, VERSION};
use crate::vision::Rect;
use crate::vision::seek::buttons::PROMPT_REACH;
use crate::vision::seek::colours::SAME_SURFACE;

/// A row of version 2, which had the places of each card's rank and suit.
#[derive(Deserialize)]
struct GlyphRow {
    layouts: Vec<Vec<Slot>>,
    reach: u16,
    #[serde(default)]
    papers: Vec<Colour>,
    #[serde(default)]
    empty: Vec<Tones>,
}

#[derive(Deserialize)]
struct Slot {
    rank: Area,
    suit: Area,
}

impl GlyphRow {
    fn whole_cards(self) -> Option<Row> {
        let index = |slot: &Slot| slot.rank.0.union(slot.suit.0);
        let [left, right, ..] = &self.layouts.last()?[..] else {
            return None;
        };
        let width = (left.rank.0.x.abs_diff(right.rank.0.x)).max(index(left).width + 8);
        let height = (width * 4 / 3).max(index(left).height);
        // The glyphs are in a card's corner or in its middle, so this holds the middle either way.
        let card = |slot: &Slot| Rect::new(slot.rank.0.x, slot.rank.0.y, width * 3 / 4, height);
        let cards = Rect::around(self.layouts.iter().flatten().map(card))?;
        Some(Row {
            at: Area(cards),
            card: [width as u16, height as u16],
            reach: self.reach,
            fade: (!self.papers.is_empty()).then_some(SAME_SURFACE),
            papers: self.papers,
            empty: self.empty,
            ..Row::default()
        })
    }
}

/// Turns each band's `clear` sides into limits of `blots`.
fn limit_blots(value: &mut Value) {
    match value {
        Value::Array(values) => values.iter_mut().for_each(limit_blots),
        Value::Table(table) => {
            if let Some(Ok([left, right])) = table.remove("clear").map(Value::try_into::<[bool; 2]>)
            {
                let limit = |is_clear| if is_clear { SAME_SURFACE } else { u8::MAX };
                table.insert(
                    "blots".into(),
                    [left, right, false].map(limit).to_vec().into(),
                );
            }
            table.iter_mut().for_each(|(_, it)| limit_blots(it));
        }
        _ => {}
    }
}

/// The text of `profile` in the newest version, if it is of version 2 and has a `[seek]` table.
pub(super) fn migrated(mut profile: Table) -> Option<String> {
    let version = profile.insert("version".into(), i64::from(VERSION).into());
    version.filter(|it| it.as_integer() == Some(2))?;
    limit_blots(profile.get_mut("seek")?);
    let seek = profile.get_mut("seek")?.as_table_mut()?;
    for key in ["ranks", "suits", "digits", "never_alone"] {
        seek.remove(key);
    }
    for (_, row) in (seek.iter_mut()).filter(|(key, _)| ["hole", "board"].contains(&key.as_str())) {
        let glyphs: GlyphRow = row.clone().try_into().ok()?;
        *row = Value::try_from(glyphs.whole_cards()?).ok()?;
    }
    let prompts = seek.get_mut("prompts").and_then(Value::as_array_mut);
    for prompt in prompts
        .into_iter()
        .flatten()
        .filter_map(Value::as_table_mut)
    {
        prompt.insert("reach".into(), i64::from(PROMPT_REACH).into());
    }
    toml::to_string(&profile).ok()
}
