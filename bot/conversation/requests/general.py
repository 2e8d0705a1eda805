"""Requests about the conversation itself."""

from bot.conversation.requests.base import Request


class Start(Request):
    code: str = ""  # of an invitation


class Help(Request):
    pass


class Say(Request):
    """A fixed answer that changes nothing."""

    text: str


class Unclear(Request):
    """Words that may be a list of foods, a recipe's name, or neither."""

    text: str


class Undo(Request):
    token: str | None = None  # of the exchange to undo; None for the last change


class Pick(Request):
    """Type a button's label in place of tapping it: "2", "more"."""

    label: str


# Only a sentence makes the next two, and neither is ever stored behind a button.


class Ask(Request):
    """One question, which changes nothing. Each choice is a button's label and its request."""

    text: str
    choices: tuple[tuple[str, Request], ...] = ()


class Both(Request):
    """Two things in one message, with one reply and one Undo."""

    first: Request
    second: Request
