"""What embeddings of food look like in general, which is the yardstick for any one of them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from models.vision.arrays import SHIPPED, Floats, load_arrays, unit
from models.vision.backbones import Backbone
from models.weights import save_arrays

_MAIN_DIRECTIONS = 192


@dataclass(frozen=True, eq=False)
class FoodSpread:
    """A Gaussian, so it holds no single photo."""

    mean: Floats
    directions: Floats
    """(main directions, dimensions), orthonormal."""
    deviations: Floats
    """Along each main direction and then, last, along any other."""

    @classmethod
    def of(cls, embeddings: Floats) -> Self:
        mean = embeddings.mean(axis=0)
        variances, directions = np.linalg.eigh(np.cov(embeddings.T))
        main, rest = variances[-_MAIN_DIRECTIONS:], variances[:-_MAIN_DIRECTIONS]
        deviations = np.sqrt(np.append(main, rest.mean())).astype(np.float32)
        return cls(mean, directions.T[-_MAIN_DIRECTIONS:].astype(np.float32), deviations)

    @staticmethod
    def path(backbone: Backbone) -> Path:
        return SHIPPED / f"{backbone.name}-spread.npz"

    @classmethod
    def load(cls, backbone: Backbone) -> Self:
        return cls(**load_arrays(cls.path(backbone)))

    def save(self, backbone: Backbone) -> None:
        save_arrays(
            self.path(backbone), vars(self) | {"directions": self.directions.astype(np.half)}
        )

    def stretch(self, vectors: Floats, power: float) -> Floats:
        """Scale every direction by its deviation to this power: -1 whitens."""
        gains = self.deviations**power
        along = vectors @ self.directions.T * (gains[:-1] - gains[-1])
        stretched: Floats = vectors * gains[-1] + along @ self.directions
        return stretched

    def sample(self, count: int) -> Floats:
        noise = np.random.default_rng(0).standard_normal((count, len(self.mean)), np.float32)
        return unit(self.mean + self.stretch(noise, 1))
