//! The solver's screen.

use railbird::unstable::tui::Theme;
use ratatui::style::Modifier;

use crate::driver::Driver;

const RIVER: &str = "AA,76o vs QQ on Kd8s3h3c2d";
const TURN: &str = "TT+,AQs+,76s vs 99-77,KQs,JTs on Kd8s3h3c";

/// `spot`, sent from the calculator with a pot and a stack of 100.
fn solved(spot: &str, theme: Theme) -> Driver {
    let mut driver = Driver::themed(theme);
    driver
        .paste(spot)
        .keys("p100\t\t100\ng")
        .shows("Solved: exploitable for 0.");
    driver
}

#[test]
fn the_solver_asks_for_what_the_spot_lacks() {
    Driver::with_spot("AA vs KK")
        .keys("g")
        .shows("needs a flop, turn or river");
    Driver::with_spot("AA vs KK vs QQ vs JJ vs TT vs 99 vs 88 on 2c3d4h")
        .keys("g")
        .shows("takes at most 6 players");
    let mut driver = Driver::with_spot(RIVER);
    driver
        .keys("g")
        .shows("Type the pot")
        .keys("5.5\n")
        .shows("Type the effective stack");
    driver
        .keys("97.5\n")
        .shows("Solved")
        .shows("pot 5.5")
        .shows("bet 1.82");
    driver
        .keys("z<Down>half\n")
        .shows("river bets: \"half\" is not a bet size");
    driver
        .keys("50/none\n")
        .shows("Solved")
        .shows("bet 2.75")
        .keys("1")
        .shows("Villain to act");
    assert!(!driver.text().contains("bet 2.75"));
}

#[test]
fn keys_typed_ahead_walk_to_the_river_and_back() {
    let mut driver = solved(TURN, Theme::True);
    driver
        .keys("xbcQsx")
        .shows("start › x › b33 › c › Q♠ › x")
        .shows("Villain to act")
        .shows("pot 166");
    driver
        .keys("<Back><Back>")
        .shows("A card comes")
        .keys("<Right><Down>\n")
        .shows("c › J♥");
    driver.keys("<Home>").settle().shows("pot 100");
}

#[test]
fn three_players_with_their_own_stacks_play_for_prizes() {
    let mut driver = Driver::with_spot("AA,76s vs QQ,JTs vs 99,KQs on Kd8s3h3c2d");
    driver.keys("g").shows("Type the pot").keys("100\n");
    driver
        .keys("300,50,120\n")
        .shows("Solved")
        .shows("Hero to act");
    driver.keys("bf").shows("Villain 2 to act").shows("folded");
    driver.keys(&format!("z{}50,30\n", "<Down>".repeat(8)));
    driver.shows("Solved").keys("\t").shows("vs worst");
}

#[test]
fn the_mouse_takes_actions_and_cards_and_goes_back() {
    let mut driver = solved(TURN, Theme::True);
    for (text, then) in [
        ("bet 33", "Villain to act"),
        ("call 33", "A card comes"),
        ("2♦", "c › 2♦"),
        ("b33", "call 33"),
    ] {
        let place = driver.find(text);
        driver.stroke(&[place]).settle().shows(then);
    }
    let place = driver.find("KQs");
    driver
        .stroke(&[place])
        .shows("KQs: 3 combos")
        .shows("K♠ Q♠");
}

#[test]
fn the_ranges_at_a_node_go_back_to_the_calculator() {
    let mut driver = solved(RIVER, Theme::True);
    driver
        .keys("a")
        .shows("Villain to act")
        .keys("e")
        .shows("these are the ranges at that decision");
    let text = driver.shows("% exact").text();
    assert!(
        text.contains("76o:0.2") && text.contains("200") && text.contains("Call 100"),
        "{text}"
    );
    driver.keys("u").shows("AA,76o ");
}

#[test]
fn a_saved_solution_opens_again() {
    let mut driver = solved(TURN, Theme::True);
    driver
        .keys("s<Down><Right>\n")
        .shows("saved")
        .keys("o")
        .shows("Kd8s3h3c.solution");
    driver
        .keys("Kd\t\n")
        .shows("A saved solution")
        .keys("xx2h")
        .shows("This river was solved again");
    driver.keys("onothing\n").shows("cannot read");
    driver.keys("<Esc>").shows("x › x › 2♥");
}

#[test]
fn a_file_that_is_cut_short_does_not_cost_the_solution_on_show() {
    let whole = std::fs::read("tests/data/formats/turn-1.solution").unwrap();
    let cut = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&cut, &whole[..whole.len() - 20]).unwrap();
    let mut driver = solved(RIVER, Theme::True);
    driver.keys("a").shows("Villain to act").keys("o");
    driver.paste(cut.path().to_str().unwrap());
    driver.keys("\n").shows("cut short");
    driver.keys("<Esc>").shows("Villain to act");
    driver.keys("<Back>").shows("Hero to act");
}

#[test]
fn without_colour_the_grid_still_tells_the_actions_apart() {
    let mut driver = solved(RIVER, Theme::Mono);
    driver.keys("<Down>");
    let [aces, bluffs] = ["AA ", "76o¹"].map(|name| driver.find(name));
    let buffer = driver.buffer();
    assert!(buffer[aces].modifier.contains(Modifier::REVERSED));
    assert!(buffer[bluffs].modifier.contains(Modifier::UNDERLINED));
}

#[test]
fn every_view_draws_at_any_size() {
    let mut driver = solved(TURN, Theme::True);
    for keys in ["", "bc", "2h", "af"] {
        driver.keys(keys).settle();
        for size in [
            (40, 12),
            (57, 19),
            (80, 24),
            (100, 33),
            (130, 40),
            (220, 70),
        ] {
            driver.size = size;
            for _ in 0..5 {
                assert!(driver.keys("\t").text().contains("pot "));
            }
        }
    }
    assert!(!driver.panel.is_busy());
}

#[test]
fn a_lock_shows_before_and_after_and_what_the_answer_gains() {
    let mut driver = solved(RIVER, Theme::True);
    driver.keys("a").settle().keys("l").shows("Lock this node");
    driver.keys("top pear\n").shows("kinds of hand are");
    driver
        .keys("80%\n")
        .shows("Hero gains")
        .shows("Before")
        .shows("80.0%");
    driver.keys("L").settle().shows("Villain to act");
    assert!(!driver.text().contains("Before"));
}

#[test]
fn the_next_cards_are_compared_and_one_is_opened() {
    let mut driver = solved(TURN, Theme::True);
    driver
        .keys("xxn")
        .settle()
        .shows("The cards after Kd8s3h3c, at x x ?");
    driver
        .keys("g")
        .shows("Q-high")
        .keys("<Down><Down>\n")
        .shows("Q♠");
    driver.keys("\n").shows("x › x › Q♠");
}

#[test]
fn the_form_of_an_opened_solution_has_its_own_chips_and_players() {
    let mut driver = solved(RIVER, Theme::True);
    driver
        .keys("o")
        .paste("tests/data/formats/three-way-2.solution")
        .keys("\n");
    driver
        .shows("A saved solution")
        .keys("z")
        .shows("3. Player 3");
    assert!(!driver.text().contains("Hero"));
}

#[test]
fn a_report_over_flops_is_sorted_and_opens_a_row_in_the_solver() {
    let mut driver = Driver::with_spot("TT-77,KQs vs JJ+,76s");
    driver.keys("p100\t\t40\n<Esc>f<Left>").shows("First (OOP)");
    driver
        .keys("<Down>Ks8d3c,7h7d2c")
        .keys(&"<Down>".repeat(13));
    driver.keys("50\n").settle().shows("2 flops: Hero to act");
    driver.keys("1").settle().shows("at x: Villain to act");
    driver
        .keys("f<Down><Right><Right>\n")
        .shows("paired, sorted by board");
    driver.keys("\n").shows("7♥ 7♦ 2♣").shows("start › x");
}
