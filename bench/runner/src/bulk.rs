//! The rows of bulk work, and their targets.

use crate::jobs::Job;
use crate::plan::{Contest, Curve, Group, Operands, Target};
use pairlane::Backend;

/// A row of this size takes the peers minutes, so it runs only when a filter chooses it.
const LONG: usize = 1 << 20;

/// The minimum and the aim on `avx2`, and then on `ifma`.
type Targets = [(f64, f64); 2];

pub fn contests_on(curve: Curve) -> Vec<Contest> {
    let is_bls = curve == Curve::Bls12_381;
    let row = |operation: &str, size: usize, operands, targets: Targets| Contest {
        curve,
        name: format!("{operation}-of-{size}"),
        operation: operation.into(),
        operands,
        is_batch: false,
        is_bulk: true,
        is_long: size >= LONG,
        threads: 1,
        backends: [(Backend::Ifma, targets[1]), (Backend::Avx2, targets[0])]
            .map(|(backend, (minimum, aim))| (backend, Target { minimum: Some(minimum), aim: Some(aim) }))
            .into(),
    };
    let job = |operation, size, job: Job, targets| row(operation, size, Operands::Job(job), targets);
    let g1_msm = |size, targets| job("g1-msm", size, Job::Terms(Group::G1, size), targets);
    let (short, long) = ([(2.0, 3.0), (3.0, 5.0)], [(1.5, 2.5), (2.8, 4.0)]);
    let g2 = if is_bls { [(2.6, 3.5), (3.5, 5.0)] } else { [(2.0, 3.5), (3.0, 5.0)] };

    let mut rows = vec![g1_msm(256, short), g1_msm(4096, short), g1_msm(65_536, long), g1_msm(LONG, long)];
    // Its target is on the ratio to our own time on one thread, which the row `team-msm-of-4096` gives.
    let mut on_two =
        Contest { name: "g1-msm-of-4096-on-two-threads".into(), threads: 2, ..g1_msm(4096, short) };
    on_two.backends.iter_mut().for_each(|(_, target)| *target = Target::default());
    rows.extend([on_two, job("g2-msm", 4096, Job::Terms(Group::G2, 4096), g2)]);
    rows.extend([512, 32_768].map(|size| job("g1-sum", size, Job::Points(size), [(1.3, 2.0), (2.0, 3.0)])));
    rows.extend([4096, LONG].map(|size| job("fft", size, Job::Scalars(size), [(1.5, 2.5), (1.5, 3.0)])));
    if is_bls {
        let keys = row("g1-decode-compressed", 1024, Operands::Keys(1024), [(2.2, 3.0), (4.0, 5.0)]);
        let signatures = job("bls-verify-many", 64, Job::Signatures(64), [(2.8, 3.5), (4.2, 5.5)]);
        rows.extend([
            Contest { is_batch: true, ..keys },
            Contest { name: "bls-verify-64".into(), ..signatures },
        ]);
        let level = [(0.95, 1.0); 2];
        rows.extend(["scalar-sum", "scalar-product"].map(|name| job(name, 1024, Job::Scalars(1024), level)));
        rows.push(job("g1-normalize", 256, Job::Points(256), level));
    }
    rows
}
