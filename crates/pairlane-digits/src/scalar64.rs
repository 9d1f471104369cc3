//! Implementation B: the engine's own elements, on digits of 64 bits.

use crate::PrimeField;
use core::marker::PhantomData;

#[cfg(target_arch = "x86_64")]
use pairlane_core::field::Adx;

use pairlane_core::field::{Element, Kernel, Modulus, Portable};
use pairlane_core::mask::Mask;

/// Digits of 64 bits, multiplied by the kernel `K`. Only 64-bit targets have it.
///
/// On x86-64, try `Scalar64<M, Adx>` first: the kernel is a type so that no product has to choose one.
#[derive(Clone, Copy)]
pub struct Scalar64<M, K = Portable>(K, PhantomData<M>);

/// A kernel that generic code can ask for.
pub trait Detect: Kernel {
    /// The kernel, if this CPU can run it on digits of 64 bits.
    fn detect() -> Option<Self>;
}

impl Detect for Portable {
    fn detect() -> Option<Self> {
        (usize::BITS == 64).then_some(Self)
    }
}

#[cfg(target_arch = "x86_64")]
impl Detect for Adx {
    fn detect() -> Option<Self> {
        Adx::detect()
    }
}

impl<M: Modulus, K: Detect> PrimeField for Scalar64<M, K> {
    type Modulus = M;
    type Element = Element<M>;

    fn detect() -> Option<Self> {
        K::detect().map(|kernel| Self(kernel, PhantomData))
    }

    #[inline(always)]
    fn add(self, a: &Element<M>, b: &Element<M>) -> Element<M> {
        *a + *b
    }

    #[inline(always)]
    fn sub(self, a: &Element<M>, b: &Element<M>) -> Element<M> {
        *a - *b
    }

    #[inline(always)]
    fn neg(self, a: &Element<M>) -> Element<M> {
        -*a
    }

    #[inline(always)]
    fn mul(self, a: &Element<M>, b: &Element<M>) -> Element<M> {
        Element::product(self.0, a, b)
    }

    #[inline(always)]
    fn square(self, a: &Element<M>) -> Element<M> {
        Element::square(self.0, a)
    }

    #[inline(always)]
    fn select(self, mask: Mask, if_true: &Element<M>, if_false: &Element<M>) -> Element<M> {
        Element::select(mask, if_true, if_false)
    }

    fn import(self, values: &[Element<M>]) -> Element<M> {
        assert_eq!(values.len(), Self::WIDTH);
        values[0]
    }

    fn export(self, x: &Element<M>, lane: usize) -> Element<M> {
        assert!(lane < Self::WIDTH);
        *x
    }
}
