//! `replay`, `label` and `calibrate`, through the binary and their screens.

mod auto;
mod calibration;
mod cases;
mod pokerth;
mod recordings;
mod screens;
mod support;
#[path = "../practice/truth.rs"]
mod truth;
