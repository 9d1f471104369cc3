"""The worker for compare.py in Python. Its arguments are a curve and a library."""

import importlib
import sys
import timeit
from collections.abc import Callable
from functools import partial


def pairing_of_generators(curve: str, library: str) -> Callable[[], object]:
    """Return a call that pairs two validated points."""
    if library == "pairlane":
        module = importlib.import_module(f"pairlane.{curve.replace('-', '_')}")
        return partial(module.pairing, module.G1.generator(), module.G2.generator())
    if library == "py_ecc":
        module = importlib.import_module(f"py_ecc.optimized_{'bn128' if curve == 'bn254' else 'bls12_381'}")
        return partial(module.pairing, module.G2, module.G1)
    module = importlib.import_module(library.replace("-", "_"))
    if library == "blspy":
        return partial(module.G1Element.generator().pair, module.G2Element.generator())
    return partial(module.GT.pairing, module.G1Point(), module.G2Point())


if __name__ == "__main__":
    call = pairing_of_generators(*sys.argv[1:])
    for line in sys.stdin:
        print(timeit.timeit(call, number=int(line)), flush=True)
