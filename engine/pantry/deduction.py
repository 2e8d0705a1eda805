"""What cooking a recipe takes out of the pantry."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from data.foods.food_table import food_table
from data.kitchen import Diet, Kitchen, PantryItem
from data.lines import amounts
from data.lines.ingredient import Ingredient
from engine.catalogue.reading.reading import Reading
from engine.pantry.portions import line_factor, nearest, tidied
from engine.pantry.supply import item_grams, supply_of

# A jar of these outlasts many dinners, and nobody weighs it.
_KEPT_KINDS = frozenset({"spice", "herb"})
_NEGLIGIBLE_SHARE = 0.05


class Deduction(NamedTuple):
    before: PantryItem
    after: PantryItem | None  # None when it is all gone


def _after_using(item: PantryItem, line: Ingredient, factor: Fraction) -> PantryItem | None:
    food = food_table().get(item.counts_as)
    is_same_food = food is not None and line.key in food_table().lineage(food.id)
    left = (
        amounts.subtract(item.amounts, line.amount.times(factor), food)
        if line.amount and is_same_food
        else None
    )
    if left is None:
        stock = item_grams(item)
        if not stock or not line.grams:
            return item
        share = 1 - line.grams * factor / stock
        step = Fraction(1) if food and food.kind == "egg" else Fraction(1, 4)
        scaled = [
            replace(each, quantity=nearest(each.quantity * Fraction(share), step))
            for each in item.amounts
        ]
        left = tuple(each for each in scaled if each.quantity > 0 and share > _NEGLIGIBLE_SHARE)
    elif len(left) == len(item.amounts):
        left = tuple(map(tidied, left, item.amounts))
    return replace(item, amounts=left) if left else None


def deductions(
    kitchen: Kitchen, reading: Reading, servings: int, also: Diet | None = None
) -> tuple[list[Deduction], list[PantryItem]]:
    """What can be subtracted, and the main foods used whose amounts are not known."""
    supply, factor = supply_of(kitchen, also), Fraction(servings, reading.footprint.servings)
    mains = {key for need in reading.needs if need.importance == "main" for key in need.choices}
    left: dict[str, PantryItem | None] = {}
    unmeasured = {}
    for line in reading.lines:
        keys = [food.id for food in line.needs[0]] if line.needs else [line.key]
        # Of "oil or butter", a cook with both takes the oil, though it is only a staple.
        key = next(filter(supply.has, keys), keys[0])
        if (
            key not in supply.items
            or line.optional
            or (line.food and line.food.kind in _KEPT_KINDS)
        ):
            continue
        item = left.get(supply.items[key].key, supply.items[key])
        if item and item.amounts:
            left[item.key] = _after_using(item, line, line_factor(line, factor))
        elif item and key in mains:
            unmeasured[item.key] = item
    found = [Deduction(kitchen.pantry[key], after) for key, after in left.items()]
    return [each for each in found if each.before != each.after], list(unmeasured.values())


def deduct(kitchen: Kitchen, found: list[Deduction]) -> Kitchen:
    changed = {each.before.key: each.after for each in found}
    pantry = {key: changed.get(key, item) for key, item in kitchen.pantry.items()}
    return replace(kitchen, pantry={key: item for key, item in pantry.items() if item})
