"""What every encoder offers."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from models.vision.arrays import Floats, Pixels

Device = Literal["auto", "cpu", "cuda", "mps"]


class Features(NamedTuple):
    embedding: Floats
    """(dimensions,), of length one."""
    patches: Floats
    """(patches, dimensions)."""


class Encoder(Protocol):
    @property
    def hardware(self) -> str:
        """Device and precision, such as "cpu int8"."""

    def encode(self, photos: Sequence[Pixels]) -> list[Features]:
        """Each photo is (side, side, 3) bytes, from `Backbone.pixels`."""
