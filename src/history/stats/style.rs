//! A player's style: how often they take each of a few chances.

use arrayvec::ArrayVec;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::game::{Action, ActionKind, Betting, MAX_SEATS, Move, Position, Seat, SeatSet, Street};
use crate::history::History;

macro_rules! habits {
    ($($habit:ident $key:literal $heading:literal $description:literal,)*) => {
        /// Something that a player may do when they get the chance. `docs/histories.md` defines each.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Habit {
            $(#[doc = $description] $habit,)*
        }

        impl Habit {
            /// Each with its key in JSON, its heading in a table, and what it is in a few words.
            pub const ALL: [(Habit, &str, &str, &str); [$($key),*].len()] =
                [$((Habit::$habit, $key, $heading, $description),)*];
        }
    };
}

habits! {
    FirstInEarly "first_in_utg" "UTG" "Raise first in, UTG",
    FirstInHijack "first_in_hj" "HJ" "Raise first in, HJ",
    FirstInCutoff "first_in_co" "CO" "Raise first in, CO",
    FirstInButton "first_in_btn" "BTN" "Raise first in, BTN",
    FirstInSmallBlind "first_in_sb" "SB" "Raise first in, SB",
    Limp "limp" "Limp" "Limp first in",
    LimpSmallBlind "limp_sb" "SB limp" "Limp first in, SB",
    FoldToOpen "fold_to_open" "F open" "Fold to a raise",
    FoldAfterLimp "fold_after_limp" "F limp" "Fold after limping",
    ThreeBet "three_bet" "3-bet" "3-bet",
    FoldToThreeBet "fold_to_three_bet" "F 3-bet" "Fold to a 3-bet",
    ContinuationBet "continuation_bet" "C-bet" "C-bet the flop",
    FoldToContinuationBet "fold_to_continuation_bet" "F c-bet" "Fold to a c-bet",
    Lead "lead" "Lead" "Lead the flop",
    FoldToLead "fold_to_lead" "F lead" "Fold to a lead",
    AllIn "all_in" "All in" "All in",
    Steal "steal" "Steal" "Steal",
    FoldToSteal "fold_to_steal" "F steal" "Fold to a steal",
    ThreeBetSteal "three_bet_steal" "Resteal" "3-bet a steal",
    Squeeze "squeeze" "Squeeze" "Squeeze",
    FoldToSqueeze "fold_to_squeeze" "F squeeze" "Fold to a squeeze",
    FourBet "four_bet" "4-bet" "4-bet",
    FoldToFourBet "fold_to_four_bet" "F 4-bet" "Fold to a 4-bet",
    CheckRaiseFlop "check_raise_flop" "Flop" "Check-raise the flop",
    CheckRaiseTurn "check_raise_turn" "Turn" "Check-raise the turn",
    CheckRaiseRiver "check_raise_river" "River" "Check-raise the river",
    FoldToCheckRaise "fold_to_check_raise" "F check-raise" "Fold to a check-raise",
    BarrelTurn "continuation_bet_turn" "C-bet" "C-bet the turn",
    FoldToBarrelTurn "fold_to_continuation_bet_turn" "F c-bet" "Fold to a turn c-bet",
    BetTurn "bet_turn" "Bet" "Bet the turn",
    FoldToBetTurn "fold_to_bet_turn" "F bet" "Fold to a turn bet",
    BarrelRiver "continuation_bet_river" "C-bet" "C-bet the river",
    FoldToBarrelRiver "fold_to_continuation_bet_river" "F c-bet" "Fold to a river c-bet",
    BetRiver "bet_river" "Bet" "Bet the river",
    FoldToBetRiver "fold_to_bet_river" "F bet" "Fold to a river bet",
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rate {
    pub times: u32,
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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Style(pub [Rate; Habit::ALL.len()]);

impl Default for Style {
    fn default() -> Style {
        Style([Rate::default(); _])
    }
}

impl Serialize for Style {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for ((_, key, ..), rate) in Habit::ALL.iter().zip(self.0) {
            let figures = serde_json::json!({"percent": rate.percent(), "times": rate.times, "chances": rate.chances});
            map.serialize_entry(key, &figures)?;
        }
        map.end()
    }
}

impl Style {
    pub(super) fn add(&mut self, other: &Style) {
        for (sum, rate) in self.0.iter_mut().zip(other.0) {
            (sum.times, sum.chances) = (sum.times + rate.times, sum.chances + rate.chances);
        }
    }

    pub(super) fn of(history: &History) -> [Style; MAX_SEATS] {
        let (hand, mut styles) = (&history.hand, [Style::default(); MAX_SEATS]);
        let (positions, mut all_in) = (hand.setup().positions(), SeatSet::EMPTY);
        // No habit looks further than a street's third bet.
        let (mut bets, mut initiative) = (ArrayVec::<Move, 4>::new(), None);
        let mut played = Move::new(
            Betting::post(hand.setup(), |_, _| {}),
            Seat(0),
            Action::Fold,
        );
        for (acted, is_chosen) in history.actions() {
            let (seat, street, kind, added) = (acted.seat, acted.street, acted.kind, acted.added);
            while played.before.street() < street {
                initiative = match bets[..] {
                    _ if played.before.street() == Street::Preflop => played.before.aggressor(),
                    [ref only] => initiative.filter(|&seat| seat == only.seat),
                    _ => None,
                };
                bets.clear();
                played.before.deal().expect("the hand was played so");
            }
            (played.seat, played.kind, played.added) = (seat, kind, added);
            let mut count = |it: Habit, taken| styles[seat.index()].0[it as usize].count(taken);
            match street {
                // What the site does for a player who is away is no chance of theirs.
                _ if !is_chosen => {}
                Street::Preflop => before_the_flop(&played, &bets, &positions, &mut count),
                _ => after_the_flop(&played, &bets, initiative, &mut count),
            }
            if played.is_aggressive() && !bets.is_full() {
                bets.push(played);
            }
            if acted.all_in {
                all_in.insert(seat);
            }
            played.before.play(seat, kind, added);
        }
        for seat in hand.betting().dealt().iter() {
            styles[seat.index()].0[Habit::AllIn as usize].count(all_in.contains(seat));
        }
        styles
    }
}

/// Whether a player has called the last raise.
pub(super) fn has_caller(betting: &Betting) -> bool {
    let is_level = |seat: &Seat| betting.bet(*seat) == betting.level();
    betting.live().iter().filter(is_level).count() > 1
}

/// Whether the last to bet or raise on the street before is not `seat`, and has yet to act.
pub(super) fn is_aggressor_to_act(betting: &Betting, seat: Seat) -> bool {
    let is_to_act = |it| betting.active().contains(it) && !betting.acted().contains(it);
    (betting.previous_aggressor()).is_some_and(|it| it != seat && is_to_act(it))
}

/// Counts the chances that `played` had, after these `raises`.
fn before_the_flop(
    played: &Move,
    raises: &[Move],
    positions: &[Position],
    count: &mut impl FnMut(Habit, bool),
) {
    use Habit::*;
    let Move {
        before, seat, kind, ..
    } = played;
    let (is_raise, is_fold) = (played.is_aggressive(), *kind == ActionKind::Fold);
    let (position, may_raise) = (positions[seat.index()], before.min_raise(*seat).is_ok());
    let is_steal = |it: &Move| {
        it.before.entered().is_empty() && positions[it.seat.index()] >= Position::Cutoff
    };
    let is_first_in = before.entered().is_empty() && before.to_call(*seat).0 > 0;
    match raises {
        [] if is_first_in && position != Position::BigBlind => {
            count(Habit::ALL[position as usize].0, is_raise);
            let limp = if position == Position::SmallBlind {
                LimpSmallBlind
            } else {
                Limp
            };
            count(limp, *kind == ActionKind::Call);
            if is_steal(played) {
                count(Steal, is_raise);
            }
        }
        [open] => {
            match before.entered().contains(*seat) {
                true => count(FoldAfterLimp, is_fold),
                false => count(FoldToOpen, is_fold),
            }
            count(ThreeBet, is_raise);
            if has_caller(before) && may_raise {
                count(Squeeze, is_raise);
            } else if !has_caller(before) && is_steal(open) && position >= Position::SmallBlind {
                count(FoldToSteal, is_fold);
                count(ThreeBetSteal, is_raise);
            }
        }
        [open, three_bet] if open.seat == *seat => {
            count(FoldToThreeBet, is_fold);
            if has_caller(&three_bet.before) {
                count(FoldToSqueeze, is_fold);
            }
            if may_raise {
                count(FourBet, is_raise);
            }
        }
        [_, three_bet, _] if three_bet.seat == *seat => count(FoldToFourBet, is_fold),
        _ => {}
    }
}

/// The same after these `bets`. The `initiative` is the last raiser's, while they alone bet each street.
fn after_the_flop(
    played: &Move,
    bets: &[Move],
    initiative: Option<Seat>,
    count: &mut impl FnMut(Habit, bool),
) {
    use Habit::*;
    let Move {
        before, seat, kind, ..
    } = played;
    let (is_raise, is_fold) = (played.is_aggressive(), *kind == ActionKind::Fold);
    let is_flop = before.street() == Street::Flop;
    let by_street = |habits: [Habit; 3]| habits[before.street() as usize - 1];
    let barrel = by_street([ContinuationBet, BarrelTurn, BarrelRiver]);
    let fold_to_barrel = by_street([FoldToContinuationBet, FoldToBarrelTurn, FoldToBarrelRiver]);
    let bet = by_street([Lead, BetTurn, BetRiver]);
    let fold_to_bet = by_street([FoldToLead, FoldToBetTurn, FoldToBetRiver]);
    let check_raise = by_street([CheckRaiseFlop, CheckRaiseTurn, CheckRaiseRiver]);
    // On the flop, only the bets that are leads count beside c-bets.
    let counts = |it: &Move| !is_flop || is_aggressor_to_act(&it.before, it.seat);
    let has_checked = |first: &Move, seat| first.before.acted().contains(seat);
    match bets {
        [] => {
            if initiative == Some(*seat) {
                count(barrel, is_raise);
            }
            if counts(played) {
                count(bet, is_raise);
            }
        }
        [first] => {
            if initiative == Some(first.seat) {
                count(fold_to_barrel, is_fold);
            }
            if counts(first) {
                count(fold_to_bet, is_fold);
            }
            if has_checked(first, *seat) && before.min_raise(*seat).is_ok() {
                count(check_raise, is_raise);
            }
        }
        [first, raise] if first.seat == *seat && has_checked(first, raise.seat) => {
            count(FoldToCheckRaise, is_fold)
        }
        _ => {}
    }
}
