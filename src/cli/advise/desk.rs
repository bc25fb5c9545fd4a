//! The strategy that `advise` asks, and the terms on which it asks.

use anyhow::{anyhow, ensure};

use crate::strategy::{Advice, Assumptions, StrategySpec, Thinking};
use crate::study::Inquiry;
use crate::text::quote;

/// Puts questions to the strategy.
pub struct Desk {
    pub spec: StrategySpec,
    pub thinking: Thinking,
    pub json: bool,
}

impl Desk {
    pub fn ask(&self, inquiry: &Inquiry, assumptions: &Assumptions) -> anyhow::Result<Advice> {
        let kind = self.spec.file().map(|file| file.kind());
        ensure!(
            matches!(kind, Some("equilibrium" | "ranges")),
            "strategy {} does not weigh actions; use default, exploit, or a file of their kinds",
            quote(&self.spec.to_string())
        );
        ensure!(
            assumptions.payouts.is_empty() || kind == Some("equilibrium"),
            "--payouts: that strategy plays for chips alone; leave out --strategy"
        );
        let advice = inquiry.ask(&mut *self.spec.build()?, assumptions, &self.thinking);
        advice.ok_or_else(|| {
            anyhow!("--range: no hands of these ranges can be dealt beside yours and the board")
        })
    }

    pub fn is_interrupted(&self) -> bool {
        self.thinking.cancel.is_cancelled()
    }
}
