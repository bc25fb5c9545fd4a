//! A person's own ranges before the flop: those saved under the name of a decision, such as `btn-open`.

use anyhow::ensure;

use super::dealer::commonest;
use crate::adviser::Chart;
use crate::cards::{Combo, Range};
use crate::game::notation::TypedTable;
use crate::game::{ActionKind, Hand, Move};
use crate::study::review::{Grade, Judgement};
use crate::study::{Library, Named, Saved};

/// Who has come in, and whether by a raise; and then who is to act.
type Decision = (Vec<(&'static str, bool)>, &'static str);

fn decision(hand: &Hand) -> Option<Decision> {
    let mut moves = hand.rounds().swap_remove(0).moves;
    moves.retain(|it| it.kind != ActionKind::Fold);
    let name = |seat| hand.setup().seat_name(seat);
    let entries = moves.iter().map(|it| (name(it.seat), it.is_aggressive()));
    Some((entries.collect(), name(hand.betting().turn().ok()?)))
}

/// Each range, with its decision and the kinds of action that it is for.
#[derive(Default)]
pub struct OwnRanges(Vec<(Decision, &'static [ActionKind], Range)>);

impl OwnRanges {
    /// Those of the `library` that suit `table`.
    pub fn load(library: &Library, table: &TypedTable) -> anyhow::Result<OwnRanges> {
        let setup = table.play("", Chart::usual_raise)?.hand.setup().clone();
        let ranges = library.list()?.into_iter().filter_map(|entry| {
            let named = Named::find(&entry.name.replace(' ', "-"), table).ok()?;
            match entry.content {
                Ok(Saved::Range(range)) if *named.typed.hand.setup() == setup => {
                    Some((decision(&named.typed.hand)?, named.actions, range))
                }
                _ => None,
            }
        });
        let mut ranges: Vec<_> = ranges.collect();
        ensure!(
            !ranges.is_empty(),
            "you have no range for this table; in the range editor, save some under names such as btn-open or bb-call-btn"
        );
        // A 3-betting range is a part of a defending range.
        ranges.sort_by_key(|it| it.1.len());
        Ok(OwnRanges(ranges))
    }

    /// The equilibrium's `chart` for the turn at which `hand` stands, with the person's ranges in place of its own.
    /// `None` if they have none there. An action that has no range keeps the equilibrium's, as far as there is room.
    pub fn chart(&self, hand: &Hand, chart: &Chart) -> Option<Chart> {
        let (decision, mut own) = (decision(hand)?, chart.clone());
        let ranges: Vec<_> = self.0.iter().filter(|it| it.0 == decision).collect();
        for &combo in Combo::all() {
            let usual = |at: usize| chart.actions[at].shares.weight(combo);
            let mut shares = vec![None; chart.actions.len()];
            for (_, kinds, range) in &ranges {
                let places =
                    (0..shares.len()).filter(|&at| kinds.contains(&chart.actions[at].kind));
                let left =
                    range.weight(combo) - places.clone().filter_map(|at| shares[at]).sum::<f64>();
                let open: Vec<_> = places.filter(|&at| shares[at].is_none()).collect();
                // Where the equilibrium takes none of them, the cheapest has it all.
                let part = |at: usize| usual(at) + if at == open[0] { 1e-9 } else { 0.0 };
                let all: f64 = open.iter().map(|&at| part(at)).sum();
                open.iter()
                    .for_each(|&at| shares[at] = Some(left.max(0.0) * part(at) / all));
            }
            let mut left = (1.0 - shares.iter().flatten().sum::<f64>()).max(0.0);
            for (at, action) in own.actions.iter_mut().enumerate().rev() {
                let share = shares[at].unwrap_or(if at == 0 { left } else { usual(at).min(left) });
                left -= if shares[at].is_none() { share } else { 0.0 };
                action.shares.set(combo, (100.0 * share).round() / 100.0);
            }
        }
        (!ranges.is_empty()).then_some(own)
    }
}

/// Makes `grade` say whether the person's own `chart` takes that kind of action with `hole`. The cost
/// stays the equilibrium's.
pub fn regrade(grade: &mut Grade, chart: &Chart, hole: Combo) {
    let Move { before, seat, .. } = grade.taken;
    let options = &mut grade.advice.options;
    let mut is_in_range = false;
    options.iter_mut().for_each(|it| it.frequency = 0.0);
    let actions = chart.actions.iter();
    for action in actions.filter(|it| it.shares.weight(hole) > 0.0) {
        let added = action.total.saturating_sub(before.bet(seat));
        let own = Move::new(before, seat, crate::game::Action::of(action.kind, added));
        let kind = |action| Move::new(before, seat, action).kind;
        let alike = options.iter_mut().filter(|it| kind(it.action) == own.kind);
        if let Some(nearest) = alike.min_by_key(|it| it.added.0.abs_diff(added.0)) {
            nearest.frequency += 100.0 * action.shares.weight(hole);
        }
        is_in_range |= own.kind == grade.taken.kind;
    }
    grade.advice.action = commonest(options).unwrap_or(grade.advice.action);
    grade.advice.reason = "The frequencies are those of your own ranges. The values and the cost are the equilibrium's.".to_owned();
    grade.judgement = match is_in_range {
        true => Judgement::Good,
        false => grade.judgement.max(Judgement::Inaccuracy),
    };
}
