//! Shows that the proof can fail: for each bound, a stage just within it passes, and one just beyond it is refused.

use super::bases::bls12_381::{Avx2 as Bls12Avx2, Ifma as Bls12Ifma};
use super::bases::bn254::Ifma as BnIfma;
use super::model::Model;
use super::prove;
use super::rules::Rules;
use pairlane_core::arithmetic::shape::Base;
use pairlane_core::arithmetic::{Arithmetic, Linear, Stage, Sum};
use pairlane_core::field::Element;
use pairlane_core::rns::Basis;

/// `multiple`·Σ (±`growth`·xᵢ)·yᵢ over `terms` products of unrelated elements.
#[derive(Clone, Copy)]
struct Formula {
    terms: usize,
    growth: u32,
    is_negated: bool,
    multiple: u32,
}

const PLAIN: Formula = Formula { terms: 1, growth: 1, is_negated: false, multiple: 1 };

fn attempt<B: Basis<Lanes = Model<R, WIDTH>>, R: Rules, const WIDTH: usize>(formula: Formula) {
    prove::<B, _, _>(|a| {
        let inputs: Vec<_> =
            (0..formula.terms).map(|_| a.imported::<[Base; 2]>(&[Element::ONE; 2])).collect();
        a.reduced::<Base>(&a.sums::<Base>(|s| {
            let mut factors = inputs.iter().map(|[x, y]| {
                let x = s.fp(x).times(formula.growth);
                (if formula.is_negated { -x } else { x }, s.fp(y))
            });
            let (x, y) = factors.next().unwrap();
            factors.fold(x * y, |sum, (x, y)| sum.plus(x, y)).times(formula.multiple)
        }));
    });
}

fn assert_limit(attempt: fn(Formula), within: Formula, beyond: Formula, reason: &str) {
    attempt(within);
    let panic = std::panic::catch_unwind(|| attempt(beyond)).expect_err("the proof must fail");
    let message =
        panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
    assert!(message.unwrap().contains(reason), "{message:?}");
}

#[test]
fn too_many_terms_for_a_double() {
    let (within, beyond) = (Formula { terms: 14, ..PLAIN }, Formula { terms: 16, ..PLAIN });
    assert_limit(attempt::<Bls12Avx2, _, _>, within, beyond, "a low half loses bits");
}

#[test]
fn a_sum_too_large_for_its_bias() {
    let (within, beyond) =
        (Formula { terms: 2, growth: 15, ..PLAIN }, Formula { terms: 2, growth: 16, ..PLAIN });
    assert_limit(attempt::<Bls12Avx2, _, _>, within, beyond, "a high half leaves its range");
}

#[test]
fn an_operand_too_large_for_the_multiplier() {
    let (within, beyond) = (Formula { growth: 7, ..PLAIN }, Formula { growth: 8, ..PLAIN });
    assert_limit(attempt::<Bls12Ifma, _, _>, within, beyond, "an operand is too large");
}

#[test]
fn a_difference_too_large_to_be_lifted() {
    let [within, beyond] = [3, 4].map(|growth| Formula { growth, is_negated: true, ..PLAIN });
    assert_limit(attempt::<Bls12Ifma, _, _>, within, beyond, "an operand is too large");
}

#[test]
fn a_multiple_too_large_for_an_integer_lane() {
    let (within, beyond) = (Formula { multiple: 1000, ..PLAIN }, Formula { multiple: 2049, ..PLAIN });
    assert_limit(attempt::<BnIfma, _, _>, within, beyond, "a low half loses bits");
}

#[test]
fn a_sum_too_heavy_for_the_primes() {
    let (within, beyond) = (Formula { multiple: 77, ..PLAIN }, Formula { multiple: 79, ..PLAIN });
    assert_limit(attempt::<Bls12Ifma, _, _>, within, beyond, "integers grow without bound");
}
