//! The trainer screen: a seat at a table, with each decision graded at once.

mod session;
mod view;

use std::path::{Path, PathBuf};

use anyhow::Context;
use strum::VariantArray;

use super::form::{AnyField, Field, Fields, Form, Launcher};
use super::solver::files;
use crate::game::notation::TypedTable;
use crate::game::{Amount, Street};
use crate::strategy::StrategySpec;
use crate::study::review::Selection;
use crate::study::solution::{Amounts, Terms};
use crate::study::trainer::{self, Drill, Exercise, Pot};
use session::Session;

const INTRODUCTION: &str = "Each decision is graded at once, and what you miss comes back.";
const DRILL: &str = "Whole hands, a kind of spot, a line, a saved solution, or your own mistakes.";
const LINE: &str = "Choose or type a line. The cards that it leaves out are dealt at random.";
const HANDS: &str = "Type or drop a site's file or folder. In Review, t drills the hands on show.";
const STREET: &str = "The equilibrium plays your seat up to this street.";
const POSITION: &str =
    "Where you sit. Choose one, or type another, such as lj, or ip for a solution.";
const OPPONENTS: &str = "A built-in player, or type FILE.toml or exec:COMMAND.";
const STACKS: &str = "Big blinds, for all or for each from the first to act: 25,12,9,30.";
const RAKE_CAP: &str = "The most rake that a pot pays, in big blinds.";
const PAYOUTS: &str = "A tournament's prizes still to be won, from first place down.";
const OTHERS: &str = "The stacks at its other tables; 40x25 is forty of 25.";
const CLOSE: &str = "Whether most plain decisions, such as obvious folds, are passed over.";
const OWN: &str = "Your ranges are those saved under a decision's name, such as btn-open.";

pub type TrainerScreen = Launcher<ExerciseFields, Session>;

/// The kinds of [`Drill`].
#[derive(Clone, Copy, PartialEq, strum::Display, VariantArray)]
enum Kind {
    #[strum(to_string = "whole hands")]
    Table,
    #[strum(to_string = "a pot")]
    Pot,
    #[strum(to_string = "a line")]
    Line,
    #[strum(to_string = "a solution")]
    Solution,
    #[strum(to_string = "my mistakes")]
    Mistakes,
    #[strum(to_string = "first in")]
    FirstIn,
    #[strum(to_string = "big blind")]
    BigBlind,
    #[strum(to_string = "push or fold")]
    PushOrFold,
}

pub struct ExerciseFields {
    data: Option<PathBuf>,
    kind: Field<Kind>,
    pot: Field<Pot>,
    line: Field<String>,
    solution: Field<PathBuf>,
    hands: Field<PathBuf>,
    street: Field<Street>,
    position: Field<Option<String>>,
    opponents: Field<String>,
    seats: Field<usize>,
    stacks: Field<Amounts>,
    ante: Field<Amount>,
    rake: Field<Option<f64>>,
    rake_cap: Field<Option<Amount>>,
    payouts: Field<Amounts>,
    others: Field<Amounts>,
    favours_close: Field<bool>,
    by_own_ranges: Field<bool>,
    seed: Field<Option<u64>>,
}

impl Fields for ExerciseFields {
    /// Only those that the kind of drill has a use for.
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        let kind = self.kind.value().unwrap_or(Kind::Table);
        let at_table = !matches!(kind, Kind::Solution | Kind::Mistakes);
        let has_opponents = matches!(kind, Kind::Table | Kind::Pot | Kind::Line);
        let all: [(&mut dyn AnyField, bool); 18] = [
            (&mut self.kind, true),
            (&mut self.pot, kind == Kind::Pot),
            (&mut self.line, kind == Kind::Line),
            (&mut self.solution, kind == Kind::Solution),
            (&mut self.hands, kind == Kind::Mistakes),
            (&mut self.street, kind.has_street()),
            (&mut self.position, kind.has_position()),
            (&mut self.opponents, has_opponents),
            (&mut self.seats, at_table),
            (&mut self.stacks, at_table),
            (&mut self.ante, at_table),
            (&mut self.rake, at_table),
            (&mut self.rake_cap, at_table),
            (&mut self.payouts, at_table),
            (&mut self.others, at_table),
            (&mut self.favours_close, kind != Kind::Mistakes),
            (&mut self.by_own_ranges, at_table),
            (&mut self.seed, true),
        ];
        all.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }
}

impl Kind {
    fn has_street(self) -> bool {
        matches!(self, Kind::Pot | Kind::Line | Kind::Solution)
    }

    fn has_position(self) -> bool {
        !matches!(self, Kind::BigBlind | Kind::Mistakes)
    }
}

pub fn screen(data: Option<&Path>) -> TrainerScreen {
    let one = Amount::new(1.0).unwrap_or_default();
    let training = data.unwrap_or(Path::new("")).join(trainer::FOLDER);
    let lines = ["btn r2.5 bb c", "btn r2.5 bb c; x b33%", "co r2.5 btn"];
    let fields = ExerciseFields {
        data: data.map(Path::to_owned),
        kind: Field::new("Practise", DRILL).options(Kind::VARIANTS.to_vec()),
        pot: Field::new("Pot", "By the betting before the flop.").options(Pot::VARIANTS.to_vec()),
        line: (Field::new("Line", LINE).options(lines)).or_typed(|text| Ok(text.to_owned())),
        solution: files::saved_solution(files::folder(data)),
        hands: (Field::new("Hands", HANDS).option("my training", training))
            .or_path(|path| Ok(path.into())),
        street: (Field::new("Street", STREET).option("the first", Street::Preflop))
            .options([Street::Turn, Street::River]),
        position: Field::optional("Position", POSITION, "any")
            .or_text(&["UTG", "HJ", "CO", "BTN", "SB", "BB"]),
        opponents: Field::new("Opponents", OPPONENTS)
            .options(StrategySpec::built_in_names())
            .or_path(Ok)
            .starting_at("equilibrium"),
        seats: Field::seats("The size of the table."),
        stacks: Field::amounts("Stacks", STACKS, &["20", "40", "100", "200"]).starting_at(100),
        ante: (Field::new("Ante", "What the big blind antes for the table.")
            .option("none", Amount::ZERO)
            .option(one, one))
        .or_typed(|it| Ok(it.parse()?)),
        rake: Field::rake(),
        rake_cap: Field::optional("Rake cap", RAKE_CAP, "none").or_some(|it| Ok(it.parse()?)),
        payouts: Field::amounts("Payouts", PAYOUTS, &["none", "50,30,20"]),
        others: Field::amounts("Others", OTHERS, &["none"]),
        favours_close: (Field::new("Deal", CLOSE).option("close decisions more often", true))
            .option("all hands alike", false),
        by_own_ranges: (Field::new("Preflop by", OWN).option("the equilibrium", false))
            .option("my own ranges", true),
        seed: Field::seed("Type a number to be dealt the same cards again."),
    };
    Launcher::new(Form::new("Trainer", INTRODUCTION, fields), |fields| {
        fields.start(fields.drill()?)
    })
}

pub fn drill(screen: &mut TrainerScreen, selection: Box<Selection>) {
    screen.session = None;
    screen.form.fields.kind.set(Kind::Mistakes);
    screen.form.fields.hands.set_text(selection.path.display());
    screen.form.stop_typing();
    screen.begin(screen.form.fields.start(Drill::Mistakes(selection)));
}

impl ExerciseFields {
    fn drill(&self) -> anyhow::Result<Drill> {
        Ok(match self.kind.value()? {
            Kind::Table => Drill::Table,
            Kind::FirstIn => Drill::FirstIn,
            Kind::BigBlind => Drill::BigBlind,
            Kind::PushOrFold => Drill::PushOrFold,
            Kind::Pot => Drill::Pot(self.pot.value()?),
            Kind::Line => Drill::Line(self.line.value()?),
            Kind::Solution => Drill::Solution(self.solution.value()?),
            Kind::Mistakes => Drill::Mistakes(Box::new(Selection {
                path: self.hands.value()?,
                player: None,
                filter: Default::default(),
                data: self.data.clone(),
            })),
        })
    }

    fn start(&self, drill: Drill) -> anyhow::Result<Session> {
        let (kind, stacks) = (self.kind.value()?, self.stacks.value()?.0);
        let opponent: StrategySpec = self.opponents.value()?.parse().context("opponents")?;
        let exercise = Exercise {
            street: match kind.has_street() {
                true => self.street.value()?,
                false => Street::Preflop,
            },
            position: self.position.value()?.filter(|_| kind.has_position()),
            opponent: opponent.silenced(),
            table: TypedTable {
                seats: Some(self.seats.value()?).filter(|_| stacks.len() == 1),
                big_blind_ante: self.ante.value()?,
                stacks,
                ..TypedTable::default()
            },
            terms: Terms {
                rake: self.rake.value()?,
                rake_cap: self.rake_cap.value()?,
                payouts: self.payouts.value()?,
                others: self.others.value()?,
                ..Terms::default()
            },
            favours_close: self.favours_close.value()?,
            by_own_ranges: self.by_own_ranges.value()?
                && !matches!(kind, Kind::Solution | Kind::Mistakes),
            seed: self.seed.or_random()?,
            drill,
        };
        Ok(Session::start(exercise, self.data.clone()))
    }
}
