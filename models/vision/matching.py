"""Put recipes' photos and texts on one scale, so that one product ranks them all for a photo."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from models.vision.arrays import SHIPPED, Arrays, Floats, load_arrays, one_thread
from models.vision.backbones import Backbone
from models.vision.dishes.prompts import EncodeTexts
from models.vision.spread import FoodSpread

TEXT_GUIDE_PATH = SHIPPED / "siglip2-matching.npz"
# Raise this when a change to the code changes the vectors, so that stored ones are remade.
_FORMAT = b"1"
_MOST_INGREDIENTS = 12


def recipe_text(title: str, ingredients: Sequence[str]) -> str:
    if not ingredients:
        return f"{title}."
    return f"{title}, made with {', '.join(ingredients[:_MOST_INGREDIENTS])}."


def fit_text_guide(recipe_texts: Floats, dish_texts: Floats) -> Arrays:
    """The average recipe's text, and a matrix that stresses the ways in which dishes differ.

    Under it, two photos are alike for their food rather than their plates and lighting.
    """
    _, strengths, directions = np.linalg.svd(dish_texts - dish_texts.mean(0), full_matrices=False)
    emphasis = directions.T * strengths @ directions
    return {"mean": recipe_texts.mean(axis=0), "dish_emphasis": emphasis.astype(np.half)}


@dataclass(frozen=True, eq=False)
class Matcher:
    spread: FoodSpread
    text_guide: Arrays | None = None
    """From `fit_text_guide`, for a backbone that reads text."""

    @classmethod
    def load(cls, backbone: Backbone) -> Self:
        text_guide = load_arrays(TEXT_GUIDE_PATH) if backbone.reads_text else None
        return cls(FoodSpread.load(backbone), text_guide)

    @property
    def version(self) -> str:
        """Changes whenever vectors made earlier would be out of date."""
        arrays = [self.spread.mean, *(self.text_guide or {}).values()]
        return hashlib.blake2b(
            b"".join([_FORMAT, *map(np.ndarray.tobytes, arrays)]), digest_size=4
        ).hexdigest()

    def for_photo(self, embedding: Floats) -> Floats:
        direction = self._half_whitened(embedding - self.spread.mean)
        if self.text_guide:
            direction = direction @ self.text_guide["dish_emphasis"]
        return self._standardised(self._half_whitened(direction))

    def for_text(self, title: str, ingredients: Sequence[str], encode: EncodeTexts) -> Floats:
        assert self.text_guide, "only a backbone that reads text has a guide"
        (embedding,) = encode([recipe_text(title, ingredients)])
        return self._standardised(self._half_whitened(embedding - self.text_guide["mean"]))

    def scores(self, vectors: Floats, embedding: Floats) -> Floats:
        """For each vector, how far this photo stands above food in general, in deviations."""
        with one_thread():
            return vectors @ (embedding - self.spread.mean)

    def _half_whitened(self, direction: Floats) -> Floats:
        return self.spread.stretch(direction, -0.5)

    def _standardised(self, direction: Floats) -> Floats:
        # Otherwise a few bland recipes would be near every photo.
        scaled: Floats = direction / np.linalg.norm(self.spread.stretch(direction, 1))
        return scaled
