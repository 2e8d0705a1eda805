"""Requests that only a sentence makes. Neither is ever stored behind a button."""

from bot.conversation.requests import Request


class Ask(Request):
    """One question, which changes nothing. Each choice is a button's label and its request."""

    text: str
    choices: tuple[tuple[str, Request], ...] = ()


class Both(Request):
    """Two things in one message, with one reply and one Undo."""

    first: Request
    second: Request
