"""When food should be used, by the cook's dates or else by its usual shelf life."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Literal, NamedTuple

from data.foods.food_table import food_table
from data.kitchen import Kitchen, PantryItem

SOON_DAYS = 3


class Due(NamedTuple):
    day: date
    kind: Literal["use by", "best before", "estimate"]


def _after(start: date | None, days: float | None) -> Due | None:
    return Due(start + timedelta(int(days)), "estimate") if start and days else None


def due_date(item: PantryItem) -> Due | None:
    """A typed date beats the shelf life. Opening a food can bring its date forward, never back."""
    dates, food = item.dates, food_table().get(item.counts_as)
    due = Due(dates.best_before, "best before") if dates.best_before else None
    due = Due(dates.use_by, "use by") if dates.use_by else due
    if food is None:
        return due
    life = food.shelf_life
    if dates.frozen or food.aisle == "frozen":
        return due or _after(dates.frozen or dates.bought, life.freezer_days)
    due = due or _after(dates.bought, max(life.fridge_days or 0, life.cupboard_days or 0))
    once_open = _after(dates.opened, life.opened_days)
    return once_open if once_open and (due is None or once_open.day < due.day) else due


def is_past_use_by(item: PantryItem, today: date) -> bool:
    """Only a date that the cook typed stops food from counting."""
    return item.dates.use_by is not None and item.dates.use_by < today


def urgency(item: PantryItem, today: date) -> float:
    """From 0, for food that will keep, to 1, for food with a typed date of today."""
    due = due_date(item)
    if due is None or abs(days_left := (due.day - today).days) > SOON_DAYS:
        return 0
    nearness = 1 - max(days_left, 0) / (SOON_DAYS + 2)
    if due.kind != "estimate":
        return nearness
    # A guess counts for less, and for nothing on the day of the shopping.
    return 0 if item.dates.bought == today else nearness / 2


def needing_attention(kitchen: Kitchen) -> list[tuple[PantryItem, Due]]:
    """Food that is due soon or is past a typed date. Typed dates come first, earliest first."""
    today = kitchen.today
    dated = ((item, due) for item in kitchen.pantry.values() if (due := due_date(item)))
    found = [
        (item, due)
        for item, due in dated
        if urgency(item, today)
        or is_past_use_by(item, today)
        or (due.kind != "estimate" and due.day < today)
    ]
    return sorted(found, key=lambda entry: (entry[1].kind == "estimate", entry[1].day))


def as_on(day: date, kitchen: Kitchen) -> Kitchen:
    """Food that will be past its use-by date on that day is not there."""
    pantry = {key: item for key, item in kitchen.pantry.items() if not is_past_use_by(item, day)}
    return replace(kitchen, pantry=pantry)
