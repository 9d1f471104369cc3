from collections.abc import Sequence
from typing import final

from . import bls, bls12_381, bn254, drand, evm, groth16, kzg

__all__ = [
    "BadInput",
    "Team",
    "__version__",
    "backend",
    "bls",
    "bls12_381",
    "bn254",
    "command",
    "drand",
    "evm",
    "groth16",
    "kzg",
]

__version__: str

class BadInput(ValueError): ...

@final
class Team:
    def __new__(cls, threads: int | None = None) -> Team: ...
    @property
    def threads(self) -> int: ...

def backend() -> str: ...
def command(words: Sequence[str]) -> int: ...
