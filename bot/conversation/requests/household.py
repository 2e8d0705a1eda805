"""Requests about settings, sharing, privacy and access."""

from typing import Any

from bot.conversation.requests.base import Request
from data.kitchen import Units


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
