//! Strategies against each other, and tuning.
