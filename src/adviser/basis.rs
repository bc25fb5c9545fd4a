//! Where an answer comes from.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Where an answer comes from.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Basis {
    /// The shipped equilibria before the flop.
    Chart {
        /// The stacks that the chart is for, in big blinds.
        depth: f32,
        /// Its rake, in percent.
        rake: f64,
    },
    /// A solve before the flop, with the real stacks and sizes.
    Preflop,
    /// A solve with every hand and every card to come.
    Whole,
    /// A solve of this street, with the later ones played by buckets of hands.
    DepthLimited,
    /// A solve that leaves out some of more than six players.
    SixPlayers,
    /// A solve before the flop that deals the dead cards too.
    WholeDeck,
    /// A solve that had too little time.
    CutShort,
    /// The best answer to a model of the opponents.
    Estimate,
}

impl Basis {
    /// Whether the answer is an equilibrium's, for the game that was asked about.
    pub fn is_solved(self) -> bool {
        use Basis::*;
        matches!(self, Chart { .. } | Preflop | Whole | DepthLimited)
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Basis::Chart { depth, rake: 0.0 } => {
                return write!(f, "From the chart for {depth} big blinds");
            }
            Basis::Chart { depth, rake } => {
                return write!(
                    f,
                    "From the chart for {depth} big blinds and a rake of {rake}%"
                );
            }
            Basis::Preflop => "Solved up to the flop, with these stacks and sizes",
            Basis::Whole => "Solved whole, with every hand and every card to come",
            Basis::DepthLimited => "Solved on this street, with buckets of hands on the later ones",
            Basis::SixPlayers => "Estimated, from a solve with six of the players",
            Basis::WholeDeck => "Estimated, as if the dead cards could still come",
            Basis::CutShort => "Estimated, as the time ran out while solving",
            Basis::Estimate => "Estimated, against a model of the opponents",
        })
    }
}
