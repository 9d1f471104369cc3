//! The machine that the benchmark runs on.

use anyhow::Result;

/// Keeps this process, and the workers that it starts later, on the core where it is now and on `count` − 1 others.
#[cfg(target_os = "linux")]
pub fn pin(count: usize) -> Result<()> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let (own, allowed, mut cores) = (sched_getcpu(), sched_getaffinity(None)?, CpuSet::new());
    let others = (0..CpuSet::MAX_CPU).filter(|&core| core != own && allowed.is_set(core));
    [own].into_iter().chain(others).take(count).for_each(|core| cores.set(core));
    Ok(sched_setaffinity(None, &cores)?)
}

/// Only Linux can.
#[cfg(not(target_os = "linux"))]
pub fn pin(_count: usize) -> Result<()> {
    eprintln!("warning: the workers are not pinned on this system");
    Ok(())
}

/// The CPU's name, with its family and model, since a virtual machine often shortens the name.
pub fn cpu() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    match ["model name", "cpu family", "model"].map(field) {
        [Some(name), Some(family), Some(model)] => format!("{name} (family {family}, model {model})"),
        _ => std::env::consts::ARCH.into(),
    }
}
