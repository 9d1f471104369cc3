//! Decodes four points of BLS12-381, and checks an equation between their pairings.

#![no_std]
#![no_main]

mod stack;

use core::hint::black_box;
use hex_literal::hex;
use pairlane::DecodeError;
use pairlane::bls12_381::{G1Affine, G2Affine, pairing_check};
use semihosting::println;

// The pairs of `examples/bls12-381-check.jsonl`, for which e(A, B)·e(C, D) = 1.
const A: [u8; 48] =
    hex!("b928f3beb93519eecf0145da903b40a4c97dca00b21f12ac0df3be9116ef2ef27b2ae6bcd4c5bc2d54ef5a70627efcb7");
const B: [u8; 96] = hex!(
    "a190be857d602284393305bfe0a29e29a6982ed3f04ccaabafb7e59cdc7eda85c22bc3e8690355c7a0fb7590ae40f1b0"
    "09303f04d568e289a35102b6df883d5ed620355c0eb5d02236718cdaf99fba6e19ef5cee2996268eb9a53ae1ee09bce3"
);
const C: [u8; 48] =
    hex!("b5906ec0660892c205634e21ad540cbe0b6f7729d101d5c4639b864dea09be7f42a4252c675d46dd90a2661b3a94e8ca");
const D: [u8; 96] = hex!(
    "93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"
    "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"
);

fn check(pairs: [(&[u8], &[u8]); 2]) -> Result<bool, DecodeError> {
    let [first, second] =
        pairs.map(|(p, q)| Ok((G1Affine::from_compressed(p)?, G2Affine::from_compressed(q)?)));
    Ok(pairing_check(&[first?, second?]))
}

#[cfg_attr(target_arch = "arm", cortex_m_rt::entry)]
#[cfg_attr(target_arch = "riscv32", riscv_rt::entry)]
fn main() -> ! {
    let (verdict, bytes) = stack::measure(|| check(black_box([(&A, &B), (&C, &D)])));
    assert_eq!(verdict, Ok(true));
    assert_eq!(check([(&A, &D), (&C, &B)]), Ok(false));
    println!("the true equation holds, and the false one does not");
    println!("stack: {bytes} bytes");
    semihosting::process::exit(0)
}
