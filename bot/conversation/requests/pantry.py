"""Requests about the pantry."""

from dataclasses import dataclass, field
from typing import Literal

from bot.conversation.requests.base import Request
from data.kitchen import Dates


class ShowPantry(Request):
    pass


class AddFoods(Request):
    text: str
    instead_of: str | None = None  # the key of an unknown food that this corrects
    is_total: bool = False


@dataclass(frozen=True)
class Step:
    """One thing done to some foods. "set" says how much is left."""

    action: Literal["add", "remove", "set", "date", "thaw"]
    foods: str
    dates: Dates = field(default_factory=Dates)
    is_total: bool = False  # "I have 4 eggs" counts those that were there


class ChangePantry(Request):
    """Several steps, with one echo and one Undo."""

    steps: tuple[Step, ...]


class DoIHave(Request):
    foods: str


class HowLongItKeeps(Request):
    """Also whether it can still be eaten."""

    foods: str
    once_cooked: bool = False


class ConvertAmount(Request):
    line: str  # such as "200 g sugar"
    unit: str


class ShowExpiring(Request):
    pass


class RemoveFoods(Request):
    text: str


class ClearPantry(Request):
    confirmed: bool = False


class EditStaples(Request):
    add: str = ""
    remove: str = ""


class LookUpBarcode(Request):
    is_slow = True
    barcode: str  # as typed or scanned
