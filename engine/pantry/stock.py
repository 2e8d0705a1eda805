"""Putting food into a pantry or onto a list, dating it, and taking it out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

from data.errors import LimitError
from data.foods.food import FLESH
from data.foods.food_table import food_table
from data.kitchen import DEFAULT_STAPLES, Dates, Kitchen, PantryItem
from data.lines import amounts
from data.lines.amounts import Amount
from data.lines.inflection import folded_words
from data.lines.ingredient import Ingredient
from data.lines.lists import Entry
from engine.pantry.freshness import is_past_use_by
from engine.pantry.supply import food_name

MAX_ITEMS = 1000
MAX_NAME_LENGTH = 80
# "Half the eggs" is a share of what there is, and "half an onion" an amount.
_SHARE = re.compile(r"(?i)(?:\S+ ){1,2}(?:of )?(?:the|my|our) ")
Items = dict[str, PantryItem]


def item_of(entry: Entry) -> PantryItem:
    amount = entry.ingredient.amount
    return PantryItem(
        entry.key,
        entry.name[:MAX_NAME_LENGTH],
        entry.food.id if entry.food else None,
        (amount,) if amount and amount.quantity > 0 else (),
    )


def merged(items: Items, extras: Iterable[PantryItem]) -> Items:
    """Amounts sum. A food that is already there keeps its name and its dates."""
    items = dict(items)
    for extra in extras:
        item = items.get(extra.key) or replace(extra, amounts=())
        for amount in extra.amounts:
            item = replace(
                item, amounts=amounts.add(item.amounts, amount, food_table().get(item.counts_as))
            )
        items[item.key] = item
    if len(items) > MAX_ITEMS:
        raise LimitError(f"I keep {MAX_ITEMS:,} items at most, so I added none of those.")
    return items


def dated(item: PantryItem, dates: Dates) -> PantryItem:
    """Freezing stops the clock, and a new typed date replaces the old one."""
    is_reset = dates.frozen or dates.use_by or dates.best_before
    old = replace(item.dates, use_by=None, best_before=None) if is_reset else item.dates
    return replace(
        item, dates=replace(old, **{name: day for name, day in asdict(dates).items() if day})
    )


def stocked(kitchen: Kitchen, extras: Sequence[PantryItem], dates: Dates | None = None) -> Kitchen:
    """New food takes the place of the same food past its use-by date, and leaves the list."""
    keys = {extra.key for extra in extras}
    today = kitchen.today
    kept = {
        k: item
        for k, item in kitchen.pantry.items()
        if not (k in keys and is_past_use_by(item, today))
    }
    pantry = merged(kept, extras)
    dates = dates or Dates()
    for key in keys:
        # Adding to a food must not hide the older part's earlier date.
        old = kept[key].dates.use_by if key in kept else None
        earliest = replace(dates, use_by=min(old, dates.use_by)) if old and dates.use_by else dates
        pantry[key] = dated(pantry[key], replace(earliest, bought=dates.bought or today))
    return replace(
        kitchen,
        pantry=pantry,
        shopping={key: item for key, item in kitchen.shopping.items() if key not in keys},
        staples=kitchen.staples | DEFAULT_STAPLES & keys,
    )


def add_entries(kitchen: Kitchen, entries: Sequence[Entry]) -> Kitchen:
    return stocked(kitchen, list(map(item_of, entries)))


def find_item(items: Mapping[str, PantryItem], entry: Entry) -> PantryItem | None:
    """By its name or its food. "The mince" is the beef mince, if there is no other."""
    name = entry.name.casefold()
    named = (item for item in items.values() if item.name.casefold() == name)
    if item := items.get(entry.key) or next(named, None):
        return item
    found = kinds_in(items, entry)
    return found[0] if len(found) == 1 else None


def kinds_in(items: Mapping[str, PantryItem], entry: Entry) -> list[PantryItem]:
    """Those of its kind or, failing that, with its words in their name: "the chicken" thighs."""
    kinds, words = {entry.key, *food_table().kinds_of(entry.key)}, set(folded_words(entry.name))
    return [item for item in items.values() if item.counts_as in kinds] or [
        item
        for item in items.values()
        if words < set(folded_words(item.name)) and _is_same_sort(item, entry)
    ]


def _is_same_sort(item: PantryItem, entry: Entry) -> bool:
    """Chicken stock is not chicken, and coconut milk is not milk."""
    food = food_table().get(item.counts_as)
    if food is None or entry.food is None:
        return entry.food is None and not entry.ingredient.mentioned
    return (food.kind, food.contains) == (
        entry.food.kind,
        entry.food.contains,
    ) and food.kind in FLESH


def lines_with(lines: Iterable[Ingredient], entry: Entry) -> list[Ingredient]:
    """A recipe's lines that ask for this food, a kind of it, or something by its name."""
    foods, words = food_table(), set(folded_words(entry.name))
    kin = {
        entry.key,
        *foods.kinds_of(entry.key),
        *(foods.lineage(entry.key)[:2] if entry.key in foods else ()),
    }
    lines = [line for line in lines if not line.is_heading]
    found = [line for line in lines if any(food.id in kin for food in line.mentioned)]
    return found or [line for line in lines if words <= set(folded_words(line.name))]


def _what_is_left(item: PantryItem, entry: Entry) -> tuple[Amount, ...] | None:
    used = entry.ingredient.amount if entry.ingredient.quantity else None  # "0 eggs" leaves none
    if used and item.amounts and _SHARE.match(entry.ingredient.text) and used.quantity < 1:
        return tuple(amount.times(1 - used.quantity) for amount in item.amounts)
    return amounts.subtract(item.amounts, used, food_table().get(item.counts_as)) if used else ()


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
    for entry in entries:
        used = entry.ingredient.amount
        is_staple = entry.key in staples
        item = pantry.get(entry.key) if is_staple else find_item(pantry, entry)
        if is_staple and not used:
            staples -= {entry.key}
            removals.no_longer_assumed.append(food_name(entry.key))
        elif item is None:
            removals.absent.append(entry)
        if item is None:
            continue
        left = _what_is_left(item, entry)
        if left is None:
            removals.unchanged.append(item)
        elif left:
            pantry[item.key] = replace(item, amounts=left)
            removals.left.append(pantry[item.key])
        else:
            removals.gone.append(pantry.pop(item.key).name)
    return replace(kitchen, pantry=pantry, staples=staples), removals


def relatives_in(kitchen: Kitchen, key: str) -> list[PantryItem]:
    """Pantry items that a person could mean by this food: cheddar for "cheese", or the reverse."""
    foods = food_table()
    return [
        item
        for item in kitchen.pantry.values()
        if key in foods.satisfied_by(item.counts_as) or item.counts_as in foods.satisfied_by(key)
    ]
