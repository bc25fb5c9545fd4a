//! The review, stats and trainer screens, as a new user meets them.

use std::fs;

use crate::driver::Driver;

/// Goes from the menu to the screen under `key`, and has it read three hands of a site's.
pub fn read<'a>(driver: &'a mut Driver, key: &str) -> &'a mut Driver {
    let path = driver.data.path().join("hands.txt");
    fs::write(&path, include_str!("../data/sites/session.txt")).unwrap();
    (driver.keys(key).paste(&path.to_string_lossy()))
        .keys("\n")
        .settle()
}

#[test]
fn a_sites_file_is_at_its_costliest_decision_in_three_keys() {
    let mut driver = Driver::new();
    read(&mut driver, "7")
        .keys("\n")
        .settle()
        .shows("2002")
        .shows("call 20");
    driver
        .keys("c")
        .settle()
        .shows("the ranges at that decision");
    driver.keys("<Esc>7g").settle().shows("OOP");
}

#[test]
fn a_file_that_is_no_history_is_named_and_the_form_stays() {
    for key in ["7", "8"] {
        let mut driver = Driver::new();
        driver
            .keys(key)
            .paste("no-such-file.txt")
            .keys("\n")
            .settle();
        driver.shows("no-such-file.txt").shows("✗").shows("Since");
    }
}

#[test]
fn stats_lead_to_the_review_of_the_same_hands() {
    let mut driver = Driver::new();
    read(&mut driver, "8")
        .shows("Hero")
        .keys("r")
        .settle()
        .shows("2002");
}

#[test]
fn a_first_hand_is_graded_in_three_keys_and_saved_for_review() {
    let mut driver = Driver::new();
    driver
        .keys("9\n")
        .settle()
        .keys("1")
        .settle()
        .shows(" of 1 right");
    driver.keys("\n").settle().shows("next hand");
    driver.keys("<Esc>8<Right>\n").settle().shows("1 hand");
}

#[test]
fn enter_on_a_decision_of_the_bot_opens_it_for_review() {
    let mut driver = Driver::new();
    driver
        .keys("2<Down><Down><Down><Down>1<Down><Down>2\n+++++")
        .settle();
    driver
        .shows("all hands played")
        .keys("\n")
        .settle()
        .shows("next decision");
}
