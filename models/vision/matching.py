"""Put recipes' photos and texts on one scale, so that one product ranks them all for a photo."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from models.vision.arrays import SHIPPED, Arrays, Floats, load_arrays
from models.vision.backbones import Backbone
from models.vision.dishes.prompts import EncodeTexts
from models.vision.spread import FoodSpread

TEXT_MAP_PATH = SHIPPED / "siglip2-recipe-text.npz"
# Raise this when a change to the code changes the vectors, so that stored ones are remade.
_FORMAT = b"1"
_MOST_INGREDIENTS = 12


def recipe_text(title: str, ingredients: Sequence[str]) -> str:
    if not ingredients:
        return f"{title}."
    return f"{title}, made with {', '.join(ingredients[:_MOST_INGREDIENTS])}."


@dataclass(frozen=True, eq=False)
class Matcher:
    spread: FoodSpread
    text_map: Arrays | None = None
    """From a text's embedding to the direction in which its dish's photos stand out."""

    @classmethod
    def load(cls, backbone: Backbone) -> Self:
        text_map = load_arrays(TEXT_MAP_PATH) if backbone.reads_text else None
        return cls(FoodSpread.load(backbone), text_map)

    @property
    def version(self) -> str:
        """Changes whenever vectors made earlier would be out of date."""
        arrays = [self.spread.mean, *(self.text_map or {}).values()]
        return hashlib.blake2b(
            b"".join([_FORMAT, *map(np.ndarray.tobytes, arrays)]), digest_size=4
        ).hexdigest()

    def for_photo(self, embedding: Floats) -> Floats:
        return self._standardised(embedding - self.spread.mean)

    def for_text(self, title: str, ingredients: Sequence[str], encode: EncodeTexts) -> Floats:
        assert self.text_map, "only a backbone that reads text has a map"
        (embedding,) = encode([recipe_text(title, ingredients)])
        return self._standardised((embedding - self.text_map["mean"]) @ self.text_map["matrix"])

    def scores(self, vectors: Floats, embedding: Floats) -> Floats:
        """For each vector, how far this photo stands above food in general, in deviations."""
        return vectors @ (embedding - self.spread.mean)

    def _standardised(self, direction: Floats) -> Floats:
        # Otherwise a few bland recipes would be near every photo.
        scaled: Floats = direction / np.linalg.norm(self.spread.stretch(direction, 1))
        return scaled
