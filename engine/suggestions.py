"""From a kitchen and a wish to a short, varied list of dishes."""

from dataclasses import dataclass, field
from itertools import islice
from math import isnan
from typing import Literal, NamedTuple

import numpy as np

from data.foods.food_table import food_table
from data.kitchen import Diet, Kitchen
from data.recipes.recipe import COURSES, Course
from engine.diet import Gate
from engine.library import Library
from engine.pantry import Supply, food_name, supply_of
from engine.ranking.ranker import ENOUGH_OF_THE_AMOUNT, Parts, Ranking, Values, best_rows
from engine.ranking.shelf import Mask, Shelf
from engine.ranking.variety import varied_order

PAGE_SIZE = 5
MEALS: tuple[Course, ...] = ("main", "soup", "salad", "breakfast")
_CANDIDATES = 120
_VALUE_PER_HALVING_OF_CARBON = 0.25
_FEW_MISSING = 2


@dataclass(frozen=True)
class Wish:
    """Limits for one request."""

    required: tuple[str, ...] = ()  # keys of foods
    diet: Diet = field(default_factory=Diet)
    courses: tuple[Course, ...] = ()
    most_minutes: int | None = None
    order: Literal["best", "greenest"] = "best"


@dataclass(frozen=True)
class Suggestion:
    id: str
    title: str
    course: Course
    minutes: int | None
    difficulty: str | None
    kg_co2e_per_serving: float | None
    uses: tuple[str, ...]  # as the cook names them
    missing: tuple[str, ...]
    parts: Parts


class Candidate(NamedTuple):
    ranking: Ranking
    row: int


def allowed(shelf: Shelf, kitchen: Kitchen, wish: Wish) -> Mask:
    """The recipes that the diet and the wish leave."""
    mask = Gate(kitchen.diet | wish.diet).mask(shelf)
    foods = food_table()
    for key in wish.required:
        lineage = foods.lineage(key)[:2] if key in foods else [key]
        mask &= shelf.needing([*lineage, *foods.kinds_of(key), *foods.products_of(key)])
    if courses := wish.courses or (MEALS if wish.order == "greenest" else ()):
        mask &= np.array([course in courses for course in COURSES])[shelf.course]
    if wish.most_minutes:
        mask &= (shelf.minutes > 0) & (shelf.minutes <= wish.most_minutes)
    if wish.order == "greenest":
        mask &= ~np.isnan(shelf.kg_co2e_per_serving)
    return mask


def _values(ranking: Ranking, wish: Wish) -> Values:
    if wish.order == "best":
        return ranking.rank_value
    carbon = np.log2(np.maximum(ranking.shelf.kg_co2e_per_serving, 0.1))
    return ranking.rank_value - _VALUE_PER_HALVING_OF_CARBON * carbon - ranking.missing_count / 2


def suggest(
    library: Library, kitchen: Kitchen, wish: Wish, count: int = PAGE_SIZE, skip: int = 0
) -> list[Suggestion]:
    """The best `count` after the best `skip`, with what can be cooked now first."""
    supply = supply_of(kitchen)
    candidates: list[Candidate] = []
    values, marks = [], []
    for ranker in library.rankers(kitchen):
        ranking = ranker.rank(supply)
        mask = allowed(ranker.shelf, kitchen, wish)
        if not wish.required:
            mask &= ranking.used_count > 0
        shelf_values = _values(ranking, wish)
        rows = best_rows(shelf_values, mask, max(_CANDIDATES, count))
        candidates += [Candidate(ranking, row) for row in rows.tolist()]
        values.append(shelf_values[rows])
        marks.append(ranker.shelf.marks[rows])
    order = varied_order(np.concatenate(values), np.concatenate(marks))
    chosen = [describe(candidates[place], supply) for place in islice(order, skip, skip + count)]
    if wish.order == "greenest":
        chosen.sort(key=lambda suggestion: suggestion.kg_co2e_per_serving or 0)
    return sorted(chosen, key=lambda suggestion: min(len(suggestion.missing), _FEW_MISSING))


def describe(candidate: Candidate, supply: Supply) -> Suggestion:
    ranking, row = candidate
    shelf = ranking.shelf
    uses: dict[str, None] = {}
    missing = []
    wanted_grams = shelf.need_grams[shelf.needs.entries(row)].tolist()
    for (importance, *choices), wanted in zip(shelf.needs.row(row), wanted_grams, strict=True):
        grams = supply.grams_of(choices)
        if grams and grams >= wanted * ENOUGH_OF_THE_AMOUNT:
            item = next((supply.items[key] for key in choices if key in supply.items), None)
            uses |= {item.name: None} if item else {}
        elif importance != "optional":
            missing.append(f"more {food_name(choices[0])}" if grams else food_name(choices[0]))
    carbon = float(shelf.kg_co2e_per_serving[row])
    return Suggestion(
        id=shelf.ids[row],
        title=shelf.titles[row],
        course=COURSES[shelf.course[row]],
        minutes=int(shelf.minutes[row]) or None,
        difficulty=shelf.difficulties[row] or None,
        kg_co2e_per_serving=None if isnan(carbon) else carbon,
        uses=tuple(uses),
        missing=tuple(missing),
        parts=ranking.parts(row),
    )


def assess(library: Library, kitchen: Kitchen, recipe_ids: list[str]) -> list[Suggestion]:
    """How the pantry stands towards recipes that were chosen some other way."""
    supply = supply_of(kitchen)
    found: dict[str, Suggestion] = {}
    for ranker in library.rankers(kitchen):
        rows = {id_: ranker.shelf.row_of[id_] for id_ in recipe_ids if id_ in ranker.shelf.row_of}
        if rows:
            ranking = ranker.rank(supply)
            found |= {id_: describe(Candidate(ranking, row), supply) for id_, row in rows.items()}
    return [found[recipe_id] for recipe_id in recipe_ids if recipe_id in found]
