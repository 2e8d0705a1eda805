"""What a cuisine is like, told only with foods that the diet allows."""

from collections.abc import Iterable
from dataclasses import dataclass

from data.foods.food_table import food_table
from engine.diet.gate import Gate
from models.cuisines.atlas import Atlas
from models.cuisines.graph import distinct

_FEW_RECIPES = 500
_SIGNATURE_FOODS = 6
_SHARED_FOODS = 3
_NEIGHBOURS = 3
_FAIR_PART = 1 / 3


@dataclass(frozen=True)
class Portrait:
    signature: list[str]
    neighbours: dict[str, list[str]]  # each with the foods that the two share
    recipe_count: int
    diet_hid_some: bool

    @property
    def rests_on_few(self) -> bool:
        return self.recipe_count < _FEW_RECIPES


def permitted(food_ids: Iterable[str], gate: Gate) -> Iterable[str]:
    """A model may remember a food that the table no longer has."""
    return (key for key in food_ids if key in food_table() and gate.allows_food(key))


def portrait_of(cuisine: str, atlas: Atlas, gate: Gate) -> Portrait:
    telling = atlas.signature(cuisine)
    signature = distinct(permitted(telling, gate), _SIGNATURE_FOODS)
    neighbours = {
        other: distinct(permitted(atlas.signature(cuisine, other), gate), _SHARED_FOODS)
        for other in atlas.neighbours(cuisine)[:_NEIGHBOURS]
    }
    diet_hid_some = signature != distinct(telling, _SIGNATURE_FOODS)
    return Portrait(signature, neighbours, atlas.recipe_count(cuisine), diet_hid_some)


def permitted_groups(kinds: Iterable[str], gate: Gate) -> list[str]:
    """The kinds of food of which the diet allows a fair part."""

    def share_allowed(kind: str) -> float:
        members = [key for key, food in food_table().items() if food.kind == kind]
        return sum(map(gate.allows_food, members)) / max(len(members), 1)

    return [kind for kind in kinds if share_allowed(kind) >= _FAIR_PART]
