"""Score every recipe on a shelf for one pantry; docs/ranking.md explains the terms."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from data.foods.food_table import food_table
from data.recipes.recipe import COURSES, Course
from engine.pantry import ENOUGH, Supply
from engine.ranking.shelf import Mask, Shelf, food_uses, is_assumed

Values = NDArray[np.floating]  # float32, which halves the memory that a query reads

_COST_OF_MISSING = {"optional": 0.0, "seasoning": 0.12, "supporting": 0.25, "main": 0.6}
_COURSE_COST: dict[Course, float] = {
    "main": 0, "soup": 0.1, "breakfast": 0.3, "salad": 0.35, "starter": 0.5, "side": 0.65,
    "snack": 0.7, "bread": 0.75, "dessert": 0.75, "sauce": 1.5, "drink": 1.7,
}  # fmt: skip
_COOKABLE_BONUS = 0.2
_BONUS_PER_FOOD_USED = 0.16
_MOST_FOODS_REWARDED = 5
_TINY_INGREDIENT_COUNT = 3
_TINY_COST = 0.3
_NO_METHOD_COST = 0.3
_BONUS_PER_STAR = 0.02
# A cook with 500 g does not go shopping for a recipe that says 600 g.
ENOUGH_OF_THE_AMOUNT = 0.7


@dataclass(frozen=True)
class ScoreWeights:
    similarity: float = 0.3
    coverage: float = 0.3
    affinity: float = 0.2
    sustainability: float = 0.2


class Parts(NamedTuple):
    """Why a recipe ranks where it does. The first four run from 0 to 1."""

    similarity: float
    coverage: float
    affinity: float
    sustainability: float
    score: float  # the four, weighted
    rank_value: float  # the score, adjusted as a cook would


@dataclass(frozen=True)
class Ranking:
    """Each of `Parts`, for every recipe on a shelf."""

    shelf: Shelf
    similarity: Values
    coverage: Values
    cluster_affinity: Values  # one for each cluster
    sustainability: Values
    score: Values
    rank_value: Values
    used_count: Values
    missing_count: Values

    def parts(self, row: int) -> Parts:
        return Parts(
            float(self.similarity[row]),
            float(self.coverage[row]),
            float(self.cluster_affinity[self.shelf.cluster[row]]),
            float(self.sustainability[row]),
            float(self.score[row]),
            float(self.rank_value[row]),
        )


def best_rows(values: Values, mask: Mask, count: int) -> NDArray[np.intp]:
    """Up to `count` rows inside `mask`, highest first."""
    # The best of a thin sample is a floor that spares sorting nearly all the others.
    sample = values[::16][mask[::16]]
    if len(sample) > count:
        mask = mask & (values >= np.partition(sample, -count)[-count])
    rows = np.flatnonzero(mask)
    if len(rows) > count:
        rows = np.sort(rows[np.argpartition(values[rows], -count)[-count:]])
    return rows[np.argsort(-values[rows], kind="stable")]


class Ranker:
    """Holds all that does not depend on the pantry, so that a query reads only its own columns.

    The default staples are taken as present here, which keeps the longest columns out of queries.
    """

    def __init__(self, shelf: Shelf, weights: ScoreWeights) -> None:
        self.shelf = shelf
        self._weights = weights
        self._feature_of = {food_id: place for place, food_id in enumerate(food_table())}
        self._directions = shelf.clusters.directions
        needs, idf = shelf.needs, shelf.clusters.idf
        self._needs = needs.by_column
        self._assumed = np.array([is_assumed(need) for need in needs.labels], np.float32)
        self._cost = np.array([_COST_OF_MISSING[need[0]] for need in needs.labels], np.float32)
        self._required = (self._cost > 0).astype(np.float32)
        features = [self._feature_of.get(need[1], -1) for need in needs.labels]
        self._need_idf = np.append(idf, np.float32(0))[features] * (1 - self._assumed)

        self._required_count = needs.by_row @ (self._required * (1 - self._assumed))
        self._per_required = 1 / np.maximum(self._required_count, 1)
        self._per_length = 1 / np.maximum(np.sqrt(food_uses(needs) @ idf**2), 1e-9)
        # Unknown carbon gets the lowest value there is, so that it never beats a known figure.
        self._sustainability: Values = np.nan_to_num(1 / (1 + shelf.kg_co2e_per_serving))
        self._weighted_sustainability = weights.sustainability * self._sustainability
        is_tiny = (np.diff(needs.starts) <= _TINY_INGREDIENT_COUNT) | (self._required_count <= 1)
        self._standing = (
            _BONUS_PER_STAR * shelf.stars_above_typical
            - np.array([_COURSE_COST[course] for course in COURSES])[shelf.course]
            - _TINY_COST * is_tiny
            - _NO_METHOD_COST * ~shelf.has_steps
            - needs.by_row @ (self._cost * (1 - self._assumed))
        ).astype(np.float32)

    def rank(self, supply: Supply) -> Ranking:
        met = np.zeros(len(self._cost), np.float32)
        for key, weight in sorted(supply.weights.items(), key=lambda entry: entry[1]):
            if (columns := self.shelf.needs_met_by.get(key)) is not None:
                met[columns] = weight
        columns = np.flatnonzero(met != self._assumed)
        touched, met, assumed = self._needs[:, columns], met[columns], self._assumed[columns]
        is_met = (met >= ENOUGH).astype(np.float32)

        features = [self._feature_of[key] for key in supply.own if key in self._feature_of]
        pantry = self.shelf.clusters.idf[features]
        per_length = np.float32(1 / max(float(np.linalg.norm(pantry)), 1e-9))
        similarity = touched @ (is_met * self._need_idf[columns] ** 2 * per_length)
        similarity *= self._per_length
        np.minimum(similarity, 1, out=similarity)
        affinity = pantry @ self._directions[features] * per_length
        used = touched @ ((is_met - assumed) * self._required[columns])
        short_of_amount, cost_of_shortage = self._shortages(supply)
        used -= short_of_amount
        missing = self._required_count - used
        coverage = np.maximum(used, 0) * self._per_required

        weights = self._weights
        score = (weights.affinity * affinity).take(self.shelf.cluster)
        score += weights.similarity * similarity
        score += weights.coverage * coverage
        score += self._weighted_sustainability

        value = touched @ ((met - assumed) * self._cost[columns])
        value += score
        value += self._standing
        value -= cost_of_shortage
        value += _BONUS_PER_FOOD_USED * np.minimum(used, _MOST_FOODS_REWARDED)
        value += np.float32(_COOKABLE_BONUS) * (missing == 0)
        return Ranking(
            self.shelf,
            similarity,
            coverage,
            affinity,
            self._sustainability,
            score,
            value,
            used,
            missing,
        )

    def _shortages(self, supply: Supply) -> tuple[Values | float, Values | float]:
        """For each recipe: how many foods the pantry has too little of, and what that costs."""
        if not supply.grams:
            return 0, 0
        grams = np.zeros(len(self._cost), np.float32)
        for key in supply.weights:
            if supply.has(key) and (columns := self.shelf.needs_met_by.get(key)) is not None:
                grams[columns] = np.maximum(grams[columns], supply.grams.get(key, np.inf))
        columns = np.flatnonzero((grams > 0) & (grams < np.inf))
        short = self.shelf.grams_by_column[:, columns]
        limits = np.repeat(grams[columns] / ENOUGH_OF_THE_AMOUNT, np.diff(short.indptr))
        short.data = (short.data > limits).astype(np.float32)
        return short @ self._required[columns], short @ (self._cost[columns] / 2)
