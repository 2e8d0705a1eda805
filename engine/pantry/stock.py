"""Putting food into a pantry or onto a list, dating it, and taking it out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

from data.errors import LimitError
from data.foods.food_table import food_table
from data.kitchen import DEFAULT_STAPLES, Dates, Kitchen, PantryItem
from data.lines import amounts
from data.lines.lists import Entry
from engine.pantry.freshness import is_past_use_by
from engine.pantry.supply import food_name

MAX_ITEMS = 1000
MAX_NAME_LENGTH = 80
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
    kinds = {entry.key, *food_table().kinds_of(entry.key)}
    found = [item for item in items.values() if item.counts_as in kinds]
    return found[0] if len(found) == 1 else None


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
        left = (
            amounts.subtract(item.amounts, used, food_table().get(item.counts_as)) if used else ()
        )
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
