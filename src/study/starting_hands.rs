//! The equity of each of the 169 starting hands against random hands.

use std::ops::ControlFlow;

use serde::Serialize;

use crate::cards::{HandClass, Range};
use crate::equity::{Budget, EquityError, Query};

#[derive(Debug, Serialize)]
pub struct StartingHand {
    #[serde(skip)]
    pub class: HandClass,
    pub hand: String,
    /// In percent.
    pub equity: f64,
    /// Of `equity`; 0 if exact.
    pub std_error: f64,
    pub play: bool,
}

/// The hands, best first. One is worth playing if its equity against `opponents` is over `threshold`.
///
/// Each hand gets the whole `budget`. `watch` is told the hand and the part of all work that is done, and may end it.
pub fn starting_hands(
    opponents: usize,
    threshold: f64,
    budget: &Budget,
    mut watch: impl FnMut(HandClass, f64) -> ControlFlow<()>,
) -> Result<Vec<StartingHand>, EquityError> {
    let mut hands = Vec::new();
    // Against random hands, all combos of a class do equally well.
    for combo in HandClass::all().filter_map(|class| class.combos().next()) {
        let (class, mut players) = (combo.class(), vec![Range::from(combo)]);
        players.resize_with(opponents + 1, Range::random);
        let mut show = |part| watch(class, (class.index() as f64 + part) / 169.0);
        let report = Query::new(players).run_with(budget, |progress| show(progress.fraction))?;
        let hero = report.players[0];
        hands.push(StartingHand {
            class,
            hand: class.to_string(),
            equity: hero.equity,
            std_error: hero.std_error,
            play: hero.equity > threshold,
        });
        if show(1.0).is_break() {
            break;
        }
    }
    hands.sort_by(|a, b| b.equity.total_cmp(&a.equity));
    Ok(hands)
}
