"""Give recipes a cuisine."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from data.recipes.recipe import Recipe
from engine.catalogue.reading.reading import Reading
from models.cuisines.bundle import cuisine_models
from models.cuisines.classifier import SURE_ENOUGH
from models.cuisines.examples import read_lines
from models.cuisines.names import CUISINES, named_cuisine


class Guess(NamedTuple):
    name: str
    probability: float


def best_first(cuisines: Sequence[str], probabilities: Sequence[float]) -> list[Guess]:
    return sorted(map(Guess, cuisines, probabilities), key=lambda guess: -guess.probability)


def classify(recipes: Sequence[Recipe], home: Path) -> list[list[Guess]]:
    """Every cuisine for each recipe, from its ingredients alone."""
    classifier = cuisine_models(home).classifier
    rows = classifier.probabilities([read_lines(recipe.ingredients) for recipe in recipes])
    return [best_first(classifier.cuisines, row) for row in rows.tolist()]


def cuisine_labels(readings: Sequence[Reading], home: Path | None = None) -> list[str]:
    """What each recipe states or names; or else the classifier's answer, if sure; or else ""."""
    labels = [named_cuisine(reading.recipe) or "" for reading in readings]
    unnamed = [at for at, label in enumerate(labels) if not label]
    if unnamed:
        classifier = cuisine_models(home).classifier
        rows = classifier.probabilities([readings[at].lines for at in unnamed])
        is_sure = (rows.max(axis=1) >= SURE_ENOUGH).tolist()
        for at, best, sure in zip(unnamed, rows.argmax(axis=1).tolist(), is_sure, strict=True):
            labels[at] = CUISINES[classifier.cuisines[best]].label if sure else ""
    return labels
