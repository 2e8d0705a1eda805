"""What a person can ask for. Commands, buttons and sentences all become one of these."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, dataclass_transform

from pydantic import TypeAdapter, ValidationError

from data.kitchen import Diet
from engine.suggestions import Wish

_KINDS: dict[str, type["Request"]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Request:
    """Subclasses are frozen dataclasses, and can be stored behind a button."""

    # Slow requests are answered when they are ready, while later messages go ahead.
    is_slow: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        _KINDS[cls.__name__] = dataclass(frozen=True)(cls)


@cache
def _adapter(kind: str) -> TypeAdapter[Request]:
    return TypeAdapter(_KINDS[kind])


def encode(request: Request) -> tuple[str, Any]:
    kind = type(request).__name__
    return kind, _adapter(kind).dump_python(request, mode="json", exclude_defaults=True)


def decode(stored: Any) -> Request:
    try:
        return _adapter(stored[0]).validate_python(stored[1])
    except (KeyError, ValidationError):  # stored by another version
        return StaleButton()


class Start(Request):
    pass


class Help(Request):
    pass


class Say(Request):
    """A fixed answer that changes nothing."""

    text: str


class StaleButton(Request):
    pass


class Unclear(Request):
    """Words that may be a list of foods, a recipe's name, or neither."""

    text: str


class Undo(Request):
    token: str | None = None  # of the exchange to undo; None for the last change


class Pick(Request):
    """Type a button's label in place of tapping it: "2", "more"."""

    label: str


class ShowPantry(Request):
    pass


class AddFoods(Request):
    text: str
    instead_of: str | None = None  # the key of an unknown food that this corrects


class RemoveFoods(Request):
    text: str


class ClearPantry(Request):
    confirmed: bool = False


class EditStaples(Request):
    add: str = ""
    remove: str = ""


class Cook(Request):
    wish: Wish = field(default_factory=Wish)
    page: int = 0


class CookWith(Request):
    """/cook and the words after it."""

    text: str


class Explain(Request):
    recipe_ids: tuple[str, ...]


class FindRecipe(Request):
    query: str
    servings: int | None = None
    as_list: bool = False


class OpenRecipe(Request):
    recipe_id: str
    servings: int | None = None
    in_place: bool = False


class ShowCarbon(Request):
    """Of the recipe with this id, or else this name, or else the one last opened."""

    query: str = ""
    recipe_id: str | None = None


class ShowDiet(Request):
    in_place: bool = False


class EditDiet(Request):
    add: Diet = field(default_factory=Diet)
    remove: Diet = field(default_factory=Diet)
    not_understood: tuple[str, ...] = ()
    in_place: bool = False


class ClearDiet(Request):
    confirmed: bool = False


class Invite(Request):
    pass


class ListPeople(Request):
    page: int = 0


class RemovePerson(Request):
    person_id: int
    confirmed: bool = False
