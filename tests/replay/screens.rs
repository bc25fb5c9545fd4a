//! The marking and labelling screens, worked by mouse and keys.

use std::sync::Arc;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use railbird::unstable::calibrate::{Client, Draft, ImageSource, Step, WindowCapture};
use railbird::unstable::desktop::Desktop;
use railbird::unstable::practice::{self, Options, PracticeTable, WINDOW_TITLE};
use railbird::unstable::replay::{FrameSet, Labeller};
use railbird::unstable::tui::calibrate::{LabelScreen, MarkScreen};
use railbird::unstable::tui::{App, Screen, Theme};
use railbird::unstable::vision::labels::{Key, LABELS_FILE, Labels};
use railbird::unstable::vision::profile::Source;
use railbird::unstable::vision::{Point, Profile, Rect};
use ratatui::buffer::Buffer;

use crate::support::Bench;

/// Leaves 128 by 90 dots for the picture: 8 pixels a dot.
const SIZE: (u16, u16) = (128, 50);

fn text_of(app: &mut App<impl Screen>, (width, height): (u16, u16)) -> String {
    let mut buffer = Buffer::empty(ratatui::layout::Rect::new(0, 0, width, height));
    app.draw(&mut buffer);
    buffer.content().iter().map(|cell| cell.symbol()).collect()
}

fn type_in(app: &mut App<impl Screen>, keys: &str) {
    for key in keys.chars() {
        let code = match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '\u{1b}' => KeyCode::Esc,
            key => KeyCode::Char(key),
        };
        text_of(app, SIZE);
        app.handle(Event::Key(code.into()));
    }
}

fn drag(app: &mut App<impl Screen>, from: (u16, u16), to: (u16, u16)) {
    use MouseEventKind::*;
    text_of(app, SIZE);
    let button = MouseButton::Left;
    for (kind, (column, row)) in [(Down(button), from), (Drag(button), to), (Up(button), to)] {
        app.handle(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
    }
}

fn marking(bench: &Bench, source: ImageSource) -> App<MarkScreen> {
    let draft = Draft::open(&bench.path("mine"), Client::default(), source.picture()).unwrap();
    App::new(MarkScreen::new(draft, source), Theme::True)
}

#[test]
fn regions_are_dragged_saved_at_once_and_resumed() {
    let bench = Bench::new();
    bench.tour("shots", practice::Theme::Midnight, 1, 1, &[]);
    let shots = || ImageSource::frames(FrameSet::open(&bench.path("shots")).unwrap()).unwrap();
    let mut app = marking(&bench, shots());
    type_in(&mut app, "\n");
    drag(&mut app, (1, 43), (26, 46));
    type_in(&mut app, "o\n");
    assert!(text_of(&mut app, SIZE).contains("single frame"));
    type_in(&mut app, "o\n\t");
    drag(&mut app, (44, 20), (51, 25));
    type_in(&mut app, "sD\n");
    assert_eq!(
        app.screen.draft().area(Step::FirstCard),
        Some(Rect::new(356, 293, 58, 81))
    );

    let spec = Source::open(bench.path("mine")).unwrap().spec;
    assert_eq!((spec.anchors[0].at, spec.table.board.len()), ([12, 660], 1));
    let mut app = marking(&bench, shots());
    assert_eq!(app.screen.step(), Step::LastCard);
    type_in(&mut app, "\n");
    assert!(text_of(&mut app, SIZE).contains("no room"));
    drag(&mut app, (80, 23), (80, 23));
    type_in(&mut app, "\n");
    assert_eq!(
        Source::open(bench.path("mine"))
            .unwrap()
            .spec
            .table
            .board
            .len(),
        5
    );
    for size in [(0, 0), (1, 1), (20, 4), (80, 24)] {
        text_of(&mut app, size);
    }
}

#[test]
fn a_corner_is_where_the_pointer_is_on_the_live_window() {
    let (bench, mut table) = (
        Bench::new(),
        PracticeTable::new(Options::default()).unwrap(),
    );
    table
        .move_pointer(Point::new(table.area().x + 12, table.area().y + 657))
        .unwrap();
    let capture = WindowCapture::new(Box::new(table), WINDOW_TITLE).unwrap();
    let mut app = marking(&bench, ImageSource::live(capture).unwrap());
    type_in(&mut app, "\n llllllllljjjjjj \n");
    assert_eq!(
        app.screen.draft().area(Step::Anchor(0)),
        Some(Rect::new(12, 657, 73, 49))
    );
}

#[test]
fn a_reading_is_offered_and_corrected() {
    let bench = Bench::new();
    let truth = bench.tour("shots", practice::Theme::Classic, 1, 2, &[Key::Hole]);
    std::fs::remove_file(bench.path("shots").join(LABELS_FILE)).unwrap();
    let labeller = Labeller {
        set: FrameSet::open(&bench.path("shots")).unwrap(),
        profile: Some(Arc::new(Profile::load("practice").unwrap())),
        keys: vec![Key::Hole, Key::Pot],
        into: None,
    };
    let mut app = App::new(LabelScreen::new(labeller).unwrap(), Theme::True);
    type_in(&mut app, "\n1.5\n");
    assert!(text_of(&mut app, SIZE).contains("smallest unit") && app.screen.saved().is_empty());
    type_in(&mut app, "\t");
    (0..2).for_each(|_| _ = app.handle(Event::Key(KeyCode::Backspace.into())));
    type_in(&mut app, "50\nAh\u{1b}");
    assert!(text_of(&mut app, SIZE).contains("not saved") && app.exit().is_none());
    for size in [(0, 0), (1, 1), (20, 4), (80, 24)] {
        text_of(&mut app, size);
    }

    let labels = Labels::load(&bench.path("shots")).unwrap();
    let label = labels.get("000.png").unwrap();
    assert_eq!(
        (label.text(Key::Hole), label.value(Key::Pot)),
        (truth[0].text(Key::Hole), Some(150))
    );
    assert_eq!((label.checked(), labels.iter().count()), (2, 1));
}
