//! Several tables under one scheduler, and a strategy that thinks while its table goes on.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use railbird::unstable::adviser::Budget;
use railbird::unstable::autoplay::{Audience, Mode, Remote, TableSession, play_tables};
use railbird::unstable::game::{Action, Chips, Hand, Seat, Spot};
use railbird::unstable::history::journal::Stopped;
use railbird::unstable::practice::Options;
use railbird::unstable::strategy::{Decision, Strategy};

use crate::harness::{Game, Level, ReaderOf, Transcript, perfect_look};
use crate::table::open;

#[derive(Debug, PartialEq)]
enum Step {
    Told(Box<Hand>),
    Cancelled,
}

type Steps = Arc<Mutex<Vec<Step>>>;

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let watchdog = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < watchdog, "never {what}");
        thread::sleep(Duration::from_millis(1));
    }
}

/// Thinks until it is cancelled.
struct Ponderer(Steps);

impl Strategy for Ponderer {
    fn learn(&mut self, hand: &Hand) {
        self.0.lock().unwrap().push(Step::Told(hand.clone().into()));
    }

    fn decide(&mut self, _: &Spot, budget: &Budget) -> Decision {
        wait_until("cancelled", || budget.cancel.is_cancelled());
        self.0.lock().unwrap().push(Step::Cancelled);
        Decision::new(Action::AllIn, "too late")
    }
}

/// Plays on after its first hand only once the ponderer has been told of that. The table's clock is
/// simulated, so the whole game could otherwise pass before the ponderer's thread runs.
struct Player {
    strategy: Box<dyn Strategy>,
    has_played: bool,
    ponderer: Steps,
}

impl Strategy for Player {
    fn learn(&mut self, _: &Hand) {
        self.has_played = true;
    }

    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision {
        let is_told = || {
            self.ponderer
                .lock()
                .unwrap()
                .iter()
                .any(|it| *it != Step::Cancelled)
        };
        wait_until("told", || !self.has_played || is_told());
        self.strategy.decide(spot, budget)
    }
}

#[test]
fn one_table_plays_on_while_another_thinks_and_keeps_reading() {
    let table = Options {
        pace: Duration::from_millis(300),
        ..Options::default()
    };
    let player = Game::new(table.clone(), Level::Readings, 5).options();
    let mut watcher = player.clone();
    watcher.mode = Mode::Watch;
    // Longer than the rest of the game, so that only cancelling can end a decision.
    watcher.time_limit = Duration::from_secs(3600);
    let mut desktop = open(table);
    let steps = Steps::default();
    let strategies: [Box<dyn Strategy>; 2] = [
        Box::new(Ponderer(steps.clone())),
        Box::new(Player {
            strategy: player.strategy.build().unwrap(),
            has_played: false,
            ponderer: steps.clone(),
        }),
    ];
    let readers = [ReaderOf(perfect_look), ReaderOf(perfect_look)];
    let mut transcripts = [Transcript::default(), Transcript::default()];
    let parts = [&watcher, &player].into_iter().zip(strategies);
    let tables = (parts.zip(readers).zip(&mut transcripts))
        .map(|(((options, strategy), reader), transcript)| {
            let window = options.claim_window(&mut desktop, None).unwrap();
            TableSession::new(
                options.clone(),
                window,
                Box::new(reader),
                strategy,
                Audience::new(transcript),
            )
            .unwrap()
        })
        .collect();

    let summaries = play_tables(&mut desktop, tables, &Remote::default(), |_, _| {});

    for summary in &summaries {
        let seen = (summary.stopped, summary.hands, summary.net);
        assert_eq!(seen, (Stopped::Hands, 5, desktop.hero_net()));
    }
    assert!(
        transcripts[0].taken.is_empty(),
        "a cancelled answer was used"
    );
    assert!(!transcripts[1].taken.is_empty());
    let steps = steps.lock().unwrap();
    assert!(steps.contains(&Step::Cancelled));
    let Some(Step::Told(hand)) = steps.iter().find(|it| **it != Step::Cancelled) else {
        panic!("{steps:?}")
    };
    let stack = |seat: Seat| hand.setup().stacks[seat.index()];
    let stacks: Vec<_> = hand.setup().dealt().iter().map(stack).collect();
    assert_eq!(stacks, [Chips(2000); 6]);
}
