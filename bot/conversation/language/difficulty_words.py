"""The words after /easier, /harder, /level and /menu."""

import re
from collections.abc import Mapping
from functools import partial

from bot.conversation import requests
from bot.conversation.language.days import find_minute_of_day
from bot.conversation.language.wishes import read_wish
from bot.conversation.requests import Request, Say
from bot.conversation.views.wording import listed, quoted
from data.errors import LarderError
from data.kitchen import Kitchen
from engine.difficulty.dish import EASIER, HARDER
from engine.difficulty.level import LEVELS
from engine.menus.planner import Brief

MOST_GUESTS = 50
_NOON, _EARLIEST_MEAL = 12 * 60, 11 * 60
_LEVEL_WORDS = (
    {"beginner", "novice", "easy", "1"},
    {"confident", "intermediate", "moderate", "2"},
    {"ambitious", "advanced", "expert", "challenging", "3"},
)
_LINK = re.compile(r"https?://\S+", re.IGNORECASE)
_CLOCK = re.compile(r"\b(?:at (?=\d)|(?=\d+[:.]\d\d|\d+ ?[ap]m\b))(\d+)(?:[:.](\d\d))? ?([ap]m)?\b")
_GUESTS = re.compile(r"\b(?:for )?(\d+)(?![\d ]*(?:m|mins?|minutes?|h|hrs?|hours?)\b)\b")
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_EASY = re.compile(r"\b(?:easy|simple|low effort|no faff)\b")
_FILLER = re.compile(r"\b(?:people|persons?|guests?|of us|serves?|party|menu|meal|lunch|an?)\b")


def _read_dish(direction: int, text: str) -> Request:
    if _LINK.fullmatch(text):
        return requests.FetchRelated(direction, text)
    return requests.FindRelated(direction, text.removeprefix("than "))


read_easier = partial(_read_dish, EASIER)
read_harder = partial(_read_dish, HARDER)


def read_level(text: str) -> Request:
    word = text.lower().removeprefix("set ").strip()
    if not word:
        return requests.ShowLevel()
    if word in ("off", "clear", "reset", "none"):
        return requests.SetLevel(None)
    for level, words in enumerate(_LEVEL_WORDS):
        if word in words:
            return requests.SetLevel(level)
    return Say(f"I don't know the level {quoted(text)}. Choose {listed(LEVELS, 'or')}.")


def _serving_time(text: str) -> int:
    try:
        minute, _ = find_minute_of_day(text) or (Brief.serve_at, False)
    except ValueError:
        raise LarderError(f"{quoted(text)} is not a time of day. Try: /menu at 19:30") from None
    # Nobody serves four courses at 8 in the morning, unless they say "am".
    return minute + _NOON if minute < _EARLIEST_MEAL and "am" not in text else minute


def read_brief(text: str, kitchen: Kitchen, themes: Mapping[str, str]) -> tuple[Brief, list[str]]:
    """As in "for 8 vegetarian christmas at 2pm". Also gives the words that are not known."""
    text = " ".join(re.sub("['’]", "", text[:300].lower()).split())
    for number, word in enumerate(_NUMBER_WORDS.split(), 1):
        text = re.sub(rf"\bfor {word}\b", f"for {number}", text)

    def take(pattern: re.Pattern[str]) -> re.Match[str] | None:
        nonlocal text
        found, text = pattern.search(text), pattern.sub(",", text, count=1)
        return found

    clock, guests, is_easy = take(_CLOCK), take(_GUESTS), take(_EASY)
    names = "|".join(map(re.escape, sorted(themes, key=len, reverse=True)))
    theme = take(re.compile(rf"\b(?:{names})\b"))
    count = int(guests[1]) if guests else kitchen.servings or Brief.guests
    if guests and not 1 <= count <= MOST_GUESTS:
        raise LarderError(f"I can plan a menu for 1 to {MOST_GUESTS} people.")
    wish, unknown = read_wish(_FILLER.sub(",", text), kitchen)
    serve_at = _serving_time(clock[0] if clock else "")
    return Brief(count, themes[theme[0]] if theme else "", bool(is_easy), serve_at, wish), unknown
