"""The one gate between a diet and every recipe that Larder shows."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from data.foods.food import NOT_PESCATARIAN, NOT_VEGAN, NOT_VEGETARIAN, Food
from data.foods.food_table import food_table
from data.kitchen import Diet, PantryItem
from data.lines.inflection import folded_words
from data.lines.ingredient import UNKNOWN_PREFIX, Ingredient
from data.lines.reader import line_reader
from engine.catalogue.reading.reading import Reading

STYLES = {
    "vegetarian": NOT_VEGETARIAN,
    "vegan": NOT_VEGAN,
    "pescatarian": NOT_PESCATARIAN,
    "no pork": frozenset({"pork"}),
    "no alcohol": frozenset({"alcohol"}),
}
_OF_ONE_THING = ("egg", "fat", "vegetable", "fruit", "seafood")
Answer = Literal["yes", "no", "cannot tell"]


class Objection(NamedTuple):
    subject: str  # a food, as the recipe names it
    kind: Literal["allergen", "style", "avoided", "unread"]
    rule: str  # the allergen, the style or the avoided food's key
    is_certain: bool
    # Set when a line's first choice breaks the rule: the other choices that the diet allows.
    unless: tuple[str, ...] | None = None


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
    main_name = tuple(
        folded_words(foods[key].name if key in foods else key.removeprefix(UNKNOWN_PREFIX))
    )
    aliases = [name for name, food in names.items() if food.id == key]
    found = {key}
    for name, food in names.items():
        # An alias within an alias proves little: shimla mirch is no mirch, or chilli.
        parts = [main_name, *aliases] if name == _main_name(food) else [main_name]
        if name != _main_name(food) and food.kind in _OF_ONE_THING:
            continue  # "chicken eggs" have no chicken, and "sweet cream butter" is only butter
        if any(f" {' '.join(part)} " in f" {' '.join(name)} " for part in parts):
            found.add(food.id)
    found.update(*map(foods.kinds_of, list(found)))
    return frozenset(found.union(*map(foods.products_of, found)))


@lru_cache(maxsize=4096)
def _read_name(name: str) -> Ingredient:
    return line_reader().read(name)


def _is_broken_by(objection: Objection, flags: frozenset[str]) -> bool:
    if objection.kind == "style":
        return not STYLES[objection.rule].isdisjoint(flags)
    return objection.kind == "allergen" and objection.rule in flags


class Gate:
    def __init__(self, diet: Diet) -> None:
        self._diet = diet
        self.against_styles = frozenset().union(*(STYLES[style] for style in diet.styles))
        self.avoided = {food: key for key in diet.avoided for food in foods_to_avoid(key)}

    def verdict(self, reading: Reading) -> Verdict:
        if not self._diet:
            return Verdict(())
        objections = []
        for line in reading.lines:
            found = self.verdict_on(line).objections
            objections += [self._with_way_out(objection, line) for objection in found]
        for food in reading.unlisted:
            subject = f"{food.name} (in the method)"
            objections += self.objections(subject, frozenset(), food.may_contain, [food.id])
        objections += [
            Objection(line.name or line.text, "unread", "", False) for line in reading.unread
        ]
        return Verdict(tuple(dict.fromkeys(objections)))

    def verdict_on(self, line: Ingredient) -> Verdict:
        food_ids = [food.id for food in line.mentioned]
        return Verdict(tuple(self.objections(line.name, line.contains, line.may_contain, food_ids)))

    def _with_way_out(self, objection: Objection, line: Ingredient) -> Objection:
        """There is no "may" about "peanut butter or tahini", for a cook who takes the first."""
        broken = (c for c in line.needs if len(c) > 1 and _is_broken_by(objection, c[0].contains))
        choice = next(broken, None)
        if objection.is_certain or choice is None:
            return objection
        rest = (food for food in line.mentioned if food not in choice)
        is_the_only_cause = not any(_is_broken_by(objection, food.may_contain) for food in rest)
        allowed = tuple(food.name for food in choice if self.allows_food(food.id))
        return objection._replace(unless=allowed if is_the_only_cause else ())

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
        avoided = [self.avoided[food_id] for food_id in food_ids if food_id in self.avoided]
        return found + [Objection(subject, "avoided", key, True) for key in avoided]

    def objections_to(self, item: PantryItem) -> list[Objection]:
        """An item that is more than a food of the table goes by its name: "peanut granola"."""
        food = food_table().get(item.counts_as)
        if food and item.key == food.id:
            return self.objections(item.name, food.contains, food.may_contain, [food.id])
        line = _read_name(item.name)
        contains, may_contain = line.contains, line.may_contain
        if food and food is not line.food:
            contains, may_contain = contains | food.contains, may_contain | food.may_contain
        food_ids = [item.counts_as, *(each.id for each in line.mentioned)]
        return self.objections(item.name, contains, may_contain, food_ids)

    def rules_out(self, item: PantryItem) -> bool:
        return not Verdict(tuple(self.objections_to(item))).may_be_suggested

    def allows_food(self, food_id: str) -> bool:
        food = food_table()[food_id]
        return not self.objections(food.name, food.contains, food.may_contain, [food_id])
