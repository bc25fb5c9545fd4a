//! Reading frames: amounts, profiles, finding the table, and frames that must not be trusted.

mod amounts;
mod frames;
mod pokerth;
mod practice;
mod profiles;
