//! Arithmetics whose lanes can be filled from anywhere in memory, as bucket methods need.

use super::{Arithmetic, Words};
use crate::field::{Kernel, Modulus, are_equal};
use crate::mask::Mask;
use crate::params::{CurveParams, Fp};
use core::slice;

/// An arithmetic in which single elements move in and out of lanes without a conversion.
pub trait Lanewise: Arithmetic {
    /// The number of words that one lane of a stored element takes.
    const WORDS: usize;

    /// Runs `body` with the vector instructions enabled. [`Self::gather`] and [`Self::scatter`] are fast only there.
    fn vectorized<R>(self, body: impl FnOnce() -> R) -> R;

    /// The stored element with the [`Self::WORDS`] words of `words(lane)` in each lane.
    fn gather<'a>(self, words: impl Fn(usize) -> &'a [u64]) -> Self::Fp;

    /// [`Arithmetic::import`] of one element for each lane, wherever each is.
    fn import_from<'a>(self, element: impl Fn(usize) -> &'a Fp<Self::Curve>) -> Self::Fp;

    /// Passes on the words of each lane of `x`, with its number.
    fn scatter(self, x: &Self::Fp, store: impl FnMut(usize, &[u64]));

    /// Starts to bring `words` into the cache.
    #[inline(always)]
    fn prefetch(self, _words: &[u64]) {}

    /// The lanes in which x = y. Its time may depend on them.
    fn are_equal(self, x: &Self::Fp, y: &Self::Fp) -> Mask;
}

impl<C: CurveParams, K: Kernel> Lanewise for Words<C, K> {
    const WORDS: usize = C::Base::RING.limbs;

    #[inline(always)]
    fn vectorized<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn gather<'a>(self, words: impl Fn(usize) -> &'a [u64]) -> Fp<C> {
        let mut x = Fp::<C>::ZERO;
        x.0.as_mut().copy_from_slice(words(0));
        x
    }

    #[inline(always)]
    fn import_from<'a>(self, element: impl Fn(usize) -> &'a Fp<C>) -> Fp<C> {
        *element(0)
    }

    #[inline(always)]
    fn scatter(self, x: &Fp<C>, mut store: impl FnMut(usize, &[u64])) {
        store(0, x.0.as_ref());
    }

    #[inline(always)]
    fn are_equal(self, x: &Fp<C>, y: &Fp<C>) -> Mask {
        are_equal(slice::from_ref(x), slice::from_ref(y))
    }
}
