//! The figures for teams.

use super::{Case, Condition, FEWEST_QUIET, Round};
use crate::plan::Target;
use crate::report::{rounded, write_table};
use serde::{Deserialize, Serialize};
use std::fmt;

/// How far a prediction may be from the measured time.
const TOLERANCE: f64 = 0.1;

#[derive(Serialize, Deserialize)]
pub struct TeamRow {
    curve: String,
    operation: String,
    /// The time of one thread divided by that of two, in quiet rounds.
    ratio: f64,
    ratio_in_all_rounds: f64,
    #[serde(flatten)]
    target: Target,
    /// Absent where all rounds count.
    quiet_rounds: Option<usize>,
    one_thread: Times,
    two_threads: Times,
    predicted_us: Option<f64>,
}

/// Microseconds for one call.
#[derive(Serialize, Deserialize)]
struct Times {
    /// The mean under load, where most calls are fast and some lose the core. Otherwise the median.
    typical_us: f64,
    percentile_99_us: f64,
}

pub(super) fn quantile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() as f64 * share) as usize]
}

impl Times {
    fn of(rounds: &[&Round], side: fn(&Round) -> &[f64], condition: Condition) -> Self {
        let mut samples: Vec<f64> = rounds.iter().flat_map(|round| side(round)).copied().collect();
        let typical = match condition {
            Condition::Loaded => samples.iter().sum::<f64>() / samples.len() as f64,
            _ => quantile(&mut samples, 0.5),
        };
        Self { typical_us: rounded(typical), percentile_99_us: rounded(quantile(&mut samples, 0.99)) }
    }
}

impl TeamRow {
    /// The rounds after the first `planned` were sought for being quiet, so they are not among all rounds.
    pub(super) fn new(case: &Case, planned: usize, quiet_limit: f64) -> Self {
        let all: Vec<_> = case.rounds[..planned].iter().collect();
        let quiet = case.quiet_rounds(quiet_limit);
        let is_filtered = case.condition != Condition::Loaded && quiet.len() >= FEWEST_QUIET;
        let counted = if is_filtered { &quiet } else { &all };
        let times = |rounds| {
            [
                Times::of(rounds, |round| &round.alone, case.condition),
                Times::of(rounds, |round| &round.team, case.condition),
            ]
        };
        let ratio = |[one, two]: [Times; 2]| rounded(one.typical_us / two.typical_us);
        let mut predictions: Vec<_> = counted.iter().filter_map(|round| round.predicted).collect();
        let [one_thread, two_threads] = times(counted);
        Self {
            curve: case.curve.into(),
            operation: case.name.into(),
            ratio: ratio(times(counted)),
            ratio_in_all_rounds: ratio(times(&all)),
            target: case.target,
            quiet_rounds: is_filtered.then_some(quiet.len()),
            one_thread,
            two_threads,
            predicted_us: (!predictions.is_empty()).then(|| rounded(quantile(&mut predictions, 0.5))),
        }
    }

    fn cells(&self) -> Vec<String> {
        let times = |times: &Times| format!("{:.0} ({:.0})", times.typical_us, times.percentile_99_us);
        let error = self.predicted_us.map(|predicted| predicted / self.two_threads.typical_us - 1.0);
        let error = error.map(|error| {
            format!("{}{:+.0}%", if error.abs() > TOLERANCE { "MISSED " } else { "" }, 100.0 * error)
        });
        let mut cells = vec![self.curve.clone(), self.operation.clone()];
        cells.extend(self.target.cells(self.ratio));
        cells.extend([times(&self.one_thread), times(&self.two_threads), error.unwrap_or_default()]);
        cells.push(format!("{:.2}×", self.ratio_in_all_rounds));
        cells.push(self.quiet_rounds.map_or("all".into(), |count| format!("{count} quiet")));
        cells
    }
}

pub struct Table<'a>(pub &'a [TeamRow]);

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "\nTwo threads against one. Times in µs: the median, or under load the mean, then the 99th percentile."
        )?;
        let titles = [
            "curve",
            "operation",
            "ratio",
            "minimum",
            "aim",
            "1 thread",
            "2 threads",
            "prediction",
            "in all rounds",
            "rounds",
        ];
        write_table(f, titles.map(String::from).into(), self.0.iter().map(TeamRow::cells).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_probe_decides_which_rounds_count() {
        let mut case = super::super::cases(&["bn254/team-check-of-2"]).remove(0);
        let round =
            |probe, team| Round { probe, alone: vec![120.0], team: vec![team], predicted: Some(80.0) };
        case.rounds.extend([(); 10].map(|()| round(1.0, 100.0)));
        case.rounds.extend([(); 11].map(|()| round(2.0, 60.0)));
        let row = TeamRow::new(&case, 21, 1.1);
        assert_eq!((row.ratio, row.ratio_in_all_rounds), (1.2, 2.0));
        assert!(["MISSED 1.50×", "MISSED -20%"].iter().all(|cell| row.cells().contains(&cell.to_string())));
    }
}
