//! Prime fields against `num-bigint`, on the values that stress carries.

use num_bigint::BigUint;
use pairlane_core::arithmetic::Words;
use pairlane_core::arithmetic::shape::{Quadratic, Shape};
use pairlane_core::constant::Int;
use pairlane_core::curve::{Bls12_381, Bn254, CurveParams};
use pairlane_core::field::{Adder, Element, Kernel, Modulus, Portable, Portable32, Wide, are_equal};
use pairlane_core::group::Field;
use pairlane_core::tower::Fp2;
#[cfg(target_arch = "x86_64")]
use pairlane_core::{curve::Curve, engine::roots::raise_in_lanes, limb_lanes};
use std::mem::MaybeUninit;

fn big(words: &[u64]) -> BigUint {
    words.iter().rev().fold(BigUint::ZERO, |high, &word| (high << 64) + word)
}

fn power_of_two(exponent: u64) -> BigUint {
    BigUint::from(1u8) << exponent
}

fn modulus<M: Modulus>() -> BigUint {
    big(&M::RING.modulus.0)
}

/// The Montgomery factor.
fn radix<M: Modulus>() -> BigUint {
    power_of_two(64 * M::RING.limbs as u64)
}

fn from_form<M: Modulus>(form: &BigUint) -> Element<M> {
    Element::from_form(Int::from_hex(&form.to_str_radix(16)))
}

fn element<M: Modulus>(value: &BigUint) -> Element<M> {
    from_form(&(value * radix::<M>() % modulus::<M>()))
}

/// Compares Montgomery forms, so a result that is not fully reduced fails.
#[track_caller]
fn assert_is<M: Modulus>(found: Element<M>, expected: BigUint, operands: impl std::fmt::Debug) {
    assert_eq!(big(&found.form().0), expected * radix::<M>() % modulus::<M>(), "{operands:x?}");
}

/// Numbers below m: extremes, mostly ones, and pseudo-random runs of equal bits.
fn patterns<M: Modulus>() -> Vec<BigUint> {
    let m = modulus::<M>();
    let (bits, ones) = (m.bits(), power_of_two(m.bits() - 1) - 1u8);
    let mut patterns = vec![&m / 2u8, &m / 2u8 + 1u8, &m / 3u8, ones.clone()];
    patterns.extend((0..3u8).flat_map(|i| [i.into(), &m - i - 1u8]));
    for edge in (32..bits).step_by(32).map(power_of_two) {
        patterns.extend([&edge - 1u8, &m - &edge, &ones - &edge, &m / &edge * &edge - 1u8, edge]);
    }
    let mut state = 1u64;
    for longest_run in [2, 16, 100].repeat(6) {
        let mut runs = BigUint::ZERO;
        while runs.bits() < bits {
            state = state.wrapping_mul(5u64.pow(27)).wrapping_add(1);
            runs = ((runs + 1u8) << (1 + (state >> 32) % longest_run)) - 1u8;
            runs <<= 1 + (state >> 48) % longest_run;
        }
        patterns.push((&runs >> (runs.bits() - bits)) % &m);
    }
    patterns
}

/// Elements with their values. Each pattern appears as a value and as a Montgomery form.
fn samples<M: Modulus>(patterns: Vec<BigUint>) -> Vec<(Element<M>, BigUint)> {
    let (m, inverse) = (modulus::<M>(), radix::<M>().modinv(&modulus::<M>()).unwrap());
    let both = |n: BigUint| [(from_form(&n), &n * &inverse % &m), (element(&n), n)];
    patterns.into_iter().flat_map(both).collect()
}

fn check_sums<M: Modulus>() {
    let (m, samples) = (modulus::<M>(), samples::<M>(patterns::<M>()));
    for (x, a) in &samples {
        assert_is(-*x, &m - a, a);
        assert_eq!(
            (x.is_zero().reveal(), Element::<M>::exceeds_half(&x.integer()).reveal()),
            (a.bits() == 0, a * 2u8 > m),
            "{a:x}"
        );
        for (y, b) in &samples {
            assert_is(*x + *y, a + b, (a, b));
            assert_is(*x - *y, a + &m - b, (a, b));
            assert_eq!(are_equal(&[*x], &[*y]).reveal(), a == b);
        }
    }
}

fn reduced<M: Modulus>(kernel: impl Kernel, sum: Wide<M>) -> Element<M> {
    let mut out = MaybeUninit::new(Element::ZERO);
    sum.reduce(kernel, &mut out);
    // SAFETY: it starts initialised.
    unsafe { out.assume_init() }
}

/// Multiples of the modulus, and their neighbours, are where an estimated quotient can be off.
fn check_folds<M: Modulus, K: Kernel>(kernel: K) {
    let (m, zero) = (modulus::<M>(), Wide::<M>::product(kernel, &Element::ZERO, &Element::ZERO));
    for (x, a) in samples::<M>(patterns::<M>()) {
        for factor in (1..100).chain([255, 256, 4095, 32_767]) {
            let multiple = zero.plus_multiple::<K::Adder>(&x, 1).times(factor);
            assert_is(reduced(kernel, multiple), &a * factor, (&a, factor));
            assert_is(
                reduced(kernel, K::Adder::wide_difference(&zero, &multiple)),
                (&m - &a) * factor,
                (&a, factor),
            );
            let square = Wide::product(kernel, &x, &x).plus_multiple::<K::Adder>(&x, -1).times(factor);
            assert_is(reduced(kernel, square), &a * (&a + &m - 1u8) * factor, (&a, factor));
        }
    }
}

fn check_products<M: Modulus>(kernel: impl Kernel) {
    check_folds::<M, _>(kernel);
    let (m, samples) = (modulus::<M>(), samples::<M>(patterns::<M>()));
    for (x, a) in &samples {
        let square = Wide::product(kernel, x, x);
        assert_is(reduced(kernel, Wide::ZERO - square), a * (&m - a), a);
        assert_is(Element::square(kernel, x), a * a, a);
        for (y, b) in &samples {
            assert_is(Element::product(kernel, x, y), a * b, (a, b));
            let wide = Wide::product(kernel, x, y);
            assert_is(reduced(kernel, wide + square), a * (b + a), (a, b));
            assert_is(reduced(kernel, wide - square), a * (b + &m - a), (a, b));
        }
    }
}

fn check_inverses<M: Modulus>() {
    let (m, mut patterns) = (modulus::<M>(), patterns::<M>());
    patterns.extend((0..m.bits()).map(power_of_two).flat_map(|power| [&m - &power, &power - 1u8, power]));
    for (x, a) in samples::<M>(patterns) {
        assert_is(x.invert_vartime(), a.modinv(&m).unwrap_or_default(), &a);
        assert_is(x.invert(), a.modinv(&m).unwrap_or_default(), a);
    }
}

/// Lengths around the size of the scratch, with zeros first, last, side by side and alone.
fn check_batch_inverses<M: Modulus>() {
    let mut all: Vec<_> =
        samples::<M>(patterns::<M>()).into_iter().map(|(x, _)| x).cycle().take(260).collect();
    [0, 3, 4, 127, 128, 259].into_iter().for_each(|i| all[i] = Element::ZERO);
    let expected: Vec<_> = all.iter().map(Element::invert).collect();
    for range in [0..0, 0..1, 1..2, 1..3, 0..5, 1..129, 0..129, 0..260] {
        let mut found = all[range.clone()].to_vec();
        Element::invert_all(&mut found);
        assert!(are_equal(&found, &expected[range.clone()]).reveal(), "{range:?}");
        for room in [1, 2, 7, 300] {
            let mut found = all[range.clone()].to_vec();
            Element::invert_all_with(&mut found, &mut vec![Element::ZERO; room], Element::invert_vartime);
            assert!(are_equal(&found, &expected[range.clone()]).reveal(), "{range:?} with room for {room}");
        }
    }
}

fn check_bytes<M: Modulus>() {
    let (m, mut numbers) = (modulus::<M>(), patterns::<M>());
    numbers.extend([m.clone(), &m + 1u8, &m * 2u8, radix::<M>() - 1u8]);
    for n in numbers.into_iter().filter(|n| *n < radix::<M>()) {
        let (x, in_range) = Element::<M>::from_be_bytes(&n.to_bytes_be());
        assert_is(x, n.clone(), &n);
        assert_eq!(in_range.reveal(), n < m, "{n:x}");
        let mut bytes = vec![0xff; Element::<M>::BYTES + 16];
        x.write_be_bytes(&mut bytes);
        assert_eq!(BigUint::from_bytes_be(&bytes), &n % &m);
        assert_is(Element::<M>::reduce_be_bytes(&n.pow(3).to_bytes_be()), n.pow(3), &n);
    }
}

/// Euler's criterion.
fn is_square<M: Modulus>(a: &BigUint) -> bool {
    a.modpow(&(modulus::<M>() / 2u8), &modulus::<M>()).bits() <= 1
}

fn check_roots<M: Modulus>(kernel: impl Kernel) {
    for (x, a) in samples::<M>(patterns::<M>()) {
        let mut roots = [x];
        let ([exists, ..], [root]) =
            (Element::sqrt_all(&mut roots, &|all| Element::raise(kernel, all)), roots);
        assert_eq!(exists.reveal(), is_square::<M>(&a), "{a:x}");
        if exists.reveal() {
            assert_is(root * root, a.clone(), a);
        }
    }
}

fn check_quadratic_roots<M: Modulus>(kernel: impl Kernel) {
    let (m, patterns, zero) = (modulus::<M>(), patterns::<M>(), &BigUint::ZERO);
    let mut non_squares = 0;
    for (a, b) in patterns.iter().zip(patterns.iter().rev()) {
        for (re, im) in [(a, zero), (zero, a), (a, b), (a, &((&m - a) % &m))] {
            let mut roots = [Fp2::new(element::<M>(re), element(im))];
            let ([exists, ..], [root]) =
                (Fp2::sqrt_all(&mut roots, &|all| Element::raise(kernel, all)), roots);
            // An element is a square exactly if its norm is.
            assert_eq!(exists.reveal(), is_square::<M>(&(re * re + im * im)), "{re:x}, {im:x}");
            if exists.reveal() {
                assert_is(root.re * root.re - root.im * root.im, re.clone(), (re, im));
                assert_is(root.re * (root.im + root.im), im.clone(), (re, im));
            } else {
                non_squares += 1;
            }
        }
    }
    assert!(non_squares > 0);
}

/// One test for each kernel.
macro_rules! with_every_kernel {
    ($name:ident: $check:expr) => {
        mod $name {
            use super::*;

            #[test]
            fn portable() {
                $check(Portable);
            }

            #[test]
            fn portable32() {
                $check(Portable32);
            }

            #[test]
            #[cfg(target_arch = "x86_64")]
            fn adx() {
                // The standard library is asked too, so that a fault in our detection cannot skip the test.
                if !(is_x86_feature_detected!("adx") && is_x86_feature_detected!("bmi2")) {
                    return eprintln!("skipped: this CPU has no ADX");
                }
                $check(pairlane_core::field::Adx::detect().expect("this CPU has ADX"));
            }

            #[test]
            #[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
            fn native() {
                $check(pairlane_core::field::Native);
            }
        }
    };
}

macro_rules! field_tests {
    ($name:ident = $modulus:ty $(, $extra:ident: $check:ident)*) => {
        mod $name {
            use super::*;

            #[test]
            fn sums() {
                check_sums::<$modulus>();
            }

            #[test]
            fn inverses() {
                check_inverses::<$modulus>();
                check_batch_inverses::<$modulus>();
            }

            #[test]
            fn bytes() {
                check_bytes::<$modulus>();
            }

            with_every_kernel!(products: check_products::<$modulus>);
            $(with_every_kernel!($extra: $check::<$modulus>);)*
        }
    };
}

pairlane_core::declare_modulus!(NoSpareBit = Int::polynomial(0x6000_0000_0000_1f2d, &[1, 6, 24, 36, 36]));
pairlane_core::declare_modulus!(
    EightWords = Int::polynomial((1 << 114) + (1 << 101) - (1 << 14) - 1, &[1, 6, 24, 36, 36])
);
pairlane_core::declare_modulus!(FiveWords = Int::polynomial(1 << 64, &[-197, 0, 0, 0, 0, 1]));
pairlane_core::declare_modulus!(SevenWords = Int::polynomial(1 << 64, &[-203, 0, 0, 0, 0, 0, 0, 1]));

field_tests!(bls12_381_p = <Bls12_381 as CurveParams>::Base, roots: check_roots, fp2_roots: check_quadratic_roots);
field_tests!(bn254_p = <Bn254 as CurveParams>::Base, roots: check_roots, fp2_roots: check_quadratic_roots);
field_tests!(no_spare_bit = NoSpareBit);
field_tests!(eight_words = EightWords);
field_tests!(five_words = FiveWords);
field_tests!(seven_words = SevenWords);
field_tests!(bls12_381_r = <Bls12_381 as CurveParams>::Order);
field_tests!(bn254_r = <Bn254 as CurveParams>::Order);

#[test]
fn batch_inverses_in_fp2() {
    let a = Words::<Bn254, _>::new(Portable);
    let small = Element::from_word;
    let all = [(0, 0), (1, 0), (0, 2), (0, 0), (3, 4)].map(|(re, im)| Fp2::new(small(re), small(im)));
    let mut found = all;
    Quadratic::invert_all(a, &mut found, &mut [all[0]; 3]);
    let expected = all.map(|x| Quadratic::invert(a, &x));
    assert!(are_equal(<[Quadratic; 5]>::flat(&found), <[Quadratic; 5]>::flat(&expected)).reveal());
}

/// Each size of group, with each sample in some lane, gives what words give.
#[cfg(target_arch = "x86_64")]
fn check_powers_in_lanes<T: limb_lanes::Layouts>(unit: Option<T::Unit>) {
    let Some(unit) = unit else { return eprintln!("skipped: this CPU lacks the instructions") };
    let all: Vec<_> =
        samples(patterns::<<T::Curve as CurveParams>::Base>()).into_iter().map(|(x, _)| x).collect();
    for group in [3, 4, 7, 8, 9, 16, 22, 23].into_iter().flat_map(|size| all.chunks_exact(size)) {
        let (mut found, mut expected) = (group.to_vec(), group.to_vec());
        let rest = raise_in_lanes(limb_lanes::LimbElements::<T::Base>::new(unit), &mut found);
        let left_for_words = match (group.len(), <T::Unit as limb_lanes::Unit>::WIDTH) {
            (9, _) => 1,
            (22, 4) => 2,
            _ => 0,
        };
        assert_eq!(rest.len(), left_for_words);
        Element::raise(Portable, rest);
        Element::raise(Portable, &mut expected);
        assert!(are_equal(&found, &expected).reveal());
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn powers_in_lanes() {
    check_powers_in_lanes::<<Bn254 as Curve>::Avx2Limbs>(limb_lanes::Avx2::detect());
    check_powers_in_lanes::<<Bn254 as Curve>::IfmaLimbs>(limb_lanes::Ifma::detect());
    check_powers_in_lanes::<<Bls12_381 as Curve>::Avx2Limbs>(limb_lanes::Avx2::detect());
    check_powers_in_lanes::<<Bls12_381 as Curve>::IfmaLimbs>(limb_lanes::Ifma::detect());
}
