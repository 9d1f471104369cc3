from collections.abc import Iterable
from typing import final

from . import Team
from ._types import Bytes, Document

__all__ = ["Setup"]

@final
class Setup:
    def __new__(cls, contents: Document | None = None) -> Setup: ...
    def verify(
        self, commitment: Bytes, z: Bytes, y: Bytes, proof: Bytes, *, team: Team | None = None
    ) -> bool: ...
    def verify_blob(
        self, blob: Bytes, commitment: Bytes, proof: Bytes, *, team: Team | None = None
    ) -> bool: ...
    def verify_blobs(
        self, entries: Iterable[tuple[Bytes, Bytes, Bytes]], *, team: Team | None = None
    ) -> bool: ...
    def batch_failures(
        self, entries: Iterable[tuple[Bytes, Bytes, Bytes]], *, team: Team | None = None
    ) -> dict[int, str]: ...
