//! The state machine on scripted readings, and `railbird play` from outside.

mod command;
mod machine;
#[cfg(target_os = "linux")]
mod pokerth;
mod script;
mod tracking;
