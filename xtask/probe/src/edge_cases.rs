//! The edge cases of the public interface, for machines that cannot run its own tests.

use pairlane::DecodeError;

macro_rules! edge_cases {
    ($module:ident) => {{
        use pairlane::$module::*;

        let [a, b] = [3, 5].map(|k| Scalar::from(k).inverse().expect("it is not 0"));
        let (p, q) = (G1Affine::from(G1Affine::generator() * a), G2Affine::from(G2Affine::generator() * b));
        let e = pairing(&p, &q);
        assert!(e == Gt::generator() * (a * b) && !e.is_identity());
        assert!(
            G1Affine::from(p * -Scalar::from(1)) == -p && (p + -p).is_identity() && (q + -q).is_identity()
        );

        assert!(
            pairing(&G1Affine::identity(), &q).is_identity()
                && pairing(&p, &G2Affine::identity()).is_identity()
        );
        assert!(pairing_check(&[]) && pairing_check(&[(p, q), (-p, q)]) && !pairing_check(&[(p, q); 2]));
        // A product takes its pairs in passes.
        for count in [3, 4, 5, 9] {
            assert!(multi_pairing(&[(p, q); 9][..count]) == e * Scalar::from(count as u64));
        }
        let prepared = G2Prepared::from(q);
        let mixed = [(p, G2Input::from(&prepared)), (G1Affine::identity(), q.into()), (p, q.into())];
        assert!(multi_miller_loop(mixed).final_exponentiation() == e + e);

        assert_eq!(G1Affine::from_compressed(&p.to_compressed()), Ok(p));
        assert_eq!(G2Affine::from_compressed(&q.to_compressed()), Ok(q));
        assert_eq!(Gt::from_compressed(&e.to_compressed()), Ok(e));
        let altered = |byte| {
            let mut bytes = q.to_compressed();
            bytes[20] = byte;
            G2Affine::from_compressed(&bytes)
        };
        for error in [DecodeError::NotOnCurve, DecodeError::NotInSubgroup] {
            assert!((0..32).any(|byte| altered(byte) == Err(error)));
        }
    }};
}

pub fn test() {
    edge_cases!(bls12_381);
    edge_cases!(bn254);
}
