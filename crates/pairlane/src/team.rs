//! Several threads for one call.

use crate::{BatchError, Encoding};
use core::fmt;
use pairlane_core::parallel::{self, Pool};
use std::vec::Vec;

/// The calling thread and its workers, for pairings on any curve.
///
/// ```
/// use pairlane::Team;
/// use pairlane::bls12_381::{G1Affine, G2Affine, pairing};
///
/// let (p, q) = (G1Affine::generator(), G2Affine::generator());
/// let mut team = Team::new(2)?;
/// assert_eq!(team.pairing(&p, &q), pairing(&p, &q));
/// assert!(team.pairing_check(&[(p, q), (-p, q)]));
/// assert_eq!(team.pairings(&[(p, q); 9]), [pairing(&p, &q); 9]);
/// # Ok::<(), pairlane::TeamError>(())
/// ```
///
/// - Results are the same bytes as on one thread.
/// - Workers spin for a fraction of a millisecond after a call, and then sleep. Dropping the team ends them.
/// - Workers get copies of the arguments. If one is late, the caller does its share instead of waiting.
/// - The first product on each curve measures this machine, for a few milliseconds.
pub struct Team(parallel::Team);

/// Why there is no such team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TeamError {
    /// The number of threads is 0, or above [`Team::MAX_THREADS`].
    Size,
    /// A speed is outside [`Team::SPEEDS`].
    Speed,
}

/// A point of G1 that a [`Team`] can pair with a `Q`: a `G2Affine` of its curve, or an `Arc<G2Prepared>`.
///
/// Only this crate and its macro implement it.
pub trait PairsWith<Q>: Copy + sealed::Pairing<Q, Output = <Self as PairsWith<Q>>::Gt> {
    /// The curve's `Gt`.
    type Gt: Default + PartialEq;
}

/// A `G1Affine` or a `G2Affine`, which a [`Team`] can decode. Only this crate and its macro implement it.
pub trait AffinePoint: Copy + sealed::Decoding {}

/// The calls behind the generic methods. Each curve implements them here, so that they are compiled once.
#[allow(missing_docs, reason = "they are no interface")]
pub mod sealed {
    use super::{BatchError, Encoding, Team, Vec};
    use pairlane_core::curve::{Curve, Fp};
    use pairlane_core::engine::batch::Arguments;
    use pairlane_core::tower::Fp12;

    pub trait Pairing<Q>: Sized {
        type Curve: Curve;
        type Output;

        fn arguments(&self, q: &Q) -> Arguments<Self::Curve>;
        fn output(value: Fp12<Fp<Self::Curve>>) -> Self::Output;

        fn product_on(team: &mut Team, pairs: &mut dyn ExactSizeIterator<Item = (&Self, &Q)>)
        -> Self::Output;
        fn batch_on(team: &mut Team, pairs: &[(Self, Q)], exact: bool) -> Vec<Self::Output>;
    }

    pub trait Decoding: Sized {
        fn decode_on(
            team: &mut Team,
            encoding: Encoding,
            items: &mut dyn ExactSizeIterator<Item = &[u8]>,
        ) -> Result<Vec<Self>, BatchError>;
    }
}

fn available_cores() -> usize {
    // Where the system cannot tell, one core is the safe guess.
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Team {
    /// The largest size.
    pub const MAX_THREADS: usize = 1024;

    /// The speeds that [`Self::with_speeds`] takes.
    pub const SPEEDS: core::ops::RangeInclusive<f64> = 0.001..=1000.0;

    /// A team of the caller and `threads` − 1 workers. It is smaller if the system refuses a thread.
    pub fn new(threads: usize) -> Result<Self, TeamError> {
        Self::with_speeds(&std::vec![1.0; threads.min(Self::MAX_THREADS + 1)])
    }

    /// A team of the caller alone, which costs nothing to make.
    pub fn alone() -> Self {
        Self(parallel::Team::new(Pool::spawn(0), &[1.0], 1))
    }

    /// [`Self::new`] for unequal cores, with the relative speed of each thread, the caller's first.
    ///
    /// A team notices by itself if its first worker runs up to twice as fast or slow as it was told.
    /// The library pins no thread. Workers are named `pairlane-1`, `pairlane-2` and so on, for tools that do.
    pub fn with_speeds(speeds: &[f64]) -> Result<Self, TeamError> {
        TeamError::check(speeds)?;
        Ok(Self(parallel::Team::new(Pool::spawn(speeds.len() - 1), speeds, available_cores())))
    }

    /// A team with no threads of its own. Batches and products run on the pool of rayon's that is current at each
    /// call, and a single pairing on the calling thread.
    #[cfg(feature = "rayon")]
    pub fn on_rayon() -> Self {
        Self(parallel::Team::new(Pool::Rayon, &[1.0], 1))
    }

    /// The number of threads, with the caller.
    pub fn threads(&self) -> usize {
        self.0.threads()
    }

    /// e(p, q).
    pub fn pairing<P: PairsWith<Q>, Q>(&mut self, p: &P, q: &Q) -> P::Gt {
        P::product_on(self, &mut core::iter::once((p, q)))
    }

    /// The product of the pairings of all pairs.
    pub fn multi_pairing<P: PairsWith<Q>, Q>(&mut self, pairs: &[(P, Q)]) -> P::Gt {
        P::product_on(self, &mut pairs.iter().map(|(p, q)| (p, q)))
    }

    /// Whether that product is 1.
    #[must_use]
    pub fn pairing_check<P: PairsWith<Q>, Q>(&mut self, pairs: &[(P, Q)]) -> bool {
        self.multi_pairing(pairs) == P::Gt::default()
    }

    /// The pairing of each pair.
    pub fn pairings<P: PairsWith<Q>, Q>(&mut self, pairs: &[(P, Q)]) -> Vec<P::Gt> {
        P::batch_on(self, pairs, false)
    }

    /// The textbook value for each pair.
    pub fn pairings_exact<P: PairsWith<Q>, Q>(&mut self, pairs: &[(P, Q)]) -> Vec<P::Gt> {
        P::batch_on(self, pairs, true)
    }

    /// Decodes each item, and checks each by itself for length, range, curve and subgroup.
    pub fn decode_batch<P: AffinePoint>(
        &mut self,
        encoding: Encoding,
        items: &[impl AsRef<[u8]>],
    ) -> Result<Vec<P>, BatchError> {
        P::decode_on(self, encoding, &mut items.iter().map(AsRef::as_ref))
    }

    /// For this project's own tests and command. It is not a stable interface.
    #[doc(hidden)]
    pub fn internal(&mut self) -> &mut parallel::Team {
        &mut self.0
    }

    /// What the planner knows of a curve. It is not a stable interface.
    #[doc(hidden)]
    pub fn costs<P: PairsWith<Q>, Q>(&mut self) -> parallel::Costs {
        self.0.costs::<P::Curve>()
    }
}

impl Default for Team {
    /// One thread for each core that this process may use, by its affinity mask and its container's CPU limit.
    fn default() -> Self {
        Self::new(available_cores().min(Self::MAX_THREADS)).expect("the size is in range")
    }
}

impl fmt::Debug for Team {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Team").field("threads", &self.threads()).finish_non_exhaustive()
    }
}

impl TeamError {
    fn check(speeds: &[f64]) -> Result<(), Self> {
        if !(1..=Team::MAX_THREADS).contains(&speeds.len()) {
            Err(Self::Size)
        } else if !speeds.iter().all(|speed| Team::SPEEDS.contains(speed)) {
            Err(Self::Speed)
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for TeamError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Size => write!(f, "a team has from 1 to {} threads", Team::MAX_THREADS),
            Self::Speed => {
                write!(f, "a speed must be between {} and {}", Team::SPEEDS.start(), Team::SPEEDS.end())
            }
        }
    }
}

impl core::error::Error for TeamError {}
