"""Figures and lists as a person would write them."""

from collections.abc import Iterable

from data.kitchen import DEFAULT_STAPLES, Diet, PantryItem
from engine.pantry import food_name

_STAPLE_ORDER = ("salt", "black_pepper", "oil", "water")


def listed(names: Iterable[str], conjunction: str = "and", most: int | None = None) -> str:
    items = list(names)
    if most and len(items) > most + 1:
        items[most:] = [f"{len(items) - most} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def quoted(text: str) -> str:
    return f"“{shortened(' '.join(text.split()), 60)}”"


def dotted(*facts: str | None) -> str:
    return " · ".join(filter(None, facts))


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if minutes < 90:
        return f"{minutes} min"
    return f"{hours} h {rest} min" if rest and hours < 4 else f"{round(minutes / 60)} h"


def carbon(kg_co2e: float) -> str:
    if kg_co2e < 0.05:
        return "under 0.1 kg CO₂e"
    return f"{kg_co2e:.{0 if kg_co2e >= 10 else 1}f} kg CO₂e"


def with_amount(item: PantryItem) -> str:
    return f"{item.name} ({' + '.join(map(str, item.amounts))})" if item.amounts else item.name


def staple_names(staples: frozenset[str]) -> list[str]:
    keys = [*(key for key in _STAPLE_ORDER if key in staples), *sorted(staples - DEFAULT_STAPLES)]
    return ["pepper" if key == "black_pepper" else food_name(key) for key in keys]


def assuming(staples: frozenset[str]) -> str:
    return (
        f"Assuming {listed(staple_names(staples), most=8)}." if staples else "Assuming no staples."
    )


def allergen_name(allergen: str) -> str:
    return allergen.replace("_", " ")


def diet_rules(diet: Diet) -> list[str]:
    foods = [*map(allergen_name, sorted(diet.allergens)), *sorted(map(food_name, diet.avoided))]
    return [*sorted(diet.styles), *(f"no {food}" for food in foods)]


def diet_summary(diet: Diet) -> str:
    return (
        f"Your diet: {', '.join(diet_rules(diet))}." if diet else "You have no diet or allergy set."
    )
