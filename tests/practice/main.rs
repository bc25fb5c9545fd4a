//! The rules, the practice table, and the bot at that table.

mod faults;
mod harness;
mod profiles;
mod rules;
mod rules_properties;
mod table;
