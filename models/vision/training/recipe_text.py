"""Learn where a recipe's photo lies, given the embedding of its text."""

import numpy as np

from models.vision.arrays import Arrays, Floats
from models.vision.spread import FoodSpread

_PULL_TO_IDENTITY = 3.0
_WHITENING = 1.0


def fit_text_map(
    texts: Floats,
    photos: Floats,
    spread: FoodSpread,
    pull: float = _PULL_TO_IDENTITY,
    whitening: float = _WHITENING,
) -> Arrays:
    """Ridge regression from (recipes, dimensions) texts to their photos.

    It shrinks towards the identity rather than zero: the two towers were trained to agree.
    """
    mean = texts.mean(axis=0)
    inputs, targets = texts - mean, photos - spread.mean
    agreement = (inputs * targets).sum() / (inputs * inputs).sum()
    prior = pull * np.eye(len(mean))
    matrix = np.linalg.solve(inputs.T @ inputs + prior, inputs.T @ targets + agreement * prior)
    return {"mean": mean, "matrix": spread.stretch(matrix, -whitening).astype(np.half)}
