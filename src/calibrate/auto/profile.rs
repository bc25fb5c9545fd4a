//! Finds the table's parts, each from what the earlier ones have settled.

use std::iter::zip;
use std::time::Duration;

use itertools::Itertools;

use super::contenders::Stacks;
use super::evidence::{Evidence, Facts, Frame, waits_in_hand};
use super::lighting::{Lighting, is_early};
use super::moves::{Play, mark_turns};
use super::places::{self, Place};
use super::pot::{Ledger, Pot};
use super::sizing::{Search, Stakes};
use super::tracks::{Track, boxed, score, tracks};
use super::{bets, buttons, folds, indicators, movers, prices, prompts, rows, stacks};
use crate::game::{ActionKind, Chips};
use crate::vision::Rect;
use crate::vision::profile::PlaySettings;
use crate::vision::profile::seek::{Row, SeatPlaces, Seek};
use crate::vision::seek::Seeker;
use crate::vision::seek::colours::remember;
use crate::vision::seek::overview::overview;

/// How long a reading must hold. A page may change its parts one after another.
const SETTLE: Duration = Duration::from_millis(150);

/// A profile as far as it was found, with the frames and what has been learned of them.
pub struct Found {
    pub seeker: Seeker,
    pub frames: Vec<Frame>,
    pub play: Play,
}

impl Found {
    pub fn of(evidence: &Evidence) -> Found {
        let mut frames = evidence.frames.clone();
        mark_turns(&mut frames, &evidence.clicks);
        // Any player's cards tell the hands apart, but only the stack that pays says whose they are.
        let first = rows::hole(&frames, None);
        let found = Found::around(evidence, frames.clone(), first.clone());
        let stack = found.seeker.spec.seats[0].stack.as_ref();
        match rows::hole(&frames, stack.map(|it| it.at.0)) {
            own if own == first => found,
            own => Found::around(evidence, frames, own),
        }
    }

    /// The table of `frames`, at which the hero's cards are in the row `hole`.
    fn around(evidence: &Evidence, frames: Vec<Frame>, hole: Option<Row>) -> Found {
        let known = frames.iter().filter(|it| it.is_known());
        let seeker = Seeker {
            overview: overview(&known.map(|it| &it.spots).collect_vec()),
            spec: Seek {
                overview: "overview.png".to_owned(),
                hole,
                board: rows::board(&frames),
                seats: vec![SeatPlaces::default(); evidence.seats],
                ..Seek::default()
            },
            decimals: 0,
            play: PlaySettings {
                settle: SETTLE,
                infer_button: true,
                ..PlaySettings::default()
            },
        };
        let mut found = Found {
            seeker,
            frames,
            play: Play::default(),
        };
        if let Some(hole) = &found.seeker.spec.hole {
            rows::number_hands(&mut found.frames, hole, found.seeker.spec.board.as_ref());
            let hole = hole.at.0;
            found.add_movers(hole);
            found.add_parts(evidence, hole);
        }
        found
    }

    /// Finds the seats that shift, and puts their amounts back in every frame.
    fn add_movers(&mut self, hole: Rect) {
        let board = self.seeker.spec.board.as_ref().map(Row::area);
        let backs = places::backs(&self.frames, &[hole, board.unwrap_or_default()]);
        let seats = backs.iter().map(|it| rows::extent(it)).chain([hole]);
        self.seeker.spec.movers = movers::find(&self.frames, seats);
        self.frames
            .iter_mut()
            .for_each(|it| it.steady(&self.seeker));
    }

    fn add_parts(&mut self, evidence: &Evidence, hole: Rect) {
        // 1. The stacks, by which the user's clicks are understood.
        let numbered = self.frames.clone();
        let countings = [2, 0].map(|decimals| tracks(&numbered, decimals));
        let heroes = countings.iter().filter_map(|tracks| {
            let hero = stacks::hero(&numbered, &evidence.clicks, tracks, hole, evidence.boxes[1])?;
            Some((tracks, hero))
        });
        // Amounts have cents if the labels count so, or if the hero's stack has a fraction.
        let Some((tracks, hero)) = heroes.max_by_key(|(_, hero)| {
            let fit = stacks::fit_as_hero(&numbered, &evidence.clicks, hero);
            (fit, hero.values().count())
        }) else {
            return;
        };
        let decimals = hero.decimals;
        self.seeker.decimals = decimals;
        self.play = Play::of(&numbered, &evidence.clicks, hero);
        self.play.prove(&mut self.frames, &[]);
        let mut all = vec![hero];
        all.extend(stacks::others(
            &self.frames,
            tracks,
            hero,
            evidence.seats - 1,
        ));
        self.play.prove(&mut self.frames, &all);
        let row = self.play.clicked_row(&self.frames);
        let dim = Lighting::of(&self.frames, row).dim_paints(&self.frames);
        for (at, frame) in self.frames.iter_mut().enumerate() {
            if is_early(frame, row, &dim) {
                frame.facts = Facts::default();
                self.play.moves.retain(|it| it.turn() != at);
            }
        }
        let (frames, seek) = (&self.frames, &mut self.seeker.spec);

        // 2. The buttons and the seats.
        seek.buttons = buttons::learn(frames, &self.play, &dim);
        seek.prompts = prompts::learn(frames, &self.play);
        let board = seek.board.as_ref().map_or(Rect::default(), |it| it.at.0);
        let seen = frames.clone();
        let places = places::places(&seen, &all, [hole, board], evidence.seats);
        for (seat, place) in seek.seats.iter_mut().zip(&places) {
            seat.stack = place.stack.map(|it| it.band(frames, |_| false));
        }
        // Another game may have other names, but a word that all stacks have is none.
        let mut leads = seek
            .seats
            .iter()
            .flat_map(|it| &it.stack)
            .map(|it| &it.leads);
        let shared = leads.all_equal_value().cloned().unwrap_or_default();
        for band in seek.seats.iter_mut().flat_map(|it| &mut it.stack) {
            (band.all_in, band.leads) = (true, shared.clone());
        }
        // A look that one opponent's stack has had may come to any.
        let others = seek.seats[1..].iter().flat_map(|it| &it.stack);
        let paints = others.flat_map(|it| it.paints.clone()).collect_vec();
        for band in seek.seats[1..].iter_mut().flat_map(|it| &mut it.stack) {
            remember(&mut band.paints, paints.clone());
        }

        // 3. The pot and the bets, which hold what the stacks have lost.
        let mut free = tracks.iter().collect_vec();
        let mut take = |taken: &[&Track]| {
            free.retain(|it| !taken.iter().any(|taken| taken.shares_numbers_with(it)));
            free.clone()
        };
        let hint = evidence.boxes[0].and_then(|area| boxed(tracks, area));
        let seated = places.iter().filter_map(|it| it.stack).collect_vec();
        let ledger = Ledger::new(frames, &seated, evidence.seats, hint.map(|it| it.area));
        let (pot, bets) = pot_and_bets(frames, &places, &ledger, &take(&all));
        for (seat, bet) in seek.seats.iter_mut().zip(&bets) {
            seat.bet = bet.map(|it| it.band(frames, |_| true));
        }
        take(&bets.iter().flatten().copied().collect_vec());
        if let Some(pot) = &pot {
            // One that is shown only at times is not empty when it is gone.
            let waits = waits_in_hand(frames).map(|at| pot.shown.numbers[at].is_some());
            let [there, gone] = score(waits);
            let is_unstaked = |it: &Frame| it.facts.pot <= Some(Chips::ZERO) && !it.is_turn();
            let may_lack =
                |at: usize| !pot.bets.is_empty() || gone <= there && is_unstaked(&frames[at]);
            seek.pot = Some(pot.shown.band(frames, may_lack));
            seek.pot_excludes_bets = !pot.bets.is_empty();
            if let [sum] = pot.bets[..] {
                seek.bets = Some(sum.band(frames, |_| true));
            }
        }
        let free = take(&pot.iter().map(|it| it.shown).collect_vec());

        // 4. The signs of a fold, which must agree with what each seat has paid.
        let stacks = Stacks {
            frames,
            tracks: places.iter().map(|it| it.stack).collect(),
        };
        let contenders = stacks.contenders(|at| pot.as_ref()?.whole(at));
        for (frame, contenders) in zip(&mut self.frames, contenders) {
            if frame.is_in_order() {
                frame.facts.contenders = contenders;
            }
        }
        let frames = &self.frames;
        folds::learn(frames, &places, seek, decimals);

        // 5. The turn, the price of a call, and the size of a raise.
        add_turn(frames, &mut self.seeker, places[0].area);
        prices::learn(frames, &free, bets[0], &mut self.seeker);
        let stakes = (0..frames.len())
            .map(|at| self.stakes(at, hero, bets[0]))
            .collect();
        let Some(buttons) = self.seeker.spec.buttons.clone() else {
            return;
        };
        let search = Search {
            evidence,
            frames: &self.frames,
            play: &self.play,
            buttons: &buttons,
            stakes,
            decimals,
        };
        self.seeker.spec.sizing = search.find(&free, &mut self.seeker.play);
    }

    /// What the sizes of the frame at `at` count from, where these are the hero's `stack` and `bet`.
    fn stakes(&self, at: usize, stack: &Track, bet: Option<&Track>) -> Stakes {
        let frame = &self.frames[at];
        let read = || frame.read(&self.seeker).reading.to_call.value();
        let on_street = self.play.moves.iter().filter(|it| {
            let then = &self.frames[it.click.frame];
            it.click.frame < at && (then.hand, then.street) == (frame.hand, frame.street)
        });
        let paid = on_street
            .filter(|it| it.kind != ActionKind::Check)
            .map(|it| it.paid);
        let is_followed = frame.street > 0 && !self.play.moves.is_empty();
        Stakes {
            own: bet.map_or(paid.sum::<Option<Chips>>().filter(|_| is_followed), |it| {
                it.chips(at)
            }),
            price: frame.facts.to_call.or_else(read),
            stack: stack.value(at),
        }
    }
}

/// The pot and each seat's bet. Where no number is the whole pot, the bets must make up the rest.
fn pot_and_bets<'a>(
    frames: &[Frame],
    places: &[Place<'a>],
    ledger: &Ledger,
    free: &[&'a Track<'a>],
) -> (Option<Pot<'a>>, bets::Bets<'a>) {
    let whole = ledger.find(free, &[]).filter(Pot::is_sound);
    let mut rest = free.to_vec();
    if let Some(pot) = whole {
        rest.retain(|it| {
            !pot.bets
                .iter()
                .chain([&pot.shown])
                .any(|part| part.shares_numbers_with(it))
        });
        return (Some(pot), bets::find(frames, places, &rest, |_| 0));
    }
    let with = |bets: &bets::Bets<'a>| {
        ledger.with_bets(free, &bets.iter().flatten().copied().collect_vec())
    };
    let evidence = |bets: &bets::Bets<'a>| with(bets).map_or(0, |it| it.evidence());
    let without = evidence(&Vec::new()).max(0);
    let gain = |bets: &bets::Bets<'a>| evidence(bets) - without;
    let bets = bets::find(frames, places, &rest, gain);
    let found = bets.iter().flatten().copied().collect_vec();
    (ledger.find(free, &found), bets)
}

/// Where the buttons stay lit while others act, finds what else shows the turn, near the `hero`.
fn add_turn(frames: &[Frame], seeker: &mut Seeker, hero: Rect) {
    let fit = |seeker: &Seeker| {
        let waits = frames.iter().filter(|it| it.facts.turn == Some(false));
        score(waits.map(|it| it.read(seeker).reading.hero_turn.value() != Some(true)))
    };
    let [right, wrong] = fit(seeker);
    if 4 * wrong <= right && seeker.spec.buttons.is_some() {
        return;
    }
    let [yes, no] = [true, false]
        .map(|turn| (frames.iter().filter(|it| it.facts.turn == Some(turn))).collect_vec());
    let near = (seeker.spec.buttons.iter()).fold(hero, |near, it| near.union(it.at.0));
    let turn = indicators::find(&yes, &no, near);
    // Buttons that are often lit in vain would give a wrong turn, which is worse than none.
    if !turn.is_empty() || wrong > 4 {
        (seeker.spec.buttons.iter_mut()).for_each(|it| it.mark_turn = false);
        seeker.spec.turn = turn;
    }
}
