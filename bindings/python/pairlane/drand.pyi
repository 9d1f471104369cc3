from typing import final

from . import Team
from ._types import Document

__all__ = ["Chain"]

@final
class Chain:
    def __new__(cls, info: Document) -> Chain: ...
    def verify(self, beacon: Document, *, team: Team | None = None) -> bytes | None: ...
