"""Putting food into a pantry, taking it out, and what a pantry can supply to a recipe."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import inf

from data.errors import LimitError
from data.foods.food_table import food_table
from data.kitchen import DEFAULT_STAPLES, Kitchen, PantryItem
from data.lines import amounts
from data.lines.ingredient import UNKNOWN_PREFIX
from data.lines.lists import Entry
from data.lines.weights import weigh

MAX_PANTRY_ITEMS = 1000
MAX_NAME_LENGTH = 80
# A food's weight in a Supply: 1 when it is there, and at least ENOUGH when it will do.
ENOUGH = 0.7
# A cook who wrote "pasta" may well have spaghetti. It is still listed as missing, but costs less.
_MAYBE_THAT_KIND = 0.5
# "Assuming oil" covers any everyday oil.
_ALSO_ASSUMED = {"oil": ("olive_oil", "cooking_spray")}


@lru_cache(maxsize=256)
def covered_by(staples: frozenset[str]) -> frozenset[str]:
    keys = [*staples, *(also for staple in staples for also in _ALSO_ASSUMED.get(staple, ()))]
    return frozenset().union(*map(food_table().satisfied_by, keys))


def food_name(key: str) -> str:
    food = food_table().get(key)
    return food.name if food else key.removeprefix(UNKNOWN_PREFIX)


@dataclass(frozen=True)
class Supply:
    """What a kitchen can put towards a recipe, by the key of the food that the recipe asks for."""

    weights: dict[str, float] = field(default_factory=dict)
    # The pantry item behind each, unless it is a staple.
    items: dict[str, PantryItem] = field(default_factory=dict)
    # Only where the cook gave an amount that can be weighed. Any other counts as enough.
    grams: dict[str, float] = field(default_factory=dict)
    own: list[str] = field(default_factory=list)  # keys of the pantry's items, staples aside

    def has(self, key: str) -> bool:
        return self.weights.get(key, 0) >= ENOUGH

    def grams_of(self, choices: Iterable[str]) -> float:
        """The most that there is of any of these: 0 for none, and infinity for enough."""
        most = 0.0
        for key in choices:
            if self.weights.get(key, 0) >= ENOUGH:
                most = max(most, self.grams.get(key, inf))
        return most


def item_grams(item: PantryItem) -> float | None:
    food = food_table().get(item.counts_as)
    weights = [
        weigh(amount.each.times(amount.quantity) if amount.each else amount, food)
        for amount in item.amounts
        # A bag or a pack of unstated size could be any weight.
        if amount.each or not amounts.is_vague(amount)
    ]
    is_known = weights and len(weights) == len(item.amounts) and None not in weights
    return sum(filter(None, weights)) if is_known else None


def supply_of(kitchen: Kitchen) -> Supply:
    foods = food_table()
    supply = Supply()
    unlimited = set(covered_by(kitchen.staples))
    for item in kitchen.pantry.values():
        grams = item_grams(item) if item.amounts else None
        is_staple = item.key in kitchen.staples
        supply.own.extend([] if is_staple else [item.counts_as])
        for kind in foods.kinds_of(item.counts_as):
            supply.weights.setdefault(kind, _MAYBE_THAT_KIND)
        lineage = foods.lineage(item.food_id) if item.food_id else [item.key]
        for key in foods.satisfied_by(item.counts_as):
            supply.weights[key] = 1
            if not is_staple and (key == item.counts_as or key not in supply.items):
                supply.items[key] = item
            if grams is None or key not in lineage:
                unlimited.add(key)
            else:
                supply.grams[key] = supply.grams.get(key, 0) + grams
    for key in unlimited:
        supply.weights[key] = 1
        supply.grams.pop(key, None)
    return supply


@dataclass(frozen=True)
class Addition:
    entry: Entry
    item: PantryItem  # as it now stands
    was_there: bool


def add_entries(kitchen: Kitchen, entries: Sequence[Entry]) -> tuple[Kitchen, list[Addition]]:
    pantry, additions = dict(kitchen.pantry), []
    for entry in entries:
        ingredient = entry.ingredient
        name = entry.name[:MAX_NAME_LENGTH]
        item = pantry.get(entry.key) or PantryItem(
            entry.key, name, entry.food.id if entry.food else None
        )
        if ingredient.amount and ingredient.amount.quantity > 0:
            item = replace(item, amounts=amounts.add(item.amounts, ingredient.amount, entry.food))
        additions.append(Addition(entry, item, was_there=item.key in pantry))
        pantry[item.key] = item
    if len(pantry) > MAX_PANTRY_ITEMS:
        raise LimitError(f"A pantry holds {MAX_PANTRY_ITEMS:,} foods at most, so I added none.")
    restocked = DEFAULT_STAPLES.intersection(addition.item.key for addition in additions)
    return replace(kitchen, pantry=pantry, staples=kitchen.staples | restocked), additions


@dataclass
class Removals:
    gone: list[str] = field(default_factory=list)  # names
    left: list[PantryItem] = field(default_factory=list)
    # An amount was used, but the pantry's own is unknown or in units that do not compare.
    unchanged: list[PantryItem] = field(default_factory=list)
    absent: list[Entry] = field(default_factory=list)
    no_longer_assumed: list[str] = field(default_factory=list)  # names


def remove_entries(kitchen: Kitchen, entries: Sequence[Entry]) -> tuple[Kitchen, Removals]:
    pantry, staples, removals = dict(kitchen.pantry), kitchen.staples, Removals()
    key_by_name = {item.name.casefold(): key for key, item in pantry.items()}
    for entry in entries:
        used = entry.ingredient.amount
        key = key_by_name.get(entry.name.casefold(), entry.key)
        item = pantry.get(key)
        if key in staples and not used:
            staples -= {key}
            removals.no_longer_assumed.append(food_name(key))
        elif item is None:
            removals.absent.append(entry)
        if item is None:
            continue
        left = amounts.subtract(item.amounts, used, entry.ingredient.food) if used else ()
        if left is None:
            removals.unchanged.append(item)
        elif left:
            pantry[key] = replace(item, amounts=left)
            removals.left.append(pantry[key])
        else:
            removals.gone.append(pantry.pop(key).name)
    return replace(kitchen, pantry=pantry, staples=staples), removals


def relatives_in(kitchen: Kitchen, key: str) -> list[PantryItem]:
    """Pantry items that a person could mean by this food: cheddar for "cheese", or the reverse."""
    foods = food_table()
    return [
        item
        for item in kitchen.pantry.values()
        if key in foods.satisfied_by(item.counts_as) or item.counts_as in foods.satisfied_by(key)
    ]
