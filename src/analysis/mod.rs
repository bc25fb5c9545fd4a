//! The reasons behind an equity.
