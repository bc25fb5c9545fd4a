//! The hands to review, and the grading of many at once.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::bail;

use super::cache::Cache;
use super::grade::Grade;
use super::grader::{Grader, Scrutiny};
use crate::cancel::Cancel;
use crate::cards::Card;
use crate::game::{Event, Hand, Move, Payoff, Rake, Seat, Unit};
use crate::history::stats::Filter;
use crate::history::{Currency, History, Payoffs, Sink, Tournament};
use crate::study::solution::{Terms, threads_or_cores};
use crate::text::quote;

/// A hand, and the player whose decisions in it are graded.
#[derive(Debug, Clone)]
pub struct HeroHand {
    pub file: String,
    pub history: History,
    /// The player, whose cards are known.
    pub hero: Seat,
    /// Those cards, the higher first.
    pub hole: [Card; 2],
    /// What it was played for, unless that is prizes which are unknown.
    pub payoff: Option<Payoff>,
}

impl HeroHand {
    /// The hand from the seat of `hero`, if their cards are known.
    pub fn new(file: String, history: History, hero: Seat) -> Option<HeroHand> {
        let [a, b] = history.hand.hole(hero)?;
        Some(HeroHand {
            hole: if a.rank() >= b.rank() { [a, b] } else { [b, a] },
            payoff: (history.currency != Currency::Tournament).then(Payoff::default),
            file,
            history,
            hero,
        })
    }

    /// Puts those of the `terms` that suit this hand in place of what its history says, and tells whether
    /// any did. A hand for money has no prizes, and a tournament's has no rake.
    pub fn play_for(&mut self, terms: &Terms) -> anyhow::Result<bool> {
        let (history, mut terms) = (&self.history, terms.clone());
        // The lowest prizes go as players go out.
        let left = history.hand.betting().dealt().len() + terms.others.0.len();
        terms.payouts.0.truncate(left);
        let typed = terms.of_hand(&history.hand, Unit(history.decimals))?;
        let (rake, prizes) = match history.currency {
            Currency::Tournament => (None, typed.prizes),
            Currency::Unstated => (terms.rake, typed.prizes),
            _ => (terms.rake, Vec::new()),
        };
        let suits = rake.is_some() || !prizes.is_empty();
        if suits {
            let rake = rake.map_or(Rake::default(), |_| typed.rake);
            self.payoff = Some(Payoff { rake, prizes });
        }
        Ok(suits)
    }

    /// Whether it is a tournament's.
    pub fn is_for_prizes(&self) -> bool {
        let has_prizes = self.payoff.as_ref().is_none_or(|it| !it.is_for_chips());
        has_prizes || self.history.currency == Currency::Tournament
    }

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

    pub fn position(&self) -> &'static str {
        self.history.position_name(self.hero)
    }

    /// What the hero won, in big blinds.
    pub fn net(&self) -> f64 {
        let history = &self.history;
        history.in_blinds(history.hand.net(self.hero) as f64)
    }

    /// The hand before each action and each deal, and then at its end.
    pub fn steps(&self) -> Vec<Step> {
        let (end, mut turns) = (&self.history.hand, 0..);
        let moments = end.moments().into_iter();
        let moments = moments.map(|(hand, event)| (hand, Some(event.clone())));
        let step = |(hand, event): (Hand, Option<Event>)| {
            let before = *hand.betting();
            let played = match event {
                Some(Event::Acted(acted)) => Some(Move::of(before, acted)),
                _ => None,
            };
            // A raise that nobody has the chips to call counts as a call.
            let played = played.map(|it| Move::new(before, it.seat, it.action()));
            Step {
                turn: (played.filter(|it| it.seat == self.hero)).and_then(|_| turns.next()),
                hand,
                event,
                played,
            }
        };
        moments.chain([(end.clone(), None)]).map(step).collect()
    }

    /// Grades each of the hero's decisions, unless the work is cancelled.
    pub fn grade(&self, grader: &mut Grader) -> Option<Vec<Grade>> {
        let history = &self.history;
        let drilled = (history.drilled.as_ref()).filter(|_| history.hero == Some(self.hero));
        let actions = self.steps().into_iter().filter(|it| it.played.is_some());
        let chosen = (actions.zip(history.actions())).filter(|(_, (_, is_chosen))| *is_chosen);
        let grades = chosen.filter_map(|(step, _)| {
            (step.turn).filter(|turn| drilled.is_none_or(|it| it.contains(turn)))?;
            grader.grade(&step.hand, self.payoff.as_ref(), step.played?)
        });
        Some(grades.collect()).filter(|_| !grader.is_cancelled())
    }
}

/// One moment of a [`HeroHand`].
#[derive(Debug, Clone)]
pub struct Step {
    pub hand: Hand,
    /// What came next, unless that was the end.
    pub event: Option<Event>,
    /// The same, if it was an action.
    pub played: Option<Move>,
    /// Which of the hero's turns it is, if it is one.
    pub turn: Option<usize>,
}

impl Step {
    pub fn grade<'a>(&self, grades: &'a [Grade]) -> Option<&'a Grade> {
        grades.iter().find(|grade| Some(grade.turn) == self.turn)
    }
}

/// The name that comes most often, and how often.
fn most_common<'a>(names: impl Iterator<Item = &'a str>) -> Option<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    counts.into_iter().rev().max_by_key(|&(_, count)| count)
}

/// The player who has the most of `hands`, and how many.
pub fn main_player(hands: &[HeroHand]) -> (&str, usize) {
    most_common(hands.iter().map(HeroHand::player)).unwrap_or_default()
}

/// Which hands are wanted, and whose.
#[derive(Debug, Clone)]
pub struct Selection {
    /// A file or a folder.
    pub path: PathBuf,
    /// The player, unless it is each history's own.
    pub player: Option<String>,
    pub filter: Filter,
    /// The data folder, in which grades are cached.
    pub data: Option<PathBuf>,
}

impl Selection {
    /// The cache of grades, or an empty one if none can be kept.
    pub fn cache(&self) -> Cache {
        let opened = self.data.as_deref().and_then(|data| Cache::open(data).ok());
        opened.unwrap_or_default()
    }
}

/// Gathers the hands that pass a filter.
#[derive(Debug)]
pub struct Collector {
    filter: Filter,
    cancel: Cancel,
    hands: Vec<(String, History)>,
    payoffs: Payoffs,
}

impl Sink for Collector {
    fn hand(&mut self, name: &str, history: History) {
        self.payoffs.note_hand(&history);
        if self.filter.admits(&history) {
            self.hands.push((name.to_owned(), history));
        }
    }

    fn summary(&mut self, summary: Tournament) {
        self.payoffs.summary(summary);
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
            payoffs: Payoffs::default(),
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
        Some(most_common(seen).filter(|_| !has_hero)?.0.to_owned())
    }

    /// The hands of `player` in which their cards are known. By default that is each hand's own hero, or
    /// where there is none, the player who is seen most.
    pub fn into_hands(self, player: Option<&str>) -> anyhow::Result<Vec<HeroHand>> {
        let player = player.map(str::to_owned).or_else(|| self.most_seen());
        let (filter, has_hands) = (self.filter, !self.hands.is_empty());
        let hands = self.hands.into_iter().filter_map(|(file, history)| {
            let hero = (player.as_ref()).map_or(history.hero, |name| history.seat_of(name))?;
            let payoff = self.payoffs.of(&history);
            let mut hand = HeroHand::new(file, history, hero)?;
            if hand.payoff.is_some() || !payoff.places().0.is_empty() {
                hand.payoff =
                    Some(payoff).filter(|it| it.is_for_chips() || !it.places().0.is_empty());
            }
            filter.admits_seat(&hand.history, hero).then_some(hand)
        });
        let hands: Vec<_> = hands.collect();
        match player {
            _ if !hands.is_empty() => Ok(hands),
            Some(name) if has_hands => bail!(
                "no hand shows the cards of {}; `railbird stats` lists the players",
                quote(&name)
            ),
            _ if !filter.is_open() => bail!("no hand passes the filters"),
            _ if has_hands => bail!("no hand shows any player's cards"),
            _ => bail!("found no hands"),
        }
    }
}

/// Grades `hands` in order on so many `threads`, or with 0 on all cores. `done` is given each one's place and grades.
pub fn grade_all(
    hands: &[HeroHand],
    scrutiny: Scrutiny,
    threads: usize,
    cache: Cache,
    cancel: &Cancel,
    done: impl Fn(usize, Vec<Grade>) + Sync,
) {
    let (next, cache) = (AtomicUsize::new(0), Arc::new(cache));
    // These are threads of their own, so that the shared pool stays free for the calculator and the solver.
    thread::scope(|scope| {
        for _ in 0..hands.len().min(threads_or_cores(threads)) {
            scope.spawn(|| {
                let mut grader = Grader::new(scrutiny, cancel);
                grader.cache = Arc::clone(&cache);
                while let at = next.fetch_add(1, Ordering::Relaxed)
                    && let Some(grades) = hands.get(at).and_then(|hand| hand.grade(&mut grader))
                {
                    done(at, grades);
                }
            });
        }
    });
}
