"""Requests about shopping, plans and deliveries."""

from bot.conversation.requests.base import Request
from data.kitchen import PantryItem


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
