//! How much memory the process may use.

use std::fs;
use std::path::Path;

/// The memory limit of the process's container, in bytes. `None` where it has none, and on systems
/// other than Linux.
pub(crate) fn memory_limit() -> Option<usize> {
    cgroup_limit(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
}

/// The least limit of the groups in `memberships` and of the groups above them.
///
/// A container often has its own group mounted as `root`, under a path that names it as the host
/// does. Then only the last of the path's ancestors exists.
fn cgroup_limit(memberships: &str, root: &Path) -> Option<usize> {
    /// Version 1 writes "no limit" as a number near 2^63, and version 2 as `max`.
    const UNLIMITED: u64 = 1 << 60;

    let mut limits = Vec::new();
    for line in memberships.lines() {
        let Some((controllers, group)) = line.split_once(':').and_then(|(_, rest)| rest.split_once(":/"))
        else {
            continue;
        };
        let (mount, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => continue,
        };
        let read = |group| fs::read_to_string(mount.join(group).join(file)).ok()?.trim().parse::<u64>().ok();
        limits.extend(Path::new(group).ancestors().filter_map(read));
    }
    limits.into_iter().min().filter(|&bytes| bytes < UNLIMITED)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit(memberships: &str, files: &[(&str, &str)]) -> Option<usize> {
        let root = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        cgroup_limit(memberships, root.path())
    }

    #[test]
    fn the_least_limit_of_a_group_and_its_ancestors_holds() {
        assert_eq!(limit("0::/\n", &[("memory.max", "1073741824\n")]), Some(1 << 30));
        let nested = [("pod/memory.max", "500\n"), ("pod/app/memory.max", "max\n"), ("b/memory.max", "1\n")];
        assert_eq!(limit("0::/pod/app\n", &nested), Some(500));
        let version_1 = "5:cpu:/docker/1f\n4:memory:/docker/1f\n0::/\n";
        assert_eq!(limit(version_1, &[("memory/memory.limit_in_bytes", "700\n")]), Some(700));
    }

    #[test]
    fn a_group_may_have_no_limit() {
        assert_eq!(limit("0::/\n", &[("memory.max", "max\n")]), None);
        assert_eq!(limit("4:memory:/\n", &[("memory/memory.limit_in_bytes", "9223372036854771712\n")]), None);
        assert_eq!(limit("0::/gone\n", &[]), None);
    }
}
