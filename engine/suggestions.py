"""From a kitchen and a wish to a short, varied list of dishes."""

from dataclasses import dataclass, field
from itertools import islice
from math import isnan
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from data.foods.food_table import food_table
from data.kitchen import Diet, Kitchen
from data.recipes.recipe import COURSES, Course
from engine.diet import Gate
from engine.library import Library
from engine.pantry import Supply, food_name, supply_of
from engine.ranking.ranker import ENOUGH_OF_THE_AMOUNT, Parts, Ranking, Rows, Values, best_rows
from engine.ranking.shelf import Mask, Shelf
from engine.ranking.variety import varied_order

PAGE_SIZE = 5
MEALS: tuple[Course, ...] = ("main", "soup", "salad", "breakfast")
CANDIDATES = 150
_NEGLIGIBLE_KG_CO2E = 0.1
_COST_OF_SHOPPING_TO_BE_GREEN = 0.5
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
    place: int  # in the ranking

    @property
    def row(self) -> int:
        return int(self.ranking.rows[self.place])


class Shortlist(NamedTuple):
    rankings: list[Ranking]
    places: list[int]
    values: Values
    marks: NDArray[np.uint16]

    def candidate(self, at: int) -> Candidate:
        return Candidate(self.rankings[at], self.places[at])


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


def _preferences(shelf: Shelf, rows: Rows | slice, wish: Wish) -> Values | float:
    if wish.order == "best":
        return 0
    carbon = np.maximum(shelf.kg_co2e_per_serving[rows], _NEGLIGIBLE_KG_CO2E)
    return -_VALUE_PER_HALVING_OF_CARBON * np.log2(carbon)


def shortlist(
    library: Library, kitchen: Kitchen, wish: Wish, supply: Supply, count: int
) -> Shortlist:
    """The best `count` or so of each shelf, ranked exactly."""
    rankings, places, values, marks = [], [], [], []
    for ranker in library.rankers(kitchen):
        shelf = ranker.shelf
        estimates = ranker.estimate(supply)
        if wish.order != "best":
            estimates += _preferences(shelf, slice(None), wish)
        ranking = ranker.rank(supply, best_rows(estimates, allowed(shelf, kitchen, wish), count))
        value = ranking.rank_value + _preferences(shelf, ranking.rows, wish)
        if wish.order == "greenest":
            value -= _COST_OF_SHOPPING_TO_BE_GREEN * ranking.missing_count
        kept = np.flatnonzero(ranking.used_count >= (0 if wish.required else 1))
        rankings += [ranking] * len(kept)
        places += kept.tolist()
        values.append(value[kept])
        marks.append(shelf.marks[ranking.rows[kept]])
    return Shortlist(rankings, places, np.concatenate(values), np.concatenate(marks))


def suggest(
    library: Library, kitchen: Kitchen, wish: Wish, count: int = PAGE_SIZE, skip: int = 0
) -> list[Suggestion]:
    """The best `count` after the best `skip`, with what can be cooked now first."""
    supply = supply_of(kitchen)
    found = shortlist(library, kitchen, wish, supply, max(CANDIDATES, count))
    order = islice(varied_order(found.values, found.marks), skip, skip + count)
    chosen = [describe(found.candidate(at), supply) for at in order]
    if wish.order == "greenest":
        chosen.sort(key=lambda suggestion: suggestion.kg_co2e_per_serving or 0)
    return sorted(chosen, key=lambda suggestion: min(len(suggestion.missing), _FEW_MISSING))


def describe(candidate: Candidate, supply: Supply) -> Suggestion:
    shelf, row = candidate.ranking.shelf, candidate.row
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
        parts=candidate.ranking.parts(candidate.place),
    )


def assess(library: Library, kitchen: Kitchen, recipe_ids: list[str]) -> list[Suggestion]:
    """How the pantry stands towards recipes that were chosen some other way."""
    supply = supply_of(kitchen)
    found: dict[str, Suggestion] = {}
    for ranker in library.rankers(kitchen):
        rows = {id_: ranker.shelf.row_of[id_] for id_ in recipe_ids if id_ in ranker.shelf.row_of}
        ranking = ranker.rank(supply, np.array(list(rows.values()), np.intp))
        found |= {id_: describe(Candidate(ranking, at), supply) for at, id_ in enumerate(rows)}
    return [found[recipe_id] for recipe_id in recipe_ids if recipe_id in found]
