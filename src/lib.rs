//! railbird
