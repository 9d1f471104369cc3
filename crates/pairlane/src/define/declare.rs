//! Curves of a user's own.

/// Declares a module for another BN or BLS12 curve, with the interface of [`bn254`](crate::bn254) and its back ends.
///
/// ```ignore
/// pairlane::declare_curve! {
///     /// BLS12-377.
///     pub mod bls12_377 { family: Bls12, z: 0x8508_c000_0000_0001, b: 1, beta: -5, xi: [0, 1] }
/// }
/// ```
///
/// The curve is y² = x³ + `b`, with Fp2 = Fp\[u\]/(u² − `beta`) and Fp12 = Fp2\[w\]/(w⁶ − `xi[0]` − `xi[1]`·u).
/// The compiler derives the rest, and refuses bad parameters with a message that names the cause.
///
/// | Parameter | Limits |
/// | --- | --- |
/// | `family` | `Bn` or `Bls12` |
/// | `z` | p and r are prime, and p has 160 to 480 bits |
/// | `b` | 1 to 64 |
/// | `beta` | −7 to −1 |
/// | `xi` | −9 to 9, then 1 or −1 |
///
/// Points have one format, that of `to_coordinates`. The generators are found by a search, so they are not those
/// of any standard: read those with `from_coordinates`.
#[macro_export]
macro_rules! declare_curve {
    (
        $(#[$attribute:meta])*
        $visibility:vis mod $module:ident {
            family: $family:ident, z: $z:expr, b: $b:expr, beta: $beta:expr, xi: $xi:expr $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[allow(dead_code, reason = "few programs use the whole interface")]
        $visibility mod $module {
            $crate::define::curve!(spec: {
                use $crate::define::pairlane_core::curve::{Declaration, Family};
                match (Declaration { family: Family::$family, z: $z, b: $b, beta: $beta, xi: $xi }).spec() {
                    Ok(spec) => spec,
                    Err(cause) => panic!("{}", cause),
                }
            });
        }
    };
}
