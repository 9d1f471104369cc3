//! Two different pieces of work, side by side.

use pairlane::Team;

#[derive(Clone)]
enum Either<A, B> {
    First(A),
    Second(B),
}

/// Runs `longer` on the caller and `shorter` on a worker, or on the caller too if none is on time.
pub fn join<A, B>(
    team: &mut Team,
    longer: impl Fn() -> A + Send + Sync + 'static,
    shorter: impl Fn() -> B + Send + Sync + 'static,
) -> (A, B)
where
    A: Clone + Send + Sync + 'static,
    B: Clone + Send + Sync + 'static,
{
    if team.threads() == 1 {
        return (longer(), shorter());
    }
    let task =
        move |&is_first: &bool| if is_first { Either::First(longer()) } else { Either::Second(shorter()) };
    match <[_; 2]>::try_from(team.internal().pool().map(vec![true, false], task)) {
        Ok([Either::First(a), Either::Second(b)]) => (a, b),
        _ => unreachable!("results come in the order of the inputs"),
    }
}
