use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::run::{assert_near, command, piped};

const PLAIN: &str = include_str!("../data/spots.csv");
const BATCH: &str = "equity --batch -";

#[test]
fn each_spot_gets_a_row_or_a_line() {
    let csv = piped(BATCH, PLAIN).out;
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let header = reader.headers().unwrap().clone();
    let column = |name| header.iter().position(|cell| cell == name).unwrap();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(&rows[0][column("equity_2")], "82.113821");
    assert_eq!(&rows[1][column("players")], "AsAh,3s3h|AsKs,7d7c");
    assert_eq!(&rows[1][column("equity_3")], "");

    let lines = piped("equity --batch - --json", PLAIN).json_lines();
    assert_eq!(lines.len(), 2);
    assert_near(&lines[1]["players"][0]["equity"], 66.666667, 1e-4);
}

#[test]
fn files_as_spreadsheets_save_them_give_the_same_result() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let tabs = "Dead\tnote\tBoard\tPLAYERS\n3h 4h 5h\ta \"b\"\tQh7h2c\tAhKh|QsQd\n\t\t2c4d8h9sJc\tAsAh,3s3h|AsKs,7c7d";
    let variants: [Vec<u8>; 9] = [
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n")).into(),
        PLAIN.replace('\n', "\r").into(),
        format!("My spots, by player,\n,,\n\n{PLAIN},,\n  \n# done\n").into(),
        tabs.into(),
        utf16(&format!("\u{feff}{tabs}")),
        "sep=;\nPlayers ;Board cards;Dead;\nAhKh | QsQd;Qh,7h,2c;3h4h5h;\nAsAh,3s3h|AsKs,7c7d;2c4d8h9sJc".into(),
        "dead, board, players\n3h4h5h, Qh7h2c, AhKh|QsQd\n, 2c4d8h9sJc, \"AsAh\n3s3h|AsKs,7c7d\" ".into(),
        [b"Caf\xe9\nplayers,board,dead\nAhKh\xa0|QsQd,Qh7h2c,3h4h5h\n", PLAIN.lines().last().unwrap().as_bytes()].concat(),
        PLAIN.replace("\n\"", "\n\u{feff}players,board\n\"").into(),
    ];
    let expected = piped(BATCH, PLAIN).out;
    for variant in variants {
        let ran = piped(BATCH, variant);
        assert_eq!((ran.status, &ran.out), (Some(0), &expected), "{}", ran.err);
    }
}

#[test]
fn a_bad_row_is_reported_by_line_and_the_others_run() {
    let good = "AhKh|QsQd,Qh7h2c,";
    let overlong = "A".repeat(2 << 20);
    for (bad, expected) in [
        ("AhKh|ZZ,,", "player 2: \"ZZ\""),
        ("AhKh|QQ,Ah7c2d,", "\"Ah\" is already"),
        ("\"AA,KK|QQ,,", "quote is not closed"),
        ("AA|KsKh,QsQh,,", "more cells than the header"),
        ("AA,,", "separate 2 to 10 with bars"),
        (",Qh7h2c,", "the cell is empty"),
        ("#REF!|AA,,", "\"#REF!\""),
        ("=1+1|@SUM(A1),,", "player 1"),
        (&overlong, "1 MiB"),
    ] {
        let text = format!(
            "title\rplayers,board,dead\r\n{good}\n\n{bad}\n{good}\n\"AhKh|\nQsQd\",Qh7h2c\nx"
        );
        let ran = piped(BATCH, text);
        let errors: Vec<&str> = ran.err.lines().filter(|l| l.starts_with("error")).collect();
        assert!(
            errors[0].contains("line 5: ") && errors[0].contains(expected),
            "{errors:?}"
        );
        assert!(errors[1].contains("line 9: "), "{errors:?}");
        assert_eq!((ran.status, ran.out.lines().count()), (Some(2), 4));
    }
}

#[test]
fn no_cell_of_the_output_can_be_a_formula() {
    let text = "players,board,dead\n\"\t22+|AK@50\",-Qh-7h-2c,-3s\n+AA|KK,,\n=AA|KK,,\n@AA|KK,,";
    let csv = piped(BATCH, text).out;
    assert_eq!(csv.lines().count(), 2);
    for row in csv::Reader::from_reader(csv.as_bytes()).records() {
        let row = row.unwrap();
        assert!(
            row.iter()
                .all(|cell| cell.chars().next().is_none_or(char::is_alphanumeric))
        );
    }
}

#[test]
fn what_is_no_table_of_spots_is_refused() {
    for (text, expected) in [
        ("", "empty"),
        ("AhKh|QQ,,\n", "no header row"),
        ("players,board,Board\n", "two columns \"board\""),
        ("PK\u{3}\u{4}\u{14}\0", "workbook"),
    ] {
        let ran = piped(BATCH, text);
        assert_eq!((ran.status, ran.out.as_str()), (Some(2), ""));
        assert!(ran.err.contains(expected), "{}", ran.err);
    }
    let misspelt = piped("equity --batch - --trials 9", "players,bord\nAA|KK,2c3c4c");
    assert!(misspelt.err.contains("ignoring column \"bord\""));
}

#[test]
fn a_row_is_answered_before_the_next_arrives() {
    let mut child = command("equity --batch - --json --trials 100")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    input.write_all(b"players,opponents\nAhKh,2\n").unwrap();
    assert_eq!(
        answers.next().unwrap().unwrap().matches("random").count(),
        2
    );
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn cards_that_may_be_in_the_wrong_column_are_pointed_out() {
    for (text, warning) in [
        (
            "players,board,\nAA|KK,Qh7h2c,Kd\nAA|KK,Qh7h2c,Kc",
            r#"line 2: ignoring "Kd""#,
        ),
        ("players,board,dead\nAA|KK,Qh,7h", "less than a flop"),
        ("players\n[0.5]AA[/0.5] KK|QQ", "read as a percentage"),
    ] {
        let ran = piped(BATCH, text);
        assert_eq!(
            (ran.status, ran.err.lines().count()),
            (Some(0), 1),
            "{}",
            ran.err
        );
        assert!(ran.err.contains(warning), "{}", ran.err);
    }
}
