//! A profile's regions, checked and numbered.

use super::error::Mistake;
use super::values::MAX_SIDE;
use super::{Anchor, Area, Meaning, SeatSpec, Spec, Text};
use crate::game::MAX_SEATS;
use crate::text::quote;
use crate::vision::Rect;

/// A region's place in [`Layout::regions`].
pub(in crate::vision) type RegionId = usize;

/// Which of the profile's marks a region is compared with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::vision) enum MarkKind {
    Cards,
    Dealer,
    Actions,
    Hero,
    Buttons,
}

/// What sort of number a region holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::vision) enum NumberKind {
    Amount,
    /// An amount in an input field: no currency sign, and perhaps a cursor or a selection.
    Typed,
    /// The number of a game or hand.
    Count,
}

/// How a region is read.
#[derive(Debug, Clone)]
pub(in crate::vision) enum Content {
    Card,
    /// The marks of a kind, or only those with one of these meanings if any are listed.
    Mark(MarkKind, Vec<Meaning>),
    Number {
        font: usize,
        kind: NumberKind,
        centred: bool,
        always: bool,
    },
}

#[derive(Debug, Clone)]
pub(in crate::vision) struct RegionSpec {
    /// Its key in the profile.
    pub name: String,
    /// 0 for none, else one more than the group's place in the profile.
    pub group: usize,
    pub rect: Rect,
    pub content: Content,
}

#[derive(Debug, Clone, Default)]
pub(in crate::vision) struct SeatRegions {
    pub hole: Option<[RegionId; 2]>,
    pub cards: Option<RegionId>,
    pub stack: Option<RegionId>,
    pub bet: Option<RegionId>,
    pub dealer: Option<RegionId>,
    pub action: Option<RegionId>,
    pub hero: Option<RegionId>,
    pub sit: Option<RegionId>,
}

/// A button or the amount field.
#[derive(Debug, Clone)]
pub(in crate::vision) struct ControlRegions {
    pub group: usize,
    pub rect: Rect,

    pub caption: Option<RegionId>,
    pub amount: Option<RegionId>,
}

#[derive(Debug, Clone, Default)]
pub(in crate::vision) struct Layout {
    pub regions: Vec<RegionSpec>,
    pub board: Vec<RegionId>,
    pub pot: Option<RegionId>,
    pub bets: Option<RegionId>,
    pub blinds: [Option<RegionId>; 2],
    pub game_number: Option<RegionId>,
    pub hand_number: Option<RegionId>,
    pub seats: Vec<SeatRegions>,
    pub buttons: Vec<ControlRegions>,
    pub amount_field: Option<ControlRegions>,
}

impl Layout {
    pub fn new(spec: &Spec) -> Result<Layout, Mistake> {
        use NumberKind::*;
        check_limits(spec)?;
        check_groups(spec)?;
        let (mut layout, mut regions) = (Layout::default(), Vec::new());
        let table = &spec.table;
        let mut section = Section::new(spec, &mut regions, "table".into(), &table.group)?;
        for (slot, &area) in table.board.iter().enumerate() {
            let name = format!("board[{slot}]");
            layout.board.push(section.add(&name, area, Content::Card)?);
        }
        layout.pot = section.number("pot", &table.pot, Amount)?;
        layout.bets = section.number("bets", &table.bets, Amount)?;
        layout.blinds = [
            section.number("small_blind", &table.small_blind, Amount)?,
            section.number("big_blind", &table.big_blind, Amount)?,
        ];
        layout.game_number = section.number("game_number", &table.game_number, Count)?;
        layout.hand_number = section.number("hand_number", &table.hand_number, Count)?;
        for (index, seat) in spec.seats.iter().enumerate() {
            let mut section =
                Section::new(spec, &mut regions, format!("seats[{index}]"), &seat.group)?;
            layout.seats.push(section.seat(seat)?);
        }
        for (index, button) in spec.buttons.iter().enumerate() {
            let key = format!("buttons[{index}]");
            if button.shows.is_empty() {
                let problem = "list what it can show, such as [\"check\", \"call\"]";
                return Err(Mistake::new(key + ".shows", problem));
            }
            let mut section = Section::new(spec, &mut regions, key, &button.group)?;
            let content = Content::Mark(MarkKind::Buttons, button.shows.clone());
            section.check("at", button.at)?;
            let caption = section.add("caption", button.caption.unwrap_or(button.at), content)?;
            layout.buttons.push(ControlRegions {
                group: section.group,
                rect: button.at.0,
                caption: Some(caption),
                amount: section.number("amount", &button.amount, Amount)?,
            });
        }
        if let Some(field) = &spec.amount_field {
            let mut section =
                Section::new(spec, &mut regions, "amount_field".into(), &field.group)?;
            section.check("at", field.at)?;
            layout.amount_field = Some(ControlRegions {
                group: section.group,
                rect: field.at.0,
                caption: None,
                amount: section.number("amount", &field.amount, Typed)?,
            });
        }
        Ok(Layout { regions, ..layout })
    }
}

fn check_limits(spec: &Spec) -> Result<(), Mistake> {
    let largest = spec.max_size.unwrap_or(spec.size);
    let smallest = spec.min_size.unwrap_or(spec.size);
    let seats = spec.seats.len();
    let (key, problem) = if !spec.size.iter().all(|side| (16..=MAX_SIDE).contains(side)) {
        ("size", "each side must be from 16 to 8192")
    } else if !(0..2).all(|axis| (spec.size[axis]..=MAX_SIDE).contains(&largest[axis])) {
        ("max_size", "each side must be from that of size to 8192")
    } else if !(0..2).all(|axis| (16..=spec.size[axis]).contains(&smallest[axis])) {
        ("min_size", "each side must be from 16 to that of size")
    } else if spec.decimals > 4 {
        ("decimals", "it must be from 0 to 4")
    } else if spec.slack() > 16 {
        ("slack", "it must be from 0 to 16")
    } else if seats > MAX_SEATS {
        ("seats", "a table has at most 10 seats")
    } else if spec.hero.is_some_and(|seat| seat.index() >= seats.max(1)) {
        ("hero", "there is no such seat; they are counted from 0")
    } else if !matches!(spec.table.board.len(), 0 | 5) {
        ("table.board", "a board has 5 slots")
    } else {
        return Ok(());
    };
    Err(Mistake::new(key, problem))
}

fn check_groups(spec: &Spec) -> Result<(), Mistake> {
    for (name, group) in &spec.groups {
        let is_its_own = |anchor: &Anchor| anchor.group.as_ref() == Some(name) && !anchor.spare;
        if group.floats() && !spec.anchors.iter().any(is_its_own) {
            let problem = "a group with a reach needs an anchor of its own to be found by";
            return Err(Mistake::new(format!("groups.{name}.reach"), problem));
        }
        for (axis, points) in [("x", &group.x), ("y", &group.y)] {
            let rising = points.is_sorted_by(|a, b| a[0] < b[0]);
            let fits = |&[growth, shift]: &[u32; 2]| shift <= growth && growth <= MAX_SIDE;
            if !rising || !points.iter().all(fits) {
                let problem =
                    "write [growth, shift] points by rising growth, with no shift above its growth";
                return Err(Mistake::new(format!("groups.{name}.{axis}"), problem));
            }
        }
    }
    Ok(())
}

/// The number of the group that the table at `key` names.
pub(in crate::vision) fn group_number(
    spec: &Spec,
    key: &str,
    group: &Option<String>,
) -> Result<usize, Mistake> {
    let Some(group) = group else { return Ok(0) };
    let place = spec.groups.keys().position(|name| name == group);
    place.map(|place| place + 1).ok_or_else(|| {
        let problem = format!("there is no {} in [groups]", quote(group));
        Mistake::new(format!("{key}.group"), problem)
    })
}

/// One table of the profile, whose regions share a group.
struct Section<'a> {
    spec: &'a Spec,
    regions: &'a mut Vec<RegionSpec>,
    key: String,
    group: usize,
}

impl<'a> Section<'a> {
    fn new(
        spec: &'a Spec,
        regions: &'a mut Vec<RegionSpec>,
        key: String,
        group: &Option<String>,
    ) -> Result<Section<'a>, Mistake> {
        let group = group_number(spec, &key, group)?;
        Ok(Section {
            spec,
            regions,
            key,
            group,
        })
    }

    fn check(&self, name: &str, Area(rect): Area) -> Result<(), Mistake> {
        let [width, height] = self.spec.size;
        if self.spec.bounds().encloses(rect) {
            return Ok(());
        }
        let problem = format!("the region is not inside the table, whose size is {width}x{height}");
        Err(Mistake::new(format!("{}.{name}", self.key), problem))
    }

    fn add(&mut self, name: &str, area: Area, content: Content) -> Result<RegionId, Mistake> {
        self.check(name, area)?;
        let name = format!("{}.{name}", self.key);
        self.regions.push(RegionSpec {
            name,
            group: self.group,
            rect: area.0,
            content,
        });
        Ok(self.regions.len() - 1)
    }

    fn number(
        &mut self,
        name: &str,
        text: &Option<Text>,
        kind: NumberKind,
    ) -> Result<Option<RegionId>, Mistake> {
        let Some(text) = text else { return Ok(None) };
        let font = self.spec.fonts.keys().position(|font| *font == text.font);
        let font = font.ok_or_else(|| {
            let problem = format!("there is no {} in [fonts]", quote(&text.font));
            Mistake::new(format!("{}.{name}.font", self.key), problem)
        })?;
        let content = Content::Number {
            font,
            kind,
            centred: text.centred,
            always: text.always,
        };
        let id = self.add(name, text.at, content)?;
        if text.group.is_some() {
            let region = &mut self.regions[id];
            region.group = group_number(self.spec, &region.name, &text.group)?;
        }
        Ok(Some(id))
    }

    fn seat(&mut self, seat: &SeatSpec) -> Result<SeatRegions, Mistake> {
        let hole = match seat.hole {
            Some([left, right]) => Some([
                self.add("hole[0]", left, Content::Card)?,
                self.add("hole[1]", right, Content::Card)?,
            ]),
            None => None,
        };
        let stack = self.number("stack", &seat.stack, NumberKind::Amount)?;
        let bet = self.number("bet", &seat.bet, NumberKind::Amount)?;
        let mut mark = |name, area: Option<Area>, kind, only: &[Meaning]| {
            area.map(|area| self.add(name, area, Content::Mark(kind, only.to_vec())))
                .transpose()
        };
        Ok(SeatRegions {
            hole,
            stack,
            bet,
            cards: mark("cards", seat.cards, MarkKind::Cards, &[])?,
            dealer: mark("dealer", seat.dealer, MarkKind::Dealer, &[])?,
            action: mark("action", seat.action, MarkKind::Actions, &[])?,
            hero: mark("hero", seat.hero, MarkKind::Hero, &[])?,
            sit: mark("sit", seat.sit, MarkKind::Buttons, &[Meaning::Sit])?,
        })
    }
}
