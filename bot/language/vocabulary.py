"""Look words up in closed sets."""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from data.lines.inflection import folded_words
from data.lines.reader import line_reader

Value = TypeVar("Value")
# Gives the value of a whole phrase, or None if it is not one of its kind.
Parser = Callable[[str], Value | None]
VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))


@lru_cache(maxsize=4096)
def key_of(phrase: str) -> str:
    """Punctuation other than a hyphen stays, so that no name is found across a comma."""
    return " ".join(folded_words(phrase.replace("_", " "))) + re.sub(r"[\w\s'’-]", "", phrase)


def is_a_food(phrase: str) -> bool:
    return tuple(key_of(phrase).split()) in line_reader().scanner.by_name


def one_of(names_by_value: Mapping[Value, str], shortest_slip: int = 7) -> Parser[Value]:
    """A parser of these names, divided by `|`. It forgives one slip in a long one."""
    values = {key_of(n): value for value, names in names_by_value.items() for n in names.split("|")}
    long_names = [name for name in values if len(name) >= shortest_slip]

    def parse(phrase: str) -> Value | None:
        key = key_of(phrase)
        if key not in values and len(key) >= shortest_slip - 1 and key.isalpha():
            near = process.extractOne(key, long_names, scorer=OSA.distance, score_cutoff=1)
            key = near[0] if near and near[0][0] == key[0] and not is_a_food(key) else key
        return values.get(key)

    return parse


def any_of(names: str) -> Parser[bool]:
    return one_of({True: names})


def like(pattern: str) -> Parser[re.Match[str]]:
    return re.compile(pattern).fullmatch


def is_filler(phrase: str) -> bool:
    return _FILLER.issuperset(folded_words(phrase))


_FILLER = frozenset(folded_words(VOCABULARY["filler"]))
