//! The rules, the practice table, and the bot at that table.

mod faults;
mod frames;
mod harness;
mod hindrances;
mod play;
mod profiles;
mod reading;
mod reports;
mod rules;
mod rules_properties;
mod scheduler;
mod table;
