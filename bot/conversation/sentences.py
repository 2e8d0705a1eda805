"""Messages that are not commands."""

import re

from bot.conversation import requests
from bot.conversation.requests import Request
from bot.conversation.turn import Turn


def read_sentence(text: str, turn: Turn) -> Request:
    words = text.lower().strip(" .!?")
    if re.fullmatch(r"\d{1,2}|more", words):
        return requests.Pick(words)
    if words == "undo":
        return requests.Undo()
    if words == "help":
        return requests.Help()
    return requests.Unclear(text)
