//! GMP's Montgomery arithmetic, for the study's table. This links the system's library: Debian's `libgmp-dev`.

use pairlane_core::array::Array;
use pairlane_core::field::{Element, Modulus, limbs};
use pairlane_digits::moduli::{Bits256, Bits384, Bits512};

use pairlane_study::race::{Sampler, chain};
use std::ffi::c_long;

const _: () = assert!(size_of::<c_long>() == 8, "GMP's limbs must be 64-bit words");

#[link(name = "gmp")]
unsafe extern "C" {
    fn __gmpn_mul_n(product: *mut u64, a: *const u64, b: *const u64, limbs: c_long);
    fn __gmpn_sqr(square: *mut u64, a: *const u64, limbs: c_long);
    fn __gmpn_redc_1(
        out: *mut u64,
        product: *mut u64,
        modulus: *const u64,
        limbs: c_long,
        minus_inverse: u64,
    ) -> u64;
    fn __gmpn_sub_n(difference: *mut u64, a: *const u64, b: *const u64, limbs: c_long) -> u64;
}

/// Replaces x by x·y, or by x². As in GMP's own powers, the result is below R but not always below the modulus.
fn multiply<M: Modulus>(x: &mut M::Limbs, y: Option<&M::Limbs>) {
    let (mut product, count, modulus) = ([0; 16], M::Limbs::LEN as c_long, M::limbs().as_ref().as_ptr());
    let (x, product) = (x.as_mut().as_mut_ptr(), product.as_mut_ptr());
    // SAFETY: each operand has `count` limbs, and the product has room for twice as many.
    unsafe {
        match y {
            Some(y) => __gmpn_mul_n(product, x, y.as_ref().as_ptr(), count),
            None => __gmpn_sqr(product, x, count),
        }
        if __gmpn_redc_1(x, product, modulus, count, M::RING.minus_inverse) != 0 {
            __gmpn_sub_n(x, x, modulus, count);
        }
    }
}

fn at_length<M: Modulus>() -> [Sampler<'static>; 2] {
    let three = Element::<M>::from_word(3);
    let y: M::Limbs = limbs::from_int(&three.form());
    let mut x = y;
    multiply::<M>(&mut x, Some(&y));
    multiply::<M>(&mut x, None);
    // That reads the limbs as an integer, which is the Montgomery form.
    let (found, _) = Element::<M>::from_limbs(&x);
    assert_eq!(limbs::to_int(&found.integer()), Element::<M>::from_word(81).form(), "GMP disagrees");
    [chain(y, 1, move |x| multiply::<M>(x, Some(&y))), chain(y, 1, |x| multiply::<M>(x, None))]
}

pub fn samplers() -> Vec<Sampler<'static>> {
    [at_length::<Bits256>(), at_length::<Bits384>(), at_length::<Bits512>()].into_iter().flatten().collect()
}
