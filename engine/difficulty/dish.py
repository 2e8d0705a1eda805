from math import isnan
from typing import NamedTuple

from data.errors import LarderError
from data.kitchen import Kitchen
from data.recipes.recipe import DIFFICULTIES, Recipe
from engine.catalogue.reading.profile import profile_of
from engine.catalogue.shelf import Mask, Shelf
from engine.library import Library

# In the tagger's log odds. Dishes with one label and less between them are equally hard.
_LEAST_GAP = 0.8
EASIER, HARDER = -1, 1


class Dish(NamedTuple):
    """A recipe's place on a shelf."""

    shelf: Shelf
    row: int

    @classmethod
    def find(cls, library: Library, kitchen: Kitchen, recipe_id: str) -> "Dish":
        for shelf in reversed(library.shelves(kitchen)):
            if recipe_id in shelf.row_of:
                return cls(shelf, shelf.row_of[recipe_id])
        raise LarderError("That recipe is no longer here.")

    @classmethod
    def alone(cls, library: Library, recipe: Recipe) -> "Dish":
        """For a recipe that is stored nowhere, such as a pasted one."""
        profile = profile_of(recipe, library.tagger)
        return cls(Shelf.of([profile], library.shared.shelf.clusters), 0)

    @property
    def id(self) -> str:
        return self.shelf.ids[self.row]

    @property
    def title(self) -> str:
        return self.shelf.titles[self.row]

    @property
    def level(self) -> int:
        return int(self.shelf.level[self.row])

    @property
    def difficulty(self) -> str:
        return DIFFICULTIES[self.level]

    @property
    def effort(self) -> float:
        return float(self.shelf.effort[self.row])

    @property
    def techniques(self) -> int:
        return int(self.shelf.techniques[self.row])

    @property
    def step_count(self) -> int:
        return int(self.shelf.step_count[self.row])

    @property
    def ingredient_count(self) -> int:
        return len(self.shelf.needs.row(self.row))

    @property
    def minutes(self) -> int:
        return int(self.shelf.minutes[self.row])

    @property
    def oven_celsius(self) -> int:
        return int(self.shelf.oven_celsius[self.row])

    @property
    def kg_co2e_per_serving(self) -> float | None:
        figure = float(self.shelf.kg_co2e_per_serving[self.row])
        return None if isnan(figure) else figure

    @property
    def cuisines(self) -> list[str]:
        return self.shelf.cuisines.row(self.row)

    @property
    def name_words(self) -> set[str]:
        return set(self.shelf.name_words.row(self.row))

    @property
    def foods(self) -> dict[str, float]:
        """The families of its foods, staples aside. A main ingredient weighs 1."""
        return self.shelf.kinship.foods.terms(self.row)

    @property
    def mains(self) -> list[str]:
        """The families of its main ingredients."""
        return self.shelf.kinship.mains.row(self.row)

    def beyond(self, shelf: Shelf, direction: int) -> Mask:
        """The recipes that are clearly easier, or harder. A strict order cannot loop."""
        if direction == EASIER:
            return shelf.effort <= self.effort - _LEAST_GAP
        return shelf.effort >= self.effort + _LEAST_GAP
