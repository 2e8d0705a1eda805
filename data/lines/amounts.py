"""Exact amounts: weighing, adding, subtracting and writing them."""

from dataclasses import dataclass, replace
from fractions import Fraction

from data.foods.food import Food
from data.lines.inflection import plural
from data.lines.units import UNITS

_METRIC_STEPS = {"g": "kg", "ml": "l"}
_DECIMAL_UNITS = frozenset({"mg", "g", "kg", "ml", "cl", "dl", "l"})
_ABBREVIATED = _DECIMAL_UNITS | {"oz", "lb", "tsp", "tbsp", "fl oz", "mm", "cm"}
_GLYPHS = {
    Fraction(fraction): glyph
    for fraction, glyph in zip(
        ("1/8", "1/4", "1/3", "3/8", "1/2", "5/8", "2/3", "3/4", "7/8"), "⅛¼⅓⅜½⅝⅔¾⅞", strict=True
    )
}


@dataclass(frozen=True, slots=True)
class Amount:
    """So many of a unit, or a plain count. `each` is the size of one tin or pack."""

    quantity: Fraction
    unit: str | None = None
    each: "Amount | None" = None

    def __str__(self) -> str:
        quantity, unit = _in_handy_unit(self.quantity, self.unit)
        number = write_number(quantity, unit)
        if unit is None:
            return number
        name = plural(unit) if quantity > 1 and unit not in _ABBREVIATED else unit
        return f"{number} × {self.each} {name}" if self.each else f"{number} {name}"

    def times(self, factor: Fraction | int) -> "Amount":
        return replace(self, quantity=self.quantity * factor)


def _in_handy_unit(quantity: Fraction, unit: str | None) -> tuple[Fraction, str | None]:
    for small, large in _METRIC_STEPS.items():
        if unit == large and quantity < 1:
            return quantity * 1000, small
        if unit == small and quantity >= 1000 and quantity % 10 == 0:
            return quantity / 1000, large
    return quantity, unit


def write_number(quantity: Fraction, unit: str | None) -> str:
    """Decimals for metric units, and a cook's fractions for the rest."""
    whole, part = divmod(quantity, 1)
    if not part:
        return str(whole)
    if unit not in _DECIMAL_UNITS and part in _GLYPHS:
        return f"{whole or ''}{_GLYPHS[part]}"
    return str(round(quantity)) if quantity >= 20 else f"{float(quantity):.{3 if whole else 2}g}"


def convert(amount: Amount, unit: str | None, food: Food | None = None) -> Fraction | None:
    """The quantity in another unit: exact within a dimension, and by density across two."""
    if amount.unit == unit:
        return amount.quantity
    if unit is None or amount.unit is None or not UNITS[unit].is_measure:
        return None
    if amount.each:
        return convert(amount.each.times(amount.quantity), unit, food)
    source, target = UNITS[amount.unit], UNITS[unit]
    quantity = amount.quantity * source.size / target.size
    if source.dimension == target.dimension:
        return quantity
    if not source.is_measure or food is None or food.g_per_ml is None:
        return None
    density = Fraction(str(food.g_per_ml))
    return quantity * density if target.dimension == "mass" else quantity / density


def _sum(first: Amount, second: Amount, food: Food | None) -> Amount | None:
    if first.unit == second.unit:
        total = first.quantity + second.quantity
        return replace(first, quantity=total) if first.each == second.each else None
    units = [UNITS[amount.unit] for amount in (first, second) if amount.unit]
    if len(units) < 2 or not all(unit.is_measure for unit in units):
        return None
    unit = min(units, key=lambda unit: (unit.dimension != "mass", unit.size)).name
    one, other = convert(first, unit, food), convert(second, unit, food)
    return None if one is None or other is None else Amount(one + other, unit)


def add(amounts: tuple[Amount, ...], extra: Amount, food: Food | None) -> tuple[Amount, ...]:
    """Merge `extra` into the first amount that it can join, or else keep it beside them."""
    for place, amount in enumerate(amounts):
        if total := _sum(amount, extra, food):
            return (*amounts[:place], total, *amounts[place + 1 :])
    return (*amounts, extra)


def subtract(
    amounts: tuple[Amount, ...], used: Amount, food: Food | None
) -> tuple[Amount, ...] | None:
    """What is left, or None when no amount can be compared with `used`."""
    for place, amount in enumerate(amounts):
        if amount.each and used.unit != amount.unit:
            if used.unit is None:
                used = replace(used, unit=amount.unit)
            else:
                amount = amount.each.times(amount.quantity)
        taken = convert(used, amount.unit, food)
        if taken is not None:
            left = replace(amount, quantity=amount.quantity - taken)
            return (*amounts[:place], *([left] if left.quantity > 0 else []), *amounts[place + 1 :])
    return None


def is_vague(amount: Amount) -> bool:
    return (
        amount.unit is not None and UNITS[amount.unit].dimension == "pack" and amount.unit != "tin"
    )
