//! Groth16, KZG, drand and the precompiles.

use crate::context::{call, pairlane_context, pairlane_status};
use crate::pointers::{fill, fill_buffer, item, pairlane_buffer, pairlane_bytes};
use pairlane_boundary::precompile_at;
use pairlane_verify::{drand::Chain, groth16::Verifier, kzg::Setup};

/// A validated and prepared key of Groth16. Many threads may use one at once.
pub struct pairlane_groth16_verifier(Verifier);

/// Reads the contents of a key's file: of snarkjs, gnark, arkworks or Garaga, on either curve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pairlane_groth16_read(
    context: Option<&mut pairlane_context>,
    key: pairlane_bytes,
    verifier: *mut *mut pairlane_groth16_verifier,
) -> pairlane_status {
    call(context, |_| {
        fill(verifier, || Ok(Box::into_raw(Box::new(pairlane_groth16_verifier(Verifier::read(key.get()?)?)))))
    })
}

/// Frees it. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn pairlane_groth16_free(verifier: Option<Box<pairlane_groth16_verifier>>) {
    drop(verifier);
}

/// Whether gamma is delta or its opposite, so that anyone can forge proofs. Null counts as such a key.
#[unsafe(no_mangle)]
pub extern "C" fn pairlane_groth16_is_forgeable(verifier: Option<&pairlane_groth16_verifier>) -> bool {
    verifier.is_none_or(|verifier| verifier.0.is_forgeable())
}

/// Checks the contents of a proof's file. `inputs` are those of a file too, or empty if they are inside the proof.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pairlane_groth16_verify(
    context: Option<&mut pairlane_context>,
    verifier: *const pairlane_groth16_verifier,
    proof: pairlane_bytes,
    inputs: pairlane_bytes,
) -> pairlane_status {
    call(context, |team| {
        Ok(item(verifier)?.0.verify(
            team,
            proof.get()?,
            Some(inputs.get()?).filter(|file| !file.is_empty()),
        )?)
    })
}

/// Checks that the committed polynomial has the value y at z, under Ethereum's setup.
#[unsafe(no_mangle)]
pub extern "C" fn pairlane_kzg_verify(
    context: Option<&mut pairlane_context>,
    commitment: pairlane_bytes,
    z: pairlane_bytes,
    y: pairlane_bytes,
    proof: pairlane_bytes,
) -> pairlane_status {
    call(context, |team| {
        Ok(Setup::mainnet().verify(team, commitment.get()?, z.get()?, y.get()?, proof.get()?)?)
    })
}

/// Checks that the commitment is that of the blob, under Ethereum's setup.
#[unsafe(no_mangle)]
pub extern "C" fn pairlane_kzg_verify_blob(
    context: Option<&mut pairlane_context>,
    blob: pairlane_bytes,
    commitment: pairlane_bytes,
    proof: pairlane_bytes,
) -> pairlane_status {
    call(context, |team| {
        Ok(Setup::mainnet().verify_blob(team, blob.get()?, commitment.get()?, proof.get()?)?)
    })
}

/// Checks a beacon of drand against its chain's info, both as JSON, and gives its 32 bytes of randomness.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pairlane_drand_verify(
    context: Option<&mut pairlane_context>,
    info: pairlane_bytes,
    beacon: pairlane_bytes,
    randomness: *mut pairlane_buffer,
) -> pairlane_status {
    call(context, |team| {
        fill_buffer(randomness, &Chain::read(info.get()?)?.verify_file(team, beacon.get()?)?)
    })
}

/// Runs Ethereum's precompile at 0x06, 0x07, 0x08 or 0x0a to 0x11. False and bad input both mean that it fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pairlane_evm_call(
    context: Option<&mut pairlane_context>,
    address: u32,
    input: pairlane_bytes,
    output: *mut pairlane_buffer,
) -> pairlane_status {
    call(context, |team| fill_buffer(output, &precompile_at(address.into())?.call(team, input.get()?)?))
}
