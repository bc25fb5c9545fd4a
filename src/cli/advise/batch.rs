//! `railbird advise --batch`: the advice for each spot of a file, as soon as it is known.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, anyhow, ensure};
use clap::{Args, FromArgMatches};

use super::show;
use super::spot::SpotArgs;
use crate::adviser::Advice;
use crate::cancel::Cancel;
use crate::cli::{Status, support};
use crate::game::Spot;
use crate::history::{Reader, opens_a_hand};
use crate::store::Source;

/// The spot that one line's arguments describe. What it leaves out is as in `shared`.
fn typed(line: &str, shared: &SpotArgs) -> anyhow::Result<Spot> {
    let command =
        SpotArgs::augment_args_for_update(clap::Command::new("advise").no_binary_name(true));
    let matches = command
        .disable_help_flag(true)
        .try_get_matches_from(shell_words::split(line)?);
    let first_line = |error: clap::Error| {
        let text = error.to_string();
        anyhow!(
            "{:.200}",
            text.lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches("error: ")
        )
    };
    let mut args = shared.clone();
    args.update_from_arg_matches(&matches.map_err(first_line)?)
        .map_err(first_line)?;
    args.spot()
}

pub fn run(
    path: &Path,
    shared: &SpotArgs,
    json: bool,
    ask: impl Fn(&Spot) -> anyhow::Result<Advice>,
    cancel: &Cancel,
    waiting: &AtomicBool,
) -> anyhow::Result<Status> {
    let Source {
        name, mut lines, ..
    } = Source::open(path)?;
    let is_blank = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let mut head = Vec::new();
    while head.last().is_none_or(|line: &String| is_blank(line)) {
        head.push(
            lines
                .next_line()?
                .with_context(|| format!("{name} has no spots"))?,
        );
    }
    let first = head.last().map_or("", |line| line.trim());
    let is_history = first.starts_with(['[', '{', '*'])
        || first.starts_with("Game #")
        || opens_a_hand(first)
        || first.split_whitespace().nth(1) == Some("=");
    lines.put_back(head);
    // Each spot comes with its place in the file.
    let spots: Box<dyn Iterator<Item = (String, anyhow::Result<Spot>)>> = if is_history {
        shared.check_for_history()?;
        let hands = Reader::new(lines).hands(|unread| support::warn(unread));
        Box::new(hands.map(|history| {
            let name = history.as_ref().ok().and_then(|it| it.name.as_ref());
            let place = name.map_or(String::new(), |hand| format!(", hand {hand:.80}"));
            let spot = history.map_err(Into::into).and_then(|it| shared.at(it));
            (place, spot)
        }))
    } else {
        let mut failed = false;
        Box::new(std::iter::from_fn(move || {
            while !failed {
                let line = lines.next_line().transpose()?;
                let place = format!(", line {}", lines.number());
                failed = line.is_err();
                // A sheet may have other columns, and a heading, beside the arguments.
                match line
                    .as_ref()
                    .map(|line| line.split('\t').next().unwrap_or_default())
                {
                    Ok(text) if is_blank(text) || text.eq_ignore_ascii_case("arguments") => {}
                    Ok(text) => return Some((place, typed(text, shared))),
                    Err(error) => return Some((place, Err(anyhow!("{error}")))),
                }
            }
            None
        }))
    };

    let (mut count, mut bad) = (0u64, 0u64);
    for (place, spot) in spots {
        waiting.store(false, Ordering::SeqCst);
        count += 1;
        let advised = spot.and_then(|spot| Ok((ask(&spot)?, spot)));
        if cancel.is_cancelled() {
            support::note(format_args!("interrupted; {} spots are done", count - 1));
            return Ok(Status::Interrupted);
        }
        match advised {
            Ok((advice, spot)) if json => {
                let mut result = show::json(&spot, &advice);
                result["spot"] = count.into();
                support::print_json(&result)?;
            }
            Ok((advice, spot)) => writeln!(
                io::stdout(),
                "{count:>4}  {}",
                show::summary(&spot, &advice)
            )?,
            Err(error) => {
                bad += 1;
                support::report(format_args!("{name}{place}: {error:#}"));
            }
        }
        waiting.store(true, Ordering::SeqCst);
    }
    ensure!(
        bad == 0,
        "{bad} of {count} spots had the errors above; the others are done"
    );
    Ok(Status::Done)
}
