//! Makes a history of one hand's text, by playing its actions.

use toml::de::DeTable;

use super::action::PhhAction;
use super::fields::{FieldError, Fields, fault, integer, text};
use crate::game::{Board, Chips, Hand, MAX_SEATS, Next, RuleError, Seat, Setup, Unit};
use crate::history::{Currency, History, Replay};
use crate::text::{printable, quote};

const SHORT_BLIND: &str = "a short blind is taken to lower the amount to call, as in pokerkit; \
    add finishing_stacks if it did not";

const OTHER_STACKS: &str =
    "the actions and cards cannot give these finishing_stacks, which are passed over";

const FINER_AMOUNTS: &str = "the amounts are finer than the winnings";

/// What is said about one entry of `actions`, by its index.
type Remark = (usize, String);

/// A hand as far as its `actions` go.
pub struct PhhReplay {
    pub replay: Replay,
    /// The actions that only some house rules allow.
    pub tolerated: Vec<Remark>,
    /// Why the pots are not paid, if they are not.
    unfinished: Option<String>,
}

impl PhhReplay {
    /// Plays `actions`, whose amounts are in `unit`, on a fresh `hand`. The cards decide a
    /// showdown, unless `why_not` gives a reason.
    pub fn play(
        hand: Hand,
        actions: &[PhhAction],
        unit: Unit,
        why_not: impl Fn(&Hand) -> Option<&'static str>,
    ) -> Result<PhhReplay, Remark> {
        let (mut replay, mut tolerated, mut unfinished) = (Replay::new(hand), Vec::new(), None);
        // Cards may be dealt one at a time, and wait here for the rest of their hand or street.
        let (mut first_cards, mut street) = ([None; MAX_SEATS], Board::new());
        for (at, action) in actions.iter().enumerate() {
            let played = match *action {
                PhhAction::Nothing => Ok(()),
                PhhAction::DealUnknownBoard => {
                    unfinished = Some("a board card is unknown".into());
                    break;
                }
                PhhAction::DealHole(seat, ref cards) => cards.iter().try_for_each(|&card| {
                    let first = first_cards[seat.index()].take();
                    first_cards[seat.index()] = first.xor(Some(card));
                    first.map_or(Ok(()), |first| replay.hand.deal_hole(seat, [first, card]))
                }),
                PhhAction::DealBoard(ref cards) => cards.iter().try_for_each(|&card| {
                    street.push(card);
                    match replay.skip_to(None).next() {
                        Next::Deal(wanted) if street.len() < wanted => Ok(()),
                        _ => replay.deal(&street.take()),
                    }
                }),
                PhhAction::Fold(seat) => replay.fold(seat),
                PhhAction::CheckOrCall(_)
                    if replay.hand.setup().is_bomb_pot && replay.hand.board().is_empty() =>
                {
                    Ok(())
                }
                PhhAction::CheckOrCall(seat) => replay.check_or_call(seat),
                PhhAction::RaiseTo(seat, to) => {
                    let total = unit.chips(to).map_err(|error| (at, error.to_string()))?;
                    let raised = replay.raise_to(seat, total);
                    if let Some(objection) = raised.map_err(|it| (at, in_units(it, unit)))? {
                        let cause = in_units(objection, unit);
                        let remark = format!("taken as a house rule; by the usual ones, {cause}");
                        tolerated.push((at, remark));
                    }
                    Ok(())
                }
                PhhAction::Show(seat, cards) => {
                    let hand = replay.skip_to(None);
                    (cards.or(hand.hole(seat))).map_or(Ok(()), |cards| hand.show(seat, cards))
                }
                PhhAction::Muck(seat) => replay.skip_to(None).muck(seat),
            };
            played.map_err(|error| (at, error.to_string()))?;
        }
        if replay.hand.next() != Next::Over {
            unfinished = unfinished.or(why_not(&replay.hand).map(String::from));
        }
        let unfinished = unfinished.or_else(|| match replay.hand.showdown() {
            Ok(()) | Err(RuleError::Over) => None,
            Err(error @ RuleError::NoCardsKnown) => Some(error.to_string()),
            Err(error) => Some(format!("the actions end before the hand does: {error}")),
        });
        Ok(PhhReplay {
            replay,
            tolerated,
            unfinished,
        })
    }

    /// Pays the pots by the `recorded` stacks where a rake or unknown cards explain them, and gives that
    /// rake. `None` if nothing does.
    fn pay_as_recorded(&mut self, recorded: &[Chips]) -> Option<i64> {
        let hand = &mut self.replay.hand;
        if !matches!(hand.next(), Next::Showdown | Next::Over) {
            return Some(0);
        }
        let odd_chips = Chips((hand.pots().len() * recorded.len()) as u64);
        let is_open = hand.knows_live_cards();
        let (mut won, mut kept) = ([Chips::ZERO; MAX_SEATS], 0);
        for (seat, &stack) in (0..).map(Seat).zip(recorded) {
            let share = Chips(stack.0.checked_sub((hand.stack(seat) - hand.won(seat)).0)?);
            let is_due = !is_open || share <= hand.won(seat) + odd_chips;
            (share == Chips::ZERO || hand.live().contains(seat) && is_due).then_some(())?;
            won[seat.index()] = share;
            kept += i128::from(hand.put_in(seat).0) - i128::from(share.0);
        }
        let is_paid = won != [Chips::ZERO; MAX_SEATS];
        let kept = i64::try_from(kept).ok().filter(|&it| it >= 0 && is_paid)?;
        hand.settle(won).ok()?;
        self.unfinished = None;
        Some(kept)
    }
}

fn in_units(error: RuleError, unit: Unit) -> String {
    match unit {
        Unit::WHOLE => error.to_string(),
        _ => format!("{error} (in units of {})", unit.amount(Chips(1))),
    }
}

/// The same table by pokerkit's rules, where they differ from the usual ones: a short blind lowers
/// the amount to call, and heads-up with equal blinds the button acts second.
pub fn as_in_pokerkit(usual: &Setup) -> Option<Setup> {
    let mut setup = usual.clone();
    for (at, stack) in usual.stacks.iter().enumerate() {
        setup.blinds[at] = usual.blinds[at].min(stack.saturating_sub(usual.antes[at]));
    }
    if usual.stacks.len() == 2 && setup.blinds[0] == setup.blinds[1] {
        setup.posts.insert(Seat(0));
    }
    (setup != *usual).then_some(setup)
}

/// Whether a hand with no blinds goes from the deal straight to the flop.
fn is_bomb_pot(setup: &Setup, actions: &[PhhAction]) -> bool {
    let first =
        (actions.iter()).find(|it| !matches!(it, PhhAction::Nothing | PhhAction::DealHole(..)));
    setup.blinds == [Chips::ZERO; MAX_SEATS] && matches!(first, Some(PhhAction::DealBoard(_)))
}

/// Plays the hand that `source` describes as far as it goes. With it comes what to warn of.
pub fn read(source: &str) -> Result<(History, Vec<FieldError>), FieldError> {
    let table = DeTable::parse(source).map_err(|error| FieldError {
        at: error.span().map(|span| span.start),
        cause: format!("not valid TOML: {:.120}", printable(error.message())),
    })?;
    let fields = Fields(table.get_ref());
    fields.check_variant()?;

    let entries = fields.list("actions", None)?;
    let refuse = |at: usize, cause: &str| {
        let entry = quote(entries[at].get_ref().as_str().unwrap_or_default());
        fault(&entries[at], format!("action {}, {entry}: {cause}", at + 1))
    };
    let extras = fields.extras()?;
    let (is_foreign, extras) = (extras.is_none(), extras.unwrap_or_default());
    let (mut actions, mut decimals) = (Vec::with_capacity(entries.len()), extras.decimals);
    for (at, entry) in entries.iter().enumerate() {
        let action =
            PhhAction::parse(text("actions", entry)?).map_err(|cause| refuse(at, cause))?;
        if let PhhAction::RaiseTo(_, amount) = action {
            decimals = decimals.max(amount.decimals());
        }
        actions.push(action);
    }

    let (mut setup, decimals) = fields.setup(decimals)?;
    setup.added = extras.added.unwrap_or_default();
    setup.is_bomb_pot = extras.bomb_pot.unwrap_or(is_bomb_pot(&setup, &actions));
    let players = fields.players(setup.stacks.len())?;
    let blinds = setup.posting_order().take(2);
    let big_blind = blinds.map(|seat| setup.blinds[seat.index()]).max();
    let big_blind = big_blind.filter(|&blind| blind > Chips::ZERO && is_foreign);
    let big_blind = big_blind.unwrap_or(setup.min_bet);
    let is_recorded = fields.0.contains_key("finishing_stacks");
    let why_not_by_cards = |hand: &Hand| match hand.next() {
        _ if !is_foreign => Some("its end was not seen"),
        Next::Showdown if is_recorded && hand.live().len() > 1 && !hand.knows_live_cards() => {
            Some("some cards are unknown, and its finishing_stacks do not tell who won")
        }
        _ => None,
    };
    let play = |setup| {
        let hand = Hand::new(setup).map_err(FieldError::general)?;
        PhhReplay::play(hand, &actions, Unit(decimals), why_not_by_cards)
            .map_err(|(at, cause)| refuse(at, &cause))
    };
    let mut warnings = Vec::new();
    let by_pokerkit = as_in_pokerkit(&setup).filter(|_| is_foreign);
    let mut played = match (by_pokerkit.map(play).and_then(Result::ok), play(setup)) {
        (None, usual) => usual?,
        (Some(other), Err(_)) => other,
        (Some(other), Ok(usual)) => {
            let misfit = |it: &PhhReplay| {
                let distance = fields.finishing_stacks(decimals).map(|recorded| {
                    let pairs = recorded.iter().zip(it.replay.hand.stacks());
                    let gaps = pairs.map(|(a, b)| u128::from(a.0.abs_diff(b.0)));
                    gaps.sum::<u128>()
                });
                (it.unfinished.is_some(), distance, it.tolerated.len())
            };
            if misfit(&usual) == misfit(&other)
                && usual.replay.hand.stacks() != other.replay.hand.stacks()
            {
                warnings.push(FieldError::general(SHORT_BLIND));
            }
            std::cmp::min_by_key(other, usual, misfit)
        }
    };
    warnings.extend(played.tolerated.iter().map(|(at, why)| refuse(*at, why)));
    if let Some(won) = &extras.won {
        if extras.decimals != decimals {
            return Err(FieldError::general(FINER_AMOUNTS));
        }
        let won = std::array::from_fn(|seat| won.get(seat).copied().unwrap_or_default());
        if played.replay.hand.settle(won).is_ok() {
            played.unfinished = None;
        }
        // The house's own rules are what railbird wrote down.
        warnings.clear();
    }
    let mut rake = extras.rake.unwrap_or(0);
    if is_foreign && let Some(recorded) = fields.finishing_stacks(decimals) {
        match played.pay_as_recorded(&recorded) {
            Some(kept) => rake = kept,
            None => warnings.push(fault(fields.required("finishing_stacks")?, OTHER_STACKS)),
        }
    }
    if let Some(cause) = &played.unfinished {
        let last = entries.last().unwrap_or(fields.required("actions")?);
        warnings.push(fault(last, format!("it has no result, as {cause}")));
    }
    let chips = extras.chips.as_deref().and_then(Currency::named);
    let history = History {
        big_blind,
        decimals,
        currency: chips.unwrap_or(fields.currency()?),
        seats: integer(fields.0.get("seat_count")).and_then(|it| it.parse().ok()),
        fields: fields.kept(),
        hero: extras.hero,
        rake,
        automatic: extras.automatic,
        thoughts: extras.thoughts,
        drilled: extras.drilled,
        tournament: extras.tournament,
        ..History::new(played.replay.hand, players)
    };
    Ok((history, warnings))
}
