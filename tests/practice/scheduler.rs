//! Several tables under one scheduler, and a strategy that thinks while its table goes on.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use railbird::unstable::adviser::Budget;
use railbird::unstable::autoplay::{Audience, Mode, Remote, TableSession, play_tables};
use railbird::unstable::game::{Action, Chips, Hand, Seat, Spot};
use railbird::unstable::history::journal::Stopped;
use railbird::unstable::practice::{Options, PracticeTable};
use railbird::unstable::strategy::{Decision, Strategy};

use crate::harness::{Game, Level, ReaderOf, Transcript, perfect_look};

#[derive(Debug, PartialEq)]
enum Step {
    Told(Box<Hand>),
    Cancelled,
}

/// Thinks until it is cancelled.
struct Ponderer(Sender<Step>);

impl Strategy for Ponderer {
    fn learn(&mut self, hand: &Hand) {
        self.0.send(Step::Told(hand.clone().into())).unwrap();
    }

    fn decide(&mut self, _: &Spot, budget: &Budget) -> Decision {
        let watchdog = Instant::now() + Duration::from_secs(60);
        while !budget.cancel.is_cancelled() {
            assert!(Instant::now() < watchdog, "never cancelled");
            thread::sleep(Duration::from_millis(1));
        }
        self.0.send(Step::Cancelled).unwrap();
        Decision::new(Action::AllIn, "too late")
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
    let mut desktop = PracticeTable::new(table).unwrap();
    let (sender, steps) = mpsc::channel();
    let strategies = [Box::new(Ponderer(sender)), player.strategy.build().unwrap()];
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

    let summaries = play_tables(&mut desktop, tables, &Remote::default());

    for summary in &summaries {
        let seen = (summary.stopped, summary.hands, summary.net);
        assert_eq!(seen, (Stopped::Hands, 5, desktop.hero_net()));
    }
    assert!(
        transcripts[0].taken.is_empty(),
        "a cancelled answer was used"
    );
    assert!(!transcripts[1].taken.is_empty());
    let steps: Vec<Step> = steps.try_iter().collect();
    assert!(steps.contains(&Step::Cancelled));
    let Some(Step::Told(hand)) = steps.iter().find(|it| **it != Step::Cancelled) else {
        panic!("{steps:?}")
    };
    let stack = |seat: Seat| hand.setup().stacks[seat.index()];
    let stacks: Vec<_> = hand.setup().dealt().iter().map(stack).collect();
    assert_eq!(stacks, [Chips(2000); 6]);
}
