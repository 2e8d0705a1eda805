"""Dishes that are like a given one, and easier or harder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from data.kitchen import NO_LIMITS, Kitchen, Skill, Wish
from engine.catalogue.shelf import Mask, Shelf
from engine.catalogue.variety import varied_order
from engine.difficulty.dish import EASIER, Dish
from engine.pantry.supply import food_name
from engine.query.candidates import preferences
from engine.query.constraints import allowed
from engine.query.ranker import Values, best_rows
from models.difficulty.method import Technique, techniques_in
from models.difficulty.tagger import MODERATE_FROM

MOST_RELATED = 3
_CANDIDATES = 24
_LEAST_CLOSENESS = 0.25
# A dish of much the same name is related even if its main ingredient differs.
_SAME_NAME = 0.6
_BONUS_FOR_A_VERSION = 1.5
_BONUS_FOR_A_MAIN = 0.2
_BONUS_FOR_THE_CUISINE = 0.15
_BONUS_FOR_ANOTHER_LABEL = 0.5
_BONUS_PER_SCORE_WHEN_HARDER = 0.4
# High, because a dish near the line between easy and moderate is often on the wrong side of it.
_COST_PER_SCORE_WHEN_EASIER = 2
_BONUS_FOR_A_NEW_TECHNIQUE = 0.15
_MOST_TIMES_SLOWER = 1.25
_COST_OF_BEING_SLOWER = 0.3
_LEAST_SHARE_SAVED = 0.2


@dataclass(frozen=True)
class Contrast:
    """What the harder of two dishes asks that the easier does not. Pairs are (easier, harder)."""

    techniques: tuple[Technique, ...]
    steps: tuple[int, int] | None
    ingredients: tuple[int, int] | None
    minutes: tuple[int, int] | None
    labels: tuple[str, str] | None

    @classmethod
    def between(cls, easier: Dish, harder: Dish) -> "Contrast":
        def if_fewer(less: int, more: int) -> tuple[int, int] | None:
            return (less, more) if 0 < less <= more * (1 - _LEAST_SHARE_SAVED) else None

        return cls(
            tuple(techniques_in(harder.techniques & ~easier.techniques)),
            if_fewer(easier.step_count, harder.step_count),
            if_fewer(easier.ingredient_count, harder.ingredient_count),
            if_fewer(easier.minutes, harder.minutes),
            (easier.difficulty, harder.difficulty) if easier.level < harder.level else None,
        )

    def __bool__(self) -> bool:
        return any((self.techniques, self.steps, self.ingredients, self.minutes, self.labels))


@dataclass(frozen=True)
class Relative:
    dish: Dish
    contrast: Contrast
    shared: tuple[str, ...]  # names of foods, most important first


class Closeness(NamedTuple):
    """Of each recipe on a shelf to one dish."""

    values: Values
    is_related: Mask
    is_a_version: Mask  # goes by one of the dish's own names, and has another label


def closeness(original: Dish, shelf: Shelf) -> Closeness:
    own, theirs = original.shelf.kinship, shelf.kinship
    by_name = theirs.names.cosines(own.names.terms(original.row))
    values = theirs.foods.cosines(original.foods) + by_name
    shares_a_main = theirs.mains.has_any(original.mains)
    is_a_version = shelf.names.has_any(original.shelf.names.row(original.row))
    is_a_version &= shelf.level != original.level
    is_related = shares_a_main & (values >= _LEAST_CLOSENESS)
    is_related |= is_a_version | (by_name >= _SAME_NAME)
    values += np.float32(_BONUS_FOR_A_MAIN) * shares_a_main
    values[is_a_version] += _BONUS_FOR_A_VERSION
    for cuisine in original.cuisines[:1]:
        values[shelf.cuisines.rows_with(cuisine)] += _BONUS_FOR_THE_CUISINE
    return Closeness(values, is_related, is_a_version)


def _candidates(
    original: Dish, shelf: Shelf, kitchen: Kitchen, direction: int, wish: Wish
) -> tuple[list[int], Values]:
    values, mask, is_a_version = closeness(original, shelf)
    if direction == EASIER:
        # One fiddly dish is no relief from another, unless it is the same dish made simpler.
        mask &= (shelf.level == 0) | is_a_version
        if original.level == 0 and original.minutes:
            mask &= shelf.minutes <= original.minutes * _MOST_TIMES_SLOWER
    mask &= shelf.course == original.shelf.course[original.row]
    # A recipe with no method would look easy for that alone.
    mask &= original.beyond(shelf, direction) & shelf.has_steps & allowed(shelf, kitchen, wish)
    rows = np.flatnonzero(mask)
    values, scores = values[rows], shelf.difficulty_score[rows]
    # The direction says how hard a dish is wanted, so the cook's level does not.
    values += sum(term[rows] for term in preferences(shelf, replace(kitchen, skill=Skill()), wish))
    values += _BONUS_FOR_ANOTHER_LABEL * (shelf.level[rows] != original.level)
    if direction == EASIER:
        values -= _COST_PER_SCORE_WHEN_EASIER * np.minimum(scores, MODERATE_FROM)
        # Nobody who finds a half-hour dish too much wants one that takes two hours.
        slowest = original.minutes * _MOST_TIMES_SLOWER or np.inf
        values[shelf.minutes[rows] > slowest] -= _COST_OF_BEING_SLOWER
    else:
        values += _BONUS_PER_SCORE_WHEN_HARDER * scores
        is_new = shelf.techniques[rows] & ~np.uint64(original.techniques) > 0
        values += _BONUS_FOR_A_NEW_TECHNIQUE * is_new
    best = best_rows(values, np.ones(len(rows), bool), _CANDIDATES)
    return rows[best].tolist(), values[best]


def _shared(original: Dish, other: Dish) -> tuple[str, ...]:
    own, theirs = original.foods, other.foods
    both = sorted(own.keys() & theirs.keys(), key=lambda key: (-own[key] * theirs[key], key))
    return tuple(map(food_name, both))


def _relatives(
    original: Dish, shelves: Sequence[Shelf], kitchen: Kitchen, direction: int, wish: Wish
) -> Iterator[Relative]:
    dishes: list[Dish] = []
    values, marks = [], []
    for shelf in shelves:
        rows, shelf_values = _candidates(original, shelf, kitchen, direction, wish)
        dishes += [Dish(shelf, row) for row in rows]
        values.append(shelf_values)
        marks.append(shelf.marks[rows])
    for place in varied_order(np.concatenate(values), np.concatenate(marks)):
        dish = dishes[place]
        easier, harder = (dish, original) if direction == EASIER else (original, dish)
        # A dish is offered only with a reason that a cook can check.
        if dish.id != original.id and (contrast := Contrast.between(easier, harder)):
            yield Relative(dish, contrast, _shared(original, dish))


def related(
    original: Dish,
    shelves: Sequence[Shelf],
    kitchen: Kitchen,
    direction: int,
    wish: Wish = NO_LIMITS,
) -> list[Relative]:
    """Up to three of the same course that the kitchen's diet and tastes allow, best first."""
    return list(islice(_relatives(original, shelves, kitchen, direction, wish), MOST_RELATED))
