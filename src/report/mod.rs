//! Results as tables and as JSON, which the command line and the panel both draw from.

mod table;

pub use table::{Table, write_csv_row};
