"""Cryptographic pairings on BLS12-381 and BN254, and the checks that are built on them."""

from ._native import BadInput, Team, __version__, backend, bls, bls12_381, bn254, drand, evm, groth16, kzg

__all__ = [
    "BadInput",
    "Team",
    "__version__",
    "backend",
    "bls",
    "bls12_381",
    "bn254",
    "drand",
    "evm",
    "groth16",
    "kzg",
]
