//! The rules, the practice table, and the bot at that table.

mod faults;
mod frames;
mod harness;
mod play;
mod profiles;
mod reading;
mod rules;
mod rules_properties;
mod table;
