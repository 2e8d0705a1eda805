"""Requests about cuisines, pairings and swaps."""

from bot.conversation.requests.base import Request


class AskCuisine(Request):
    """/cuisine and the words after it."""

    text: str = ""


class ShowCuisine(Request):
    name: str  # as the person wrote it
    neighbours_first: bool = False


class ShowCuisineMap(Request):
    is_slow = True


class Pair(Request):
    text: str


class FindSwap(Request):
    text: str
    candidate: str = ""  # the yogurt of "can I use yogurt instead of buttermilk"
