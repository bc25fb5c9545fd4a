//! The state machine on scripted readings, and `railbird play` from outside.

mod command;
#[cfg(target_os = "linux")]
mod keyboard;
mod machine;
#[cfg(target_os = "linux")]
mod pokerth;
#[cfg(target_os = "linux")]
mod screen;
mod script;
#[cfg(target_os = "linux")]
mod sharing;
mod shortcuts;
mod sizing;
mod slider;
mod stack;
#[cfg(target_os = "linux")]
mod tables;
mod titles;
mod tracking;
#[cfg(target_os = "linux")]
mod xvfb;
