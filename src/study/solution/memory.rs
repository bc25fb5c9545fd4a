//! How much memory a solve may take, and what to trim from one that needs more.

use anyhow::bail;
use bytesize::ByteSize;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::game::Street;
use crate::solver::{Detail, Game, Plan};

/// The part of the free memory that a solve may take unless told otherwise.
const PART_OF_FREE: f64 = 0.8;
/// Unless a limit is given, three or more players are solved exactly only in so many bytes. That
/// takes a minute or two, where buckets take a second.
const MOST_FOR_MULTIWAY: u64 = 500_000_000;

/// A size for people to read: `146 MB`.
pub fn bytes(count: u64) -> String {
    ByteSize(count).display().si().to_string()
}

/// Says that what is `needed`, or so much `more`, is over the `limit`.
pub(super) fn excess(needed: u64, more: &str, limit: u64) -> String {
    let (needed, limit) = (bytes(needed), bytes(limit));
    format!("needs {needed}{more}, which is over the memory limit of {limit}")
}

/// So many `threads`, or with 0 one for each core.
pub fn threads_or_cores(threads: usize) -> usize {
    match threads {
        0 => std::thread::available_parallelism().map_or(1, usize::from),
        _ => threads,
    }
}

/// The bytes that a solve on so many `threads` may take: what is `allowed`, or else most of what is
/// free. Either way it stays within any limit that the system has set for this process.
pub fn memory_limit(allowed: Option<u64>, threads: usize) -> anyhow::Result<u64> {
    #[cfg(target_os = "linux")]
    let room = super::limits::room(threads_or_cores(threads));
    #[cfg(not(target_os = "linux"))]
    let (room, _) = (u64::MAX, threads);
    if let Some(allowed) = allowed {
        return Ok(allowed.min(room));
    }
    let mut system = System::new()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // What macOS calls available includes other programs' active pages. What it calls used is
    // their own pages, with the wired and the compressed ones.
    let free = match cfg!(target_os = "macos") {
        true => system.total_memory().saturating_sub(system.used_memory()),
        false => system.available_memory(),
    };
    Ok((free.min(room) as f64 * PART_OF_FREE) as u64)
}

/// The usual [`memory_limit`] on every core, once so many bytes have been `freed`.
pub fn limit_after(freed: u64) -> anyhow::Result<u64> {
    Ok(memory_limit(None, 0)? + (freed as f64 * PART_OF_FREE) as u64)
}

/// The bytes that this process takes already, or 0 if the system does not say.
pub fn own_memory() -> u64 {
    let resident = || {
        let (pid, mut system) = (sysinfo::get_current_pid().ok()?, System::new().ok()?);
        let wanted = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        Some(system.process(pid)?.memory())
    };
    resident().unwrap_or(0)
}

/// The plan of `game`, unless solving it on `threads` threads would take more than the
/// [`memory_limit`]. A game of three or more players that is too large to solve exactly becomes depth-limited.
pub fn plan_within(game: &Game, threads: usize, allowed: Option<u64>) -> anyhow::Result<Plan> {
    plan_under(game, threads, memory_limit(allowed, threads)?, allowed)
}

/// The same for a `limit` that is known, and that the user may have set as `allowed`.
pub fn plan_under(
    game: &Game,
    threads: usize,
    limit: u64,
    allowed: Option<u64>,
) -> anyhow::Result<Plan> {
    let plan = Plan::new(game)?;
    let (needed, mut limited) = (plan.memory(threads), game.clone());
    let is_other =
        limited.depth_limited(Detail::default()).detail.is_some() && game.detail.is_none();
    if is_other && game.ranges.len() > 2 && needed > limit.min(allowed.unwrap_or(MOST_FOR_MULTIWAY))
    {
        drop(plan);
        return plan_under(&limited, threads, limit, allowed);
    } else if needed <= limit {
        return Ok(plan);
    }
    let smaller = |(name, game): (String, Game)| {
        let memory = Plan::new(&game).ok()?.memory(threads);
        (memory < needed).then_some((memory, name))
    };
    let mut trims: Vec<_> = trims(game).filter_map(smaller).collect();
    trims.sort();
    trims.truncate(3);
    let limited = is_other.then(|| ("a depth-limited solve".to_owned(), limited));
    trims.extend(limited.and_then(smaller));
    let trims = trims
        .iter()
        .map(|(memory, name)| format!("{name} ({}), or ", bytes(*memory)));
    let (why, advice) = (excess(needed, "", limit), String::from_iter(trims));
    bail!("the tree {why}; try {advice}narrower ranges")
}

/// Smaller games, each with what was trimmed.
fn trims(game: &Game) -> impl Iterator<Item = (String, Game)> {
    let streets = Street::ALL[game.street() as usize..].iter();
    streets.flat_map(move |&street| {
        let (sides, mut trims) = (game.sides(), Vec::new());
        let sizes = Vec::from_iter(sides.iter().map(|it| game.sizes.of(it.seat(), street)));
        if sizes.iter().any(|it| it.bets.len() > 1) {
            let trimmed = game.clone().bets(street, &sides, "66").cloned();
            trims.extend(trimmed.map(|it| (format!("one size of {street} bet"), it)));
        }
        if sizes.iter().any(|it| it.raises.len() > 0) {
            let trimmed = game.clone().raises(street, &sides, "a").cloned();
            trims.extend(trimmed.map(|it| (format!("only all in as a {street} raise"), it)));
            let trimmed = game.clone().raises(street, &sides, "none").cloned();
            let trimmed = trimmed.into_iter().filter(|_| sides.len() > 2);
            trims.extend(trimmed.map(|it| (format!("no {street} raises"), it)));
        }
        trims
    })
}
