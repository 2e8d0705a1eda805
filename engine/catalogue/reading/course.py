"""Which course a recipe is: by its author's label, its title, or else what it is made of."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import cast

from data.lines.inflection import fold, folded_words
from data.lines.ingredient import Ingredient
from data.lines.reader import line_reader
from data.recipes.recipe import COURSES, Course, Recipe

_WORDS = tomllib.loads(Path(__file__).with_name("courses.toml").read_text(encoding="utf-8"))
_COURSE_OF = {fold(w): cast(Course, course) for course, ws in _WORDS.items() for w in ws.split()}
_ENDS_THE_DISH = frozenset({"with", "in", "on", "for", "over", "from", "a", "au", "al", "alla"})
_TELLING = ("main", "soup", "salad", "breakfast", "dessert")
_MEALS = ("main", "soup", "salad")
_SOLIDS_IN_STOCK = 0.25  # so that a roast is not outweighed by its gravy
_SAVOURY_KINDS = frozenset({"meat", "seafood", "stock"})
_SLIGHT_KINDS = frozenset({"herb", "spice", "fat", "sauce"})
_BRACKET_INSIDE = re.compile(r"\([^()]*\)(?= \w{3})")
# What follows a dish's name: a bracket, a subtitle, or its number in a series.
_AFTER_THE_NAME = re.compile(r"(?<=.)(?:\(|: | [-–—] | [IVX]+$| #?\d+$| [Rr]ecipe$)")


class _Makeup:
    """Each kind of food's share of the weight, water aside."""

    def __init__(self, lines: Sequence[Ingredient]) -> None:
        self._grams: dict[str, float] = defaultdict(float)
        self.is_savoury = False
        for line in lines:
            if (food := line.food) and food.id != "water" and not line.optional:
                # A line with no amount still counts for something.
                kind = food.kind
                self._grams[kind] += line.grams or (5 if kind in _SLIGHT_KINDS else 100)
                if kind in _SAVOURY_KINDS or (kind == "aromatic" and "ginger" not in food.id):
                    self.is_savoury = True
        self._grams["stock"] *= _SOLIDS_IN_STOCK
        self._total = sum(self._grams.values()) or 1

    def share(self, *kinds: str) -> float:
        return sum([self._grams.get(kind, 0) for kind in kinds]) / self._total

    @property
    def is_sweet(self) -> bool:
        return not self.is_savoury and (self.share("sweet") > 0.05 or self.share("fruit") > 0.4)

    @property
    def has_protein(self) -> bool:
        return self.share("meat", "seafood", "pulse") >= 0.15

    @property
    def is_condiment(self) -> bool:
        return self.share(*_SLIGHT_KINDS, "aromatic", "drink") > 0.85


def assign_course(recipe: Recipe, lines: Sequence[Ingredient]) -> Course:
    if recipe.course in COURSES:
        return recipe.course
    makeup = _Makeup(lines)
    if label := _course_of(folded_words(recipe.course or "")):
        return _promoted(label, makeup)
    tags = [word for tag in recipe.tags for word in folded_words(tag) if word in COURSES]
    name, *subtitles = _AFTER_THE_NAME.split(_BRACKET_INSIDE.sub("", recipe.title))
    for title in (name, *filter(None, subtitles)):
        if course := _by_title(folded_words(title), makeup):
            return _promoted(course, makeup)
    tagged = _course_of(tags)
    return (
        _promoted(tagged, makeup)
        if tagged and _is_plausible(tagged, makeup)
        else _by_makeup(makeup)
    )


def _course_of(words: Sequence[str]) -> Course | None:
    return next((_COURSE_OF[word] for word in words if word in _COURSE_OF), None)


def _promoted(course: Course, makeup: _Makeup) -> Course:
    return "main" if course == "salad" and makeup.has_protein else course


def _by_title(words: list[str], makeup: _Makeup) -> Course | None:
    dish = [*words[:1], *takewhile(lambda word: word not in _ENDS_THE_DISH, words[1:])]
    last = _course_of(dish[-1:]) or (None if makeup.has_protein else _last_noun_course(dish))
    if last in ("sauce", "side") and makeup.has_protein and "and" in dish[-3:-1]:
        return "main"  # "chicken and gravy"
    if dish[-1:] == ["sauce"] and "and" not in dish:
        return "sauce"
    if words[-1:] == ["broth"] and last == "soup" and makeup.share("starch", "pulse") < 0.03:
        return "sauce"  # a stock by another name
    if dish[-2:] == ["ice", "cream"]:
        return "dessert"
    # "Mustard chicken" is no sauce, though "noodles Singapore" is still a main.
    named = last or _course_of([word for word in dish[::-1] if _COURSE_OF.get(word) in _TELLING])
    return named if named and _is_plausible(named, makeup) else None


def _last_noun_course(dish: list[str]) -> Course | None:
    """ "Salsa verde" and "pizza sauce supreme" are sauces, but "mustard greens" are greens."""
    names = line_reader().scanner.by_name
    return _course_of([word for word in dish if word in _COURSE_OF or (word,) in names][-1:])


def _is_plausible(course: Course, makeup: _Makeup) -> bool:
    """A crab cake is no dessert, a fruit pizza no dinner, and coffee-rubbed steak no drink."""
    if course in _MEALS and makeup.is_condiment:
        return course == "soup" and makeup.is_savoury  # French onion
    if course in ("main", "soup", "side", "starter"):
        return not makeup.is_sweet
    if course == "salad":
        return makeup.is_savoury or makeup.share("vegetable", "starch", "cheese") > 0.1
    if course == "dessert":
        return not makeup.is_savoury or makeup.share("sweet") > 0.2  # chilli brownies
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
        return "sauce" if makeup.share("starch") < 0.05 else "side"
    is_filling = makeup.share("egg", "cheese", "meat", "seafood", "pulse") > 0.1
    return "main" if is_filling and makeup.share("starch", "vegetable", "baking") > 0.3 else "side"
