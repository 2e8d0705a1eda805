"""Choose a starter, a main, a side and a dessert that one cook with one oven can manage."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

import numpy as np

from data.foods.food_table import food_table
from data.kitchen import Kitchen
from data.recipes.recipe import COURSES, Course
from engine.difficulty.dish import EASIER, Dish
from engine.difficulty.level import level_fit, level_of
from engine.difficulty.related import closeness
from engine.library import Library
from engine.menus import themes
from engine.pantry import supply_of
from engine.ranking.ranker import Ranking, Values
from engine.ranking.shelf import Mask, Shelf
from engine.suggestions import Wish, allowed

Slot = Literal["starter", "main", "side", "dessert"]
Menu = Mapping[Slot, Dish]
SLOTS: tuple[Slot, ...] = ("starter", "main", "side", "dessert")
# The effort of an easy, a moderate and a challenging dish. No budget pays for two showpieces.
EFFORT_POINTS = (1, 2, 4)
_BUDGET_BY_LEVEL = {None: 7, 0: 4, 1: 6, 2: 9}
MOST_OVEN_GAP_CELSIUS = 20
_MOST_IN_THE_OVEN = 2
_CHOOSING_ORDER: tuple[Slot, ...] = ("main", "side", "dessert", "starter")
# The courses that can fill each slot, and how well.
_COURSES_FOR: dict[Slot, dict[Course, float]] = {
    "starter": {"starter": 0.1, "soup": 0, "salad": -0.1, "snack": -0.4},
    "main": {"main": 0},
    "side": {"side": 0, "salad": -0.2, "bread": -0.4},
    "dessert": {"dessert": 0, "snack": -0.4},
}
_SAVOURY_KINDS = ("meat", "seafood", "stock", "cheese", "aromatic")

_PER_PANTRY_COVERAGE = 0.5
_PER_STAR = 0.3
_FOR_THE_THEME = 3.0
_FOR_THE_CUISINE = 0.8
_FOR_THE_REGION = 0.5
_FOR_ANOTHER_REGION = -0.3
_FOR_A_CENTREPIECE = 0.3
_FOR_AN_EVERYDAY_DISH = -1.0
_FOR_A_SECOND_STARCH = -0.6
_FOR_A_NAME_REPEATED = -2.0
_FOR_A_DISH_ALREADY_SHOWN = -10.0


@dataclass(frozen=True)
class Brief:
    """What was asked for."""

    guests: int = 4
    theme: str = ""
    is_easy: bool = False
    serve_at: int = 19 * 60  # minutes after midnight
    wish: Wish = field(default_factory=Wish)  # its required foods are for the main course


def effort_of(dishes: Collection[Dish]) -> int:
    return sum(EFFORT_POINTS[dish.level] for dish in dishes)


@cache
def _foods_of(*kinds: str) -> frozenset[str]:
    return frozenset(food.id for food in food_table().values() if food.kind in kinds)


class _Choices:
    """One shelf's recipes, valued for one brief."""

    def __init__(self, ranking: Ranking, kitchen: Kitchen, brief: Brief) -> None:
        shelf = self.shelf = ranking.shelf
        limits = Wish(diet=brief.wish.diet, most_minutes=brief.wish.most_minutes)
        self._allowed = allowed(shelf, kitchen, limits) & shelf.has_steps
        self._may_be_main = allowed(shelf, kitchen, Wish(required=brief.wish.required))
        values = _PER_PANTRY_COVERAGE * ranking.coverage + _PER_STAR * shelf.stars_above_typical
        values += np.float32(_FOR_THE_THEME) * themes.in_theme(shelf, brief.theme)
        values += np.float32(_FOR_AN_EVERYDAY_DISH) * themes.EVERYDAY.mask(shelf)
        if brief.wish.order == "greenest":
            values += 2 * ranking.sustainability
        self._values = values + level_fit(shelf, kitchen.skill)

    def mask(self, slot: Slot, others: Menu, points: int) -> Mask:
        """The rules that are never broken."""
        shelf = self.shelf
        mask = np.array([course in _COURSES_FOR[slot] for course in COURSES]).take(shelf.course)
        mask &= self._may_be_main & self._allowed if slot == "main" else self._allowed
        mask &= ~shelf.among(dish.id for dish in others.values())
        mask &= ~shelf.kinship.mains.has_any(key for dish in others.values() for key in dish.mains)
        has_showpiece = any(dish.difficulty == "challenging" for dish in others.values())
        affordable = [cost <= points for cost in EFFORT_POINTS[: 2 if has_showpiece else 3]]
        mask &= shelf.level < max(sum(affordable), 1)
        if slot != "dessert":  # which is baked before or after the rest
            mask &= self._fits_the_oven(others)
        for sides, mains in themes.GOES_ONLY_WITH:
            if slot == "side" and not ("main" in others and mains.matches(others["main"].name_words)):
                mask &= ~sides.mask(shelf)
            elif slot == "main" and "side" in others and sides.matches(others["side"].name_words):
                mask &= mains.mask(shelf)
        if slot in ("starter", "dessert"):
            snacks = np.flatnonzero(mask & (shelf.course == COURSES.index("snack")))
            mask[snacks] = self._is_sweet[snacks] == (slot == "dessert")
        return mask

    @property
    def _is_sweet(self) -> Mask:
        foods = self.shelf.foods
        return self.shelf.needing(["sugar"]) & ~foods.has_any(_foods_of(*_SAVOURY_KINDS))

    def _fits_the_oven(self, others: Menu) -> Mask:
        heats = [dish.oven_celsius for slot, dish in others.items() if slot != "dessert"]
        heats, own = [heat for heat in heats if heat], self.shelf.oven_celsius
        fits = np.full(len(own), len(heats) < _MOST_IN_THE_OVEN)
        for heat in heats:
            fits &= np.abs(own - heat) <= MOST_OVEN_GAP_CELSIUS
        return fits | (own == 0)

    def values(self, slot: Slot, others: Menu, cuisines: list[str]) -> Values:
        """What makes dishes suit each other."""
        shelf = self.shelf
        fit = np.array([_COURSES_FOR[slot].get(course, 0) for course in COURSES], np.float32)
        values = self._values + fit.take(shelf.course)
        if cuisines:
            is_near = shelf.cuisines.has_any(themes.neighbours_of(cuisines))
            is_labelled = np.diff(shelf.cuisines.starts) > 0
            values[themes.of_cuisines(shelf, cuisines)] += _FOR_THE_CUISINE
            values[is_near] += _FOR_THE_REGION
            values[is_labelled & ~is_near] += _FOR_ANOTHER_REGION
        if slot == "main":
            values[shelf.level > 0] += _FOR_A_CENTREPIECE
        if main := others.get("main"):
            repeated = main.name_words & {"soup", "salad", "pie", "tart", "souffle"}
            values[shelf.name_words.has_any(repeated)] += _FOR_A_NAME_REPEATED
            starches = _foods_of("starch")
            if slot == "side" and any(need[1] in starches for need in main.shelf.needs.row(main.row)):
                values[shelf.kinship.mains.has_any(starches)] += _FOR_A_SECOND_STARCH
        return values


class Planner:
    def __init__(self, library: Library, kitchen: Kitchen, brief: Brief) -> None:
        supply = supply_of(kitchen)
        self._brief = brief
        self._choices = [
            _Choices(ranker.rank(supply), kitchen, brief) for ranker in library.rankers(kitchen)
        ]
        self.budget = len(SLOTS) if brief.is_easy else _BUDGET_BY_LEVEL[level_of(kitchen.skill)]

    def plan(self, shown: Collection[str] = ()) -> Menu:
        """Leaves out a slot that nothing can fill. Dishes in `shown` are a last resort."""
        menu: dict[Slot, Dish] = {}
        for place, slot in enumerate(_CHOOSING_ORDER, 1):
            points = self.budget - effort_of(menu.values()) - (len(SLOTS) - place)
            # The other courses may stay, so that a small library still gives a matching menu.
            if dish := self._best(slot, menu, points, shown if slot == "main" else ()):
                menu[slot] = dish
            elif slot == "main":
                break
        return menu

    def replace(
        self, menu: Menu, slot: Slot, direction: int = 0, shown: Collection[str] = ()
    ) -> Dish | None:
        """Another dish for one slot: any, or with a direction, an easier or a harder one."""
        others = {other: dish for other, dish in menu.items() if other != slot}
        points = self.budget - effort_of(others.values())
        if direction and direction != EASIER:
            # Asking for more work overrides an easy brief and the cook's level.
            points = max(_BUDGET_BY_LEVEL.values()) - effort_of(others.values())
        return self._best(slot, others, points, shown, menu[slot], direction)

    def _best(
        self,
        slot: Slot,
        others: Menu,
        points: int,
        shown: Collection[str],
        old: Dish | None = None,
        direction: int = 0,
    ) -> Dish | None:
        lead = others.get("main") or old
        cuisines = themes.theme_cuisines(self._brief.theme) or (lead.cuisines[:1] if lead else [])
        found = []
        for choices in self._choices:
            shelf = choices.shelf
            mask = choices.mask(slot, others, points)
            values = choices.values(slot, others, cuisines)
            values[shelf.among(shown)] += _FOR_A_DISH_ALREADY_SHOWN
            if old:
                mask &= ~shelf.among([old.id])
            if old and direction:
                mask &= old.beyond(shelf, direction)
                values += closeness(old, shelf)[0] + (shelf.level != old.level)
            if len(rows := np.flatnonzero(mask)):
                row = int(rows[values[rows].argmax()])
                found.append((float(values[row]), Dish(shelf, row)))
        return max(found, key=lambda entry: entry[0])[1] if found else None
