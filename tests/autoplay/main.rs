//! The state machine on scripted readings, and `railbird play` from outside.

mod machine;
mod script;
mod tracking;
