//! Each player's chances.
