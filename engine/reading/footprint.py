"""Carbon and nutrients for each serving, with how much of the recipe they rest on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from data.foods.food import FLESH, Food, Nutrients
from data.lines.ingredient import Ingredient
from data.recipes.fields import read_servings
from data.recipes.recipe import Course, Recipe
from engine.reading.needs import Need

# Medians over the tuning half of BBC Good Food; `benchmarks.foods` prints them.
_GRAMS_PER_SERVING: dict[Course, float] = {
    "main": 400, "soup": 400, "salad": 250, "breakfast": 200, "starter": 150, "side": 200,
    "snack": 90, "bread": 90, "dessert": 110, "sauce": 60, "drink": 200,
}  # fmt: skip
_YIELD_IN_STEPS = re.compile(r"\b(?:Serves|Makes) (?:about )?\d+[^.]{0,30}")
_FRYING = re.compile(r"\bfry|frying", re.IGNORECASE)
_SHALLOW_OIL_GRAMS = 60
# An assumption: fried food takes up oil equal to this share of its own weight.
_OIL_TAKEN_UP = 0.07
_BATH_OF_OIL_GRAMS = 400
_SLIGHT_KINDS = frozenset({"herb", "spice"})
_SLIGHT_UNITS = frozenset({"tsp", "tbsp", "pinch", "dash", "drop", "sprig"})
_LEAST_COUNTED_SHARE = 0.6


class Portion(NamedTuple):
    """What one line adds to the whole dish."""

    food: Food
    grams: float
    kg_co2e: float


@dataclass(frozen=True, slots=True)
class Footprint:
    servings: int
    servings_are_estimated: bool
    portions: tuple[Portion, ...]  # largest carbon first
    uncounted: tuple[Ingredient, ...]
    # False when a main ingredient is uncounted, so that the totals would flatter the dish.
    is_complete: bool

    @property
    def counted_kg_co2e_per_serving(self) -> float:
        return sum([portion.kg_co2e for portion in self.portions]) / self.servings

    @property
    def kg_co2e_per_serving(self) -> float | None:
        return self.counted_kg_co2e_per_serving if self.is_complete else None

    @property
    def nutrients_per_serving(self) -> Nutrients:
        totals = [0.0] * len(Nutrients._fields)
        for food, grams, _ in self.portions:
            for place, per_100g in enumerate(food.nutrients_per_100g or ()):
                totals[place] += per_100g * grams / 100 / self.servings
        return Nutrients(*totals)


def find_footprint(
    recipe: Recipe, lines: Sequence[Ingredient], needs: Sequence[Need], course: Course
) -> Footprint:
    eaten = [line for line in lines if not line.optional]
    solids = sum(
        [line.edible_grams or 0 for line in eaten if line.food and line.food.kind != "fat"]
    )
    portions, uncounted = [], []
    for line in eaten:
        food, grams = line.food, _eaten_grams(line, solids)
        if food and grams and food.kg_co2e_per_kg is not None:
            portions.append(Portion(food, grams, grams * food.kg_co2e_per_kg / 1000))
        elif not (food and (food.kind in _SLIGHT_KINDS or food.id == "water")):
            uncounted.append(line)
    portions.sort(key=lambda portion: -portion.kg_co2e)
    servings = recipe.servings or _yield_in_steps(recipe)
    return Footprint(
        servings=servings or estimate_servings(portions, course),
        servings_are_estimated=not servings,
        portions=tuple(portions),
        uncounted=tuple(uncounted),
        is_complete=_is_complete(portions, uncounted, needs),
    )


def _eaten_grams(line: Ingredient, solids: float) -> float | None:
    grams = line.edible_grams
    if line.food is None or line.food.kind != "fat" or "oil" not in line.food.id:
        return grams
    if _FRYING.search(line.text):
        if grams is None:
            return solids * _OIL_TAKEN_UP if "deep" in line.text else None
        is_bath = grams > _SHALLOW_OIL_GRAMS
    else:
        is_bath = grams is not None and grams > max(_BATH_OF_OIL_GRAMS, solids / 2)
    return min(grams, max(solids * _OIL_TAKEN_UP, 30)) if grams and is_bath else grams


def _yield_in_steps(recipe: Recipe) -> int | None:
    found = _YIELD_IN_STEPS.search(recipe.steps[-1]) if recipe.steps else None
    return read_servings(found[0]) if found else None


def served_grams(portions: Sequence[Portion], course: Course) -> float:
    """Water is drained or boiled off, except from soups and drinks."""
    keeps_water = course in ("soup", "drink")
    return sum([grams for food, grams, _ in portions if keeps_water or food.id != "water"])


def estimate_servings(portions: Sequence[Portion], course: Course) -> int:
    return max(1, round(served_grams(portions, course) / _GRAMS_PER_SERVING[course]))


def _is_complete(
    portions: Sequence[Portion], uncounted: Sequence[Ingredient], needs: Sequence[Need]
) -> bool:
    if not any(portion.food.id != "water" for portion in portions):
        return False
    mains = {need.choices[0] for need in needs if need.importance == "main"}
    for line in uncounted:
        if line.unit in _SLIGHT_UNITS:
            continue
        # An unknown food could be the meat.
        if line.food is None or line.food.kind in FLESH or line.key in mains:
            return False
    return len(portions) >= _LEAST_COUNTED_SHARE * (len(portions) + len(uncounted))
