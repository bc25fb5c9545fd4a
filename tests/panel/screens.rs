//! Every screen: its snapshot, and that it holds up at any size, in any theme, with any text.

use std::fs;

use railbird::unstable::tui::Theme;
use ratatui::style::{Color, Modifier};

use crate::driver::{Driver, without_solved_figures};
use crate::histories::read;
use crate::saved::with_samples;

const SPOT: &str = "AhKh vs 66+,ATs+,KQs,AQo+,JTs:0.5 on Qh7h2c3s";

/// The screen, with the times that differ from run to run left out.
fn steady_text(driver: &mut Driver) -> String {
    let line = |line: &str| match line.find(" every deal counted") {
        Some(_) => "╰─ (the run's time) ─╯".to_owned(),
        None => without_solved_figures(line),
    };
    driver
        .text()
        .lines()
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}

fn calculator(driver: &mut Driver) -> &mut Driver {
    driver
        .paste(SPOT)
        .keys("p120\n40\n900\n<Home><Right><Right>")
        .settle()
}

/// A practice game, stopped after the bot's `steps`-th action. Tuning never changes `caller`.
fn autoplay(driver: &mut Driver, steps: usize) -> &mut Driver {
    driver
        .keys("2<Down>caller<Down><Down><Down>1\n ++++")
        .shows("paused")
        .shows("Bot");
    for _ in 0..steps {
        driver.keys("n").shows("paused");
    }
    driver.keys("s").settle()
}

/// A review of two frames of the practice table, the second with a wrong label, and a damaged one.
fn replay(driver: &mut Driver) -> &mut Driver {
    let folder = driver.data.path().join("frames");
    fs::create_dir(&folder).unwrap();
    crate::driver::draw_frames(&folder);
    // Windows allows only the higher control characters in a name.
    let control = if cfg!(windows) { '\u{9b}' } else { '\u{1b}' };
    fs::write(folder.join(format!("3{control}[2J.png")), "not a picture").unwrap();
    driver
        .keys("3")
        .paste(&folder.join("..").join("fra").to_string_lossy())
        .keys("\t\n")
        .settle()
}

/// Goes through every screen and dialog, and calls `look` at each.
fn tour(mut look: impl FnMut(&str, &mut Driver)) {
    let driver = &mut with_samples(Driver::new());
    look("menu", driver);
    look("table", calculator(driver));
    look("saved", driver.keys("o"));
    look("hands", driver.keys("<Esc><Down><Right>").settle());
    look("next_card", driver.keys("<Up><Right>").settle());
    look("distribution", driver.keys("<Right>"));
    look("odds", driver.keys("<Right>"));
    look("heat_map", driver.keys("<Right>z"));
    look("help", driver.keys("z?"));
    look("editor", driver.keys("x<Down>ejjl").settle());
    look("editor_heat", driver.keys("m"));
    look("filter", driver.keys("fjp"));
    look("mistake", driver.keys("<Esc>\n<Right>QQ+,ZZ\t"));
    look("autoplay_setup", driver.keys("<Esc>2"));
    look("autoplay", autoplay(driver.keys("<Esc>"), 4));
    look("replay_setup", driver.keys("<Esc>3"));
    look("replay", replay(driver.keys("<Esc>")).keys("n").settle());
    look("screenshot", driver.keys("v"));
    look("stats", read(driver.keys("<Esc>"), "8"));
    look("stats_positions", driver.keys("<Right>"));
    look("review", read(driver.keys("<Esc>"), "7"));
    look("review_hand", driver.keys("\n").settle());
    look("trainer_setup", driver.keys("<Esc><Esc>9"));
    look("trainer", driver.keys("<End>1\n").settle());
    look("trainer_grade", driver.keys("1").settle());
}

#[test]
fn every_screen_looks_right_at_any_size_and_in_any_theme() {
    tour(|name, driver| {
        matches_its_snapshot(name, driver);
        driver.panel.theme = Theme::Ansi;
        needs_only_sixteen_colours(name, driver);
        driver.panel.theme = Theme::Mono;
        shows_its_cursor_with_no_colour(name, driver);
        driver.panel.theme = Theme::Indexed;
        survives_any_size_and_shows_its_keys(name, driver);
        driver.panel.theme = Theme::True;
    });
}

fn matches_its_snapshot(name: &str, driver: &mut Driver) {
    match name {
        // It is all in the colours.
        "screenshot" => assert!(driver.text().contains("▀▀▀▀")),
        // Solved figures differ a little between instruction sets.
        "review" | "review_hand" => assert!(driver.text().contains("call 20")),
        _ => insta::assert_snapshot!(name, steady_text(driver)),
    }
    if ["table", "editor", "autoplay"].contains(&name) {
        driver.size = (174, 44);
        insta::assert_snapshot!(format!("{name}_large"), steady_text(driver));
        driver.size = (80, 24);
    }
}

fn survives_any_size_and_shows_its_keys(name: &str, driver: &mut Driver) {
    let tiny = [(0, 0), (1, 1), (39, 30), (200, 5)];
    for size in tiny.into_iter().chain([
        (40, 12),
        (41, 40),
        (64, 17),
        (79, 20),
        (130, 12),
        (114, 31),
        (250, 70),
    ]) {
        driver.size = size;
        let text = driver.text();
        assert!(
            tiny.contains(&size) || text.contains(" help"),
            "{name}:\n{text}"
        );
    }
    driver.size = (80, 24);
}

fn needs_only_sixteen_colours(name: &str, driver: &mut Driver) {
    for cell in &driver.buffer().content {
        let named = |colour| !matches!(colour, Color::Rgb(..) | Color::Indexed(_));
        assert!(named(cell.fg) && named(cell.bg), "{name}: {cell:?}");
        // The terminal's own foreground might be that very background.
        let blank = cell.symbol() == " ";
        assert!(
            blank || cell.bg == Color::Reset || ![Color::Reset, cell.bg].contains(&cell.fg),
            "{name}: {cell:?}"
        );
    }
}

fn shows_its_cursor_with_no_colour(name: &str, driver: &mut Driver) {
    let cells = driver.buffer().content;
    assert!(
        cells
            .iter()
            .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)),
        "{name}"
    );
    let below_tabs = &cells[usize::from(driver.size.0)..];
    let marked = below_tabs
        .iter()
        .any(|cell| cell.modifier.contains(Modifier::REVERSED));
    assert!(marked || name == "help", "{name}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    const HOSTILE: &str = "a\u{1b}]0;x\u{7}\u{9b}2J\u{202e}b";
    let check = |driver: &mut Driver| {
        let text = driver.text().replace('\n', "");
        assert!(text.contains('\u{fffd}'), "{text}");
        assert!(
            !text.contains(|c: char| c.is_control() || c == '\u{202e}'),
            "{text:?}"
        );
    };
    let driver = &mut Driver::new();
    check(driver.keys("\nn").paste(HOSTILE));
    check(driver.keys("\n").paste(HOSTILE));
    check(driver.keys("s").paste(HOSTILE).keys("\nco"));
    check(replay(&mut Driver::new()).keys("<End>").settle());
}

#[test]
fn random_keys_and_clicks_break_nothing() {
    let keys: Vec<&str> = "A K Q 7 2 h s d c o , : . 5 0 % + - u y b p e n z l f m i a w [ ] é ? \n \t <Esc> <Esc> <Up> <Down> <Left> <Right> <Back> <Home> <End>".split(' ').chain([" "]).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let driver = &mut Driver::with_spot(SPOT);
    for _ in 0..600 {
        driver.size = (random.u16(40..180), random.u16(12..50));
        match random.u8(..20) {
            0 => driver.stroke(&[(); 2].map(|()| (random.u16(..80), random.u16(1..24)))),
            1 => {
                driver.paste(["AA vs AA vs AA", SPOT, "1C,2C", "", "on dead vs"][random.usize(..5)])
            }
            _ => driver.keys(keys[random.usize(..keys.len())]),
        };
        driver.panel.poll();
        if driver.text().contains("Range editor") {
            driver.keys("1");
        }
    }
    assert!(driver.text().contains("Calculator"));
}

#[test]
fn a_label_is_corrected_and_put_back() {
    let driver = &mut Driver::new();
    replay(driver)
        .shows("1 with a difference")
        .keys("n")
        .shows("pot: expected 1,");
    let labels = driver.data.path().join("frames/labels.jsonl");
    let before = fs::read_to_string(&labels).unwrap();
    driver
        .keys("\nx\n")
        .shows("1x")
        .keys("<Back>2\n")
        .keys("<Up><Down>")
        .shows("expected 12,");
    assert!(fs::read_to_string(&labels).unwrap().contains("12"));
    driver
        .keys("a<Up>")
        .shows("3 of 3 frames read, 1 unlabelled, 1 damaged")
        .keys("uu");
    assert_eq!(fs::read_to_string(&labels).unwrap(), before);
}

#[test]
fn watching_decides_but_does_not_act() {
    let driver = &mut Driver::new();
    driver
        .keys("2<Down><Down><Right>\n++++")
        .shows("watching")
        .shows("would ")
        .shows("VPIP");
    driver
        .keys("s")
        .shows("stopped")
        .settle()
        .keys("o")
        .shows("Strategy");
}

#[test]
fn a_start_that_fails_says_why_and_keeps_the_choices() {
    Driver::new()
        .keys("2<Down>nobody\n")
        .shows("✗ strategy:")
        .shows(" nobody ");
    Driver::new()
        .keys("3no/such/folder\n")
        .shows("✗ cannot read")
        .shows(" no/such/folder");
}

#[test]
fn the_environment_chooses_the_depth() {
    let detect = |set: &[(&str, &str)]| {
        Theme::detect(|name| set.iter().find(|v| v.0 == name).map(|v| v.1.to_owned()))
    };
    let term = ("TERM", "xterm-256color");
    assert_eq!(detect(&[("TERM", "xterm")]), Theme::Ansi);
    assert_eq!(detect(&[term, ("NO_COLOR", "")]), Theme::Indexed);
    assert_eq!(detect(&[term, ("COLORTERM", "truecolor")]), Theme::True);
    assert_eq!(detect(&[term, ("NO_COLOR", "1")]), Theme::Mono);
}
