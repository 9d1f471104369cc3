//! Multiplication with UMAAL, which adds two limbs to a product and cannot overflow.

use super::adder::Chains;
use super::limbs_in;
use crate::array::Array;
use crate::field::{Kernel, Modulus, Portable32, Wide};

/// The kernel for ARMv7 and the Cortex-M4.
#[derive(Clone, Copy, Debug)]
pub struct Umaal;

macro_rules! in_strips {
    ($file:literal $(, $name:ident = $value:expr)?) => {
        routine!(
            "strips.s"[column, columns, open_strip, strips, strip],
            $file,
            limbs = limbs_in::<M::Limbs>()
            $(, $name = $value)?
        )
    };
}

#[unsafe(naked)]
extern "C" fn product<M: Modulus>(a: &M::Limbs, b: &M::Limbs) -> Wide<M> {
    in_strips!("product.s")
}

#[unsafe(naked)]
extern "C" fn square<M: Modulus>(a: &M::Limbs) -> Wide<M> {
    in_strips!("square.s")
}

#[unsafe(naked)]
extern "C" fn divide<M: Modulus>(value: &M::Limbs, modulus: &M::Limbs) -> M::Limbs {
    in_strips!("divide.s", minus_inverse = M::RING.minus_inverse as u32)
}

impl Kernel for Umaal {
    type Adder = Chains;

    #[inline(always)]
    fn row<L: Array<u64>>(self, sum: &mut L, a: &L, word: u64) -> u64 {
        Portable32.row(sum, a, word)
    }

    #[inline(always)]
    fn product<M: Modulus>(self, a: &M::Limbs, b: &M::Limbs) -> Wide<M> {
        product(a, b)
    }

    #[inline(always)]
    fn square<M: Modulus>(self, a: &M::Limbs) -> Wide<M> {
        square(a)
    }

    #[inline(always)]
    fn divide_by_radix<M: Modulus>(self, value: &M::Limbs) -> M::Limbs {
        const { assert!(M::Limbs::LEN >= 2, "a strip loads four limbs") };
        divide::<M>(value, M::limbs())
    }
}
