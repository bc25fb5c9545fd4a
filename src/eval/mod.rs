//! Ranks hands of five to seven cards.
