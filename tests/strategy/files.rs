//! Strategy files.

use std::path::Path;

use railbird::unstable::strategy::arena::tune::Population;
use railbird::unstable::strategy::{StrategyFile, StrategySpec};

use crate::spec;

fn parse(text: &str) -> Result<StrategyFile, String> {
    StrategyFile::parse(text, Path::new("mine.toml")).map_err(|error| error.to_string())
}

#[test]
fn the_first_version_still_opens() {
    let sample = spec(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/formats/strategy-v1.toml"
    ));
    assert_eq!(
        sample.file().unwrap().values(),
        [-40.0, -30.0, 80.0, 1.0, 3.0]
    );
}

#[test]
fn an_equilibrium_with_the_margins_of_its_first_release_still_opens() {
    let formats = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/formats");
    let sample = spec(&format!("{formats}/strategy-equilibrium-v1.toml"));
    assert_eq!(sample.file().unwrap().values(), [1.0, 0.16, 0.7]);
    let path = format!("{formats}/population-v1-equilibrium.toml");
    let population = Population::load(Path::new(&path)).unwrap().unwrap();
    assert_eq!(population.terms.start, sample.file().unwrap().values());
}

#[test]
fn new_values_are_written_among_the_old_comments() {
    for name in StrategySpec::built_in_names() {
        let file = StrategyFile::built_in(name).unwrap();
        let greatest: Vec<_> = file
            .parameters()
            .iter()
            .map(|parameter| parameter.max)
            .collect();
        let text = file.with_values(&greatest).to_toml();
        assert_eq!(parse(&text).unwrap().values(), greatest);
        let comments = |text: &str| text.lines().filter(|line| line.starts_with('#')).count();
        assert_eq!(comments(&text), comments(&file.to_toml()));
        assert!(comments(&text) > 3, "{name}");
    }
}

#[test]
fn a_parameter_left_out_takes_the_shipped_value() {
    let file = parse("version = 1\nkind = 'threshold'\n[parameters]\ngap = 7").unwrap();
    assert_eq!(file.values()[0], 7.0);
    assert_eq!(
        file.values()[1..],
        spec("threshold").file().unwrap().values()[1..]
    );
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let threshold = |line| format!("version = 1\nkind = 'threshold'\n[parameters]\n{line}");
    for (text, cause) in [
        ("kind = 'dice'".into(), "version = 1"),
        ("version = 2\nshape = 'new'".into(), "version 2"),
        (
            "version = 1\nkind = 'magic'".into(),
            "\"magic\" is not a kind",
        ),
        (
            threshold("gpa = 3"),
            "line 4: kind \"threshold\" has no parameter \"gpa\"",
        ),
        (
            threshold("gap = 300"),
            "line 4: gap is 300.0; it must be from -50 to 50",
        ),
        (threshold("gap = nan"), "line 4: gap is NaN"),
        (threshold("gap = 'wide'"), "line 4"),
    ] {
        let error = parse(&text).unwrap_err();
        assert!(
            error.contains("mine.toml") && error.contains(cause),
            "{error}"
        );
    }
}
