//! `pairlane.groth16`, `pairlane.kzg`, `pairlane.drand` and `pairlane.evm`.

use crate::call::{Each, Team, detached, failures, on_team};
use pairlane_boundary::{holds, precompile_at, precompile_named};
use pairlane_verify::{drand, groth16, kzg};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes as Bytes;
use std::collections::BTreeMap;

/// The contents of a file: its bytes, its text, or what `json.load` makes of it.
struct Document(Vec<u8>);

impl FromPyObject<'_, '_> for Document {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = value.extract::<Bytes>() {
            return Ok(Self(bytes.to_vec()));
        }
        let as_json = |_| value.py().import("json")?.call_method1("dumps", (value,))?.extract();
        value.extract::<String>().or_else(as_json).map(|text| Self(text.into()))
    }
}

/// A validated and prepared key of snarkjs, gnark, arkworks or Garaga. It warns if anyone can forge proofs.
#[pyclass(frozen, module = "pairlane.groth16")]
struct Verifier(groth16::Verifier);

type Statement = (Document, Option<Document>);

impl Verifier {
    fn batch(&self, team: &mut pairlane::Team, entries: &[Statement]) -> pairlane_verify::Result<()> {
        let files =
            entries.iter().map(|(proof, inputs)| (&proof.0[..], inputs.as_ref().map(|inputs| &inputs.0[..])));
        self.0.verify_batch(team, &files.collect::<Vec<_>>())
    }
}

#[pymethods]
impl Verifier {
    #[new]
    fn new(py: Python, key: Document) -> PyResult<Self> {
        let verifier = detached(py, || Ok(groth16::Verifier::read(&key.0)?))?;
        if verifier.is_forgeable() {
            let warning = c"gamma equals delta in this key, up to sign, so anyone can forge proofs for it";
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), warning, 1)?;
        }
        Ok(Self(verifier))
    }

    /// "bls12-381" or "bn254".
    #[getter]
    fn curve(&self) -> &'static str {
        self.0.curve()
    }

    /// Whether anyone can forge proofs for it.
    #[getter]
    fn is_forgeable(&self) -> bool {
        self.0.is_forgeable()
    }

    /// Whether the proof is good. Without `inputs`, they must be inside it.
    #[pyo3(signature = (proof, inputs = None, *, team = None))]
    fn verify(
        &self,
        py: Python,
        proof: Document,
        inputs: Option<Document>,
        team: Option<&Team>,
    ) -> PyResult<bool> {
        on_team(py, team, |team| {
            holds(self.0.verify(team, &proof.0, inputs.as_ref().map(|inputs| &inputs.0[..])))
        })
    }

    /// Whether each (proof, inputs) is good, at a fraction of the cost.
    #[pyo3(signature = (entries, *, team = None))]
    fn verify_batch(&self, py: Python, entries: Each<Statement>, team: Option<&Team>) -> PyResult<bool> {
        on_team(py, team, |team| holds(self.batch(team, &entries.0)))
    }

    /// The index of each entry that is false or malformed, with the reason.
    #[pyo3(signature = (entries, *, team = None))]
    fn batch_failures(
        &self,
        py: Python,
        entries: Each<Statement>,
        team: Option<&Team>,
    ) -> PyResult<BTreeMap<usize, String>> {
        on_team(py, team, |team| failures(self.batch(team, &entries.0)))
    }
}

/// A trusted setup for EIP-4844: Ethereum's, or the one in the contents of a file.
#[pyclass(frozen, module = "pairlane.kzg")]
struct Setup(kzg::Setup);

type Blob = (Bytes, Bytes, Bytes);

#[pymethods]
impl Setup {
    #[new]
    #[pyo3(signature = (contents = None))]
    fn new(py: Python, contents: Option<Document>) -> PyResult<Self> {
        let mainnet = || Ok(kzg::Setup::mainnet().clone());
        detached(py, || Ok(Self(contents.map_or_else(mainnet, |file| kzg::Setup::read(&file.0))?)))
    }

    /// Whether the committed polynomial has the value `y` at `z`.
    #[pyo3(signature = (commitment, z, y, proof, *, team = None))]
    fn verify(
        &self,
        py: Python,
        commitment: Bytes,
        z: Bytes,
        y: Bytes,
        proof: Bytes,
        team: Option<&Team>,
    ) -> PyResult<bool> {
        on_team(py, team, |team| holds(self.0.verify(team, &commitment, &z, &y, &proof)))
    }

    /// Whether `commitment` is that of `blob`.
    #[pyo3(signature = (blob, commitment, proof, *, team = None))]
    fn verify_blob(
        &self,
        py: Python,
        blob: Bytes,
        commitment: Bytes,
        proof: Bytes,
        team: Option<&Team>,
    ) -> PyResult<bool> {
        on_team(py, team, |team| holds(self.0.verify_blob(team, &blob, &commitment, &proof)))
    }

    /// Whether each (blob, commitment, proof) is good.
    #[pyo3(signature = (entries, *, team = None))]
    fn verify_blobs(&self, py: Python, entries: Each<Blob>, team: Option<&Team>) -> PyResult<bool> {
        on_team(py, team, |team| holds(self.0.verify_blobs(team, &entries.0)))
    }

    /// The index of each entry that is false or malformed, with the reason.
    #[pyo3(signature = (entries, *, team = None))]
    fn batch_failures(
        &self,
        py: Python,
        entries: Each<Blob>,
        team: Option<&Team>,
    ) -> PyResult<BTreeMap<usize, String>> {
        on_team(py, team, |team| failures(self.0.verify_blobs(team, &entries.0)))
    }
}

/// A network of drand, from the info that its nodes serve.
#[pyclass(frozen, module = "pairlane.drand")]
struct Chain(drand::Chain);

#[pymethods]
impl Chain {
    #[new]
    fn new(py: Python, info: Document) -> PyResult<Self> {
        detached(py, || Ok(Self(drand::Chain::read(&info.0)?)))
    }

    /// The randomness of a beacon, or None if it is false.
    #[pyo3(signature = (beacon, *, team = None))]
    fn verify(&self, py: Python, beacon: Document, team: Option<&Team>) -> PyResult<Option<Vec<u8>>> {
        on_team(py, team, |team| match self.0.verify_file(team, &beacon.0) {
            Err(pairlane_verify::Error::False) => Ok(None),
            outcome => Ok(Some(outcome?.into())),
        })
    }
}

#[derive(FromPyObject)]
enum Contract {
    Name(String),
    Address(i64),
}

/// The output of a precompile, by its name or address. Wherever the call fails, this raises BadInput.
#[pyfunction]
#[pyo3(signature = (precompile, data, *, team = None))]
fn call(py: Python, precompile: Contract, data: Bytes, team: Option<&Team>) -> PyResult<Vec<u8>> {
    on_team(py, team, |team| {
        let precompile = match precompile {
            Contract::Name(name) => precompile_named(&name),
            Contract::Address(address) => precompile_at(address),
        };
        Ok(precompile?.call(team, &data)?)
    })
}

pub fn fill_groth16(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<Verifier>()
}

pub fn fill_kzg(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<Setup>()
}

pub fn fill_drand(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<Chain>()
}

pub fn fill_evm(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(call, module)?)
}
