"""From an amount of a food to grams."""

from data.foods.food import Food
from data.lines.amounts import Amount
from data.lines.units import UNITS

_UNIT_SIZE = {name: float(unit.size) for name, unit in UNITS.items()}
_SIZE_FACTOR = {"small": 0.7, "large": 1.3}
# Pieces that are one whole item, when the table has no weight under their own name.
_WHOLE_ITEMS = frozenset(
    {"piece", "head", "stalk", "stick", "fillet", "ear", "ball", "link", "pod", "nest", "tuber"}
    | {"sheet", "cube", "loaf", "clove", "leaf"}
)
_COUNTED_AS = ("each", "fillet", "clove", "stalk", "ear", "head", "cube", "sheet", "stick", "slice")
_LIQUID_KINDS = frozenset({"drink", "stock", "sauce", "dairy"})
_HERB_GRAMS = {"bunch": 30.0, "packet": 30.0, "handful": 12.0, "stalk": 2.0}
_GRAMS_PER_CM = {"aromatic": 5.0, "vegetable": 10.0, "spice": 0.4}  # ginger, cucumber, cinnamon
_HEAVIEST_LEAF_GRAMS = 30


def _one_item(food: Food) -> float | None:
    pieces = food.piece_grams
    return next((pieces[name] for name in (*_COUNTED_AS, *pieces) if name in pieces), None)


def _one_piece(food: Food, unit: str | None) -> float | None:
    if unit is None:
        return _one_item(food)
    if unit in food.piece_grams:
        return food.piece_grams[unit]
    if food.kind == "herb" and unit in _HERB_GRAMS:
        return _HERB_GRAMS[unit]
    item = _one_item(food) if unit in _WHOLE_ITEMS else None
    if item and (unit != "leaf" or item < _HEAVIEST_LEAF_GRAMS):
        return item
    return _UNIT_SIZE[unit] or None


def weigh(amount: Amount, food: Food | None, size: str | None = None) -> float | None:
    """Grams, or None when the table cannot say. `size` is "small" or "large"."""
    quantity = amount.quantity.numerator / amount.quantity.denominator
    unit = amount.unit
    dimension = UNITS[unit].dimension if unit else "piece"
    if unit and dimension == "mass":
        return quantity * _UNIT_SIZE[unit]
    if food is None:
        return None
    if unit and dimension == "volume":
        density = food.g_per_ml or (1.0 if food.kind in _LIQUID_KINDS else None)
        return density and quantity * _UNIT_SIZE[unit] * density
    if unit and dimension == "length":
        per_cm = _GRAMS_PER_CM.get(food.kind)
        return per_cm and quantity * _UNIT_SIZE[unit] * per_cm
    if unit is None and size and size in food.piece_grams:
        return quantity * food.piece_grams[size]
    grams = _one_piece(food, unit)
    return grams and quantity * grams * _SIZE_FACTOR.get(size or "", 1.0)
