//! Building the shipped tables again.

use std::path::Path;
use std::{fs, io};

use super::charts;
use super::matchups::Matchups;
use super::realisation::Realisation;
use super::samples::samples;
use super::terminal::Model;

/// One of the shipped tables. Each is built from those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Table {
    /// Each starting hand's equity against each other.
    Matchups,
    /// How much of that a hand realises after the flop.
    Realisation,
    /// The equilibria.
    Preflop,
}

impl Table {
    /// Every table, in the order in which they are built.
    pub const ALL: [Table; 3] = [Table::Matchups, Table::Realisation, Table::Preflop];

    /// Its file's name, without `.bin`.
    pub fn name(self) -> &'static str {
        ["matchups", "realisation", "preflop"][self as usize]
    }
}

/// Writes `table` into `folder`, which must hold the tables before it. The realisation is measured between
/// ranges that are solved with the one that is there.
pub fn rebuild(table: Table, folder: &Path) -> io::Result<()> {
    let path = |table: Table| folder.join(table.name()).with_extension("bin");
    let matchups = || fs::read(path(Table::Matchups)).map(|bytes| Matchups::read(&bytes));
    let realisation = || fs::read(path(Table::Realisation)).map(|bytes| Realisation::read(&bytes));
    let bytes = match table {
        Table::Matchups => Matchups::measure(),
        _ => {
            let model = Model {
                matchups: &matchups()?,
                realisation: &realisation()?,
            };
            match table {
                Table::Realisation => Realisation::fit(&samples(model)),
                _ => charts::write(model),
            }
        }
    };
    fs::write(path(table), bytes)
}
