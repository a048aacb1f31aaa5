//! The memory that the machine, its container and `ulimit` allow this process.

/// Zeroed memory straight from the system, where there is one.
#[cfg(any(unix, windows))]
pub(super) type Block = memmap2::MmapMut;
#[cfg(not(any(unix, windows)))]
pub(super) type Block = Vec<u8>;

/// `None` if the system refuses so many bytes.
pub(super) fn allocate(bytes: u64) -> Option<Block> {
    let bytes = usize::try_from(bytes).ok()?;
    #[cfg(any(unix, windows))]
    return Block::map_anon(bytes).ok();
    #[cfg(not(any(unix, windows)))]
    return bytemuck::try_zeroed_vec(bytes).ok();
}

/// Whether the system would grant so many bytes now. It touches none of them.
pub(super) fn would_grant(bytes: u64) -> bool {
    if cfg!(any(unix, windows)) {
        return allocate(bytes).is_some();
    }
    let mut probe = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve(bytes).is_ok());
    // The compiler may take an allocation that is never used for granted.
    std::hint::black_box(probe);
    is_granted
}

#[cfg(any(windows, target_os = "macos"))]
pub(super) fn tightest_limit() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(gridwit_hosted)]
pub(super) fn tightest_limit() -> Option<u64> {
    Some(super::host::memory_limit())
}

#[cfg(not(any(windows, target_os = "macos", gridwit_hosted)))]
pub(super) fn tightest_limit() -> Option<u64> {
    linux::tightest_limit(&|path| std::fs::read_to_string(path).unwrap_or_default())
}

#[cfg(not(any(windows, target_os = "macos", gridwit_hosted)))]
mod linux {
    use std::path::Path;

    /// The least of the machine's memory, what `ulimit -v` and `-d` leave, and the limit of each
    /// control group around this process. `read` gives a file's text, empty if there is none.
    pub(super) fn tightest_limit(read: &dyn Fn(&Path) -> String) -> Option<u64> {
        let [meminfo, limits, status, groups] =
            ["/proc/meminfo", "/proc/self/limits", "/proc/self/status", "/proc/self/cgroup"]
                .map(|path| read(Path::new(path)));
        let physical = number_after(&meminfo, "MemTotal:").map(|kib| kib * 1024);
        let left = |limit, used| {
            let used = number_after(&status, used).unwrap_or(0) * 1024;
            Some(number_after(&limits, limit)?.saturating_sub(used))
        };
        let ulimits = [left("Max address space", "VmSize:"), left("Max data size", "VmData:")];
        let containers = groups.lines().map(|line| group_limit(line, read));
        containers.chain(ulimits).chain([physical]).flatten().min()
    }

    /// The limit on one line's group, `ID:CONTROLLERS:PATH`, and on the groups that contain it.
    fn group_limit(line: &str, read: &dyn Fn(&Path) -> String) -> Option<u64> {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = if controllers.is_empty() {
            ("/sys/fs/cgroup", "memory.max")
        } else if controllers.split(',').any(|controller| controller == "memory") {
            ("/sys/fs/cgroup/memory", "memory.limit_in_bytes")
        } else {
            return None;
        };
        let limit = |group| read(&Path::new(root).join(group).join(file)).trim().parse().ok();
        Path::new(group).ancestors().filter_map(limit).min()
    }

    fn number_after(text: &str, label: &str) -> Option<u64> {
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse().ok()
    }

    #[test]
    fn the_tightest_limit_wins() {
        let limit = |files: &[(&str, &str)]| {
            let machine = [("/proc/meminfo", "MemTotal:  8000 kB\nMemFree: 1 kB")];
            tightest_limit(&|path| {
                let file = files.iter().chain(&machine).find(|file| Path::new(file.0) == path);
                file.map_or_else(String::new, |file| file.1.to_owned())
            })
        };
        assert_eq!(limit(&[]), Some(8_192_000));
        let ulimit = "Max data size  unlimited  unlimited\nMax address space  5000  unlimited";
        let status = ("/proc/self/status", "VmSize:\t 1 kB");
        assert_eq!(limit(&[("/proc/self/limits", ulimit), status]), Some(3976));
        let nested = [
            ("/proc/self/cgroup", "0::/pod/job"),
            ("/sys/fs/cgroup/pod/job/memory.max", "max\n"),
            ("/sys/fs/cgroup/pod/memory.max", "700\n"),
        ];
        assert_eq!(limit(&nested), Some(700));
        let version_1 = [
            ("/proc/self/cgroup", "5:cpu:/\n4:memory:/docker/abc"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "600\n"),
        ];
        assert_eq!(limit(&version_1), Some(600));
    }
}
