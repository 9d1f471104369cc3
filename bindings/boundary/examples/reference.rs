//! The worker for `bindings/bench/compare.py` that calls the library from Rust.

use std::hint::black_box;
use std::time::Instant;

macro_rules! operation {
    ($curve:ident, $name:expr) => {{
        use pairlane::$curve::{G1Affine, G2Affine, pairing};
        let (p, q) = (G1Affine::generator(), G2Affine::generator());
        let bytes = (p.to_uncompressed(), q.to_uncompressed());
        let from_bytes = move || {
            let (p, q) = black_box(&bytes);
            pairing(&G1Affine::from_uncompressed(p).unwrap(), &G2Affine::from_uncompressed(q).unwrap())
        };
        match $name {
            "pairing" => Box::new(move || _ = black_box(pairing(black_box(&p), black_box(&q)))),
            _ => Box::new(move || _ = black_box(from_bytes().to_uncompressed())),
        }
    }};
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let call: Box<dyn Fn()> = match arguments[1].as_str() {
        "bn254" => operation!(bn254, arguments[2].as_str()),
        _ => operation!(bls12_381, arguments[2].as_str()),
    };
    for line in std::io::stdin().lines() {
        let (count, start): (u32, _) = (line.unwrap().parse().unwrap(), Instant::now());
        (0..count).for_each(|_| call());
        println!("{}", start.elapsed().as_secs_f64());
    }
}
