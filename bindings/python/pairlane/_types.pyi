"""The names that the stubs share."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

Bytes: TypeAlias = bytes | bytearray
Document: TypeAlias = Bytes | str | Mapping[str, object] | Sequence[object]
Encoding: TypeAlias = Literal["compressed", "uncompressed", "evm", "coordinates"]
