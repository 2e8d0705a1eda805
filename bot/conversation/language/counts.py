"""Counts and places in a list, in figures or in words."""

from bot.conversation.language.sentences.patterns import cue, says
from models.intents.sentence import Sentence

LAST = -1
_COUNTS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh".split()  # noqa: SIM905
_VALUES = {word: at for words in (_COUNTS, _ORDINALS) for at, word in enumerate(words, 1)} | {
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "top": 1,
    "last": LAST,
    "bottom": LAST,
}


def value_of(word: str) -> int | None:
    digits = word.rstrip("stndrh")
    return int(digits) if digits.isdecimal() else _VALUES.get(word)


def find_count(sentence: Sentence) -> int | None:
    """Figures go before words, and "one" last: "this one for six"."""
    counts = cue("number").findall(sentence.masked)
    return value_of(min(counts, key=lambda w: (w == "one", w.isalpha()))) if counts else None


def find_place(sentence: Sentence) -> int | None:
    """From 1, or LAST."""
    found = says(sentence, "place_in_list")
    return value_of(found[0].split()[-1]) if found else None
