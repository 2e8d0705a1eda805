"""Requests about allergies, diets and dislikes."""

from dataclasses import field

from bot.conversation.requests.base import Request
from data.kitchen import Diet


class ShowDiet(Request):
    in_place: bool = False


class EditDiet(Request):
    is_repeatable = True
    add: Diet = field(default_factory=Diet)
    remove: Diet = field(default_factory=Diet)
    not_understood: tuple[str, ...] = ()
    in_place: bool = False
    is_for_a_guest: bool = False
    confirmed: bool = False  # in a shared kitchen, lifting a rule needs it


class ClearDiet(Request):
    confirmed: bool = False


class DoesItSuit(Request):
    """Whether foods suit a diet: the one given, or else the kitchen's and the last list's."""

    foods: str
    diet: Diet = field(default_factory=Diet)
    recipe_id: str | None = None


class Dislike(Request):
    is_repeatable = True
    foods: str
    is_withdrawn: bool = False
