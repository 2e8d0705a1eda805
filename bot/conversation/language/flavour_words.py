"""The words after /cuisine and /swap, and the cuisines named in a wish."""

import re

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.conversation.requests import (
    AskCuisine,
    FindSwap,
    Request,
    ShowCuisineMap,
)
from data.lines.reader import line_reader
from models.cuisines.names import FALSE_FRIENDS, SCOPES, Scope, cuisine_called, plain, scope_of

_LONGEST_SENTENCE = 200
_LONGEST_FOOD_WORDS = 4
_FOOD_OF = r"(?:food|cuisine|cooking|dish(?:es)?|recipes?|style)"
_INSTEAD = r"(?:instead of|in place of|rather than|as an? (?:substitute|replacement) for)"


def read_cuisine(text: str) -> Request:
    return ShowCuisineMap() if plain(text) in ("map", "family", "tree") else AskCuisine(text)


def read_swap(text: str) -> Request:
    """ "/swap buttermilk", or "/swap yogurt instead of buttermilk"."""
    found = re.fullmatch(rf"(.+?) {_INSTEAD} (.+)", text[:_LONGEST_SENTENCE], re.IGNORECASE)
    return FindSwap(found[2], found[1]) if found else FindSwap(text)


def scope_named(text: str) -> Scope | None:
    """The whole text as a cuisine or its country, with one slip forgiven."""
    name = re.sub(rf" {_FOOD_OF}$", "", plain(text[:_LONGEST_SENTENCE]))
    if name in SCOPES:
        return SCOPES[name]
    if (cuisine := cuisine_called(name)) and name in cuisine.places:
        return scope_of(cuisine.id)
    if len(name) < 5 or tuple(name.split()) in line_reader().scanner.by_name:
        return None
    near = process.extractOne(name, list(SCOPES), scorer=OSA.distance, score_cutoff=1)
    return SCOPES[near[0]] if near else None


def take_cuisines(text: str) -> tuple[tuple[str, ...], str]:
    """The cuisines in a wish, and the rest of it. "Greek yogurt" is a food, and stays."""
    words = list(re.finditer(r"\w+", text))
    keys = [plain(word[0]) for word in words]
    names, rest, at, copied = [], "", 0, 0
    while at < len(words):
        length = next((n for n in (2, 1) if " ".join(keys[at : at + n]) in SCOPES), 0)
        length = min(length, len(words) - at)
        if not length or _starts_a_food(keys[at:], length):
            at += 1
            continue
        names.append(" ".join(keys[at : at + length]))
        rest += text[copied : words[at].start()] + ","
        at += length
        at += at < len(keys) and bool(re.fullmatch(rf"{_FOOD_OF}|or", keys[at]))
        copied = words[at - 1].end()
    return tuple(dict.fromkeys(names)), rest + text[copied:]


def _starts_a_food(keys: list[str], name_length: int) -> bool:
    ends = range(name_length + 1, min(len(keys), _LONGEST_FOOD_WORDS) + 1)
    foods = line_reader().scanner.by_name
    return any(tuple(keys[:end]) in foods or " ".join(keys[:end]) in FALSE_FRIENDS for end in ends)
