"""What a person can ask for. Commands, buttons and sentences all become one of these."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Literal, dataclass_transform

from pydantic import TypeAdapter, ValidationError

from data.kitchen import Dates, Diet, PantryItem, Units
from engine.suggestions import Wish

_KINDS: dict[str, type["Request"]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Request:
    """Subclasses are frozen dataclasses, and can be stored behind a button."""

    # Slow requests are answered when they are ready, while later messages go ahead.
    is_slow: ClassVar[bool] = False
    # A button that changes something spends its row, unless a second tap can do no harm.
    is_repeatable: ClassVar[bool] = False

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
    code: str = ""  # of an invitation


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


@dataclass(frozen=True)
class Step:
    """One thing done to some foods. "set" says how much is left."""

    action: Literal["add", "remove", "set", "date", "thaw"]
    foods: str
    dates: Dates = field(default_factory=Dates)


class ChangePantry(Request):
    """Several steps, with one echo and one Undo."""

    steps: tuple[Step, ...]


class DoIHave(Request):
    foods: str


class ShowExpiring(Request):
    pass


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
    is_repeatable = True
    add: Diet = field(default_factory=Diet)
    remove: Diet = field(default_factory=Diet)
    not_understood: tuple[str, ...] = ()
    in_place: bool = False


class ClearDiet(Request):
    confirmed: bool = False


class DoesItSuit(Request):
    """Whether foods suit a diet: the one given, or else the kitchen's and the last list's."""

    foods: str
    diet: Diet = field(default_factory=Diet)


class Dislike(Request):
    is_repeatable = True
    foods: str
    is_withdrawn: bool = False


# With no `recipe_id`, these are about the recipe last opened.


class MarkCooked(Request):
    recipe_id: str | None = None
    servings: int | None = None


class Deduct(Request):
    recipe_id: str
    servings: int


class Rescale(Request):
    servings: int | None = None
    times: float = 1


class MarkRecipe(Request):
    is_repeatable = True
    mark: Literal["favourite", "never", "neither"]
    recipe_id: str | None = None


class WriteNote(Request):
    text: str = ""  # with none, Larder asks for it
    recipe_id: str | None = None


class ShowFavourites(Request):
    page: int = 0


class ShowHistory(Request):
    page: int = 0


class ShowList(Request):
    page: int = 0


class AddToList(Request):
    text: str = ""
    # Also what the pantry lacks for these recipes, or with `for_open_recipe` for that one.
    recipe_ids: tuple[str, ...] = ()
    servings: int | None = None
    for_open_recipe: bool = False
    items: tuple[PantryItem, ...] = ()


class RemoveFromList(Request):
    text: str = ""  # with none, the whole list


class TickOff(Request):
    """Move these from the list to the pantry or, with none named, all but `except_for`."""

    keys: tuple[str, ...] = ()
    except_for: str = ""
    page: int = 0


class WhatToBuy(Request):
    pass


class PlanWeek(Request):
    dinners: int | None = None


class ShowPlan(Request):
    only_tonight: bool = False


class SwapDinner(Request):
    is_repeatable = True
    number: int  # from 1
    recipe_id: str | None = None  # that the button was shown for
    disliking: str = ""


class Subscribe(Request):
    """The weekly plan. What is left out stays as it was, or is Sunday at 18:00."""

    is_repeatable = True
    weekday: int | None = None
    minute_of_day: int | None = None
    time_is_a_guess: bool = False


class ShowWeekly(Request):
    choosing: bool = False


class PauseWeekly(Request):
    days: int | None = None


class StopWeekly(Request):
    pass


class SetReminder(Request):
    is_on: bool


class AskZone(Request):
    """The subject of the question, and what to go on with once it is answered."""

    then: Any = None  # an encoded request


class SetZone(Request):
    zone: str
    then: Any = None


class ShowSettings(Request):
    pass


class ChangeSettings(Request):
    is_repeatable = True
    units: Units | None = None
    servings: int | None = None  # 0 for each recipe's own
    dinners_a_week: int | None = None


class SaveRecipe(Request):
    """From a link, pasted text or the message's attachment."""

    is_slow = True
    text: str = ""
    instead_of: str | None = None  # the id of a recipe that this corrects


class LookUpBarcode(Request):
    is_slow = True
    barcode: str  # as typed or scanned


class ListOwnRecipes(Request):
    page: int = 0


class CorrectOwnRecipe(Request):
    recipe_id: str


class DeleteOwnRecipe(Request):
    recipe_id: str
    confirmed: bool = False


class Share(Request):
    confirmed: bool = False


class JoinKitchen(Request):
    code: str


class LeaveKitchen(Request):
    person_id: int | None = None  # someone else, whom the kitchen's host shows out
    confirmed: bool = False


class Export(Request):
    pass


class Forget(Request):
    confirmed: bool = False


class Invite(Request):
    pass


class ListPeople(Request):
    page: int = 0


class RemovePerson(Request):
    person_id: int
    confirmed: bool = False
