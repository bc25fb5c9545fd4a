//! The trainer screen: a seat at a table, with each decision graded at once.

mod session;
mod view;

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::form::{Field, Form, Launcher};
use crate::game::Position;
use crate::strategy::StrategySpec;
use crate::study::trainer::{Drill, Exercise};
use crate::text::quote;
use session::Session;

/// The stacks that an exercise may have, in big blinds.
const STACKS: std::ops::RangeInclusive<u64> = 5..=1000;

pub type TrainerScreen = Launcher<ExerciseFields, Session>;

fields! {
    pub struct ExerciseFields {
        drill: Field<Drill>,
        position: Field<Option<Position>>,
        opponents: Field<String>,
        seats: Field<usize>,
        stack: Field<u64>,
        seed: Field<Option<u64>>,
    }
}

pub fn screen(data: Option<&Path>) -> TrainerScreen {
    const INTRODUCTION: &str = "Play, and have each decision graded against the equilibrium. \
        The hands are saved, so that Stats and Review show your progress.";
    const DRILL: &str = "Whole hands, or one kind of spot again and again.";
    const POSITION: &str = "Where you sit when you practise being first in.";
    const OPPONENTS: &str = "A built-in player, or type FILE.toml or exec:COMMAND.";
    const STACK: &str = "In big blinds; choose or type. Push or fold has 4 to 10.";
    let position = |field: Field<_>, name| field.option(name, Position::named(name));
    let fields = ExerciseFields {
        drill: Field::new("Practise", DRILL).options(Drill::ALL),
        position: (["UTG", "HJ", "CO", "BTN", "SB"].into_iter())
            .fold(Field::optional("Position", POSITION, "any"), position),
        opponents: Field::new("Opponents", OPPONENTS)
            .options(StrategySpec::built_in_names())
            .or_path(Ok)
            .starting_at("equilibrium"),
        seats: Field::seats("The size of the table."),
        stack: Field::new("Stacks", STACK)
            .options([20u64, 40, 100, 200])
            .or_typed(stack)
            .starting_at(100),
        seed: Field::seed("Type a number to be dealt the same cards again."),
    };
    let (form, data) = (
        Form::new("Trainer", INTRODUCTION, fields),
        data.map(Path::to_owned),
    );
    Launcher::new(form, move |fields| start(fields, data.clone()))
}

fn stack(text: &str) -> anyhow::Result<u64> {
    let (least, most) = STACKS.into_inner();
    let stack = text.parse().ok().filter(|stack| STACKS.contains(stack));
    let text = quote(text);
    stack.with_context(|| format!("{text} is not a whole number from {least} to {most}"))
}

fn start(fields: &ExerciseFields, data: Option<PathBuf>) -> anyhow::Result<Session> {
    let opponent: StrategySpec = fields.opponents.value()?.parse().context("opponents")?;
    let exercise = Exercise {
        drill: match fields.drill.value()? {
            Drill::FirstIn(_) => Drill::FirstIn(fields.position.value()?),
            drill => drill,
        },
        opponent: opponent.silenced(),
        seats: fields.seats.value()?,
        stack: fields.stack.value()?,
        seed: fields.seed.or_random()?,
    };
    Ok(Session::start(exercise, data))
}
