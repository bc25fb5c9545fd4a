//! Which panes there are.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Pane {
    Table,
    Hands,
    #[strum(to_string = "Next card")]
    NextCard,
    Distribution,
    Odds,
    #[strum(to_string = "Heat map")]
    HeatMap,
}
