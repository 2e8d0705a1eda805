"""Questions about a food: whether there is any, how long it keeps, and what it weighs."""

import re

from bot.conversation import requests
from bot.conversation.language.sentences.patterns import says
from bot.conversation.requests import Ask, Request
from bot.conversation.turn import Turn
from data.lines.lists import read_list
from data.lines.reader import line_reader
from data.lines.units import UNIT_BY_SPELLING
from engine.pantry.stock import find_item
from models.intents.sentence import Sentence

_MEASURES = "|".join(
    sorted((word for word, unit in UNIT_BY_SPELLING.items() if unit.is_measure), key=len)[::-1]
)
_UNIT = rf"(?P<unit>{_MEASURES})s?"
_IS = r"(?:(?:is|are) (?:there )?in|is|are|in|to|makes?|equals?|for|per|does)"
_CONVERSIONS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"how many {_UNIT}(?: of (?P<food>.+?))? {_IS} (?P<line>.+?)(?: weigh| make)?$",
        rf"^(?:what(?:'?s| is| are) |how much is |convert )?(?P<line>.+) (?:in|into|to) {_UNIT}$",
        r"how much (?:does|do) (?P<line>.+) weigh$",
    )
)


def read_conversion(sentence: Sentence, turn: Turn) -> Request | None:
    text = sentence.typed.lower().rstrip("?!. ").removesuffix(" please")
    for found in filter(None, (pattern.search(text) for pattern in _CONVERSIONS)):
        parts = found.groupdict()
        line = f"{parts['line']} {parts.get('food') or ''}".strip()
        # With no amount, "how many cups of rice are in the pantry" asks something else.
        if re.match(r"[\d¼½¾⅓⅔]|(?:an?|one|two|three|four|half|quarter)\b", line):
            return requests.ConvertAmount(line, UNIT_BY_SPELLING[parts.get("unit") or "g"].name)
    return None


def read_keeping(sentence: Sentence, turn: Turn) -> Request | None:
    foods = sentence.foods
    return requests.HowLongItKeeps(foods, bool(says(sentence, "once_cooked"))) if foods else None


def read_still_good(sentence: Sentence, turn: Turn) -> Request | None:
    """Of a food that is not there, "is pesto ok" asks about the diet."""
    entries = read_list(line_reader(), sentence.foods)
    is_stocked = any(find_item(turn.kitchen.pantry, entry) for entry in entries)
    return read_keeping(sentence, turn) if is_stocked or says(sentence, "ageing") else None


def read_technique(sentence: Sentence, turn: Turn) -> Request:
    foods = sentence.foods
    return Ask(
        "I can't answer that. I know recipes, keeping times, and weights of cups and spoons.",
        (("Find a recipe for it", requests.FindRecipe(foods)),) if foods else (),
    )


def read_have(sentence: Sentence, turn: Turn) -> Request | None:
    if says(sentence, "about_cooking"):
        return read_technique(sentence, turn)
    foods = sentence.foods or " ".join(sentence.strange_words)
    return requests.DoIHave(foods) if foods else None
