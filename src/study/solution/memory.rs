//! How much memory a solve may take, and what to trim from one that needs more.

use anyhow::bail;
use bytesize::ByteSize;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::game::Street;
use crate::solver::{Game, Plan, Side};

/// The part of the free memory that a solve may take unless told otherwise.
const PART_OF_FREE: f64 = 0.8;

/// A size for people to read: `146 MB`.
pub fn bytes(count: u64) -> String {
    ByteSize(count).display().si().to_string()
}

/// The bytes that a solve on so many `threads` may take: what is `allowed`, or else most of what is
/// free. Either way it stays within any limit that the system has set for this process.
pub fn memory_limit(allowed: Option<u64>, threads: usize) -> anyhow::Result<u64> {
    #[cfg(target_os = "linux")]
    let room = super::limits::room(threads);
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

/// The plan of `game`, unless solving it on `threads` threads would take more than `limit` bytes.
pub fn plan_within(game: &Game, threads: usize, limit: u64) -> anyhow::Result<Plan> {
    let plan = Plan::new(game)?;
    let needed = plan.memory(threads);
    if needed <= limit {
        return Ok(plan);
    }
    let mut trims: Vec<_> = trims(game)
        .filter_map(|(name, game)| Some((Plan::new(&game).ok()?.memory(threads), name)))
        .filter(|&(memory, _)| memory < needed)
        .collect();
    trims.sort();
    let mut advice: Vec<_> = trims
        .iter()
        .take(3)
        .map(|(memory, name)| format!("{name} ({})", bytes(*memory)))
        .collect();
    advice.push("narrower ranges".to_owned());
    bail!(
        "the tree needs {}, which is over the memory limit of {}; try {}",
        bytes(needed),
        bytes(limit),
        advice.join(", or ")
    )
}

/// Smaller games, each with what was trimmed.
fn trims(game: &Game) -> impl Iterator<Item = (String, Game)> {
    let streets = Street::ALL
        .into_iter()
        .filter(|&street| street >= game.street());
    streets.flat_map(move |street| {
        let sizes = Side::BOTH.map(|side| game.sizes.of(side.seat(), street));
        let mut trims = Vec::new();
        if sizes.iter().any(|it| it.bets.len() > 1) {
            let trimmed = game.clone().bets(street, &Side::BOTH, "66").cloned();
            trims.extend(trimmed.map(|it| (format!("one size of {street} bet"), it)));
        }
        if sizes.iter().any(|it| it.raises.len() > 0) {
            let trimmed = game.clone().raises(street, &Side::BOTH, "a").cloned();
            trims.extend(trimmed.map(|it| (format!("only all in as a {street} raise"), it)));
        }
        trims
    })
}
