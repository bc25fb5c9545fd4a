//! A player's style: how often they take each of a few chances.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::game::{ActionKind, Event, MAX_SEATS, Position, Seat, Street};
use crate::history::History;

/// Something that a player may do when they get the chance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Habit {
    /// Raising when all before have folded, from any seat before the hijack, and so on.
    FirstInEarly,
    FirstInHijack,
    FirstInCutoff,
    FirstInButton,
    FirstInSmallBlind,
    /// Calling the big blind there instead, from a seat that is not the small blind, and from that.
    Limp,
    LimpSmallBlind,
    /// Folding to one raise, by one who has put nothing in by choice; and by one who has limped.
    FoldToOpen,
    FoldAfterLimp,
    /// Raising a raise, and the first raiser's fold to that.
    ThreeBet,
    FoldToThreeBet,
    /// The last raiser's bet on the flop when nobody has bet, and a fold to that bet.
    ContinuationBet,
    FoldToContinuationBet,
    /// A bet on the flop before the last raiser has acted, and a fold to that bet.
    Lead,
    FoldToLead,
    /// Being all in, of all hands dealt.
    AllIn,
}

impl Habit {
    /// What it is, in a few words.
    pub fn description(self) -> &'static str {
        [
            "Raise first in, UTG",
            "Raise first in, HJ",
            "Raise first in, CO",
            "Raise first in, BTN",
            "Raise first in, SB",
            "Limp first in",
            "Limp first in, SB",
            "Fold to a raise",
            "Fold after limping",
            "3-bet",
            "Fold to a 3-bet",
            "C-bet the flop",
            "Fold to a c-bet",
            "Lead the flop",
            "Fold to a lead",
            "All in",
        ][self as usize]
    }

    /// Each with its key in JSON and its heading in a table.
    pub const ALL: [(Habit, &str, &str); 16] = [
        (Habit::FirstInEarly, "first_in_utg", "UTG"),
        (Habit::FirstInHijack, "first_in_hj", "HJ"),
        (Habit::FirstInCutoff, "first_in_co", "CO"),
        (Habit::FirstInButton, "first_in_btn", "BTN"),
        (Habit::FirstInSmallBlind, "first_in_sb", "SB"),
        (Habit::Limp, "limp", "Limp"),
        (Habit::LimpSmallBlind, "limp_sb", "SB limp"),
        (Habit::FoldToOpen, "fold_to_open", "F open"),
        (Habit::FoldAfterLimp, "fold_after_limp", "F limp"),
        (Habit::ThreeBet, "three_bet", "3-bet"),
        (Habit::FoldToThreeBet, "fold_to_three_bet", "F 3-bet"),
        (Habit::ContinuationBet, "continuation_bet", "C-bet"),
        (
            Habit::FoldToContinuationBet,
            "fold_to_continuation_bet",
            "F c-bet",
        ),
        (Habit::Lead, "lead", "Lead"),
        (Habit::FoldToLead, "fold_to_lead", "F lead"),
        (Habit::AllIn, "all_in", "All in"),
    ];
}

/// How often one habit showed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rate {
    /// The times that it did.
    pub times: u32,
    /// The times that it could have.
    pub chances: u32,
}

impl Rate {
    /// Adds a chance, which was `taken` or not.
    pub fn count(&mut self, taken: bool) {
        self.times += u32::from(taken);
        self.chances = self.chances.saturating_add(1);
    }

    /// `None` if there was no chance.
    pub fn percent(self) -> Option<f64> {
        (self.chances > 0).then(|| 100.0 * f64::from(self.times) / f64::from(self.chances))
    }
}

/// A rate for each of [`Habit::ALL`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Style(pub [Rate; Habit::ALL.len()]);

impl Serialize for Style {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for ((_, key, _), rate) in Habit::ALL.iter().zip(self.0) {
            let figures = serde_json::json!({"percent": rate.percent(), "times": rate.times, "chances": rate.chances});
            map.serialize_entry(key, &figures)?;
        }
        map.end()
    }
}

impl Style {
    fn count(&mut self, habit: Habit, shown: bool) {
        self.0[habit as usize].count(shown);
    }

    pub(super) fn add(&mut self, other: &Style) {
        for (sum, rate) in self.0.iter_mut().zip(other.0) {
            (sum.times, sum.chances) = (sum.times + rate.times, sum.chances + rate.chances);
        }
    }

    /// Each seat's style in a hand.
    pub(super) fn of(history: &History) -> [Style; MAX_SEATS] {
        use Habit::*;
        let hand = &history.hand;
        let mut styles = [Style::default(); MAX_SEATS];
        let positions = hand.setup().positions();
        let (mut raisers, mut entered): (Vec<Seat>, Vec<Seat>) = Default::default();
        let (mut on_flop, mut flop_bets) = (Vec::new(), Vec::new());
        let mut is_all_in = [false; MAX_SEATS];
        for (event, is_chosen) in history.actions() {
            let Event::Acted {
                seat,
                street,
                kind,
                to_call,
                all_in,
                ..
            } = *event
            else {
                continue;
            };
            // What the site does for a player who is away is no chance of theirs.
            let style = if is_chosen {
                &mut styles[seat.index()]
            } else {
                &mut Style::default()
            };
            let (raises, folds) = (
                matches!(kind, ActionKind::Bet | ActionKind::Raise),
                kind == ActionKind::Fold,
            );
            is_all_in[seat.index()] |= all_in;
            if street == Street::Preflop {
                let position = positions[seat.index()];
                match raisers[..] {
                    [] if entered.is_empty() && position != Position::BigBlind && to_call.0 > 0 => {
                        style.count(Habit::ALL[position as usize].0, raises);
                        let is_small = position == Position::SmallBlind;
                        let limp = if is_small { LimpSmallBlind } else { Limp };
                        style.count(limp, kind == ActionKind::Call);
                    }
                    [_] => {
                        let limped = entered.contains(&seat);
                        style.count(if limped { FoldAfterLimp } else { FoldToOpen }, folds);
                        style.count(ThreeBet, raises);
                    }
                    [opener, _] if opener == seat => style.count(FoldToThreeBet, folds),
                    _ => {}
                }
                raisers.extend(raises.then_some(seat));
                entered.extend((raises || kind == ActionKind::Call).then_some(seat));
            } else if let (Street::Flop, Some(&raiser)) = (street, raisers.last()) {
                let is_to_act = !on_flop.contains(&raiser) && !is_all_in[raiser.index()];
                match flop_bets[..] {
                    [] if seat == raiser => style.count(ContinuationBet, raises),
                    [] if is_to_act => style.count(Lead, raises),
                    [(bettor, _)] if bettor == raiser => style.count(FoldToContinuationBet, folds),
                    [(_, true)] => style.count(FoldToLead, folds),
                    _ => {}
                }
                flop_bets.extend(raises.then_some((seat, is_to_act)));
                on_flop.push(seat);
            }
        }
        for seat in hand.setup().dealt().iter() {
            styles[seat.index()].count(AllIn, is_all_in[seat.index()]);
        }
        styles
    }
}
