from . import Team
from ._types import Bytes

__all__ = ["call"]

def call(precompile: str | int, data: Bytes, *, team: Team | None = None) -> bytes: ...
