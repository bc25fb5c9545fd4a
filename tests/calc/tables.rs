//! Tables for a terminal and for a spreadsheet.

use railbird::unstable::report::Table;

fn table() -> Table {
    let mut table = Table::new(["Player", "Net", "Note"]).left(2);
    table.push(["山田", "+1,204", "a\u{1b}b"]);
    table.push(["Bo", "-3"]);
    table
}

#[test]
fn columns_line_up_whatever_their_characters() {
    let lines = [
        "Player     Net  Note",
        "山田    +1,204  a\u{fffd}b",
        "Bo          -3",
    ];
    assert_eq!(table().lines(), lines);
}

#[test]
fn csv_has_every_column_in_every_row() {
    let mut csv = Vec::new();
    table().write_csv(&mut csv).unwrap();
    let expected = "Player,Net,Note\n山田,\"+1,204\",a\u{fffd}b\nBo,-3,\n";
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
}
