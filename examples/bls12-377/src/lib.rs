//! A curve of one's own. `cargo test -p bls12-377-example` checks it against arkworks.

#![forbid(unsafe_code)]

pairlane::declare_curve! {
    /// BLS12-377: y² = x³ + 1, with u² = −5 and w⁶ = u.
    pub mod bls12_377 { family: Bls12, z: 0x8508_c000_0000_0001, b: 1, beta: -5, xi: [0, 1] }
}
