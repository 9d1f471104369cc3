//! The real instructions on the largest values that the bounds allow, against big integers.

use super::limits::{prime, unit_weight, value};
use num_bigint::BigInt;
use pairlane_core::arithmetic::Lanewise;
use pairlane_core::array::Array;
use pairlane_core::curve::{Bls12_381, Bn254, Curve};
use pairlane_core::field::{Element, Modulus};
use pairlane_core::limb_lanes::bounded::{Bounded, Bounds, Narrow};
use pairlane_core::limb_lanes::{self, Format, Layout, Layouts, LimbLanes, Unit};

/// A value, and for each lane an integer that it must be congruent to.
type Known<L, const H: usize> = (Bounded<L, H>, Vec<BigInt>);

fn next(state: &mut u64) -> u64 {
    *state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
    *state >> 11
}

/// Carried limbs at an end of their range, under a top limb at an end of the range of stored elements. The style says
/// whether the limbs are all high, all low, either at random, or anything between.
fn extreme_limbs<L: Layout>(state: &mut u64) -> Vec<i64> {
    let (geometry, stored) = (L::GEOMETRY, Bounds::stored(L::Unit::FORMAT));
    let size = unit_weight(geometry) as i64;
    let ends = if geometry.format == Format::Float { [-size, size] } else { [0, size - 1] };
    let (style, top) = (next(state) % 5, geometry.modulus[geometry.count - 1]);
    if style == 4 {
        // 0 and p, which stand for zero.
        let multiple = (next(state) >> 20) as i64 % 2;
        return geometry.modulus[..geometry.count].iter().map(|limb| limb * multiple).collect();
    }
    let mut limb = |_| match style {
        0 | 1 => ends[style as usize],
        2 => ends[(next(state) >> 20) as usize % 2],
        _ => ends[0] + next(state) as i64 % (ends[1] - ends[0]),
    };
    let mut limbs: Vec<_> = (1..geometry.count).map(&mut limb).collect();
    let tops = [(stored.low / 1024 * (top - 2)).min(0), stored.high / 1024 * (top - 2)];
    limbs.push(tops[(next(state) >> 20) as usize % 2]);
    limbs
}

fn extreme<L: Layout>(unit: L::Unit, state: &mut u64) -> Known<L, 1> {
    let lanes: Vec<_> = (0..L::Unit::WIDTH).map(|_| extreme_limbs::<L>(state)).collect();
    let encode =
        |&limb: &i64| if L::Unit::FORMAT == Format::Float { (limb as f64).to_bits() } else { limb as u64 };
    let rows: Vec<Vec<_>> = lanes.iter().map(|limbs| limbs.iter().map(encode).collect()).collect();
    let mut limbs = L::Limbs::filled(unit.splat(0));
    unit.load_rows::<L::Row>(|lane| &rows[lane], limbs.as_mut());
    checked(unit, Narrow::load(unit, &limbs), |lane| value(L::GEOMETRY, &lanes[lane]))
}

/// Checks that each lane is within the bounds, and congruent to what is expected.
fn checked<L: Layout, const H: usize>(
    unit: L::Unit,
    x: Bounded<L, H>,
    expected: impl Fn(usize) -> BigInt,
) -> Known<L, H> {
    let (geometry, p, (halves, bounds)) = (L::GEOMETRY, prime::<L::Modulus>(), x.parts());
    let decode = |&word: &u64| match geometry.format {
        Format::Integer => word as i64,
        Format::Float => {
            assert_eq!(f64::from_bits(word).fract(), 0.0);
            f64::from_bits(word) as i64
        }
    };
    let mut lanes = vec![Vec::new(); L::Unit::WIDTH];
    for half in halves {
        unit.store_rows(half.as_ref(), |lane, row: L::Row| {
            lanes[lane].extend(row.as_ref().iter().map(decode))
        });
    }
    let (expected, part): (Vec<_>, _) =
        ((0..lanes.len()).map(expected).collect(), &p << ((H - 1) * geometry.count * geometry.bits));
    for (limbs, expected) in lanes.iter().zip(&expected) {
        let found = value(geometry, limbs);
        assert_eq!((&found - expected) % &p, BigInt::ZERO);
        assert!((&part * bounds.low..=&part * bounds.high).contains(&(found * 1024)), "{bounds:?}");
        let largest = i128::from(bounds.weight) * unit_weight(geometry);
        assert!(limbs.iter().all(|&limb| i128::from(limb.abs()) <= largest), "{bounds:?}");
    }
    (x, expected)
}

/// Stores ((i·a − b)·(c + j·d) − e²)·k/S − 2a, tests it for zero, and exports it.
fn check_formula<L: Layout>(unit: L::Unit, state: &mut u64, [i, j, k]: [i64; 3]) {
    let (p, one) = (prime::<L::Modulus>(), BigInt::from(1));
    let radix = &one << (L::GEOMETRY.count * L::GEOMETRY.bits);
    let inverse = radix.modinv(&p).unwrap();
    let [a, b, c, d, e] = std::array::from_fn(|_| extreme::<L>(unit, state));
    let left = checked(unit, a.0.multiple(i) - b.0, |l| &a.1[l] * i - &b.1[l]);
    let right = checked(unit, c.0 + d.0.multiple(j), |l| &c.1[l] + &d.1[l] * j);
    let product = checked(unit, left.0 * right.0, |l| &left.1[l] * &right.1[l]);
    let square = checked(unit, (-e.0).squared(), |l| &e.1[l] * &e.1[l]);
    let sum = checked(unit, (product.0 - square.0).multiple(k), |l| (&product.1[l] - &square.1[l]) * k);
    let sum = checked(unit, sum.0.plus_narrow(-a.0.multiple(2)), |l| &sum.1[l] - &a.1[l] * 2 * &radix);
    let [first, second] = sum.0.both_reduced(product.0);
    let second = checked(unit, second, |l| &product.1[l] * &inverse);
    checked(unit, square.0.reduced(), |l| &square.1[l] * &inverse);
    let result = checked(unit, first, |l| &sum.1[l] * &inverse);
    let stored = checked(unit, Narrow::<L>::load(unit, &result.0.stored()), |l| result.1[l].clone());

    for (x, expected) in [&stored, &left, &second, &e] {
        let zeros = x.is_zero();
        assert!((0..expected.len()).all(|l| zeros.lane(l).reveal() == (&expected[l] % &p == BigInt::ZERO)));
    }
    let mut elements = Vec::new();
    stored.0.export(|_, element| elements.push(element));
    for (element, expected) in elements.iter().zip(&stored.1) {
        let form =
            element.words().as_ref().iter().rev().fold(BigInt::ZERO, |high, &word| (high << 64) + word);
        assert!(
            form < p && (form * &radix - (expected << (64 * L::Modulus::RING.limbs))) % &p == BigInt::ZERO
        );
    }
    checked(unit, Narrow::<L>::load(unit, &Narrow::<L>::import(unit, |lane| &elements[lane])), |l| {
        stored.1[l].clone()
    });
}

/// Imports the forms on both sides of where the quotient of their shift by p steps up, from the least to the greatest.
fn check_imports<L: Layout>(unit: L::Unit) {
    let (p, shift) = (prime::<L::Modulus>(), L::GEOMETRY.shift);
    let from_form = (BigInt::from(1) << (64 * L::Modulus::RING.limbs)).modinv(&p).unwrap();
    for quotient in [0, 1, 2, (1i64 << shift) / 3, (1 << shift) - 1, 1 << shift] {
        let form = |lane: usize| (((&p * quotient) >> shift) + lane + &p - 1u8) % &p;
        let element = |lane| Element::reduce_be_bytes(&(form(lane) * &from_form % &p).to_bytes_be().1);
        let elements: Vec<_> = (0..L::Unit::WIDTH).map(element).collect();
        let stored = Narrow::<L>::import(unit, |lane| &elements[lane]);
        checked(unit, Narrow::<L>::load(unit, &stored), |lane| form(lane) << shift);
    }
}

/// Every form of one stored value is equal to every other, and not to a value that differs only above the lowest limb.
fn check_equality<T: Layouts>(unit: T::Unit) {
    let (geometry, stored, p) =
        (T::Base::GEOMETRY, Bounds::stored(T::Unit::FORMAT), prime::<<T::Base as Layout>::Modulus>());
    let spread = |value: BigInt| {
        let digit =
            |i| i64::try_from((value.magnitude() >> (i * geometry.bits)) % (1u64 << geometry.bits)).unwrap();
        let mut limbs = <T::Base as Layout>::Limbs::filled(unit.splat(0));
        (0..geometry.count)
            .for_each(|i| limbs[i] = unit.splat(if value < BigInt::ZERO { -digit(i) } else { digit(i) }));
        limbs
    };
    let multiples = stored.low / 1024..=stored.high / 1024;
    for (i, j) in multiples.clone().flat_map(|i| multiples.clone().map(move |j| (i, j))) {
        let are_equal = |offset: i64| {
            LimbLanes::<T>::new(unit)
                .are_equal(&spread(&p * i), &spread(&p * j - offset * j.signum()))
                .reveal()
        };
        assert!(
            are_equal(0) && (j == 0 || !are_equal(1) && !are_equal(1 << geometry.bits)),
            "{i}·p and {j}·p"
        );
    }
}

fn check<T: Layouts>(unit: Option<T::Unit>) {
    let Some(unit) = unit else { return eprintln!("skipped: this CPU lacks the instructions") };
    check_imports::<T::Base>(unit);
    check_equality::<T>(unit);
    let mut state = 1;
    for factors in [[1, 1, 1], [1, 1, 2], [1, 1, 12], [3, 1, 3], [2, 3, 9], [9, 1, 1]] {
        for _ in 0..25 {
            check_formula::<T::Base>(unit, &mut state, factors);
            check_formula::<T::Order>(unit, &mut state, factors);
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn integers_keep_their_bounds() {
    check::<<Bls12_381 as Curve>::IfmaLimbs>(limb_lanes::Ifma::detect());
    check::<<Bn254 as Curve>::IfmaLimbs>(limb_lanes::Ifma::detect());
}

#[test]
#[cfg(target_arch = "x86_64")]
fn doubles_keep_their_bounds() {
    check::<<Bls12_381 as Curve>::Avx2Limbs>(limb_lanes::Avx2::detect());
    check::<<Bn254 as Curve>::Avx2Limbs>(limb_lanes::Avx2::detect());
}

#[test]
#[cfg(target_arch = "aarch64")]
fn doubles_keep_their_bounds() {
    check::<<Bls12_381 as Curve>::V128Limbs>(Some(limb_lanes::V128::UNIT));
    check::<<Bn254 as Curve>::V128Limbs>(Some(limb_lanes::V128::UNIT));
}
