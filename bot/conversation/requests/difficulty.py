"""Requests about easier and harder dishes, menus and the cook's level."""

from dataclasses import field
from typing import Literal

from bot.conversation.requests.base import Request
from data.kitchen import Diet
from engine.difficulty.level import Feeling
from engine.menus.planner import Brief
from engine.menus.rules import Slot

MenuPage = Literal["dishes", "groceries", "timetable"]


class FindRelated(Request):
    """For the dish that `text` names or holds, or with no text, for the one last shown."""

    direction: int
    text: str = ""


class FetchRelated(Request):
    is_slow = True

    direction: int
    url: str


class ShowRelated(Request):
    direction: int
    recipe_id: str
    diet: Diet = field(default_factory=Diet)  # on top of the kitchen's


class RateEffort(Request):
    recipe_id: str
    feeling: Feeling


class ShowLevel(Request):
    pass


class SetLevel(Request):
    level: int | None  # a place in LEVELS; None forgets it


class MenuWith(Request):
    """/menu and the words after it."""

    text: str


class PlanMenu(Request):
    brief: Brief
    shown: tuple[str, ...] = ()  # ids of recipes that were passed over


class ShowMenu(Request):
    brief: Brief
    recipe_ids: dict[Slot, str]
    shown: tuple[str, ...] = ()
    page: MenuPage = "dishes"


class BuyForMenu(Request):
    menu: ShowMenu


class ChangeCourse(Request):
    menu: ShowMenu
    slot: Slot
    direction: int = 0  # 0 for a swap
