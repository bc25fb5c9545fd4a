//! What one player did in one hand.

use jiff::civil::Date;

use super::luck;
use super::style::Style;
use crate::cards::HandClass;
use crate::game::{ActionKind, Amount, Chips, Position, Seat, Street};
use crate::history::History;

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

    /// What the player in any seat of `history` did. Detail is for its hero, or for all if it has none and
    /// shows every card, and for a seat that is followed.
    pub fn by_seat(history: &History) -> impl Fn(Seat, bool) -> Played {
        let (hand, dealt) = (&history.hand, history.hand.betting().dealt());
        let unfolded = hand.contenders();
        let is_open = history.hero.is_none() && dealt.iter().all(|seat| hand.hole(seat).is_some());
        let (styles, luck) = (Style::of(history), luck::of(history).unwrap_or_default());
        move |seat, is_followed| {
            let mut played = Played {
                net: Some(hand.net(seat)),
                luck: luck[seat.index()],
                big_blind: Some(history.big_blind),
                showdown: unfolded.len() > 1 && unfolded.contains(seat),
                saw_flop: !hand.board().is_empty() && unfolded.contains(seat),
                is_hero: history.hero == Some(seat),
                players: dealt.len() as u8,
                style: styles[seat.index()],
                ..Played::default()
            };
            for it in hand.actions().filter(|it| it.seat == seat) {
                played.act(it.street, it.kind);
            }
            let first_turn = || history.actions().find(|it| it.0.seat == seat);
            let was_away = || first_turn().is_some_and(|(_, is_chosen)| !is_chosen);
            played.had_no_choice = hand.setup().is_bomb_pot
                || !played.voluntary && !history.automatic.is_empty() && was_away();
            if played.is_hero || is_open || is_followed {
                played.groups = groups(history, seat);
            }
            played
        }
    }
}

fn groups(history: &History, seat: Seat) -> Vec<GroupKey> {
    let (hand, name) = (&history.hand, history.position_name(seat));
    let depth = history.depth(seat);
    let band = DEPTHS.partition_point(|&it| it <= depth) - 1;
    let position = hand.setup().positions()[seat.index()];
    let keys = [
        Some(GroupKey::Position(position, name == "LJ", name)),
        Some(GroupKey::Stakes(history.stakes())),
        Some(GroupKey::Depth(band)),
        hand.combo(seat).map(|it| GroupKey::Hand(it.class())),
        history.date().map(GroupKey::Day),
    ];
    let mut groups = Vec::with_capacity(keys.len());
    groups.extend(keys.into_iter().flatten());
    groups
}
