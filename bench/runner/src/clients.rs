//! The rows of what Ethereum's clients do, with their inputs and targets: KZG with cells, and BLS with cached keys.

use crate::inputs::{Inputs, Source};
use crate::plan::{Contest, Curve, Operands, Target};
use pairlane::bls12_381::{G1Affine, Scalar};
use pairlane::{Backend, FixedBase, Team};
use pairlane_verify::bls::{ETHEREUM, SecretKey};
use pairlane_verify::kzg::{BLOB_ELEMENTS, Cells, Setup};
use protocol::Fields;

type Make = fn(&mut Source) -> Inputs;

/// The minimum and the aim on `avx2`, and then on `ifma`.
type Targets = [(f64, f64); 2];

pub fn contests() -> Vec<Contest> {
    let (commit, cells, verify) =
        ([(2.5, 4.0), (4.0, 7.0)], [(2.2, 4.0), (4.0, 7.0)], [(2.0, 3.0), (3.0, 5.0)]);
    let rows: [(&str, &str, Make, Targets); 15] = [
        ("kzg-commit", "kzg-commit", |s| computed(s, |s| vec![blob(s)]), commit),
        ("kzg-prove-blob", "kzg-prove-blob", |s| computed(s, |s| proven_blob(s)[..2].into()), commit),
        ("kzg-cells-and-proofs", "kzg-cells", |s| computed(s, |s| vec![blob(s)]), cells),
        ("kzg-recover", "kzg-recover", |s| computed(s, half_of_the_cells), cells),
        ("kzg-verify-128-cells", "kzg-verify-cells", |s| checked(s, |s| cell_entries(s, 1, 0..128)), verify),
        (
            "kzg-verify-column-of-21",
            "kzg-verify-cells",
            |s| checked(s, |s| cell_entries(s, 21, 77..78)),
            verify,
        ),
        ("kzg-verify-blob", "kzg-verify-blobs", |s| checked(s, proven_blob), verify),
        (
            "kzg-verify-64-blobs",
            "kzg-verify-blobs",
            |s| checked(s, |s| (0..64).flat_map(|_| proven_blob(s)).collect()),
            verify,
        ),
        (
            "kzg-start-up",
            "kzg-start-up",
            |s| Inputs { all: vec![vec![blob(s)]], timed: 1 },
            [(2.0, 5.0), (3.0, 8.0)],
        ),
        (
            "bls-64-of-one-message",
            "bls-verify-sets",
            |s| checked(s, |s| sets(s, &[1; 64], 1)),
            [(2.0, 3.0); 2],
        ),
        (
            "bls-10-of-two-messages",
            "bls-verify-sets",
            |s| checked(s, |s| sets(s, &[1; 10], 2)),
            [(2.0, 3.0); 2],
        ),
        ("bls-sync-committee", "bls-verify-sets", |s| checked(s, |s| sets(s, &[512], 1)), [(2.2, 3.0); 2]),
        ("bls-block", "bls-verify-sets", |s| checked(s, block), [(1.5, 2.5); 2]),
        (
            "bls-aggregate-64",
            "bls-aggregate",
            |s| computed(s, |s| sets(s, &[1; 64], 1).into_iter().skip(2).step_by(3).collect()),
            [(1.0, 1.5); 2],
        ),
        (
            "bls-load-20000-keys",
            "bls-load-keys",
            |s| computed(s, |s| sets(s, &[20_000], 1)[..1].into()),
            [(0.9, 1.0); 2],
        ),
    ];
    Vec::from_iter(rows.map(|(name, operation, make, [avx2, ifma])| {
        Contest {
            curve: Curve::Bls12_381,
            name: name.into(),
            operation: operation.into(),
            operands: Operands::Made(make),
            is_batch: false,
            is_bulk: false,
            is_long: name == "kzg-start-up",
            threads: 1,
            backends: [(Backend::Ifma, ifma), (Backend::Avx2, avx2)]
                .map(|(backend, (minimum, aim))| (backend, Target { minimum: Some(minimum), aim: Some(aim) }))
                .into(),
        }
    }))
}

fn computed(source: &mut Source, input: impl Fn(&mut Source) -> Fields) -> Inputs {
    Inputs { all: vec![input(source), input(source)], timed: 2 }
}

/// One valid input, and that input with its last field from another, on which the libraries must agree that it is false.
fn checked(source: &mut Source, input: impl Fn(&mut Source) -> Fields) -> Inputs {
    let (valid, mut other) = (input(source), input(source));
    let spoilt = [&valid[..valid.len() - 1], &other.split_off(other.len() - 1)].concat();
    Inputs { all: vec![valid, spoilt], timed: 1 }
}

fn blob(source: &mut Source) -> Vec<u8> {
    (0..BLOB_ELEMENTS).flat_map(|_| source.scalar()).collect()
}

fn commitment(blob: &[u8]) -> Vec<u8> {
    Setup::mainnet().commit(&mut Team::default(), blob).expect("the blob is valid").into()
}

fn extended(blob: &[u8]) -> Cells {
    Setup::mainnet().cells_and_proofs(&mut Team::default(), blob).expect("the blob is valid")
}

fn proven_blob(source: &mut Source) -> Fields {
    let blob = blob(source);
    let commitment = commitment(&blob);
    let proof =
        Setup::mainnet().prove_blob(&mut Team::default(), &blob, &commitment).expect("the blob is valid");
    vec![blob, commitment, proof.into()]
}

fn half_of_the_cells(source: &mut Source) -> Fields {
    let all = extended(&blob(source));
    (1..128).step_by(2).flat_map(|index| [vec![index], all.cells[usize::from(index)].into()]).collect()
}

fn cell_entries(source: &mut Source, blobs: usize, indices: std::ops::Range<u8>) -> Fields {
    let mut fields = Vec::new();
    for blob in (0..blobs).map(|_| blob(source)) {
        let (commitment, Cells { cells, proofs }) = (commitment(&blob), extended(&blob));
        for index in indices.clone() {
            fields.extend([
                commitment.clone(),
                vec![index],
                cells[usize::from(index)].into(),
                proofs[usize::from(index)].into(),
            ]);
        }
    }
    fields
}

/// Eight attestations with 16,000 keys each, and three single signatures.
fn block(source: &mut Source) -> Fields {
    sets(source, &[[16_000; 8].as_slice(), &[1; 3]].concat(), 11)
}

/// Sets with these numbers of keys, which take turns among that many messages.
fn sets(source: &mut Source, sizes: &[usize], messages: usize) -> Fields {
    let (table, mut fields) = (FixedBase::new(&G1Affine::generator(), 1 << 20), Vec::new());
    let messages = Vec::from_iter((0..messages).map(|_| source.scalar()));
    for (&size, message) in sizes.iter().zip(messages.iter().cycle()) {
        let secrets = Vec::from_iter((0..size).map(|_| Scalar::from_be_bytes_mod_order(&source.bytes())));
        let keys = table.multiply_each_vartime(&mut Team::default(), &secrets);
        let total =
            SecretKey::from_bytes(&secrets.iter().sum::<Scalar>().to_be_bytes()).expect("it is not 0");
        fields.extend([
            keys.iter().flat_map(G1Affine::to_uncompressed).collect(),
            message.clone(),
            ETHEREUM.sign(&total, message),
        ]);
    }
    fields
}
