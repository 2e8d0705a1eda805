"""Which foods, and which groups of foods, go together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from data.foods.food_table import food_table
from models.cuisines.examples import Example, evenly, in_detail
from models.cuisines.graph import CUISINE_MARK, food_nodes, nodes_of, with_cuisines
from models.cuisines.simrank import Matrix, simrank

_RECIPES_PER_CUISINE = 1500
_KEPT = 60
_NONE = -1
# Cod is similar to haddock without ever meeting it, so partners must also share some recipes.
_LEAST_TOGETHER = 3
_LEAST_SHARE_TOGETHER = 0.01
_TOGETHER_TO_BELIEVE = 30


@dataclass(frozen=True)
class Pairings:
    foods: list[str]
    recipe_counts: NDArray[np.intp]  # (foods,)
    # Both are (foods, partners): places in `foods`, best first.
    closest: NDArray[np.int16]  # by SimRank above the average, which favours the distinctive
    everyday: NDArray[np.int16]  # by the same, times the partner's popularity
    groups: list[str]  # the food table's kinds
    group_scores: Matrix  # (groups, groups)

    @classmethod
    def fit(cls, examples: Sequence[Example], unnamed: Sequence[Example] = ()) -> "Pairings":
        sample = [*evenly(in_detail(examples), _RECIPES_PER_CUISINE), *unnamed]
        recipes = food_nodes(sample)
        foods, counts, scores = _food_scores(sample, recipes)
        column_of = {food: column for column, food in enumerate(foods)}
        met = Counter(p for r in recipes for p in permutations([column_of[key] for key in r], 2))
        together = np.zeros(scores.shape)
        together[tuple(np.array(list(met)).T)] = list(met.values())
        can_pair = together >= np.maximum(_LEAST_TOGETHER, _LEAST_SHARE_TOGETHER * counts)[:, None]
        np.fill_diagonal(scores, 0)
        above_average = scores - np.average(scores, axis=1, weights=counts)[:, None]
        can_pair &= above_average > 0
        kinds = [{food_table()[key].kind for key in recipe} for recipe in recipes]
        groups, _, group_scores = _food_scores(sample, [set(map(str, each)) for each in kinds])
        return cls(
            foods,
            counts,
            _best(above_average * together / (together + _TOGETHER_TO_BELIEVE), can_pair),
            _best(above_average * counts, can_pair),
            groups,
            group_scores,
        )

    def known_as(self, food_id: str) -> str | None:
        """The food itself, or the nearest more general one that enough recipes use."""
        known = (key for key in nodes_of(food_id) if key in self.foods)
        return next((key for key in known if self.closest_to(key)), None)

    def recipe_count(self, food_id: str) -> int:
        return int(self.recipe_counts[self.foods.index(food_id)])

    def closest_to(self, food_id: str) -> list[str]:
        return self._named(self.closest[self.foods.index(food_id)])

    def everyday_with(self, food_id: str) -> list[str]:
        return self._named(self.everyday[self.foods.index(food_id)])

    def groups_with(self, group: str) -> list[str]:
        order = np.argsort(-self.group_scores[self.groups.index(group)])
        return [self.groups[at] for at in order if self.groups[at] != group]

    def _named(self, places: NDArray[np.int16]) -> list[str]:
        return [self.foods[at] for at in places.tolist() if at != _NONE]


def _food_scores(
    sample: Sequence[Example], recipes: list[set[str]]
) -> tuple[list[str], NDArray[np.intp], Matrix]:
    """SimRank on the whole graph, with the cuisines' own rows then cut away."""
    ranks = simrank(with_cuisines(sample, recipes))
    first = sum(label.startswith(CUISINE_MARK) for label in ranks.labels)
    return ranks.labels[first:], ranks.degrees[first:], ranks.scores[first:, first:]


def _best(values: Matrix, allowed: NDArray[np.bool_]) -> NDArray[np.int16]:
    order = np.argsort(np.where(allowed, -values, np.inf), axis=1, kind="stable")[:, :_KEPT]
    return np.where(np.take_along_axis(allowed, order, axis=1), order, _NONE).astype(np.int16)
