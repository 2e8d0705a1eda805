"""Read and write what is said about difficulty, levels and menus."""

import re
from collections.abc import Mapping
from functools import partial

from bot.conversation import difficulty_requests as requests
from bot.conversation.language.days import find_minute_of_day
from bot.conversation.requests import Request, Say
from bot.conversation.wishes import read_wish
from bot.conversation.wording import duration, listed, quoted
from data.errors import LarderError
from data.kitchen import Kitchen, Skill
from data.recipes.recipe import DIFFICULTIES, Recipe
from engine.difficulty.dish import EASIER, HARDER
from engine.difficulty.level import LEVELS, is_a_stretch
from engine.difficulty.related import Contrast
from engine.menus.planner import Brief
from models.difficulty.tagger import Tagger, counted, reasons_for

MOST_GUESTS = 50
_NOON, _EARLIEST_MEAL = 12 * 60, 11 * 60
_LEVEL_WORDS = (
    {"beginner", "novice", "easy", "1"},
    {"confident", "intermediate", "moderate", "2"},
    {"ambitious", "advanced", "expert", "challenging", "3"},
)
_OPENING = r"(?:(?:no|nah|ok|hmm|still|even|way|far|much|a bit|bit|that'?s|that is|it'?s|make it|"
_OPENING += r"give me|show me|got|is there|something|smth|anything|one)[ ,]+)*"
_SENTENCES = {
    direction: re.compile(rf"{_OPENING}(?:{words})(?: (?:one|version|still|for me|please|pls))*")
    for direction, words in {
        EASIER: "easier|simpler|(?:too much|less) (?:faff|work|effort|hassle|bother)|"
        "too (?:hard|difficult|fiddly|faffy|complicated|involved)|less (?:fiddly|complicated)",
        HARDER: "harder|fancier|more (?:challenging|ambitious|of a challenge|impressive)|"
        "too (?:easy|simple|basic)|challenge me",
    }.items()
}
_LINK = re.compile(r"https?://\S+", re.IGNORECASE)
_CLOCK = re.compile(r"\b(?:at (?=\d)|(?=\d+[:.]\d\d|\d+ ?[ap]m\b))(\d+)(?:[:.](\d\d))? ?([ap]m)?\b")
_GUESTS = re.compile(r"\b(?:for )?(\d+)(?![\d ]*(?:m|mins?|minutes?|h|hrs?|hours?)\b)\b")
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_EASY = re.compile(r"\b(?:easy|simple|low effort|no faff)\b")
_FILLER = re.compile(r"\b(?:people|persons?|guests?|of us|serves?|party|menu|meal|lunch|an?)\b")


def read_effort_sentence(text: str) -> Request | None:
    """Such as "still too much faff" or "something harder"."""
    words = text[:80].lower().replace("’", "'").strip(" .!?")
    found = (direction for direction, pattern in _SENTENCES.items() if pattern.fullmatch(words))
    return next(map(requests.FindRelated, found), None)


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


def label_for(difficulty: str, skill: Skill) -> str:
    is_beyond = is_a_stretch(skill, DIFFICULTIES.index(difficulty))
    return f"{difficulty} (a stretch for you)" if is_beyond else difficulty


def difficulty_line(recipe: Recipe, tagger: Tagger, skill: Skill) -> str:
    """For a card: "Moderate: makes a custard, 9 steps". A publisher's own label comes first."""
    (tag,) = tagger.tag([recipe])
    difficulty = recipe.difficulty or tag.difficulty
    label = label_for(difficulty, skill).capitalize()
    whose = "" if recipe.difficulty else ", by my estimate"
    return f"{label}{whose}: {', '.join(reasons_for(tag.method, difficulty))}"


def why_different(contrast: Contrast, direction: int) -> str:
    """From the side of the dish on offer: "7 steps, not 12"."""
    offered, original = (0, 1) if direction == EASIER else (1, 0)
    reasons = []
    # Everyday techniques are worth a mention only one at a time.
    if techniques := [t for t in contrast.techniques[:2] if t.skill > 1] or contrast.techniques[:1]:
        spared = f"no need to {listed((t.infinitive for t in techniques), 'or')}"
        reasons.append(spared if direction == EASIER else listed(t.name for t in techniques))
    if minutes := contrast.minutes:
        reasons.append(f"{duration(minutes[offered])}, not {duration(minutes[original])}")
    for noun, counts in (("step", contrast.steps), ("ingredient", contrast.ingredients)):
        if counts:
            reasons.append(f"{counted(counts[offered], noun)}, not {counts[original]}")
    if not reasons and contrast.labels:
        reasons.append(f"{contrast.labels[offered]}, not {contrast.labels[original]}")
    return "; ".join(reasons[:2])
