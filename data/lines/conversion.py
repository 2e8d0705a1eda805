"""Show a recipe in metric or US units."""

import re
from fractions import Fraction
from typing import Literal

from data.lines.amounts import Amount, convert
from data.lines.measures import read_measure
from data.lines.reader import MAX_LINE_LENGTH, LineReader
from data.lines.units import UNITS

System = Literal["metric", "US"]
_METRIC = frozenset({"g", "kg", "ml", "cl", "dl", "l"})
_US = frozenset({"oz", "lb", "fl oz", "cup", "pint", "quart", "gallon"})  # spoons belong to both
# The first unit of which there would be at least so much is used, rounded to the step.
_US_UNITS: dict[str, tuple[tuple[str, Fraction | int, Fraction], ...]] = {
    "mass": (
        ("lb", 1, Fraction(1, 4)),
        ("oz", 4, Fraction(1)),
        ("oz", Fraction(1, 4), Fraction(1, 4)),
    ),
    "volume": (
        ("cup", Fraction(1, 4), Fraction(1, 8)),
        ("tbsp", 1, Fraction(1, 2)),
        ("tsp", Fraction(1, 4), Fraction(1, 4)),
    ),
}
_HEAT = re.compile(r"\b(\d{2,3}) ?(?:°|º|degrees ) ?([CF])\b|\b(\d{3})([CF])\b")


def _in_system(amount: Amount, system: System, grams: float | None) -> Amount | None:
    dimension = UNITS[amount.unit or ""].dimension
    if system == "US":
        for unit, least, step in _US_UNITS[dimension]:
            if (quantity := convert(amount, unit) or 0) >= least:
                return Amount(round(quantity / step) * step, unit)
        return None
    unit = "g" if grams or dimension == "mass" else "ml"
    quantity = Fraction(grams) if grams else convert(amount, unit) or Fraction(0)
    step = Fraction(5 if quantity > 20 else 1)
    return Amount(round(quantity / step) * step, unit) if quantity >= 1 else None


def convert_line(reader: LineReader, line: str, system: System) -> str:
    """Left alone if it gives that system's units already, or a range, a sum or a pack's size."""
    if len(line) > MAX_LINE_LENGTH:
        return line
    scan = reader.scanner.scan(line)
    measure = read_measure(scan)
    foreign = _US if system == "metric" else _METRIC
    if len(measure.figures) != 1 or (figure := measure.figures[0]).upper or figure.unit is None:
        return line
    if figure.unit.name not in foreign:
        return line
    # Metric cooks weigh what Americans measure in cups, unless it pours.
    ingredient = reader.read(line)
    is_weighed = ingredient.food and ingredient.food.kind not in (
        "drink",
        "stock",
        "dairy",
        "sauce",
    )
    is_weighed = is_weighed and figure.unit.dimension == "volume" and "oil" not in ingredient.key
    converted = _in_system(figure.amount, system, ingredient.grams if is_weighed else None)
    start, end = scan.span(figure.start, figure.end)
    return f"{line[:start]}{converted}{line[end:].removeprefix('.')}" if converted else line


def convert_heats(step: str, system: System) -> str:
    """Add the other scale to each temperature, unless the step gives it."""
    wanted = "C" if system == "metric" else "F"
    if any(wanted in found for found in _HEAT.findall(step)):
        return step

    def with_other_scale(found: re.Match[str]) -> str:
        degrees = int(found[1] or found[3])
        other = (degrees - 32) * 5 / 9 if wanted == "C" else degrees * 9 / 5 + 32
        is_oven = other > (110 if wanted == "C" else 230)
        return f"{found[0]} ({round(other / 5) * 5 if is_oven else round(other)} °{wanted})"

    return _HEAT.sub(with_other_scale, step)
