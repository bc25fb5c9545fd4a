//! The hands to review, and the grading of many at once.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::grade::{Grade, Grader, Taken};
use crate::adviser::Effort;
use crate::cancel::Cancel;
use crate::cards::Card;
use crate::game::{Event, Next, Seat};
use crate::history::stats::Filter;
use crate::history::{History, Sink};
use crate::text::quote;

/// A hand, and the player whose decisions in it are graded.
#[derive(Debug, Clone)]
pub struct Played {
    /// The file that it came from.
    pub file: String,
    /// The hand.
    pub history: History,
    /// The player, whose cards are known.
    pub hero: Seat,
    /// Those cards, the higher first.
    pub hole: [Card; 2],
}

impl Played {
    /// The hand from the seat of `hero`, if their cards are known.
    pub fn new(file: String, history: History, hero: Seat) -> Option<Played> {
        let [a, b] = history.hand.hole(hero)?;
        Some(Played {
            hole: if a.rank() >= b.rank() { [a, b] } else { [b, a] },
            file,
            history,
            hero,
        })
    }

    /// The hero's name.
    pub fn player(&self) -> &str {
        &self.history.players[self.hero.index()]
    }

    /// The hand's number at its site, or else its name in its file.
    pub fn number(&self) -> &str {
        let history = &self.history;
        let own = history.field("hand").filter(|_| history.hero.is_some());
        own.or(history.name.as_deref())
            .or(history.field("hand"))
            .unwrap_or("1")
    }

    /// The name of the hero's position.
    pub fn position(&self) -> &'static str {
        self.history.position_name(self.hero)
    }

    /// What the hero won, in big blinds.
    pub fn net(&self) -> f64 {
        self.history
            .in_blinds(self.history.hand.net(self.hero) as f64)
    }

    /// Grades each of the hero's decisions, unless the work is cancelled.
    pub fn grade(&self, grader: &mut Grader) -> Option<Vec<Grade>> {
        let mut moments = self.history.hand.moments();
        moments.retain(|(hand, _)| hand.next() == Next::Act(self.hero));
        let history = &self.history;
        let drilled = history
            .drilled
            .as_ref()
            .filter(|_| history.hero == Some(self.hero));
        let is_own = |(event, _): &(&Event, _)| matches!(event, Event::Acted { seat, .. } if *seat == self.hero);
        let turns = history.actions().filter(is_own).enumerate();
        let is_graded = turns
            .map(|(turn, (_, is_chosen))| is_chosen && drilled.is_none_or(|it| it.contains(&turn)));
        let own = moments
            .iter()
            .zip(is_graded)
            .filter(|(_, is_graded)| *is_graded);
        let grades = own.filter_map(|((hand, event), _)| {
            Grade::new(hand, &grader.advise(hand)?, Taken::of_event(hand, event)?)
        });
        Some(grades.collect()).filter(|_| !grader.is_cancelled())
    }
}

/// The name that comes most often, and how often.
fn most_common<'a>(names: impl Iterator<Item = &'a str>) -> Option<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    counts.into_iter().rev().max_by_key(|&(_, count)| count)
}

/// The player who has the most of `hands`, and how many.
pub fn main_player(hands: &[Played]) -> (&str, usize) {
    most_common(hands.iter().map(Played::player)).unwrap_or_default()
}

/// Which hands are wanted, and whose.
#[derive(Debug, Clone)]
pub struct Selection {
    /// A file or a folder.
    pub path: PathBuf,
    /// The player, unless it is each history's own.
    pub player: Option<String>,
    /// What a hand must be like.
    pub filter: Filter,
}

/// Gathers the hands that pass a filter.
#[derive(Debug)]
pub struct Collector {
    filter: Filter,
    cancel: Cancel,
    hands: Vec<(String, History)>,
}

impl Sink for Collector {
    fn hand(&mut self, name: &str, history: History) {
        if self.filter.admits(&history) {
            self.hands.push((name.to_owned(), history));
        }
    }

    fn is_done(&self) -> bool {
        self.cancel.is_cancelled()
    }
}

impl Collector {
    /// A collector that takes hands until it is told to `cancel`.
    pub fn new(filter: Filter, cancel: Cancel) -> Collector {
        Collector {
            filter,
            cancel,
            hands: Vec::new(),
        }
    }

    /// The name of the player whose cards are known most often, if no hand has a hero.
    fn most_seen(&self) -> Option<String> {
        let histories = || self.hands.iter().map(|(_, history)| history);
        let seen = histories().flat_map(|history| {
            let players = (0..).map(Seat).zip(&history.players);
            players.filter_map(|(seat, name)| history.hand.hole(seat).map(|_| &name[..]))
        });
        let has_hero = histories().any(|history| history.hero.is_some());
        most_common(seen)
            .filter(|_| !has_hero)
            .map(|(name, _)| name.to_owned())
    }

    /// The hands of `player` in which their cards are known. By default that is each hand's own hero, or
    /// where there is none, the player who is seen most.
    pub fn into_hands(self, player: Option<&str>) -> Result<Vec<Played>, String> {
        if self.hands.is_empty() {
            let why = if self.filter.is_open() {
                "found no hands"
            } else {
                "no hand passes the filters"
            };
            return Err(why.to_owned());
        }
        let player = player.map(str::to_owned).or_else(|| self.most_seen());
        let hands = self.hands.into_iter().filter_map(|(file, history)| {
            let hero = player
                .as_ref()
                .map_or(history.hero, |name| history.seat_of(name))?;
            Played::new(file, history, hero).filter(|it| self.filter.admits_seat(&it.history, hero))
        });
        match (hands.collect::<Vec<_>>(), player) {
            (hands, Some(name)) if hands.is_empty() => Err(format!(
                "no hand shows the cards of {}; `railbird stats` lists the players",
                quote(&name)
            )),
            (hands, None) if hands.is_empty() && self.filter.is_open() => {
                Err("no hand shows any player's cards".to_owned())
            }
            (hands, None) if hands.is_empty() => Err("no hand passes the filters".to_owned()),
            (hands, _) => Ok(hands),
        }
    }
}

/// Grades `hands` in order on so many `threads`, or with 0 on all cores. `done` is given each one's place and grades.
pub fn grade_all(
    hands: &[Played],
    effort: Effort,
    threads: usize,
    cancel: &Cancel,
    done: impl Fn(usize, Vec<Grade>) + Sync,
) {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let next = AtomicUsize::new(0);
    // These are threads of their own, so that the shared pool stays free for the calculator and the solver.
    thread::scope(|scope| {
        for _ in 0..hands.len().min(if threads == 0 { cores } else { threads }) {
            scope.spawn(|| {
                let mut grader = Grader::new(effort, cancel.clone());
                while let at = next.fetch_add(1, Ordering::Relaxed)
                    && let Some(grades) = hands.get(at).and_then(|hand| hand.grade(&mut grader))
                {
                    done(at, grades);
                }
            });
        }
    });
}
