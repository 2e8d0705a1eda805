"""What Larder remembers about a kitchen and its people."""

from dataclasses import dataclass, field, replace
from typing import Literal

from data.lines.amounts import Amount

DEFAULT_STAPLES = frozenset({"salt", "black_pepper", "oil", "water"})
TERMINAL_PERSON_ID = 0
# A guest was let in by open access, and is a stranger again if that is turned off.
Role = Literal["owner", "member", "guest", "removed"]


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    role: Role
    kitchen_id: int

    @property
    def is_on_telegram(self) -> bool:
        return self.id != TERMINAL_PERSON_ID


@dataclass(frozen=True, slots=True)
class PantryItem:
    key: str  # the food's id or, if the table has no food of just this name, a key made of it
    name: str  # the cook's own word for it
    food_id: str | None = None
    # None known means enough. Several are kept when they cannot be added: "2 + 500 g".
    amounts: tuple[Amount, ...] = ()

    @property
    def counts_as(self) -> str:
        return self.food_id or self.key


@dataclass(frozen=True, slots=True)
class Diet:
    styles: frozenset[str] = frozenset()
    allergens: frozenset[str] = frozenset()
    avoided: frozenset[str] = frozenset()  # keys of foods

    def __bool__(self) -> bool:
        return bool(self.styles or self.allergens or self.avoided)

    def __or__(self, other: "Diet") -> "Diet":
        return Diet(
            self.styles | other.styles,
            self.allergens | other.allergens,
            self.avoided | other.avoided,
        )

    def __sub__(self, other: "Diet") -> "Diet":
        return Diet(
            self.styles - other.styles,
            self.allergens - other.allergens,
            self.avoided - other.avoided,
        )


@dataclass(frozen=True, slots=True)
class Kitchen:
    """Everything that Undo can put back."""

    id: int
    pantry: dict[str, PantryItem] = field(default_factory=dict)
    staples: frozenset[str] = DEFAULT_STAPLES
    diet: Diet = field(default_factory=Diet)


@dataclass(frozen=True, slots=True)
class Change:
    """A kitchen before and after, with only the pantry items that differ."""

    before: Kitchen
    after: Kitchen

    @classmethod
    def between(cls, before: Kitchen, after: Kitchen) -> "Change":
        def only_differences(kitchen: Kitchen, other: Kitchen) -> Kitchen:
            pantry = {k: item for k, item in kitchen.pantry.items() if other.pantry.get(k) != item}
            return replace(kitchen, pantry=pantry)

        return cls(only_differences(before, after), only_differences(after, before))

    def undone(self, now: Kitchen) -> Kitchen | None:
        """`now` without this change, or None if one of its items has changed again since."""
        before, after = self.before, self.after
        touched = before.pantry.keys() | after.pantry.keys()
        if any(now.pantry.get(key) != after.pantry.get(key) for key in touched):
            return None
        return replace(
            now,
            pantry={k: item for k, item in now.pantry.items() if k not in touched} | before.pantry,
            staples=now.staples - (after.staples - before.staples) | before.staples - after.staples,
            diet=now.diet - (after.diet - before.diet) | before.diet - after.diet,
        )
