"""Which course a recipe is: by its author's label, its title, or else what it is made of."""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import cast

from data.lines.inflection import fold, folded_words
from data.lines.ingredient import Ingredient
from data.recipes.recipe import COURSES, Course, Recipe

_WORDS = tomllib.loads(Path(__file__).with_name("courses.toml").read_text(encoding="utf-8"))
_COURSE_OF = {fold(w): cast(Course, course) for course, ws in _WORDS.items() for w in ws.split()}
_ENDS_THE_DISH = frozenset({"with", "in", "on", "for", "over", "from", "a", "au", "al", "alla"})
_TELLING = ("main", "soup", "salad", "breakfast", "dessert")
_SAVOURY_KINDS = frozenset({"meat", "seafood", "stock"})


class _Makeup:
    """Each kind of food's share of the weight, water aside."""

    def __init__(self, lines: Sequence[Ingredient]) -> None:
        self._grams: dict[str, float] = defaultdict(float)
        self.is_savoury = False
        for line in lines:
            if (food := line.food) and food.id != "water" and not line.optional:
                # A line with no amount still counts for something.
                guess = 5 if food.kind in ("herb", "spice", "fat", "sauce") else 100
                self._grams[food.kind] += line.grams or guess
                is_allium = food.kind == "aromatic" and "ginger" not in food.id
                self.is_savoury |= is_allium or food.kind in _SAVOURY_KINDS
        self._total = sum(self._grams.values()) or 1

    def share(self, *kinds: str) -> float:
        return sum([self._grams.get(kind, 0) for kind in kinds]) / self._total

    @property
    def is_sweet(self) -> bool:
        return not self.is_savoury and (self.share("sweet") > 0.05 or self.share("fruit") > 0.4)

    @property
    def has_protein(self) -> bool:
        return self.share("meat", "seafood", "pulse") >= 0.15


def assign_course(recipe: Recipe, lines: Sequence[Ingredient]) -> Course:
    if recipe.course in COURSES:
        return recipe.course
    makeup = _Makeup(lines)
    words = folded_words(recipe.title.partition("(")[0] or recipe.title)
    dish = [*words[:1], *takewhile(lambda word: word not in _ENDS_THE_DISH, words[1:])]
    label = _course_of(folded_words(recipe.course or ""))
    # "Mustard chicken" is no sauce, though "chicken noodles" is still a main.
    named = label or _course_of(dish[-1:])
    named = named or _course_of([word for word in dish[::-1] if _COURSE_OF.get(word) in _TELLING])
    if named and (label or _is_plausible(named, makeup)):
        return "main" if named == "salad" and makeup.has_protein else named
    tagged = _course_of(
        [word for tag in recipe.tags for word in folded_words(tag) if word in COURSES]
    )
    return tagged if tagged and _is_plausible(tagged, makeup) else _by_makeup(makeup)


def _course_of(words: list[str]) -> Course | None:
    return next((_COURSE_OF[word] for word in words if word in _COURSE_OF), None)


def _is_plausible(course: Course, makeup: _Makeup) -> bool:
    """A crab cake is no dessert, a fruit pizza no dinner, and coffee-rubbed steak no drink."""
    if course in ("main", "soup", "side", "starter"):
        return not makeup.is_sweet
    if course == "dessert":
        return not makeup.is_savoury
    if course == "drink":
        return makeup.share("meat", "seafood", "baking", "starch") < 0.15
    if course == "bread":
        return not makeup.has_protein and makeup.share("sweet") < 0.15
    return course != "sauce" or makeup.share("starch") < 0.2


def _by_makeup(makeup: _Makeup) -> Course:
    if makeup.share("drink") > 0.4 and not makeup.is_savoury:
        return "drink"
    if makeup.is_sweet:
        return "dessert"
    if makeup.has_protein:
        return "main"
    if makeup.share("baking") > 0.4:
        return "bread"
    if makeup.share("sauce", "fat", "spice", "herb", "dairy", "aromatic") > 0.75:
        return "sauce"
    is_filling = makeup.share("egg", "cheese", "meat", "seafood", "pulse") > 0.1
    return "main" if is_filling and makeup.share("starch", "vegetable", "baking") > 0.3 else "side"
