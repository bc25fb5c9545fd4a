use proptest::prelude::*;
use railbird::cards::{Combo, HandClass, Notation, Range, parse_cards};

fn canonical(text: &str, notation: Notation) -> String {
    match Range::parse(text, notation) {
        Ok(parsed) => parsed.range.to_string(),
        Err(error) => panic!("{text}: {error}"),
    }
}

fn refusal(text: &str, notation: Notation) -> String {
    Range::parse(text, notation).expect_err(text).to_string()
}

#[test]
fn ranges_as_people_type_and_export_them() {
    for row in include_str!("../data/ranges.tsv").lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let text = fields[0].replace("\\r", "\r").replace("\\n", "\n");
        let combos = text.parse::<Range>().map(|range| range.combos());
        let slack = if text == "15%" { 12.0 } else { 1e-9 };
        match fields[1].parse::<f64>() {
            Ok(expected) => assert!((combos.unwrap() - expected).abs() < slack, "{row}"),
            Err(_) => assert!(combos.is_err(), "{row}"),
        }
    }
}

#[test]
fn other_spellings_have_one_canonical_form() {
    for (text, expected) in [
        ("aa,kk:0.25,ak:0.5", "AA,KK:0.25,AK:0.5"),
        ("77+,ATs+,KTs+,QJs,AJo+,KQo", "77+,ATs+,KTs+,QJs,AJo+,KQo"),
        ("Kh Ah", "AhKh"),
        ("[Ah, Kh]", "AhKh"),
        ("Ah Kh: 0.5", "AhKh:0.5"),
        ("A❤️K♡", "AhKh"),
        ("\u{feff}ＴＴ＋，\u{200b}AKs\u{a0}AQs", "TT+,AQs+"),
        ("“TT — 77”; AKS : 33.3 %.", "TT-77,AKs:0.333"),
        ("1010+\tA10s\t109o", "TT+,ATs,T9o"),
        ("Kxs", "K2s+"),
        ("AX", "A2+"),
        ("4hxh", "4h3h,4h2h"),
        ("Ah3h-Ah2h", "Ah3h,Ah2h"),
        ("J9s-86s", "J9s,T8s,97s,86s"),
        ("any two cards", "random"),
        ("random:.5", "random:0.5"),
        ("Top 1%", "KK+"),
        ("0.01%", "AA"),
        ("1%-2%", "QQ-JJ"),
        ("[ 25.5 ]AA, KK[/25.5],[50]QQ[/50]", "KK+:0.255,QQ:0.5"),
        ("[99,88]", "99-88"),
        ("AKs@50,55", "55,AKs:0.5"),
        ("AA,KK:0, 55", "AA,55"),
        ("AA:1e-05", "AA:0.00001"),
        ("Tc9d:1.005", "Tc9d"),
        ("AA@100.4,[101]KK[/101]", "KK+"),
        ("Kxs+", "A2s+,K2s+"),
        ("Kxo-Qxo", "K2o+,Q2o+"),
        ("KhA", "AhKh,AsKh,AdKh,AcKh"),
        ("AhA", "AsAh,AhAd,AhAc"),
        ("100.0%, Any two,", "random"),
        ("1.1% AA KK:0.5 QQ", "AA,KK:0.5,QQ"),
        ("1%,AKo", "KK+,AKo"),
        (
            "{100:AA,22,5:KK,44:88,66,1:Kd2d}",
            "AA,KK:0.05,88:0.44,66:0.44,22,Kd2d:0.01",
        ),
        ("54:33-22, 12.5: Ah Kh", "33-22:0.54,AhKh:0.125"),
        ("22:0.5,33:1,AA", "AA,33,22:0.5"),
    ] {
        assert_eq!(canonical(text, Notation::English), expected, "{text}");
    }
}

#[test]
fn a_refusal_names_the_item_and_the_remedy() {
    for (text, expected) in [
        ("AA,ZZ,KK", "\"ZZ\" is not a hand"),
        ("7h7h", "7h twice"),
        ("7h 7h", "7h twice"),
        ("AKs:50", "write 0.5 or 50%"),
        ("AKs:1.5", "from 0 to 1"),
        ("77:33", "write 0.33 or 33%"),
        ("150:AA", "bad weight"),
        ("33,3:AKs", "decimal comma"),
        ("50:AA,KK:0.5", "so has its block"),
        ("50:ZZ", "\"50:ZZ\""),
        ("AKs:0,5", "decimal comma"),
        ("AA,AKs:0,55", "decimal comma"),
        ("AKs@12,5", "decimal comma"),
        ("22,5%", "decimal comma"),
        ("[12,5]AA[/12,5]", "bad weight"),
        ("AKs 50%", "ambiguous"),
        ("AA:nan", "bad weight"),
        ("AA:inf", "bad weight"),
        ("AA:1e999%", "bad weight"),
        ("AA:1e-300", "write 0"),
        ("AA:", "bad weight"),
        ("AA:0", "no hand"),
        ("101%", "up to 100%"),
        ("AA-", "\"AA-\""),
        ("AA-AK", "no span"),
        ("AKs-Q9s", "no span"),
        ("Ah", "one card"),
        ("AhKhQh", "two cards"),
        ("AxKx", "\"AxKx\""),
        ("[50]AA[/25]", "another weight"),
        ("[50][25]AA", "inside another"),
        ("[50]AA:0.5[/50]", "so has its block"),
        ("1P,13C", "--notation es"),
        ("2C,13C", "--notation es"),
        ("10T,9T", "--notation es"),
        (&"AA,".repeat(100_000), "256 KiB"),
    ] {
        let message = refusal(text, Notation::English);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn what_may_mean_something_else_is_warned_of() {
    let warnings = |text| Range::parse(text, Notation::English).unwrap().warnings;
    assert!(warnings("T9s+")[0].contains("AKs-T9s"));
    assert!(warnings("9T,8T")[0].contains("--notation es"));
    assert!(warnings("AA@0.5")[0].contains("percentage"));
    assert!(warnings("0.5:AA")[0].contains("percentage"));
    assert!(warnings("Tc9d:1.005")[0].contains("taken as 1"));
    assert!(warnings("16%, 22+ A2s+ A7o+")[0].contains("15.8%"));
    assert!(warnings("T8s+,AKs+,22+,9c8c,3x+").is_empty());
}

#[test]
fn spanish_suits_are_never_taken_for_english_ones() {
    assert_eq!(canonical("1p,13C", Notation::Spanish), "AsKh");
    assert_eq!(canonical("10T11d", Notation::Spanish), "JdTc");
    assert_eq!(canonical("9c,8♣", Notation::Spanish), "9h8c");
    assert_eq!(canonical("9c,8c", Notation::English), "9c8c");
    assert_eq!(canonical("QQ+,T9s", Notation::Spanish), "QQ+,T9s");
    assert!(refusal("AcKc", Notation::Spanish).contains("--notation en"));
    assert!(refusal("14P,1C", Notation::Spanish).contains("\"14P\""));
}

#[test]
fn lists_of_cards_keep_their_order() {
    let read = |text, notation| parse_cards(text, notation).map(|cards| format!("{cards:?}"));
    for text in ["2cQh10h", "[2C qh TH]", "2♣️, Q♥️, 10♥️", "2c-Qh-Th\n"] {
        assert_eq!(read(text, Notation::English).unwrap(), "[2c, Qh, Th]");
    }
    assert_eq!(
        read("2t,12C,10c", Notation::Spanish).unwrap(),
        "[2c, Qh, Th]"
    );
    assert_eq!(read(" ", Notation::English).unwrap(), "[]");
    for (text, expected) in [
        ("Qh7x2c", "\"7x\" in \"Qh7x2c\" is not a card"),
        ("Qh 7h qH", "\"Qh\" is there twice"),
        ("2C,1P", "--notation es"),
    ] {
        let message = read(text, Notation::English).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_top_share_is_within_half_a_class() {
    for percent in 1..=100 {
        let combos = Range::top(f64::from(percent)).combos();
        assert!((combos - f64::from(percent) * 13.26).abs() <= 6.0);
    }
    assert!(Range::top(0.0).is_empty() && Range::top(f64::NAN).is_empty());
}

proptest! {
    #[test]
    fn the_canonical_form_reads_back(
        classes in prop::collection::vec(prop::sample::select(&[0.0, 0.0, 1.0, 1.0, 1.0, 0.3][..]), HandClass::COUNT),
        odd in prop::collection::vec((0..Combo::COUNT, 1e-9..1.0), 0..5),
    ) {
        let mut range = Range::from_fn(|combo| classes[combo.class().index()]);
        for (index, weight) in odd {
            range.set(Combo::all()[index], weight);
        }
        let parsed = Range::parse(&range.to_string(), Notation::English).unwrap();
        prop_assert_eq!(parsed.range, range);
        prop_assert!(parsed.warnings.is_empty());
    }
}

#[test]
fn the_ranking_follows_equity_against_a_random_hand() {
    let rows = include_str!("../data/preflop_vs_random.tsv")
        .lines()
        .skip(1);
    let mut equities: Vec<(&str, f64)> = rows
        .filter_map(|row| row.split_once('\t'))
        .map(|(hand, equity)| (hand, equity.parse().unwrap()))
        .collect();
    equities.sort_by(|a, b| b.1.total_cmp(&a.1));
    let expected: Vec<&str> = equities.iter().map(|&(hand, _)| hand).collect();
    assert_eq!(
        expected,
        HandClass::by_strength().map(|class| class.to_string())
    );
}
