//! `railbird advise --batch`: the advice for each spot of a file, as soon as it is known.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, anyhow, ensure};
use clap::{Args, FromArgMatches};

use super::desk::Desk;
use super::show;
use super::spot::SpotArgs;
use crate::cli::{Status, support};
use crate::history::{Reader, opens_a_hand};
use crate::store::Source;
use crate::study::Inquiry;

/// One spot: where it is in the file, and what it asks, with the arguments that hold for it.
type Spot = (String, anyhow::Result<(Inquiry, SpotArgs)>);

/// The spot that one line's arguments describe. What it leaves out is as in `shared`.
fn typed(line: &str, shared: &SpotArgs) -> anyhow::Result<(Inquiry, SpotArgs)> {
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
    Ok((args.inquiry()?, args))
}

pub fn run(
    path: &Path,
    shared: &SpotArgs,
    desk: &Desk,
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
    let spots: Box<dyn Iterator<Item = Spot>> = if is_history {
        Box::new(
            Reader::new(lines)
                .hands(|unread| support::warn(unread))
                .map(|history| match history {
                    Ok(history) => (
                        history
                            .name
                            .map_or(String::new(), |hand| format!(", hand {hand:.80}")),
                        Inquiry::at(&history.hand, None, history.decimals)
                            .map(|it| (it, shared.clone()))
                            .map_err(Into::into),
                    ),
                    Err(error) => (String::new(), Err(error.into())),
                }),
        )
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
        let advised = spot.and_then(|(inquiry, args)| {
            let advice = desk.ask(&inquiry, &args.assumptions(&inquiry)?)?;
            Ok((inquiry, advice))
        });
        if desk.is_interrupted() {
            support::note(format_args!("interrupted; {} spots are done", count - 1));
            return Ok(Status::Interrupted);
        }
        match advised {
            Ok((inquiry, advice)) if desk.json => {
                let mut result = show::json(&inquiry, &advice);
                result["spot"] = count.into();
                support::print_json(&result)?;
            }
            Ok((inquiry, advice)) => writeln!(
                io::stdout(),
                "{count:>4}  {}",
                show::summary(&inquiry, &advice)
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
