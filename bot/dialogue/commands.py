"""A command only fixes the intent. Its words go to the same readers as a sentence's."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from bot.language.clause import Clause
from bot.views.wording import quoted
from data.errors import LarderError

_COMMAND = re.compile(r"/\s?(\w*)(?:@\w+)?[\s:,]*(.*)", re.DOTALL)
_OTHER_NAMES = {"favorites": "favourites", "add": "pantry add", "remove": "pantry remove"}


class Command(NamedTuple):
    name: str
    example: str  # what /help shows after the name
    description: str
    intent: str
    bare: str = ""  # the intent when no words follow, if that differs
    verbs: Mapping[str, str] = {}  # first words, divided by spaces, that choose another intent


def read_command(text: str, commands: Sequence[Command]) -> Clause:
    found = _COMMAND.fullmatch(text)
    name, rest = (found[1].lower(), found[2].strip()) if found else ("", "")
    if name in _OTHER_NAMES:
        return read_command(f"/{_OTHER_NAMES[name]} {rest}", commands)
    command = next((each for each in commands if each.name == name), None)
    if command is None:
        near = get_close_matches(name[:32], [each.name for each in commands], n=1)
        hint = f"Did you mean /{near[0]}?" if near else "/help lists what I can do."
        raise LarderError(f"I don't know the command {quoted('/' + name)}. {hint}")
    verb, after = (*re.split(r"[\s:,]+", rest, maxsplit=1), "")[:2]
    for verbs, intent in command.verbs.items():
        if verb.lower() in verbs.split():
            return Clause.untagged(intent, after)
    return Clause.untagged(command.intent if rest else command.bare or command.intent, rest)
