//! Which panes there are.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Table,
    Hands,
    NextCard,
    Distribution,
    Odds,
    HeatMap,
}

impl Pane {
    pub const ALL: [Pane; 6] = {
        use Pane::*;
        [Table, Hands, NextCard, Distribution, Odds, HeatMap]
    };

    pub fn name(self) -> &'static str {
        match self {
            Pane::Table => "Table",
            Pane::Hands => "Hands",
            Pane::NextCard => "Next card",
            Pane::Distribution => "Distribution",
            Pane::Odds => "Odds",
            Pane::HeatMap => "Heat map",
        }
    }
}
