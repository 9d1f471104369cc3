//! Keys, proofs, inputs and bundles in JSON. The tools differ mostly in their names for things.
//!
//! `vk_alphabeta_12` and its like are never read: a key could state any value there.

use super::json_points::point;
use super::{COMMITMENTS, Contents, CurveId, Dialect, Integer, Role, Written, WrittenKey, integer};
use crate::error::At;
use crate::text::{Json, Object, excerpt};
use crate::{Error, Result};

const WRAPPED_KEY: &[&str] = &["vk", "verifying_key", "verification_key", "verificationKey"];
const ALPHA: &[&str] = &["vk_alpha_1", "vk_alfa_1", "alpha_g1", "Alpha"];
const BETA: &[&str] = &["vk_beta_2", "beta_g2", "Beta"];
const GAMMA: &[&str] = &["vk_gamma_2", "gamma_g2", "Gamma"];
const DELTA: &[&str] = &["vk_delta_2", "delta_g2", "Delta"];
const INPUT_POINTS: &[&str] = &["IC", "ic", "gamma_abc_g1", "K"];
const PROOF: [&[&str]; 3] = [&["pi_a", "Ar", "a"], &["pi_b", "Bs", "b"], &["pi_c", "Krs", "c"]];
const INPUTS: &[&str] = &["publicSignals", "public_signals", "public_inputs", "publicInputs"];

/// Members that only other systems have, where their files name no protocol: PGHR13, and gnark's PLONK.
const OTHER_SYSTEMS: [&str; 5] = ["pi_kp", "vk_gb_1", "LRO", "Ql", "Qm"];

/// An object and those that it wraps, the outermost first, each under one of `names`.
fn layers<'a>(json: Json<'a>, names: &[&str]) -> Result<Vec<Object<'a>>> {
    const MOST: usize = 3;
    let mut layers = vec![json.object()?];
    while let Some(inner) =
        layers[layers.len() - 1].optional(names, Json::object)?.filter(|_| layers.len() < MOST)
    {
        layers.push(inner);
    }
    layers.iter().try_for_each(check_system)?;
    Ok(layers)
}

fn check_system(object: &Object) -> Result<()> {
    if let Some(protocol) = object.optional(&["protocol"], Json::text)?
        && !["groth16", "groth"].contains(&protocol.to_lowercase().as_str())
    {
        return Err(Error::bad(format_args!("the proof system is {}, not Groth16", excerpt(&protocol))));
    }
    if let Some(member) = OTHER_SYSTEMS.iter().find(|member| object.has(member)) {
        return Err(Error::bad(format_args!("\"{member}\" belongs to another proof system, not Groth16")));
    }
    for name in ["Commitments", "CommitmentKeys", "PublicAndCommitmentCommitted"] {
        if object.optional(&[name], Json::array)?.is_some_and(|items| !items.is_empty()) {
            return Err(Error::bad(COMMITMENTS));
        }
    }
    Ok(())
}

/// The curve that each layer names, if it does.
fn stated_curves(layers: &[Object]) -> Result<Vec<CurveId>> {
    let curve = |json: Json| {
        let name = json.text()?;
        match name.to_lowercase().replace(['-', '_'], "").as_str() {
            "bls12381" => Ok(CurveId::Bls12_381),
            "bn128" | "bn254" | "bn256" | "altbn128" => Ok(CurveId::Bn254),
            _ => Err(Error::bad(format_args!("{} is neither BN254 nor BLS12-381", excerpt(&name)))),
        }
    };
    layers
        .iter()
        .filter_map(|layer| layer.optional(&["curve", "elliptic_curve_id"], curve).transpose())
        .collect()
}

fn has_any(object: &Object, names: &[&str]) -> bool {
    names.iter().any(|name| object.has(name))
}

/// Fails if the file has no part for `role`, and has one for another.
fn check_role(json: Json, role: Role) -> Result<()> {
    let found = if json.opening() == b'[' {
        vec![Role::Inputs]
    } else {
        let object = json.object()?;
        check_system(&object)?;
        // gnark's inputs are an object with any names, but their values are numbers.
        let has = |names: &[&str]| {
            names.iter().filter_map(|name| object.get(&[name]).ok()?).any(|value| !is_number(value))
        };
        let is_key = has(WRAPPED_KEY) || has(ALPHA) || has(&["G1"]);
        let parts = [
            (Role::Key, is_key),
            (Role::Proof, has(&["proof"]) || has(PROOF[1])),
            (Role::Inputs, has(INPUTS)),
        ];
        parts.into_iter().filter_map(|(role, is_there)| is_there.then_some(role)).collect()
    };
    match found.first() {
        Some(&other) if !found.contains(&role) => Err(role.but_found(other)),
        _ => Ok(()),
    }
}

fn is_number(json: Json) -> bool {
    json.integer().is_ok_and(|integer| integer.len() <= 32)
}

pub fn key(json: Json) -> Result<WrittenKey> {
    check_role(json, Role::Key)?;
    let layers = layers(json, WRAPPED_KEY)?;
    let key = &layers[layers.len() - 1];
    // gnark sorts the points by group.
    let (in_g1, in_g2) = (key.optional(&["G1"], Json::object)?, key.optional(&["G2"], Json::object)?);
    let (in_g1, in_g2) = (in_g1.as_ref().unwrap_or(key), in_g2.as_ref().unwrap_or(key));
    let alpha = in_g1.read(ALPHA, |json| point(json, 1))?;
    let input_points: Vec<_> = in_g1.read(INPUT_POINTS, |json| {
        json.array()?
            .into_iter()
            .enumerate()
            .map(|(i, json)| point(json, 1).at(format_args!("index {i}")))
            .collect()
    })?;
    if let Some(stated) = key.optional(&["nPublic", "n_public"], Json::word)?
        && Some(stated) != (input_points.len() as u64).checked_sub(1)
    {
        let found = input_points.len();
        return Err(Error::bad(format_args!(
            "it states {stated} public inputs, but has {found} input points, not one more"
        )));
    }
    let curve = alpha.curve();
    if let Some(stated) = stated_curves(&layers)?.into_iter().find(|&stated| stated != curve) {
        return Err(Error::bad(format_args!(
            "it names {}, but its numbers have the size of {}",
            stated.name(),
            curve.name()
        )));
    }
    let dialect = if matches!(alpha, Written::Bytes(..)) { Dialect::Arkworks } else { Dialect::Gnark };
    let [beta, gamma, delta] = [BETA, GAMMA, DELTA].map(|names| in_g2.read(names, |json| point(json, 2)));
    Ok(WrittenKey { curve, dialect, alpha, beta: beta?, gamma: gamma?, delta: delta?, input_points })
}

pub fn contents(json: Json, role: Role, curve: CurveId, dialect: Dialect) -> Result<Contents> {
    check_role(json, role)?;
    let inputs = |json| inputs(json, dialect);
    if role == Role::Inputs {
        let wrapped = if json.opening() == b'{' { json.object()?.optional(INPUTS, inputs)? } else { None };
        return Ok(Contents { proof: None, inputs: Some(wrapped.map_or_else(|| inputs(json), Ok)?) });
    }
    let layers = layers(json, &["proof"])?;
    let proof = &layers[layers.len() - 1];
    let [a, b, c] = [(PROOF[0], 1), (PROOF[1], 2), (PROOF[2], 1)]
        .map(|(names, degree)| proof.read(names, |json| point(json, degree)));
    let points = [a?, b?, c?];
    let by_size = Some(points[0].curve()).filter(|&found| found == CurveId::Bls12_381);
    if let Some(other) = stated_curves(&layers)?.into_iter().chain(by_size).find(|&other| other != curve) {
        return Err(Error::bad(format_args!(
            "it is on {}, but the key is on {}",
            other.name(),
            curve.name()
        )));
    }
    let mut holders = layers.iter().filter(|layer| has_any(layer, INPUTS));
    let inputs = holders.next().map(|layer| layer.read(INPUTS, inputs)).transpose()?;
    if holders.next().is_some() {
        return Err(Error::bad("it has public inputs in two places"));
    }
    Ok(Contents { proof: Some(points), inputs })
}

/// An array, or the object of a gnark circuit, whose inputs are in the order of the text.
fn inputs(json: Json, dialect: Dialect) -> Result<Vec<Integer>> {
    let mut integers = Vec::new();
    let items = if json.opening() == b'{' { json.object()?.values() } else { json.array()? };
    for item in items {
        // A member of a gnark circuit may be an array.
        let is_nested = json.opening() == b'{' && item.opening() == b'[';
        for item in if is_nested { item.array()? } else { vec![item] } {
            integers.push(input(item, dialect).at(format_args!("input {}", integers.len() + 1))?);
        }
    }
    Ok(integers)
}

/// Where points are arkworks' bytes, so are inputs in hex: 32 bytes, little-endian.
fn input(json: Json, dialect: Dialect) -> Result<Integer> {
    if dialect == Dialect::Arkworks && json.text().is_ok_and(|text| text.trim_start().starts_with("0x")) {
        return Ok(integer(json.array_of_bytes::<32>()?.into_iter().rev()));
    }
    json.integer()
}
