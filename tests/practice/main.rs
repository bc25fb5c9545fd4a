//! The rules, the practice table, and the bot at that table.

mod audit;
mod faults;
mod faulty;
mod frames;
mod harness;
mod hindrances;
mod injector;
mod play;
mod profiles;
mod reading;
mod reports;
mod rules;
mod rules_properties;
mod scheduler;
mod table;
mod truth;
