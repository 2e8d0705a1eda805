"""What sets each cuisine apart, and which are its neighbours."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from models.cuisines import similarity
from models.cuisines.classifier import Classifier
from models.cuisines.examples import Example, evenly, in_detail
from models.cuisines.graph import food_nodes
from models.cuisines.simrank import Matrix

_RECIPES_PER_CUISINE = 300
_LEAST_SHARE = 0.04


@dataclass(frozen=True)
class Atlas:
    cuisines: list[str]
    recipe_counts: NDArray[np.intp]  # (cuisines,)
    foods: list[str]
    shares: NDArray[np.float32]  # (cuisines, foods): the share of its savoury recipes
    by_simrank: Matrix  # (cuisines, cuisines)
    by_network: Matrix

    @classmethod
    def fit(cls, examples: Sequence[Example], classifier: Classifier) -> "Atlas":
        cuisines = classifier.cuisines
        counts = Counter(example.cuisine for example in examples)
        savoury = similarity.savoury(examples)
        detailed = in_detail(savoury)
        recipes = food_nodes(detailed)
        foods = sorted(set().union(*recipes))
        uses = {cuisine: Counter[str]() for cuisine in cuisines}
        for example, nodes in zip(detailed, recipes, strict=True):
            uses[example.cuisine].update(nodes)
        totals = Counter(example.cuisine for example in detailed)
        sample = evenly(savoury, _RECIPES_PER_CUISINE)
        return cls(
            cuisines,
            np.array([counts[cuisine] for cuisine in cuisines]),
            foods,
            np.array([[uses[c][food] / totals[c] for food in foods] for c in cuisines], np.float32),
            similarity.by_simrank(sample),
            similarity.by_network(sample, classifier),
        )

    @property
    def likeness(self) -> Matrix:
        return (self.by_simrank + self.by_network) / 2

    @cached_property
    def _distinctiveness(self) -> NDArray[np.float32]:
        """High for a food that a cuisine uses often, and more often than the others do."""
        lift = np.maximum(self.shares, 1e-6) / self.shares.mean(axis=0)
        values: NDArray[np.float32] = np.sqrt(self.shares) * np.log(lift)
        return values * (self.shares >= _LEAST_SHARE)

    def recipe_count(self, cuisine: str) -> int:
        return int(self.recipe_counts[self.cuisines.index(cuisine)])

    def neighbours(self, cuisine: str) -> list[str]:
        """Nearest first, and only those that are nearer than cuisines are on average."""
        row = self.likeness[self.cuisines.index(cuisine)]
        nearest = [self.cuisines[at] for at in np.argsort(-row) if row[at] > 0]
        return [other for other in nearest if other != cuisine]

    def signature(self, *cuisines: str) -> list[str]:
        """The foods that set all of these cuisines apart, most telling first."""
        values = self._distinctiveness[[self.cuisines.index(each) for each in cuisines]].min(axis=0)
        return [self.foods[at] for at in np.argsort(-values) if values[at] > 0]
