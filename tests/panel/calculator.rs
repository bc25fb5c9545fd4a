//! Typing, pasting, dealing and undoing in the calculator.

use crate::driver::Driver;

/// The cards on the form's line for the board.
fn board(driver: &mut Driver) -> usize {
    let text = driver.text();
    let line = text.lines().find(|line| line.contains("Board")).unwrap();
    line.matches(['♣', '♦', '♥', '♠']).count()
}

#[test]
fn results_follow_each_key_before_enter() {
    let mut driver = Driver::new();
    driver.keys("\nahkh\nqsqd").shows("46.21% exact");
    driver
        .keys("<Back><Back><Back>sqd\n2c3d4s5h9c")
        .shows("100.00% exact");
}

#[test]
fn a_spot_is_typed_or_pasted_in_either_notation() {
    let expected = "25.56% exact";
    Driver::with_spot("A♥ K♥ vs. Q♠Q♦\non Qh 7h 2c").shows(expected);
    Driver::new()
        .keys("\nAhKh | QsQd board Qh7h2c\n")
        .shows(expected);
    Driver::new()
        .keys("\nl1C,13C\n12P,12D\n12C,7C,2T\n")
        .shows(expected);
    // Text typed in the wrong notation is kept, and makes sense after the switch.
    Driver::with_spot("1C,13C v 12P,12D on 12C,7C,2T")
        .shows("key l")
        .keys("l")
        .shows(expected);
}

#[test]
fn space_deals_each_street_and_u_takes_it_back() {
    let mut driver = Driver::with_spot("AhKh vs QsQd");
    for (key, cards) in [
        (" ", 3),
        (" ", 4),
        (" ", 5),
        ("u", 4),
        ("u", 3),
        ("y", 4),
        ("uu", 0),
    ] {
        assert_eq!(board(driver.keys(key)), cards);
    }
}

#[test]
fn a_mistake_is_marked_explained_and_kept() {
    let mut driver = Driver::new();
    driver.keys("\nAhKh\nQQ+,ZZ\t");
    driver
        .shows("✗ Villain   QQ+,ZZ")
        .shows("✗ player 2: \"ZZ\" is not a hand");
    driver.keys("<Up>\n<Back><Back><Back>\nAh7c2d\n");
    driver
        .shows("✗ Board     Ah7c2d")
        .shows("\"Ah\" is already in player 1's hand");
    assert!(!driver.text().contains("exact"));
}

#[test]
fn typing_over_a_field_is_one_step_to_undo() {
    Driver::with_spot("AhKh vs TT+,AQs+ on Qh7h2c3s")
        .keys("<Down>JJ<Esc>u")
        .shows("TT+,AQs+");
}

#[test]
fn ten_named_players_each_get_a_result() {
    let mut driver = Driver::new();
    driver
        .keys("\n++++++++nDoyle\n+")
        .shows("full at ten")
        .keys("<End><Up>2k\n");
    let text = driver.shows("2,000 deals").text();
    assert_eq!(text.matches("% ±").count(), 10, "{text}");
    driver
        .keys("<Home>")
        .shows("Doyle")
        .keys("<Down>--------")
        .keys("-")
        .shows("needs two players");
}

#[test]
fn an_endless_calculation_gives_way_to_the_next() {
    let mut driver = Driver::new();
    driver
        .keys("\n<End><Up>exact\n")
        .paste("50% vs 40% vs 60% vs 30% vs 70% vs 45%")
        .shows("enumerating");
    driver
        .paste("AhKh vs QsQd on Qh7h2c")
        .shows("25.56% exact")
        .settle();
}

#[test]
fn a_line_gives_advice_and_its_board() {
    let mut driver = Driver::with_spot("AhKh vs random");
    driver
        .keys("ico r bb\n")
        .shows("★ raise")
        .shows("From the chart for 100 big blinds");
    driver
        .keys("i c Qh7h2c x b33% r4x co x")
        .shows("CO cannot check");
    driver.keys("<Back>\n").shows("Solved").shows("CO to act");
}

#[test]
fn a_name_is_a_range_and_shows_its_chart() {
    let mut driver = Driver::with_spot("bb-3bet-btn vs btn-open");
    driver.keys("<Left>z").shows("raise to 11.25").shows("call");
}
