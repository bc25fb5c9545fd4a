//! Builds the shipped tables again: `cargo run --release --example tables [NAME...]`.

use std::path::Path;
use std::time::Instant;
use std::{env, io};

use railbird::unstable::tables::{Table, rebuild};

fn main() -> io::Result<()> {
    let names: Vec<String> = env::args().skip(1).collect();
    let is_named = |table: &Table| names.iter().any(|name| name == table.name());
    if Table::ALL.into_iter().filter(is_named).count() < names.len() {
        let known = Table::ALL.map(Table::name).join(", ");
        return Err(io::Error::other(format!("the tables are {known}")));
    }
    for table in Table::ALL
        .into_iter()
        .filter(|it| names.is_empty() || is_named(it))
    {
        let start = Instant::now();
        rebuild(table, &Path::new(env!("CARGO_MANIFEST_DIR")).join("tables"))?;
        println!("{} took {:.0?}", table.name(), start.elapsed());
    }
    Ok(())
}
