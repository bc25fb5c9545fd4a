//! The bets and raises that a player may choose from after the flop.

use std::fmt;

use super::error::{SolverError, refuse};
use super::tree::{Abstraction, MOST_ACTIONS, Offer};
use crate::game::{Action, BetSize, Betting, Chips, Seat, Street};
use crate::text::quote;

/// The most pots that a bet may be, and the greatest multiple of a raise.
const LARGEST: f64 = 1000.0;
/// A decision also has room for a fold, a call and an all-in that a threshold adds.
const MOST_SIZES: usize = MOST_ACTIONS - 3;
/// Two sizes are much alike if one is less than this many times the other.
const ALIKE: f64 = 1.8;
/// With [`Limits`], the least raise and the only reraise, in percent of the pot.
const PLAIN_RAISE: u64 = 50;

/// A list of sizes, such as `33,75,a` or `none`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SizeList {
    sizes: Vec<BetSize>,
    /// The sign that its numbers may leave out: `%` for bets, and `x` for raises.
    sign: char,
}

/// One player's sizes on one street.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct StreetSizes {
    pub bets: SizeList,
    pub raises: SizeList,
    /// The bets into a player who made the last bet of the street before, if they are not the same.
    pub leads: Option<SizeList>,
}

/// All that shapes the tree of a game, beside the rules.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Sizes {
    /// By seat, then by street from the flop.
    pub lists: Vec<[StreetSizes; 3]>,
    /// Whether players check to the one who made the last bet of the street before.
    pub no_leads: bool,
    /// Who made that bet before the game, if it is to count on the first street.
    pub aggressor_before: Option<Seat>,
    /// These two are in percent of the pot, and 0 turns them off.
    pub add_all_in: f64,
    pub force_all_in: f64,
    /// The actions of a hand in play, from the root on. Each is offered where it was taken.
    pub played: Vec<Action>,
    pub limits: Option<Limits>,
}

/// What keeps the tree of a hand in play small. None of it holds for the actions that were played, nor
/// for the next.
/// Each limit is for the first street, and for the later ones.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Limits {
    /// The most bets and raises. If that is three or more, the last is all in.
    pub raises: [usize; 2],
    /// Once so many have called a bet, the rest fold, unless
    /// they have bet on that street.
    pub callers: [usize; 2],
}

impl SizeList {
    pub fn bets(text: &str) -> Result<SizeList, SolverError> {
        SizeList::parse(text, '%')
    }

    pub fn raises(text: &str) -> Result<SizeList, SolverError> {
        SizeList::parse(text, 'x')
    }

    fn parse(text: &str, sign: char) -> Result<SizeList, SolverError> {
        let is_gap = |c: char| c == ',' || c == ';' || c.is_whitespace();
        let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let sizes = match words[..] {
            [] => refuse!("no size is given; write none for no size"),
            [word] if word.eq_ignore_ascii_case("none") => Ok(Vec::new()),
            _ if words.len() > MOST_SIZES => refuse!("a list may have at most {MOST_SIZES} sizes"),
            _ => words.iter().map(|word| size(word, sign)).collect(),
        };
        sizes.map(|sizes| SizeList { sizes, sign })
    }

    pub fn len(&self) -> usize {
        self.sizes.len()
    }
}

/// One size of a list whose numbers stand for `sign`.
fn size(word: &str, sign: char) -> Result<BetSize, SolverError> {
    let text = word.to_ascii_lowercase();
    let size = BetSize::parse(&format!("{text}{sign}")).or(BetSize::parse(&text));
    let word = quote(word);
    match size {
        _ if text == "none" => refuse!("none cannot stand beside other sizes"),
        // A game has no big blind, and a bet has nothing to multiply.
        None | Some(BetSize::Plain(_) | BetSize::Blinds(_) | BetSize::Times(_)) if sign == '%' => {
            refuse!(
                "{word} is not a bet size; write percentages of the pot such as 33,75, a for all in, or none"
            )
        }
        None | Some(BetSize::Plain(_) | BetSize::Blinds(_)) => refuse!(
            "{word} is not a raise size; write multiples of the bet such as 2.5,4, a share of the pot such as 50%, a for all in, or none"
        ),
        Some(BetSize::Percent(..1.0)) => refuse!(
            "a bet of {word} is under 1% of the pot; sizes are percentages, so half the pot is 50"
        ),
        Some(BetSize::Times(..=1.0)) => refuse!(
            "a raise of {word} is no more than the bet; sizes are multiples of it, such as 2.5"
        ),
        Some(BetSize::Percent(percent)) if percent > 100.0 * LARGEST => {
            refuse!("{word} is over {}%; write a for all in", 100.0 * LARGEST)
        }
        Some(BetSize::Times(multiple)) if multiple > LARGEST => {
            refuse!("{word} is over {LARGEST}x; write a for all in")
        }
        Some(size) => Ok(size),
    }
}

/// The list as it is read.
impl fmt::Display for SizeList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |size: &BetSize| size.to_string().trim_end_matches(self.sign).to_owned();
        match self.sizes.iter().map(word).collect::<Vec<_>>() {
            words if words.is_empty() => f.write_str("none"),
            words => f.write_str(&words.join(",")),
        }
    }
}

impl Sizes {
    pub fn of(&self, seat: Seat, street: Street) -> &StreetSizes {
        &self.lists[seat.index()][street as usize - 1]
    }

    pub fn of_mut(&mut self, seat: Seat, street: Street) -> &mut StreetSizes {
        &mut self.lists[seat.index()][street as usize - 1]
    }

    /// These sizes in a game that starts on the `first` street.
    pub(super) fn starting_on(&self, first: Street) -> impl Abstraction {
        StartingOn { sizes: self, first }
    }
}

struct StartingOn<'a> {
    sizes: &'a Sizes,
    first: Street,
}

impl Abstraction for StartingOn<'_> {
    fn offer(&self, betting: &Betting, seat: Seat, line: &[Action]) -> Offer {
        let (sizes, is_first) = (self.sizes, betting.street() == self.first);
        // How far the hand in play came this way, and what it did here if it came all the way.
        let steps = line.iter().zip(&sizes.played);
        let shared = steps.take_while(|(own, played)| own == played).count();
        let has_matched = |&other: &Seat| betting.bet(other) == betting.level();
        if let Some(Limits { callers, .. }) = sizes.limits
            && shared < line.len()
            && betting.level() > Chips::ZERO
            && !betting.raisers().contains(seat)
            && betting.live().iter().filter(has_matched).count() > callers[usize::from(!is_first)]
        {
            return Offer::default();
        }
        let mut offer = Offer {
            check_or_call: true,
            ..Offer::default()
        };
        let Ok(least) = betting.min_raise(seat) else {
            return offer;
        };
        let (level, all_in) = (betting.level(), betting.all_in_total(seat));
        let aggressor = match is_first {
            true => sizes.aggressor_before,
            false => betting.previous_aggressor(),
        };
        let is_to_come = |other| {
            other != seat && betting.active().contains(other) && !betting.acted().contains(other)
        };
        let is_lead = level == Chips::ZERO && aggressor.is_some_and(is_to_come);

        let then = sizes.played.get(shared).filter(|_| shared == line.len());
        let unplayed = line[shared..].iter().filter(|it| it.is_aggressive());
        let (raises, is_limited) = (
            unplayed.count().min(betting.raises()),
            sizes.limits.is_some(),
        );
        let most = (sizes.limits).map_or(usize::MAX, |it| it.raises[usize::from(!is_first)]);
        let is_capped = raises + 1 >= most.max(3);
        let is_barred = is_lead && sizes.no_leads && !then.is_some_and(|it| it.is_aggressive());
        if is_barred || raises >= most {
            return offer;
        }

        let pot = betting.pot() + betting.to_call(seat);
        let effective = betting.effective_stack(seat);
        let leaves_at_most = |total: Chips, percent: f64| {
            let once_called = pot + Chips(2 * (total - level).0);
            effective.saturating_sub(total).as_f64() * 100.0 <= percent * once_called.as_f64()
        };
        let plain = level + Chips(pot.0 * PLAIN_RAISE / 100);
        let own = sizes.of(seat, betting.street());
        let list = match &own.leads {
            Some(leads) if is_lead => leads,
            _ if level == Chips::ZERO => &own.bets,
            _ => &own.raises,
        };
        for total in list
            .sizes
            .iter()
            .flat_map(|size| size.total(betting, seat, 0))
        {
            let total = match betting.raises() {
                1 if is_limited => total.max(plain),
                2.. if is_limited => plain,
                _ => total,
            };
            let total = total.clamp(betting.bet(seat) + least, all_in);
            let is_forced = is_capped || leaves_at_most(total, sizes.force_all_in);
            offer.totals.push(if is_forced { all_in } else { total });
        }
        offer
            .totals
            .extend(leaves_at_most(level, sizes.add_all_in).then_some(all_in));

        if let Some(&action) = then.filter(|it| it.is_aggressive()) {
            // It takes the place of a size that is much like it, so that the solution has a use for it.
            let played = betting.bet(seat) + betting.added(seat, action);
            let apart = |total: Chips| total.max(played).as_f64() / total.min(played).as_f64();
            let nearest = (offer.totals.iter_mut())
                .filter(|total| **total < all_in && apart(**total) < ALIKE)
                .min_by(|a, b| apart(**a).total_cmp(&apart(**b)));
            match nearest {
                Some(total) => *total = played,
                None => offer.totals.push(played),
            }
        }
        offer
    }
}
