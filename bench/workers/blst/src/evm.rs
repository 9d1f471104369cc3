//! EIP-2537 and multi-scalar products, as a client builds them on blst.

use crate::{FP_BYTES, Pairs, SCALAR_BITS, bytes, elements, miller_loop};
use blst::*;
use protocol::{Fields, Task};
use std::ptr::null;

const PADDED: usize = 64;
const MODULUS: [u128; 3] = [
    0x1a0111ea397fe69a4b1ba7b6434bacd7,
    0x64774b84f38512bf6730d2a0f6b0f624,
    0x1eabfffeb153ffffb9feffffffffaaab,
];

/// The numbers without their padding, if that is zero and they are below p.
fn unpadded(input: &[u8]) -> Option<Vec<u8>> {
    let (modulus, mut numbers) = (MODULUS.map(u128::to_be_bytes), Vec::with_capacity(input.len()));
    for (padding, number) in input.chunks(PADDED).map(|number| number.split_at(PADDED - FP_BYTES)) {
        (padding == [0; 16] && number < modulus.as_flattened()).then(|| numbers.extend_from_slice(number))?;
    }
    Some(numbers)
}

fn padded(elements: impl IntoIterator<Item = blst_fp>) -> Vec<u8> {
    bytes(elements).chunks(FP_BYTES).flat_map(|number| [&[0; 16], number]).collect::<Vec<_>>().concat()
}

macro_rules! group {
    ($module:ident: $affine:ident, $bytes:literal, $import:ident, $export:ident, |$point:ident| $elements:expr, $on_curve:ident,
     $is_member:ident, $from_affine:ident, $add:ident, $multiply:ident, $scratch:ident, $pippenger:ident, $to_affine:ident) => {
        pub mod $module {
            use super::*;

            pub fn decode(input: &[u8], needs_subgroup: bool) -> Option<$affine> {
                let point = crate::$import(&unpadded(input)?);
                unsafe { $on_curve(&point) && (!needs_subgroup || $is_member(&point)) }.then_some(point)
            }

            pub fn encode($point: $affine) -> Vec<u8> {
                padded($elements)
            }

            /// The scalars are little-endian.
            pub fn sum(points: &[$affine], scalars: &[u8], bits: usize) -> $affine {
                let sum = if let [point] = points {
                    let point = call!($from_affine(point));
                    call!($multiply(&point, scalars.as_ptr(), bits))
                } else {
                    let mut scratch = vec![0; unsafe { $scratch(points.len()) } / 8];
                    let (first, scalars) = ([points.as_ptr(), null()], [scalars.as_ptr(), null()]);
                    call!($pippenger(
                        first.as_ptr(),
                        points.len(),
                        scalars.as_ptr(),
                        bits,
                        scratch.as_mut_ptr()
                    ))
                };
                call!($to_affine(&sum))
            }

            pub fn add(input: &[u8]) -> Option<Vec<u8>> {
                let (first, second) = (decode(&input[..$bytes], false)?, decode(&input[$bytes..], false)?);
                let first = call!($from_affine(&first));
                let sum = call!($add(&first, &second));
                Some(encode(call!($to_affine(&sum))))
            }

            /// Reducing the scalars lets blst use the endomorphism.
            pub fn msm(input: &[u8]) -> Option<Vec<u8>> {
                let terms = input.chunks($bytes + 32);
                let points =
                    terms.clone().map(|term| decode(&term[..$bytes], true)).collect::<Option<Vec<_>>>()?;
                let scalars = terms.flat_map(|term| {
                    let scalar: blst_scalar = call!(blst_scalar_from_be_bytes(term[$bytes..].as_ptr(), 32));
                    scalar.b
                });
                Some(encode(sum(&points, &scalars.collect::<Vec<_>>(), SCALAR_BITS)))
            }

            pub fn product(inputs: &[Fields]) -> Task {
                let import = |input: &Fields| -> (Vec<_>, Vec<u8>) {
                    let terms = input.chunks(2);
                    (
                        terms.clone().map(|term| crate::$import(&term[0])).collect(),
                        terms.flat_map(|term| term[1].iter().rev().copied()).collect(),
                    )
                };
                Task::new(
                    inputs,
                    import,
                    |(points, scalars)| sum(points, scalars, SCALAR_BITS),
                    crate::$export,
                )
            }
        }
    };
}

group!(g1: blst_p1_affine, 128, import_g1, export_g1, |p| [p.x, p.y], blst_p1_affine_on_curve, blst_p1_affine_in_g1,
    blst_p1_from_affine, blst_p1_add_or_double_affine, blst_p1_mult, blst_p1s_mult_pippenger_scratch_sizeof,
    blst_p1s_mult_pippenger, blst_p1_to_affine);
group!(g2: blst_p2_affine, 256, import_g2, export_g2, |p| [p.x.fp, p.y.fp].concat(), blst_p2_affine_on_curve,
    blst_p2_affine_in_g2, blst_p2_from_affine, blst_p2_add_or_double_affine, blst_p2_mult,
    blst_p2s_mult_pippenger_scratch_sizeof, blst_p2s_mult_pippenger, blst_p2_to_affine);

fn pairs(input: &[u8]) -> Option<Pairs> {
    input.chunks(384).map(|pair| g1::decode(&pair[..128], true).zip(g2::decode(&pair[128..], true))).collect()
}

/// On two threads, each validates half of the pairs, and runs their loop.
fn pairing(input: &[u8]) -> Option<Vec<u8>> {
    let f = if protocol::threads() == 1 {
        miller_loop(&pairs(input)?)
    } else {
        let (first, second) = input.split_at(input.len() / 2);
        let half = |input| pairs(input).map(|pairs| miller_loop(&pairs));
        let (first, second) = rayon::join(|| half(first), || half(second));
        first? * second?
    };
    Some([&[0; 31][..], &[unsafe { blst_fp12_is_one(&f.final_exp()) }.into()]].concat())
}

fn map_g1(input: &[u8]) -> Option<Vec<u8>> {
    let [u] = elements(&unpadded(input)?);
    let point = call!(blst_map_to_g1(&u, null()));
    Some(g1::encode(call!(blst_p1_to_affine(&point))))
}

fn map_g2(input: &[u8]) -> Option<Vec<u8>> {
    let u = blst_fp2 { fp: elements(&unpadded(input)?) };
    let point = call!(blst_map_to_g2(&u, null()));
    Some(g2::encode(call!(blst_p2_to_affine(&point))))
}

pub fn load(operation: &str, inputs: &[Fields]) -> Option<Task> {
    let precompile = match operation {
        "g1-msm" => return Some(g1::product(inputs)),
        "g2-msm" => return Some(g2::product(inputs)),
        "bls12-g1-add" => g1::add,
        "bls12-g2-add" => g2::add,
        "bls12-g1-msm" => g1::msm,
        "bls12-g2-msm" => g2::msm,
        "bls12-pairing" => pairing,
        "bls12-map-g1" => map_g1,
        "bls12-map-g2" => map_g2,
        _ => return None,
    };
    Some(Task::call(inputs, precompile))
}
