use railbird::unstable::game::{Amount, Chips};

#[test]
fn an_amount_is_exact_and_prints_as_it_was_typed() {
    for (text, decimals, chips, shown) in [
        ("1200", 0, 1200, "1200"),
        ("5.5", 2, 550, "5.5"),
        (" $1.42", 2, 142, "1.42"),
        ("0.125 €", 3, 125, "0.125"),
        (
            "9007199254740993",
            0,
            9_007_199_254_740_993,
            "9007199254740993",
        ),
    ] {
        let amount: Amount = text.parse().unwrap();
        assert_eq!(amount.decimals(), decimals);
        assert_eq!(amount.chips(decimals), Ok(Chips(chips)));
        assert_eq!(amount.to_string(), shown);
    }
    for text in [
        "",
        "$",
        "1,420",
        "-5",
        "1e3",
        "nan",
        "1.2.3",
        &"9".repeat(40),
    ] {
        assert!(text.parse::<Amount>().is_err(), "{text}");
    }
}

#[test]
fn at_a_table_a_bare_number_counts_the_smallest_unit() {
    for text in ["500", "5.0", "$5", "$5.00"] {
        assert_eq!(Amount::at_table(text, 2), Ok(Chips(500)), "{text}");
    }
    assert_eq!(Amount::at_table("$5", 0), Ok(Chips(5)));
    let error = Amount::at_table("5.5", 0).unwrap_err().to_string();
    assert!(error.contains("more decimals"), "{error}");
}
