//! Figures from histories and journals.
