//! What one player did in one hand.

use jiff::civil::Date;

use super::luck;
use super::style::Style;
use crate::cards::{Combo, HandClass};
use crate::game::{ActionKind, Amount, Chips, Event, Position, Seat, Street};
use crate::history::model::History;

/// The least effective stack of each band of depths, in big blinds.
pub const DEPTHS: [usize; 9] = [0, 10, 15, 20, 30, 50, 80, 120, 200];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Played {
    /// Chips won or lost; a log may not know.
    pub net: Option<i64>,
    /// How much of that was the luck of an all-in.
    pub luck: f64,
    pub big_blind: Option<Chips>,
    pub showdown: bool,
    pub saw_flop: bool,
    pub is_hero: bool,
    /// How many were dealt in; a log does not say.
    pub players: u8,
    /// Only a history has the other players' actions, which this needs.
    pub style: Style,
    /// None, but for a player whose results are kept in detail.
    pub groups: Vec<GroupKey>,
    /// Whether they had no say before the flop, as in a bomb pot or while they sat out.
    pub had_no_choice: bool,
    pub voluntary: bool,
    pub raised_preflop: bool,
    pub postflop_bets: u32,
    pub postflop_calls: u32,
}

/// What the hands of a group have in common. Its order is that of a table's rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum GroupKey {
    /// With whether it is the lojack, which is the last of the early seats, and the seat's own name.
    Position(Position, bool, &'static str),
    Hand(HandClass),
    Stakes(Amount),
    Day(Date),
    /// One of the [`DEPTHS`].
    Depth(usize),
}

impl Played {
    /// Notes an action, with an all-in given as the call, bet or raise that it was.
    pub fn act(&mut self, street: Street, kind: ActionKind) {
        let aggressive = matches!(kind, ActionKind::Bet | ActionKind::Raise);
        if street == Street::Preflop {
            self.voluntary |= aggressive || kind == ActionKind::Call;
            self.raised_preflop |= aggressive;
        } else {
            self.saw_flop = true;
            self.postflop_bets += u32::from(aggressive);
            self.postflop_calls += u32::from(kind == ActionKind::Call);
        }
    }

    /// What each player of `history` did. Detail is for its hero, or for all if it has none and shows
    /// every card, and for any seat that `is_followed`.
    pub fn all(history: &History, is_followed: impl Fn(Seat) -> bool) -> Vec<(Seat, Played)> {
        let hand = &history.hand;
        let seats = (0..hand.stacks().len() as u8).map(Seat);
        let mut all: Vec<_> = seats.map(|seat| (seat, Played::default())).collect();
        let dealt = hand.setup().dealt();
        let mut unfolded = dealt;
        for event in hand.events() {
            match *event {
                Event::Acted {
                    seat, street, kind, ..
                } => {
                    all[seat.index()].1.act(street, kind);
                    if kind == ActionKind::Fold {
                        unfolded.remove(seat);
                    }
                }
                Event::Dealt(_) => {
                    (unfolded.iter()).for_each(|seat| all[seat.index()].1.saw_flop = true)
                }
                _ => {}
            }
        }
        let is_open = history.hero.is_none() && dealt.iter().all(|seat| hand.hole(seat).is_some());
        let (styles, positions) = (Style::of(history), hand.setup().positions());
        let luck = luck::of(history).unwrap_or_default();
        all.retain(|(seat, _)| dealt.contains(*seat));
        for &mut (seat, ref mut played) in &mut all {
            let is_own =
                |event: &Event| matches!(*event, Event::Acted { seat: actor, .. } if actor == seat);
            let first_turn = history.actions().find(|(event, _)| is_own(event));
            played.had_no_choice = hand.setup().is_bomb_pot
                || !played.voluntary && first_turn.is_some_and(|(_, is_chosen)| !is_chosen);
            played.style = styles[seat.index()];
            (played.net, played.luck) = (Some(hand.net(seat)), luck[seat.index()]);
            played.big_blind = Some(history.big_blind);
            played.showdown = unfolded.len() > 1 && unfolded.contains(seat);
            (played.is_hero, played.players) = (history.hero == Some(seat), dealt.len() as u8);
            if played.is_hero || is_open || is_followed(seat) {
                let (name, hole) = (history.position_name(seat), hand.hole(seat));
                let position = GroupKey::Position(positions[seat.index()], name == "LJ", name);
                let band = DEPTHS.partition_point(|&it| it <= history.depth(seat)) - 1;
                played.groups = vec![
                    position,
                    GroupKey::Stakes(history.stakes()),
                    GroupKey::Depth(band),
                ];
                let combo = hole.and_then(|[a, b]| Combo::new(a, b));
                (played.groups).extend(combo.map(|it| GroupKey::Hand(it.class())));
                played.groups.extend(history.date().map(GroupKey::Day));
            }
        }
        all
    }
}
