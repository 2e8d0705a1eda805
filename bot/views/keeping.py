"""Words on whether food is still good."""

from datetime import date

from bot.views.flavours import capitalised
from bot.views.wording import day_name, due_words
from data.foods.food import ShelfLife
from data.kitchen import PantryItem
from data.lines.inflection import counted
from engine.pantry.freshness import due_date, is_past_use_by

_PLACES = ("in the cupboard", "in the fridge", "in the freezer", "once opened")


def spoilage_warning(item: PantryItem, today: date) -> str | None:
    due = due_date(item)
    if item.dates.use_by and is_past_use_by(item, today):
        day = day_name(item.dates.use_by, today)
        return f"⚠️ Do not eat the {item.name}: past its use by {day}."
    if due and due.kind == "estimate" and due.day < today:
        estimate = due_words(due, today)
        return f"⚠️ Do not eat the {item.name} unless its label gives a later date: {estimate}."
    return None


def _span(days: float) -> str:
    if days < 1:
        return counted(round(days * 24), "hour")
    return counted(round(days / 30), "month") if days >= 60 else counted(round(days), "day")


def keeping_times(life: ShelfLife) -> list[str]:
    return [f"{_span(days)} {place}" for days, place in zip(life, _PLACES, strict=True) if days]


def dates_of(item: PantryItem, today: date) -> str:
    due = due_date(item)
    facts = ["frozen"] * bool(item.dates.frozen) + ["opened"] * bool(item.dates.opened)
    facts += [due_words(due, today)] if due else []
    return f"{capitalised(item.name)}: {'; '.join(facts) or 'noted'}."
