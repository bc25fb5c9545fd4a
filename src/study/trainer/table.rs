//! The trainer's table.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure};
use itertools::Itertools;

use super::dealer::{Deal, Dealer};
use super::drill::{Drill, Exercise};
use super::mistakes::Mistakes;
use super::own::{OwnRanges, regrade};
use super::progress::{Progress, Repeat, Sitting};
use super::solved::Solved;
use crate::adviser::{Advice, Budget, Chart, Effort};
use crate::cancel::Cancel;
use crate::game::notation::written_in_blinds;
use crate::game::{Action, ActionKind, Hand, Move, Next, Seat};
use crate::history::History;
use crate::history::phh::Writer;
use crate::store::{RecordFile, StoreError, fresh_name};
use crate::strategy::Strategy;
use crate::study::Library;
use crate::study::review::{Grade, Grader, Scrutiny};

/// The folder, within the data folder, that holds the trainer's hands.
pub const FOLDER: &str = "trainer";
/// The person's name in them.
const PLAYER: &str = "You";
/// How long an opponent may think.
const TIME_LIMIT: Duration = Duration::from_secs(8);
/// A spot that so many hands do not come to is given up.
const MOST_TRIES: usize = 20_000;
/// A decision is dealt `e` times less often for each such part of the pot between its two best kinds of
/// action, but at least this often.
const CLOSE: f64 = 0.04;
const PLAIN: f64 = 0.06;

#[derive(Debug, Clone)]
pub struct Prompt {
    pub hand: Hand,
    /// Its betting, in words.
    pub line: String,
    pub hero: Seat,
    /// The actions on offer, the cheapest first.
    pub choices: Vec<Move>,
    /// The adviser's answer, or the solution's.
    pub advice: Advice,
    /// Before the flop, how every hand plays here.
    pub chart: Option<Chart>,
    /// Whether that is by the person's own ranges.
    pub is_own: bool,
    /// Whether it was missed before.
    pub is_repeat: bool,
}

/// Where the spots come from, if not from the dealer's table.
enum Source {
    Table,
    Solution(Box<Solved>),
    Mistakes(Box<Mistakes>),
}

pub struct Trainer {
    exercise: Exercise,
    dealer: Dealer,
    source: Source,
    /// Clockwise from the person's left.
    opponents: Vec<Box<dyn Strategy>>,
    grader: Grader,
    own: OwnRanges,
    progress: Progress,
    deal: Deal,
    /// The turn at which it stands, once that has been worked out.
    prompt: Option<Prompt>,
    repeat: Option<Repeat>,
    /// Whether it has only one decision to ask, and is then dropped.
    is_single: bool,
    /// Those of the hero's turns that the person played.
    drilled: Vec<usize>,
    number: u64,
    folder: Option<PathBuf>,
    writer: Option<Writer<RecordFile>>,
    /// Why the hands or the progress were not saved, if they were not.
    pub unsaved: Option<String>,
}

impl Trainer {
    /// Sets the table. Hands and progress are kept under the `data` folder, if there is one.
    pub fn new(exercise: Exercise, data: Option<&Path>, cancel: Cancel) -> anyhow::Result<Trainer> {
        let mut dealer = Dealer::new(exercise.seed, cancel.clone());
        let deal = dealer.set_table(&exercise)?;
        let (source, payoff) = match &exercise.drill {
            Drill::Solution(path) => {
                let solved = Solved::open(path, exercise.position.as_deref())?;
                let payoff = solved.payoff().clone();
                (Source::Solution(Box::new(solved)), Some(payoff))
            }
            Drill::Mistakes(hands) => {
                let mistakes = Mistakes::read(hands, &cancel, &mut dealer.rng)?;
                (Source::Mistakes(Box::new(mistakes)), None)
            }
            _ => (Source::Table, Some(deal.payoff.clone())),
        };
        let opponents = (1..deal.hand.stacks().len()).map(|_| exercise.opponent.build());
        Ok(Trainer {
            opponents: opponents.collect::<Result<_, _>>()?,
            grader: Grader::new(Scrutiny::Close, &cancel),
            own: match exercise.by_own_ranges {
                true => OwnRanges::load(&Library::within(data), &exercise.table)?,
                false => OwnRanges::default(),
            },
            progress: Progress::begin(data, exercise.to_string(), payoff.as_ref()),
            prompt: None,
            repeat: None,
            is_single: false,
            drilled: Vec::new(),
            number: 0,
            folder: data.map(|data| data.join(FOLDER)),
            writer: None,
            unsaved: None,
            exercise,
            dealer,
            source,
            deal,
        })
    }

    /// The scores of all sittings, with this one last.
    pub fn sittings(&self) -> &[Sitting] {
        &self.progress.sittings
    }

    /// Deals until a hand comes to a decision of the kind that is practised, or brings back one that was missed.
    pub fn deal(&mut self) -> anyhow::Result<()> {
        self.number += 1;
        for _ in 0..MOST_TRIES {
            ensure!(!self.grader.is_cancelled(), "the drill was left");
            self.drilled.clear();
            self.repeat = self.progress.due(self.number);
            self.is_single = self.repeat.is_some() || matches!(self.source, Source::Mistakes(_));
            let deal = match (&self.repeat, &mut self.source) {
                (Some(repeat), _) => Some(repeat.deal.clone()),
                (_, Source::Mistakes(mistakes)) => Some(mistakes.deal()?),
                (_, Source::Solution(solved)) => {
                    solved.deal(self.exercise.street, &mut self.dealer.rng)
                }
                (_, Source::Table) => self.dealer.deal(&self.exercise, self.number)?,
            };
            let Some(deal) = deal else { continue };
            (self.deal, self.prompt) = (deal, None);
            if let Some(prompt) = self.play_on()
                && (self.is_single
                    || !self.exercise.favours_close
                    || self.dealer.rng.f64() < self.closeness(&prompt.advice))
            {
                return Ok(());
            }
        }
        bail!(
            "the equilibrium hardly ever comes to this spot; try another position, or other stacks"
        )
    }

    /// How often a decision with this `advice` is dealt, from 0 to 1.
    fn closeness(&self, advice: &Advice) -> f64 {
        let options = &advice.options;
        let kinds = options.chunk_by(|a, b| a.action.is_aggressive() && b.action.is_aggressive());
        let best = kinds.map(|kind| kind.iter().map(|it| it.value).fold(f64::MIN, f64::max));
        let values: Vec<_> = best.sorted_by(|a, b| b.total_cmp(a)).collect();
        let gap = values.get(1).map_or(f64::MAX, |next| values[0] - next);
        let pot = self.deal.payoff.pot_value(self.deal.hand.betting());
        (-gap / (CLOSE * pot)).exp().max(PLAIN)
    }

    /// What the player to act does, who is not the person.
    fn decide(&mut self, seat: Seat) -> Option<Move> {
        let (deal, seats) = (&self.deal, self.deal.hand.stacks().len());
        let action = match &mut self.source {
            Source::Solution(solved) => return solved.decide(deal, &mut self.dealer.rng),
            _ if seat == deal.hero || !self.exercise.is_played_out() => self.dealer.decide(deal)?,
            _ => {
                let (spot, seed) = (deal.spot()?, self.dealer.rng.u64(..));
                let mut budget = Budget::new(seed, Effort::Full).until(&self.dealer.cancel);
                budget.time_limit = Some(TIME_LIMIT);
                let place = (seat.index() + seats - deal.hero.index()) % seats;
                let action = self.opponents[place - 1].decide(&spot, &budget).action;
                let allowed = Some(action).filter(|&it| spot.allows(it));
                allowed.unwrap_or(spot.check_or_fold())
            }
        };
        Some(Move::new(*deal.hand.betting(), seat, action))
    }

    /// Plays on to the person's next decision, or with `None` as far as the hand goes.
    pub fn play_on(&mut self) -> Option<Prompt> {
        while self.prompt.is_none() && (!self.is_single || self.drilled.is_empty()) {
            let is_drilled = self.exercise.is_played_out() || self.drilled.is_empty();
            match self.deal.hand.next() {
                Next::Act(seat) if seat == self.deal.hero && is_drilled => {
                    self.prompt = Some(self.turn()?)
                }
                Next::Act(seat) => self
                    .decide(seat)
                    .map(|it| self.deal.hand.play(seat, it.kind, it.added))?,
                Next::Deal(count) => self.deal.deal_board(count, &mut self.dealer.rng),
                Next::Showdown => self.deal.hand.showdown().ok()?,
                Next::Over => break,
            }
        }
        self.prompt.clone()
    }

    fn turn(&mut self) -> Option<Prompt> {
        let (Deal { hand, hero, payoff }, spot) = (&self.deal, self.deal.spot()?);
        let (advice, line, mut added) = match &mut self.source {
            Source::Solution(solved) => (solved.advise(&self.deal)?, solved.line(hand), Vec::new()),
            _ => {
                let all_in = spot.legal.allows(ActionKind::AllIn).then_some(spot.stack);
                let advice = self.grader.advise(hand, payoff)?;
                (advice, written_in_blinds(hand), Vec::from_iter(all_in))
            }
        };
        let can_raise = !added.is_empty();
        added.extend(advice.options.iter().map(|option| option.added));
        added.push(spot.to_call);
        // Where the equilibrium only goes all in, a person may still want to raise less.
        if can_raise && !added.iter().any(|&it| spot.to_call < it && it < spot.stack) {
            added.extend(spot.min_raise);
        }
        added.retain(|&it| it >= spot.to_call);
        added.sort();
        added.dedup();
        let betting = *hand.betting();
        let fold = (spot.to_call.0 > 0).then_some(Action::Fold);
        let actions = (fold.into_iter()).chain(added.iter().map(|&it| betting.adding(*hero, it)));
        let chart = Chart::at(hand, payoff, Effort::Full);
        let own = chart.as_ref().and_then(|chart| self.own.chart(hand, chart));
        Some(Prompt {
            hand: hand.clone(),
            hero: *hero,
            choices: actions.map(|it| Move::new(betting, *hero, it)).collect(),
            is_own: own.is_some(),
            is_repeat: self.repeat.is_some(),
            chart: own.or(chart),
            advice,
            line,
        })
    }

    /// Takes one of the choices of the turn that was given last, and grades it. `None` once cancelled.
    pub fn act(&mut self, choice: Move) -> Option<Grade> {
        let (prompt, spot) = (self.prompt.take()?, self.deal.spot()?);
        let Deal { hand, payoff, .. } = &self.deal;
        let mut grade = match self.source {
            Source::Solution(_) => Grade::new(&spot, &prompt.advice, choice),
            _ => self.grader.grade(hand, Some(payoff), choice)?,
        };
        if let Some(chart) = prompt.chart.filter(|_| prompt.is_own) {
            regrade(&mut grade, &chart, spot.hole);
        }
        let history = (!matches!(self.source, Source::Mistakes(_))).then(|| self.history());
        let recorded =
            (self.progress).record(&grade, &self.deal, history, self.repeat.take(), self.number);
        self.unsaved = recorded.err().map(|error| format!("progress: {error}"));
        self.deal.hand.play(choice.seat, choice.kind, choice.added);
        self.drilled.push(grade.turn);
        Some(grade)
    }

    fn history(&self) -> History {
        let (Deal { hand, hero, .. }, seats) = (&self.deal, self.deal.hand.stacks().len());
        let name = |seat: usize| match (seat + seats - hero.index()) % seats {
            0 => PLAYER.to_owned(),
            place => format!("{} {place}", self.exercise.opponent),
        };
        let is_whole = matches!(self.exercise.drill, Drill::Table) && !self.exercise.favours_close;
        let mut history = History {
            hero: Some(*hero),
            decimals: hand.setup().min_bet.0.ilog10(),
            drilled: (!is_whole).then(|| self.drilled.clone()),
            ..History::new(hand.clone(), (0..seats).map(name).collect())
        };
        history.played_now(self.number, &self.exercise.to_string());
        history
    }

    /// Ends the hand, and saves it if it was played at a table. Gives it with every card, if the person
    /// played it to its end.
    pub fn end(&mut self) -> Option<History> {
        let history =
            (self.deal.hand.next() == Next::Over && !self.is_single).then(|| self.history())?;
        if let Source::Table = self.source {
            let mut public = history.hand.clone();
            public.forget_hidden_cards();
            self.opponents.iter_mut().for_each(|it| it.learn(&public));
            if let Err(error) = self.save(&history) {
                self.unsaved = Some(format!("the hands are not saved: {error}"));
            }
        }
        self.exercise.is_played_out().then_some(history)
    }

    fn save(&mut self, history: &History) -> anyhow::Result<()> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => {
                let folder = self.folder.as_ref().ok_or(StoreError::NoDataDir)?;
                let file = RecordFile::create(folder.join(fresh_name(folder, "phhs")))?;
                self.writer.insert(Writer::new(file))
            }
        };
        Ok(writer.write_history(history)?)
    }
}
