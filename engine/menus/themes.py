"""A menu's theme (a cuisine, a region or an occasion) and the recipes that belong to it."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np

from data.lines.inflection import folded_words
from engine.difficulty.dish import Dish
from engine.ranking.shelf import Mask, Shelf

_TABLE = tomllib.loads(Path(__file__).with_name("themes.toml").read_text(encoding="utf-8"))
_REGIONS: dict[str, list[str]] = {name: each.split("|") for name, each in _TABLE["regions"].items()}
_OCCASIONS: dict[str, dict[str, Any]] = _TABLE["occasions"]


@dataclass(frozen=True)
class DishNames:
    alternatives: tuple[frozenset[str], ...] = ()

    @classmethod
    def of(cls, text: str) -> "DishNames":
        return cls(tuple(frozenset(folded_words(name)) for name in text.split()))

    def matches(self, words: set[str]) -> bool:
        return any(name <= words for name in self.alternatives)

    def mask(self, shelf: Shelf) -> Mask:
        found = np.zeros(len(shelf), bool)
        for name in self.alternatives:
            rows, *others = map(shelf.name_words.rows_with, name)
            for other in others:
                rows = np.intersect1d(rows, other, assume_unique=True)
            found[rows] = True
        return found


EVERYDAY = DishNames.of(_TABLE["everyday"])
STRAIGHT_FROM_THE_OVEN = DishNames.of(_TABLE["straight_from_the_oven"])
ALSO_STARTERS = DishNames.of(_TABLE["also_starters"])
MADE_WHOLE = DishNames.of(_TABLE["made_whole"])
GOES_ONLY_WITH = [
    (DishNames.of(sides), DishNames.of(mains)) for sides, mains in _TABLE["goes_only_with"].items()
]


def of_cuisines(shelf: Shelf, cuisines: Sequence[str]) -> Mask:
    """By a recipe's label, or by its name, since most imported recipes have no label."""
    named = DishNames(tuple(frozenset(folded_words(cuisine)) for cuisine in cuisines))
    return shelf.cuisines.has_any(cuisines) | named.mask(shelf)


def neighbours_of(cuisines: Sequence[str]) -> list[str]:
    near = {each for region in _REGIONS.values() if set(cuisines) & set(region) for each in region}
    return sorted(near)


def theme_cuisines(theme: str) -> list[str]:
    if occasion := _OCCASIONS.get(theme):
        return [occasion["cuisine"]] if "cuisine" in occasion else []
    return _REGIONS.get(theme, [theme] if theme else [])


def in_theme(shelf: Shelf, theme: str) -> Mask:
    if occasion := _OCCASIONS.get(theme):
        return DishNames.of(occasion["dishes"]).mask(shelf)
    return of_cuisines(shelf, theme_cuisines(theme))


def out_of_season(shelf: Shelf, today: date, theme: str = "") -> Mask:
    """The dishes of each festival that is neither the theme nor near."""
    now, later = [], []
    for name, occasion in _OCCASIONS.items():
        if name == theme or today.month in occasion.get("months", ()):
            now.append(occasion.get("only_then", ""))
        else:
            later.append(occasion.get("only_then", ""))
    # One turkey may be named for both Christmas and Thanksgiving.
    return DishNames.of(" ".join(later)).mask(shelf) & ~DishNames.of(" ".join(now)).mask(shelf)


def is_of_theme(dish: Dish, theme: str) -> bool:
    return bool(in_theme(dish.shelf, theme)[dish.row])


def theme_names(shelves: Sequence[Shelf]) -> dict[str, str]:
    """Each theme, by every name that it goes by."""
    cuisines = [cuisine for shelf in shelves for cuisine in shelf.cuisines.labels]
    names = {name: name for name in (*cuisines, *_REGIONS, *neighbours_of(cuisines), *_OCCASIONS)}
    for theme, occasion in _OCCASIONS.items():
        names |= dict.fromkeys(filter(None, occasion.get("aliases", "").split("|")), theme)
    return names
