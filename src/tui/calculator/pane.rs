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
    pub const ALL: [Pane; 6] = [
        Pane::Table,
        Pane::Hands,
        Pane::NextCard,
        Pane::Distribution,
        Pane::Odds,
        Pane::HeatMap,
    ];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn after(self, steps: usize) -> Pane {
        Pane::ALL[(self.index() + steps) % Pane::ALL.len()]
    }

    pub fn name(self) -> &'static str {
        [
            "Table",
            "Hands",
            "Next card",
            "Distribution",
            "Odds",
            "Heat map",
        ][self.index()]
    }
}
