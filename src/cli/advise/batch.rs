//! `railbird advise --batch`: the advice for each spot of a file, as soon as it is known.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, anyhow};
use clap::{Args, FromArgMatches};
use serde_json::Value;

use super::spot::SpotArgs;
use crate::adviser::Advice;
use crate::cancel::Cancel;
use crate::cli::batch::Batch;
use crate::cli::hands;
use crate::cli::support::{self, Status};
use crate::game::Spot;
use crate::history::begins_a_history;
use crate::report::advice;
use crate::store::Source;

/// The spot that one line's arguments describe. What it leaves out is as in `shared`.
fn typed(line: &str, shared: &SpotArgs) -> anyhow::Result<Spot> {
    let (mut args, words) = (shared.clone(), shell_words::split(line)?);
    let command = SpotArgs::augment_args_for_update(clap::Command::new("advise"));
    let command = command.no_binary_name(true).disable_help_flag(true);
    let matches = command.try_get_matches_from(words);
    if let Err(error) = matches.and_then(|it| args.update_from_arg_matches(&it)) {
        let text = error.to_string();
        let first = text.lines().next().unwrap_or_default();
        return Err(anyhow!("{:.200}", first.trim_start_matches("error: ")));
    }
    args.spot()
}

pub fn run(
    path: &Path,
    shared: &SpotArgs,
    json: Option<impl Fn(&Spot, &Advice) -> Value>,
    ask: impl Fn(&Spot, &Cancel) -> anyhow::Result<Advice>,
) -> anyhow::Result<Status> {
    let mut batch = Batch::start()?;
    let (source, interrupted) = (Source::open(path)?, batch.interrupted.clone());
    let (name, mut lines) = (source.name, source.lines);
    let is_blank = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let mut head = Vec::new();
    while head.last().is_none_or(|line: &String| is_blank(line)) {
        let line = lines.next_line()?;
        head.push(line.with_context(|| format!("{name} has no spots"))?);
    }
    let is_history = head.last().is_some_and(|line| begins_a_history(line));
    lines.put_back(head);

    // Answers the spot at a place in the file, and says whether to go on.
    let mut answer = |place: String, spot: anyhow::Result<Spot>| {
        batch.spot(format!("{name}{place}"), |number, out| {
            let spot = spot?;
            match ask(&spot, &interrupted) {
                _ if interrupted.is_cancelled() => {}
                answer if let Some(json) = &json => {
                    let mut result = json(&spot, &answer?);
                    result["spot"] = number.into();
                    writeln!(out, "{result}")?;
                }
                answer => writeln!(out, "{number:>4}  {}", advice::summary(&spot, &answer?))?,
            }
            Ok(())
        })?;
        anyhow::Ok(!interrupted.is_cancelled())
    };
    if is_history {
        shared.check_for_history()?;
        for history in hands::among(lines) {
            let name = history.as_ref().ok().and_then(|it| it.name.as_ref());
            let place = name.map_or(String::new(), |hand| format!(", hand {hand:.80}"));
            if !answer(place, history.and_then(|it| shared.at(it)))? {
                break;
            }
        }
    } else {
        while let Some(line) = lines.next_line().with_context(|| name.clone())? {
            // A sheet may have other columns, and a heading, beside the arguments.
            let text = line.split('\t').next().unwrap_or_default();
            let is_spot = !is_blank(text) && !text.eq_ignore_ascii_case("arguments");
            if is_spot && !answer(format!(", line {}", lines.number()), typed(text, shared))? {
                break;
            }
        }
    }
    Ok(match interrupted.is_cancelled() {
        true => support::interrupted(format!("; {} spots are done", batch.count - 1)),
        false => batch.finish(),
    })
}
