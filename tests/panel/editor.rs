//! Painting ranges.

use crate::driver::Driver;

#[test]
fn keys_paint_hands_weights_and_single_combos() {
    let mut driver = Driver::new();
    driver.keys("4jjllp").shows("QQ+");
    driver.keys("kk5").shows("QQ+,AQs:0.5");
    driver.keys("h\t0").shows("AsKs").shows("21 combos");
    driver
        .keys("u")
        .shows("20 combos")
        .keys("\n")
        .shows("Hero      QQ+,AQs:0.5");
}

#[test]
fn the_mouse_paints_erases_and_slides() {
    let mut driver = Driver::new();
    driver.keys("4");
    let cells = ["A5s", "A4s", "A3s"].map(|hand| driver.find(hand));
    driver
        .stroke(&cells)
        .shows("A5s-A3s")
        .stroke(&cells[1..])
        .shows("4 combos");
    driver.keys("u").shows("12 combos");
    let knob = driver.find("●");
    driver.stroke(&[knob, (200, 0)]).shows("1326 combos");
}

#[test]
fn the_slider_never_sticks() {
    let mut driver = Driver::new();
    driver
        .keys("4")
        .keys(&"+".repeat(140))
        .shows("1326 combos")
        .keys(&"-".repeat(140))
        .shows("│ 0 combos");
}

#[test]
fn a_filter_keeps_the_ticked_holdings() {
    let mut driver = Driver::with_spot("77,JJ+,AQs,T9s vs 5s5d on Qh7h2c");
    driver
        .keys("efjjp")
        .shows("Keep 21 of 31 combos")
        .keys("\n")
        .shows("21 combos");
}

#[test]
fn leaving_the_editor_untouched_keeps_the_fields_spelling() {
    Driver::with_spot("top 5% vs QsQd on Qh7h2c3s")
        .keys("ejl\n")
        .shows("top 5%");
}

#[test]
fn a_filter_keeps_the_combos_that_another_hand_blocks() {
    // Only Ts9s makes a straight flush, and three combos of tens need the Ts.
    Driver::with_spot("T9s,TT,AKo vs Ts9s on 8s7s6s")
        .keys("efjjp")
        .shows("Keep 6 of 18 combos")
        .keys("\n\n")
        .shows("TT,T9s");
}
