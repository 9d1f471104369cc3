//! The declared curve gives the values of arkworks, on every back end.

use ark_bls12_377::{Bls12_377, Fq, Fr, g1, g2};
use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, Field, PrimeField};
use bls12_377_example::bls12_377::{
    G1Affine, G2Affine, G2Prepared, Gt, Scalar, miller_loop, pairing, pairings,
};
use pairlane::{Backend, DecodeError, Team};

fn bytes(element: impl Field<BasePrimeField = Fq>) -> Vec<u8> {
    element.to_base_prime_field_elements().flat_map(|x| x.into_bigint().to_bytes_be()).collect()
}

fn coordinates<C: SWCurveConfig<BaseField: Field<BasePrimeField = Fq>>>(point: Affine<C>) -> Vec<u8> {
    [bytes(point.x), bytes(point.y)].concat()
}

/// The points of the curve with x = 1, 2, …, and the y whose real part is below p/2.
fn small_points<C: SWCurveConfig<BaseField: Field<BasePrimeField = Fq>>>() -> impl Iterator<Item = Affine<C>>
{
    let points = (1u64..).filter_map(|x| Affine::<C>::get_point_from_x_unchecked(x.into(), false));
    points.map(|point| if bytes(point.y) > bytes(-point.y) { -point } else { point })
}

fn on_every_backend(mut test: impl FnMut()) {
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        pairlane_core::backend::activate(backend).unwrap();
        println!("on {backend}");
        test();
    }
}

#[test]
fn everything_agrees_with_arkworks() {
    let (g, h) = (Affine::<g1::Config>::generator(), Affine::<g2::Config>::generator());
    on_every_backend(|| {
        let our_g = G1Affine::from_coordinates(&coordinates(g)).unwrap();
        let our_h = G2Affine::from_coordinates(&coordinates(h)).unwrap();
        let (mut pairs, mut values, mut team) = (Vec::new(), Vec::new(), Team::new(2).unwrap());
        for seed in 1..10u8 {
            let [a, b] = [[seed; 64], [!seed; 64]];
            let p = (g * Fr::from_be_bytes_mod_order(&a)).into_affine();
            let q = (h * Fr::from_be_bytes_mod_order(&b)).into_affine();
            let our_p = G1Affine::from(our_g * Scalar::from_be_bytes_mod_order(&a));
            let our_q = G2Affine::from(our_h * Scalar::from_be_bytes_mod_order(&b));
            assert_eq!(
                (&our_p.to_coordinates()[..], &our_q.to_coordinates()[..]),
                (&*coordinates(p), &*coordinates(q))
            );

            let value = Gt::from_uncompressed(&bytes(Bls12_377::pairing(p, q).0)).unwrap();
            assert_eq!(pairing(&our_p, &our_q), value);
            assert_eq!(team.pairing(&our_p, &our_q), value);
            assert_eq!(miller_loop(&our_p, &G2Prepared::from(our_q)).final_exponentiation(), value);
            pairs.push((our_p, our_q));
            values.push(value);
        }
        assert_eq!(pairings(&pairs), values);
        assert_eq!(team.multi_pairing(&pairs), values.iter().sum());

        // This curve has even order. Among these are points of order 2 and 6.
        let of_order_two = Affine::<g1::Config>::new_unchecked(-Fq::ONE, 0.into());
        for point in small_points::<g1::Config>().take(8).chain([of_order_two, (of_order_two + g).into()]) {
            assert_eq!(G1Affine::from_coordinates(&coordinates(point)), Err(DecodeError::NotInSubgroup));
        }
        for point in small_points::<g2::Config>().take(8) {
            assert_eq!(G2Affine::from_coordinates(&coordinates(point)), Err(DecodeError::NotInSubgroup));
        }
    });
}

/// arkworks clears the cofactor of G1 by z − 1, and that of G2 as pairlane does.
#[test]
fn the_generators_follow_their_rule() {
    let g = small_points::<g1::Config>().map(|point| -point.clear_cofactor()).find(|point| !point.is_zero());
    assert_eq!(G1Affine::generator().to_coordinates()[..], coordinates(g.unwrap()));
    let h = small_points::<g2::Config>().next().unwrap().clear_cofactor();
    assert_eq!(G2Affine::generator().to_coordinates()[..], coordinates(h));
}
