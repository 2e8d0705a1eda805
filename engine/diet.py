"""The one gate between a diet and every recipe that Larder shows."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from data.foods.food import NOT_PESCATARIAN, NOT_VEGAN, NOT_VEGETARIAN, Food
from data.foods.food_table import food_table
from data.kitchen import Diet
from data.lines.inflection import folded_words
from data.lines.reader import line_reader
from engine.pantry.supply import food_name
from engine.ranking.shelf import Mask, Shelf
from engine.reading.profile import flag_bits
from engine.reading.reading import Reading

STYLES = {
    "vegetarian": NOT_VEGETARIAN,
    "vegan": NOT_VEGAN,
    "pescatarian": NOT_PESCATARIAN,
    "no pork": frozenset({"pork"}),
    "no alcohol": frozenset({"alcohol"}),
}
Answer = Literal["yes", "no", "cannot tell"]


class Objection(NamedTuple):
    subject: str  # a food, as the recipe names it
    kind: Literal["allergen", "style", "avoided", "unread"]
    rule: str  # the allergen, the style or the avoided food's key
    is_certain: bool


@dataclass(frozen=True)
class Verdict:
    objections: tuple[Objection, ...]

    @property
    def answer(self) -> Answer:
        if any(objection.is_certain for objection in self.objections):
            return "no"
        return "cannot tell" if self.objections else "yes"

    @property
    def may_be_suggested(self) -> bool:
        """A style can be left to the label of a stock cube. An allergy cannot."""
        return all(each.kind == "style" and not each.is_certain for each in self.objections)


@cache
def _main_name(food: Food) -> tuple[str, ...]:
    return tuple(folded_words(food.name))


@lru_cache(maxsize=1024)
def foods_to_avoid(key: str) -> frozenset[str]:
    """The food, its kinds, what is made from them, and whatever is named after it."""
    foods, names = food_table(), line_reader().scanner.by_name
    main_name = tuple(folded_words(food_name(key)))
    aliases = [name for name, food in names.items() if food.id == key]
    found = {key}
    for name, food in names.items():
        # An alias within an alias proves little: shimla mirch is no mirch, or chilli.
        parts = [main_name, *aliases] if name == _main_name(food) else [main_name]
        if any(f" {' '.join(part)} " in f" {' '.join(name)} " for part in parts):
            found.add(food.id)
    found.update(*map(foods.kinds_of, list(found)))
    return frozenset(found.union(*map(foods.products_of, found)))


class Gate:
    """`mask` and `verdict(...).may_be_suggested` give the same answer, for a shelf or a recipe."""

    def __init__(self, diet: Diet) -> None:
        self._diet = diet
        self._avoided = {food: key for key in diet.avoided for food in foods_to_avoid(key)}

    def mask(self, shelf: Shelf) -> Mask:
        diet = self._diet
        if not diet:
            return shelf.understood | True
        against_style = flag_bits(frozenset().union(*(STYLES[style] for style in diet.styles)))
        conflicts = (shelf.contains & against_style) | (
            shelf.may_contain & flag_bits(diet.allergens)
        )
        allowed: Mask = shelf.understood & (conflicts == 0) & ~shelf.foods.has_any(self._avoided)
        return allowed

    def verdict(self, reading: Reading) -> Verdict:
        if not self._diet:
            return Verdict(())
        objections = []
        for line in reading.lines:
            food_ids = [food.id for food in line.mentioned]
            objections += self.objections(line.name, line.contains, line.may_contain, food_ids)
        for food in reading.unlisted:
            subject = f"{food.name} (in the method)"
            objections += self.objections(subject, frozenset(), food.may_contain, [food.id])
        objections += [
            Objection(line.name or line.text, "unread", "", False) for line in reading.unread
        ]
        return Verdict(tuple(dict.fromkeys(objections)))

    def objections(
        self,
        subject: str,
        contains: frozenset[str],
        may_contain: frozenset[str],
        food_ids: list[str],
    ) -> list[Objection]:
        found = [
            Objection(subject, "allergen", allergen, allergen in contains)
            for allergen in sorted(self._diet.allergens & may_contain)
        ]
        found += [
            Objection(subject, "style", style, not STYLES[style].isdisjoint(contains))
            for style in sorted(self._diet.styles)
            if not STYLES[style].isdisjoint(may_contain)
        ]
        avoided = [self._avoided[food_id] for food_id in food_ids if food_id in self._avoided]
        return found + [Objection(subject, "avoided", key, True) for key in avoided]

    def allows_food(self, food_id: str) -> bool:
        food = food_table()[food_id]
        return not self.objections(food.name, food.contains, food.may_contain, [food_id])
