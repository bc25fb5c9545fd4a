//! The form that makes a game of the calculator's spot, or of a line. A report over flops has it too.

use anyhow::{bail, ensure};
use itertools::Itertools;

use crate::cards::Notation;
use crate::game::Amount;
use crate::game::notation::TypedTable;
use crate::solver::Detail;
use crate::study::boards::{Boards, parse_flops};
use crate::study::solution::{Amounts, Setup, Sizing, Start, Terms, deal_of};
use crate::study::{self, Player, TypedSpot};
use crate::text::{joined, quote};
use crate::tui::form::{AnyField, Field, Fields, Form};

const LINE: &str = "Or type a hand, such as: 40bb btn r2.5 bb c; Ks8d3c: x b33%";
const PREFLOP_LINE: &str =
    "Choose or type the betting before the flop, such as: 40bb ante co r2 bb c";
const FLOPS: &str = "So many, weighted to stand for all. Or type some: Ks8d3c,Th6h5s.";
const FIRST: &str = "Who acts first on every street. The others follow in the calculator's order.";
const POT: &str = "Type the pot at the start of the street, such as 5.5.";
const STACK: &str =
    "Type the effective stack, such as 97.5, or each player's from the first: 40,12,25.";
const BETS: &str = "Percent of the pot, as in 33,75,a (a is all in). Each player's: none/33,75.";
const RAISES: &str =
    "Multiples of the bet or percent of the pot: 2.5,75%,a. Each player's: 3/none.";
const LEADS: &str = "Bets into the last to bet on the street before, or else into the last player.";
const ACCURACY: &str = "Stop when a best response gains this percentage of the pot.";
const LATER: &str = "Buckets of hands are far quicker. Three or more players get them if need be.";
const RAKE_CAP: &str = "The most rake that a pot pays.";
const PAYOUTS: &str = "A tournament's prizes still to be won, from first place down: 50,30,20.";
const OTHERS: &str = "The stacks of its other players who are left; 40x25 is forty of 25.";
const BOUNTIES: &str = "What knocking out each player pays at once, from the first to act.";
const NO_SPOT: &str = "Type a line here, or 2 to 6 ranges and a board in the calculator (F2).";
const REPORT: &str = "Solves one spot on many flops, to show which are bet and whom they favour.";

/// A list of sizes, unless they are left to the solver.
type Sizes = Field<Option<String>>;

/// Makes a set-up, which takes a while if a line has to give the ranges.
pub type Recipe = Box<dyn FnOnce() -> anyhow::Result<Setup> + Send>;

pub struct GameFields {
    /// The ranges and the board, unless there is a line.
    pub spot: TypedSpot,
    /// What no field says of a game that came from a hand or a file.
    taken: Setup,
    line: Field<Option<String>>,
    /// Only a report has them.
    pub flops: Option<Field<Boards>>,
    /// The spot's place of the player who acts first.
    first: Field<usize>,
    pot: Field<Amount>,
    stack: Field<Amounts>,
    /// The bets, raises and leads of the flop, the turn and the river.
    sizes: [[Sizes; 3]; 3],
    /// How many of those streets the spot is past.
    past: usize,
    pub accuracy: Field<f64>,
    /// That of the buckets, if any.
    later: Field<Option<Detail>>,
    rake: Field<Option<f64>>,
    rake_cap: Field<Option<Amount>>,
    payouts: Field<Amounts>,
    others: Field<Amounts>,
    bounties: Field<Amounts>,
}

impl Fields for GameFields {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        let (has_line, past) = (self.has_line(), self.past());
        let mut all = self.line.all();
        all.extend(self.flops.iter_mut().flat_map(Field::all));
        if !has_line {
            all.extend::<[&mut dyn AnyField; _]>([&mut self.first, &mut self.pot, &mut self.stack]);
        }
        all.extend(self.sizes[past..].iter_mut().flatten().flat_map(Field::all));
        all.extend::<[&mut dyn AnyField; _]>([&mut self.accuracy, &mut self.later, &mut self.rake]);
        all.push(&mut self.rake_cap);
        let prizes = [&mut self.payouts, &mut self.others, &mut self.bounties];
        all.extend(prizes.into_iter().flat_map(Field::all));
        all
    }
}

pub fn form() -> Form<GameFields> {
    Form::new("Solver", NO_SPOT, fields()).labelled("solve", "back")
}

pub fn flops_form() -> Form<GameFields> {
    let lines = ["btn r2.5 bb c", "btn r2.5 sb r11 btn c", "utg r2.5 btn c"];
    let counts = [25, 49, 184, 1755].map(|count| (count, Boards::Subset(count)));
    let flops = |text: &str| match text.parse() {
        Ok(count @ 1..=1755) => Ok(Boards::Subset(count)),
        Ok(_) => bail!("there are 1 to 1755"),
        Err(_) => parse_flops(text, Notation::English).map(Boards::Named),
    };
    let flops = Field::new("Flops", FLOPS).named(counts).or_typed(flops);
    let mut fields = GameFields {
        line: (Field::new("Spot", PREFLOP_LINE).or_text(&lines)).option("the calculator's", None),
        flops: Some(flops.starting_at(49)),
        ..fields()
    };
    fields.later.set(Some(Detail::default()));
    Form::new("Flop report", REPORT, fields)
}

fn fields() -> GameFields {
    let list = |label, hint| Field::amounts(label, hint, &["none"]);
    let buckets = Detail::ALL.map(|it| (format!("{} buckets", it.name()), Some(it)));
    let bets = &["33", "50", "75", "33,75", "33,75,150,a", "none"][..];
    let raises = &["2.5", "3", "50%", "3,a", "a", "none"];
    let sizes = |street: &str| {
        let field = |name, hint, auto, examples| {
            Field::optional(format!("{street} {name}"), hint, auto).or_text(examples)
        };
        [
            field("bets", BETS, "auto", bets),
            field("raises", RAISES, "auto", raises),
            field("leads", LEADS, "as the bets", &["25", "33", "50", "none"]),
        ]
    };
    let spot = TypedSpot::default();
    GameFields {
        line: Field::optional("Spot", LINE, "these players").or_text(&[]),
        flops: None,
        first: first_to_act(&spot),
        taken: Setup::default(),
        spot,
        pot: Field::new("Pot", POT).or_typed(|text| Ok(text.parse()?)),
        stack: Field::amounts("Stack", STACK, &[]),
        sizes: ["Flop", "Turn", "River"].map(sizes),
        past: 0,
        accuracy: Field::new("Accuracy", ACCURACY)
            .options([1.0, 0.5, 0.25, 0.1])
            .or_typed(accuracy)
            .starting_at(0.5),
        later: Field::optional("Later streets", LATER, "exact").named(buckets),
        rake: Field::rake(),
        rake_cap: Field::optional("Rake cap", RAKE_CAP, "none").or_some(|it| Ok(it.parse()?)),
        payouts: list("Payouts", PAYOUTS),
        others: list("Others", OTHERS),
        bounties: list("Bounties", BOUNTIES),
    }
}

fn first_to_act(spot: &TypedSpot) -> Field<usize> {
    let option = |(seat, it): (usize, &Player)| (format!("{}. {}", seat + 1, it.name), seat);
    Field::new("First (OOP)", FIRST).named(spot.players.iter().enumerate().map(option))
}

fn accuracy(text: &str) -> anyhow::Result<f64> {
    match text.trim_end_matches('%').parse() {
        Ok(percent) if percent > 0.0 => Ok(percent),
        _ => bail!("{} is not a percentage above 0, such as 0.5", quote(text)),
    }
}

impl Form<GameFields> {
    /// Takes the players and money of `spot`. The sizes stay, and so does who is first.
    pub fn take(&mut self, spot: TypedSpot) {
        let (first, fields) = (self.fields.seats()[0], &mut self.fields);
        let is_solvable = |deal: &study::Deal| deal.board.len() >= 3 && fields.flops.is_none();
        let deal = deal_of(&spot).ok().filter(is_solvable);
        fields.past = deal.as_ref().map_or(0, |it| it.board.len() - 3);
        fields.first = first_to_act(&spot);
        (fields.first).set(if first < spot.players.len() { first } else { 0 });
        // The solver starts where the street does, before any bet that the calculator's player faces.
        let pot = (spot.check().stakes).map(|it| it.pot.saturating_sub(it.to_call).to_string());
        fields.pot.set_text(pot.unwrap_or_default());
        // Written afresh, since here a thousands mark would part two stacks.
        let stack = spot.text(study::Field::Stack).trim().parse::<Amount>();
        (fields.stack).set_text(stack.map(|it| it.to_string()).unwrap_or_default());
        let names = joined(spot.players.iter().map(|it| &it.name), ", ");
        (fields.spot, fields.taken) = (spot, Setup::default());
        if let Some(deal) = deal {
            fields.line.set(None);
            self.introduction = format!("The ranges of {names}, on {}.", joined(deal.board, ""));
        } else if fields.flops.is_none() {
            self.introduction = NO_SPOT.to_owned();
        }
        self.stop_typing();
    }

    pub fn take_setup(&mut self, setup: Setup) {
        let (Setup { start, sizing }, terms) = (&setup, &setup.start.terms);
        let mut spot = TypedSpot::default();
        spot.players.clear();
        for (at, range) in start.ranges.iter().enumerate() {
            let name = start.names.get(at).cloned();
            let name = name.unwrap_or(format!("Player {}", at + 1));
            spot.players.push(Player::named(name));
            spot.set_range(at, range);
        }
        spot.set_cards(study::Field::Board, &start.board);
        self.take(spot);

        let fields = &mut self.fields;
        fields.first.set(0);
        fields.pot.set_text(start.pot);
        fields.stack.set_text(joined(&start.stacks, ","));
        for (kind, (_, lists)) in sizing.lists().into_iter().enumerate() {
            for (street, list) in lists.iter().enumerate() {
                fields.sizes[street][kind].set_some(list.as_ref());
            }
        }
        fields.later.set(sizing.detail);
        fields.rake.set_some(terms.rake);
        fields.rake_cap.set_some(terms.rake_cap);
        for (field, amounts) in [
            (&mut fields.payouts, &terms.payouts),
            (&mut fields.others, &terms.others),
            (&mut fields.bounties, &terms.bounties),
        ] {
            field.set_some((!amounts.0.is_empty()).then(|| joined(&amounts.0, ",")));
        }
        fields.taken = setup;
    }
}

impl GameFields {
    pub fn has_line(&self) -> bool {
        matches!(self.line.value(), Ok(Some(_)))
    }

    fn past(&self) -> usize {
        if self.has_line() { 0 } else { self.past }
    }

    /// The spot's places of the players, in the order of play.
    pub fn seats(&self) -> Vec<usize> {
        let (first, players) = (self.first.value().unwrap_or(0), self.spot.players.len());
        (first..players).chain(0..first).collect()
    }

    fn start(&self) -> anyhow::Result<Start> {
        let (deal, seats, taken) = (deal_of(&self.spot)?, self.seats(), &self.taken.start);
        let (pot, stacks) = (self.pot.value()?, self.stack.value()?.0);
        ensure!(
            seats[0] == 0 || taken.played.is_empty() && taken.side_stakes.iter().all_equal(),
            "first: that is not who was first in this hand"
        );
        // The actions and side pots of a hand mean nothing with other chips.
        let is_same = pot == taken.pot && stacks == taken.stacks;
        let name = |&seat: &usize| self.spot.players[seat].name.clone();
        Ok(Start {
            ranges: seats.iter().map(|&it| deal.ranges[it].clone()).collect(),
            names: seats.iter().map(name).collect(),
            board: deal.board,
            played: taken.played.iter().copied().filter(|_| is_same).collect(),
            side_stakes: (taken.side_stakes.iter().copied().filter(|_| is_same)).collect(),
            pot,
            stacks,
            ..taken.clone()
        })
    }

    pub fn recipe(&self) -> anyhow::Result<Recipe> {
        let terms = Terms {
            rake: self.rake.value()?,
            rake_cap: self.rake_cap.value()?,
            payouts: self.payouts.value()?,
            others: self.others.value()?,
            bounties: self.bounties.value()?,
        };
        let mut lists: [[_; 3]; 3] = Default::default();
        for (street, fields) in self.sizes.iter().enumerate().skip(self.past()) {
            for (kind, field) in fields.iter().enumerate() {
                lists[kind][street] = field.value()?;
            }
        }
        let [bets, raises, leads] = lists;
        let sizing = Sizing {
            detail: self.later.value()?,
            bets,
            raises,
            leads,
            ..self.taken.sizing.clone()
        };
        let (line, is_report) = (self.line.value()?, self.flops.is_some());
        let start = match line {
            Some(_) => Start::default(),
            None => self.start()?,
        };
        Ok(Box::new(move || {
            let start = match line {
                Some(line) if is_report => {
                    Start::before_the_flop(&line, TypedTable::default(), &terms)?
                }
                Some(line) => Start::of_line(&line, &TypedTable::default(), &terms, None)?,
                None => Start { terms, ..start },
            };
            Ok(Setup { start, sizing })
        }))
    }
}
