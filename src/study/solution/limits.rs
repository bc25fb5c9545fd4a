//! The memory that Linux will still give this process, under its resource limits and its cgroups.
//!
//! sysinfo reads cgroups too, but counts their file cache as used, though the kernel gives that up.

use std::fs;
use std::path::{Path, PathBuf};

/// A thread's stack, and as much again for its guard page and scratch space.
const THREAD_BYTES: u64 = 4 << 20;
/// What the process takes beside the tree, such as a node's figures and the buffers of a saved file.
const SPARE_BYTES: u64 = 16 << 20;

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The number that follows `key` at the start of a line. A limit that is not set has a word there.
fn figure(text: &str, key: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_whitespace().next()?.parse().ok()
}

/// The bytes left for a solve on so many `threads`.
pub fn room(threads: usize) -> u64 {
    let (limits, status) = (read("/proc/self/limits"), read("/proc/self/status"));
    let rlimits = [
        ("Max address space", "VmSize:"),
        ("Max data size", "VmData:"),
    ];
    let left = |(limit, used)| {
        let taken = 1024 * figure(&status, used)? + threads as u64 * THREAD_BYTES;
        Some(figure(&limits, limit)?.saturating_sub(taken))
    };
    let by_rlimit = rlimits.into_iter().filter_map(left).min();
    #[cfg(target_env = "gnu")]
    if by_rlimit.is_some() {
        // glibc would reserve 64 MB of addresses for each thread's heap.
        // SAFETY: `mallopt` takes the allocator's lock, and only sets a number.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
    let by_cgroup = cgroup_room(&read("/proc/self/cgroup"), &read("/proc/self/mountinfo"));
    let least = by_rlimit.into_iter().chain(by_cgroup).min();
    least.map_or(u64::MAX, |room| room.saturating_sub(SPARE_BYTES))
}

/// The least room in the process's cgroup and in any above it, whose other members count too.
fn cgroup_room(memberships: &str, mounts: &str) -> Option<u64> {
    let folders = mounts
        .lines()
        .filter_map(|mount| cgroup_folders(memberships, mount));
    folders.flatten().filter_map(|it| room_in(&it)).min()
}

/// The folders of the process's cgroup and its ancestors, if `mount` is that of a memory controller.
fn cgroup_folders(memberships: &str, mount: &str) -> Option<Vec<PathBuf>> {
    let (place, kind) = mount.split_once(" - ")?;
    let has = |list: &str, name: &str| list.split([',', ' ']).any(|it| it == name);
    let controller = match kind.split(' ').next()? {
        "cgroup2" => "",
        "cgroup" if has(kind, "memory") => "memory",
        _ => return None,
    };
    let own = memberships.lines().find_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        has(controllers, controller).then_some(Path::new(path))
    })?;
    let mut fields = place.split(' ').skip(3);
    let (root, point) = (fields.next()?, Path::new(fields.next()?));
    let below = own.strip_prefix(root).ok()?.ancestors();
    Some(below.map(|part| point.join(part)).collect())
}

fn room_in(folder: &Path) -> Option<u64> {
    let number = |file: &&str| figure(&read(folder.join(file)), "");
    // Past `memory.high` a process is not killed, but is slowed to a standstill.
    let limits = ["memory.max", "memory.high", "memory.limit_in_bytes"];
    let limit = limits.iter().filter_map(number).min()?;
    let used = (["memory.current", "memory.usage_in_bytes"].iter()).find_map(number)?;
    let stat = read(folder.join("memory.stat"));
    // In version 1 only the totals include the cgroups below.
    let cache = ["active_file ", "inactive_file "]
        .map(|key| figure(&stat, &format!("total_{key}")).or(figure(&stat, key)));
    Some(limit.saturating_sub(used.saturating_sub(cache.into_iter().flatten().sum())))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The room in a mount of this `kind` that shows the cgroups from `root` down, and has these files.
    fn room_among(membership: &str, root: &str, kind: &str, files: &[(&str, &str)]) -> Option<u64> {
        let point = tempfile::tempdir().unwrap();
        for (name, text) in files {
            crate::store::write_atomic(&point.path().join(name), text.as_bytes()).unwrap();
        }
        let point = point.path().display();
        cgroup_room(
            membership,
            &format!("40 36 0:36 {root} {point} rw shared:9 - {kind}"),
        )
    }

    #[test]
    fn a_parents_limit_holds_less_what_its_other_members_use() {
        let files = [
            ("slice/memory.max", "1000\n"),
            ("slice/memory.current", "900\n"),
            (
                "slice/memory.stat",
                "anon 600\ninactive_file 200\nactive_file 100\n",
            ),
            ("slice/job/memory.max", "max\n"),
            ("slice/job/memory.current", "10\n"),
        ];
        let room = |membership| room_among(membership, "/", "cgroup2 cgroup2 rw", &files);
        assert_eq!(room("1:cpu:/\n0::/slice/job\n"), Some(400));
        assert_eq!(room("0::/other\n"), None);
    }

    #[test]
    fn version_1_is_read_in_a_container_that_sees_only_its_own_part() {
        let files = [
            ("memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory.usage_in_bytes", "5000\n"),
            ("job/memory.limit_in_bytes", "800\n"),
            ("job/memory.usage_in_bytes", "300\n"),
            (
                "job/memory.stat",
                "inactive_file 1\ntotal_inactive_file 50\n",
            ),
        ];
        let (membership, kind) = ("4:memory:/docker/a/job\n0::/\n", "cgroup cgroup rw,memory");
        assert_eq!(room_among(membership, "/docker/a", kind, &files), Some(550));
    }
}
