//! What the operating system, or a container, allows this process.

use std::fs;
use std::path::Path;

/// The most connections, however much the system allows.
const MAX_CONNECTIONS: usize = 4096;

/// Files besides connections: the standard streams, the listener and the runtime's own.
const OTHER_FILES: u64 = 32;

/// About what a connection with a small request holds outside the memory budget.
const CONNECTION_BYTES: usize = 64 << 10;

/// The lowest memory limit of this process's control group and those above it; none outside Linux.
pub(super) fn memory_limit() -> Option<usize> {
    lowest_limit(Path::new("/sys/fs/cgroup"), &fs::read_to_string("/proc/self/cgroup").ok()?)
}

/// `groups` has a line "id:controllers:path" for each hierarchy; version 2's names no controller.
fn lowest_limit(root: &Path, groups: &str) -> Option<usize> {
    let of_line = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let (mount, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group: &Path| fs::read_to_string(mount.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(path.trim_start_matches('/')).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(of_line).min()
}

/// Raises the limit on open files as far as connections need and the system lets it, and says how many fit.
pub(super) fn most_connections(memory: Option<usize>) -> usize {
    let wanted = MAX_CONNECTIONS as u64 + OTHER_FILES;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
    let by_memory = memory.map_or(usize::MAX, |memory| memory / 4 / CONNECTION_BYTES);
    (files.saturating_sub(OTHER_FILES) as usize).min(by_memory).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_above_the_process_counts() {
        let root = std::env::temp_dir().join(format!("bayesd-cgroup-{}", std::process::id()));
        let files = [
            ("memory.max", "max\n"),
            ("pod/memory.max", "3000\n"),
            ("pod/box/memory.max", "5000\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
        ];
        for (file, text) in files {
            fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
            fs::write(root.join(file), text).unwrap();
        }
        assert_eq!(lowest_limit(&root, "0::/pod/box\n"), Some(3000));
        assert_eq!(lowest_limit(&root, "0::/\n"), None);
        // Under version 1, a container sees the host's path, and its own group mounted at the top.
        assert_eq!(lowest_limit(&root, "5:cpu:/pod\n4:memory:/docker/1f\n0::/\n"), Some(7000));
        fs::remove_dir_all(root).unwrap();
    }
}
