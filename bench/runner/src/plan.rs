//! The rows of the table, and their targets.

use crate::inputs::{Inputs, Source};
use crate::jobs::Job;
use pairlane::Backend;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq)]
pub enum Curve {
    Bls12_381,
    Bn254,
}

impl Curve {
    pub const ALL: [Self; 2] = [Self::Bls12_381, Self::Bn254];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bls12_381 => "bls12-381",
            Self::Bn254 => "bn254",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Group {
    G1,
    G2,
}

/// What one input holds.
#[derive(Clone, Copy)]
pub enum Operands {
    Pairs(usize),
    /// A point whose subgroup the operation must check.
    UntrustedPoint(Group),
    /// A point of G1 whose subgroup the operation must check, with this many inputs to time.
    Keys(usize),
    PointAndScalar(Group),
    Job(Job),
    /// Inputs that a row makes for itself.
    Made(fn(&mut Source) -> Inputs),
}

/// Bounds on the fastest peer's time divided by pairlane's.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Target {
    pub minimum: Option<f64>,
    pub aim: Option<f64>,
}

impl Target {
    /// The ratio, the minimum and the aim, for a table.
    pub fn cells(self, ratio: f64) -> [String; 3] {
        let times = |value: f64| format!("{value:.2}×");
        let minimum = |minimum| format!("{}{}", if ratio < minimum { "MISSED " } else { "" }, times(minimum));
        [times(ratio), self.minimum.map(minimum).unwrap_or_default(), self.aim.map(times).unwrap_or_default()]
    }
}

/// One operation on one curve. Each back end gives a row.
pub struct Contest {
    pub curve: Curve,
    pub name: String,
    /// The name that workers know.
    pub operation: String,
    pub operands: Operands,
    /// Whether pairlane takes all inputs in one call. No peer has a call that checks or pairs each by itself.
    pub is_batch: bool,
    /// Whether the filter `bulk` chooses it.
    pub is_bulk: bool,
    /// Whether it is left out when there is no filter.
    pub is_long: bool,
    /// Those of pairlane. With two, each peer runs on one and on two, and the faster counts.
    pub threads: usize,
    pub backends: Vec<(Backend, Target)>,
}

/// The rows that this CPU can run, and whose names contain one of the filters, if there are any.
pub fn contests(filters: &[&str]) -> Vec<Contest> {
    let mut contests: Vec<_> = Curve::ALL.into_iter().flat_map(contests_on).collect();
    for Contest { curve, name, backends, is_bulk, .. } in &mut contests {
        backends.retain(|(backend, _)| {
            let row = format!("{}/{name}/{backend}{}", curve.name(), if *is_bulk { "/bulk" } else { "" });
            backend.is_supported() && is_chosen(filters, &row)
        });
    }
    contests.retain(|contest| !(contest.backends.is_empty() || contest.is_long && filters.is_empty()));
    contests
}

pub fn is_chosen(filters: &[&str], row: &str) -> bool {
    filters.is_empty() || filters.iter().any(|part| row.contains(part))
}

fn contests_on(curve: Curve) -> Vec<Contest> {
    use Backend::{Adx, Avx2, Ifma, Portable};
    // The minimum and the aim on `ifma` and on `avx2`, for one pairing and then for many.
    let [one, many] = match curve {
        Curve::Bls12_381 => [[(4.8, 6.0), (3.3, 4.0)], [(5.2, 7.0), (3.4, 4.5)]],
        Curve::Bn254 => [[(3.7, 5.0), (2.5, 3.2)], [(4.5, 7.0), (3.2, 4.5)]],
    }
    .map(|[ifma, avx2]| {
        [(Ifma, ifma), (Avx2, avx2)]
            .map(|(backend, (minimum, aim))| (backend, Target { minimum: Some(minimum), aim: Some(aim) }))
    });
    let ahead = Target { minimum: Some(if curve == Curve::Bls12_381 { 2.2 } else { 1.8 }), aim: None };
    let level = Target { minimum: Some(0.95), aim: None };
    let none = Target::default();
    let default = Backend::active();
    let contest = |name: &str, operands, backends: &[_]| Contest {
        curve,
        name: name.into(),
        operation: name.into(),
        operands,
        is_batch: false,
        is_bulk: false,
        is_long: false,
        threads: 1,
        backends: backends.to_vec(),
    };

    let all = [one[0], one[1], (Adx, Target { aim: Some(1.0), ..level }), (Portable, none)];
    let mut contests = vec![contest("pairing", Operands::Pairs(1), &all)];
    let few = [(Ifma, none), (Avx2, ahead)];
    contests.extend([(2, few), (4, few), (64, many)].map(|(count, backends)| Contest {
        name: format!("product-of-{count}"),
        ..contest("product", Operands::Pairs(count), &backends)
    }));
    for (prefix, group) in [("g1", Group::G1), ("g2", Group::G2)] {
        let (point, with_scalar) = (Operands::UntrustedPoint(group), Operands::PointAndScalar(group));
        for (name, operands, target) in [
            ("decode-compressed", point, level),
            ("decode-uncompressed", point, level),
            ("subgroup-check", point, level),
            ("multiply", with_scalar, level),
            ("multiply-vartime", with_scalar, none),
        ] {
            if name != "subgroup-check" || has_cofactor(curve, group) {
                contests.push(contest(&format!("{prefix}-{name}"), operands, &[(default, target)]));
            }
        }
    }
    let batch = |name: &str, operands, backends: &[_]| Contest {
        name: format!("{name}-batch"),
        is_batch: true,
        ..contest(name, operands, backends)
    };
    contests.push(batch("pairing", Operands::Pairs(1), &many));
    for (prefix, group) in [("g1", Group::G1), ("g2", Group::G2)] {
        // Without a cofactor, an uncompressed point has nothing that lanes could do.
        for form in
            ["compressed", "uncompressed"].into_iter().take(1 + usize::from(has_cofactor(curve, group)))
        {
            contests.push(batch(
                &format!("{prefix}-decode-{form}"),
                Operands::UntrustedPoint(group),
                &[(default, Target { minimum: Some(1.6), aim: Some(2.0) })],
            ));
        }
    }
    for half in ["miller-loop", "final-exponentiation"] {
        contests.push(contest(half, Operands::Pairs(1), &[(Ifma, none), (Avx2, none), (Adx, none)]));
    }
    for (name, operation, job, minima) in jobs_on(curve) {
        contests.extend((1..).zip(minima).map(|(threads, &minimum)| Contest {
            name: if threads == 1 { name.clone() } else { format!("{name}-on-two-threads") },
            threads,
            ..contest(&operation, Operands::Job(job), &[(default, Target { minimum, aim: None })])
        }));
    }
    // Where a row is in both lists, that of bulk work has the targets for each back end.
    let bulk = crate::bulk::contests_on(curve);
    if Avx2.is_supported() {
        contests.retain(|contest| bulk.iter().all(|row| row.name != contest.name));
    }
    contests.extend(bulk);
    if curve == Curve::Bls12_381 {
        contests.extend(crate::clients::contests());
    }
    contests
}

/// The name of a row, that of its operation, its job, and the minimum on one thread and perhaps on two.
type JobRow = (String, String, Job, &'static [Option<f64>]);

fn jobs_on(curve: Curve) -> Vec<JobRow> {
    const LEVEL: &[Option<f64>] = &[Some(0.95)];
    const PROOF: &[Option<f64>] = &[Some(1.7), Some(2.3)];
    let plain = |operation: &str, job, minima: &'static [_]| {
        (operation.to_owned(), operation.to_owned(), job, minima)
    };
    let sized = |operation: &str, size: usize, job, minima: &'static [_]| {
        (format!("{operation}-of-{size}"), operation.to_owned(), job, minima)
    };
    let (mut rows, pairing): (Vec<JobRow>, _) = match curve {
        Curve::Bn254 => (
            vec![
                plain("groth16-verify", Job::Groth16, PROOF),
                plain("bn254-add", Job::EvmAdd(Group::G1), LEVEL),
                plain("bn254-mul", Job::EvmTerms(Group::G1, 1), LEVEL),
            ],
            "bn254-pairing",
        ),
        Curve::Bls12_381 => (
            vec![
                plain("bls-sign", Job::Sign, &[None]),
                plain("bls-verify", Job::Signatures(1), &[Some(1.7), Some(2.0)]),
                (
                    "bls-verify-64".into(),
                    "bls-verify-many".into(),
                    Job::Signatures(64),
                    &[Some(2.0), Some(2.0)],
                ),
                plain("kzg-verify", Job::KzgProof, PROOF),
                plain("point-evaluation", Job::PointEvaluation, LEVEL),
            ],
            "bls12-pairing",
        ),
    };
    rows.extend([2, 4].map(|size| sized(pairing, size, Job::EvmPairs(size), &[Some(1.7), Some(2.4)])));
    for (name, group) in [("g1", Group::G1), ("g2", Group::G2)] {
        if curve == Curve::Bls12_381 {
            rows.push(plain(&format!("bls12-{name}-add"), Job::EvmAdd(group), LEVEL));
            rows.push(plain(&format!("bls12-map-{name}"), Job::EvmMap(group), LEVEL));
            rows.extend(
                [1, 128]
                    .map(|size| sized(&format!("bls12-{name}-msm"), size, Job::EvmTerms(group, size), LEVEL)),
            );
        }
        rows.extend(
            [16, 256, 4096].map(|size| sized(&format!("{name}-msm"), size, Job::Terms(group, size), LEVEL)),
        );
    }
    rows
}

/// Whether the curve or twist has points outside the group.
pub fn has_cofactor(curve: Curve, group: Group) -> bool {
    !matches!((curve, group), (Curve::Bn254, Group::G1))
}
