"""A message in standard words, with each food and its amount masked as one word, FOOD."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from data.lines.reader import line_reader
from data.lines.scanner import Scan, tidy
from data.lines.spelling import Speller
from models.intents.examples import everyday_words

FOOD = "FOOD"
_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_STANDARD: dict[str, str] = {
    typed: word for word, forms in _WORDS["spellings"].items() for typed in forms.split()
}
_NOT_FOOD = re.compile(rf"\b(?:{_WORDS['not_foods']})\b", re.VERBOSE | re.IGNORECASE)
_NEVER_IN_A_NAME = frozenset(_WORDS["never_in_a_name"].split())
_ALWAYS_IN_A_NAME = frozenset(_WORDS["always_in_a_name"].split())
_DATE_OR_TIME = re.compile(r"\b\d{1,4}(?:(?:[/:.-]\d{1,4}){1,2}|st|nd|rd|th)\b")
_DESCRIBING = frozenset({"descriptor", "preparation", "size"})
_MEASURING = frozenset({"number", "unit", "times", "article", "size"})
_ENDS_AN_ITEM = frozenset({"end", "comma", "and", "plus", "junk", "food"})


class Token(NamedTuple):
    word: str
    start: int  # in the text
    end: int


@dataclass(frozen=True)
class Sentence:
    """Some of a message's tokens. Patterns search `masked`, and slots are cut from `text`."""

    text: str
    tokens: tuple[Token, ...]

    @classmethod
    def of(cls, message: str) -> "Sentence":
        text = "; ".join(filter(None, map(tidy, message.replace("’", "'").splitlines())))
        return cls(text, tuple(_tokens(line_reader().scanner.scan(text))))

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(token.word for token in self.tokens)

    @cached_property
    def masked(self) -> str:
        return " ".join(self.words)

    @property
    def typed(self) -> str:
        return self.text[self.tokens[0].start : self.tokens[-1].end] if self.tokens else ""

    @property
    def unmasked(self) -> str:
        """Standard words, with the foods as they were typed."""
        return " ".join(
            self.text[start:end] if word == FOOD else word for word, start, end in self.tokens
        )

    @property
    def foods(self) -> str:
        """As a list that `read_list` reads."""
        return ", ".join(self.text[start:end] for word, start, end in self.tokens if word == FOOD)

    @property
    def strange_words(self) -> list[str]:
        known = known_words()
        return [word for word in self.words if word.isalpha() and word not in known]

    def __bool__(self) -> bool:
        return bool(self.tokens)

    def __getitem__(self, places: slice) -> "Sentence":
        return Sentence(self.text, self.tokens[places])

    def __add__(self, other: "Sentence") -> "Sentence":
        return Sentence(self.text, self.tokens + other.tokens)

    def around(self, found: re.Match[str]) -> tuple["Sentence", "Sentence", "Sentence"]:
        """What stands before, in and after a match of whole words in `masked`."""
        start = self.masked.count(" ", 0, found.start())
        end = start + len(found[0].split())
        return self[:start], self[start:end], self[end:]


@cache
def known_words() -> frozenset[str]:
    return everyday_words() | {FOOD, *" ".join(_WORDS["spellings"]).split()}


@cache
def _speller() -> Speller:
    return Speller(known_words())


@lru_cache(maxsize=20_000)
def _standard(typed: str) -> str:
    word = typed.lower()
    bare = word.replace("'", "") or word
    if standard := _STANDARD.get(word) or _STANDARD.get(bare):
        return standard
    if bare in known_words() or not bare.isalpha():
        return bare
    reader = line_reader()
    if (line := reader.read(bare)).repairs and line.food:
        return FOOD
    repaired = next(iter(_speller().certain(bare)), bare)
    return _STANDARD.get(repaired, repaired)


def _tokens(scan: Scan) -> Iterator[Token]:
    words = [_standard(word.text) for word in scan.words]
    food_ends = _food_phrases(scan, words)
    whole = {found.start(): found.end() for found in _DATE_OR_TIME.finditer(scan.text)}
    at = done = 0
    while at < len(words):
        after = food_ends.get(at, at + 1)
        start, end = scan.span(at, after)
        if at in food_ends:
            yield Token(FOOD, start, end)
        elif start in whole:
            done = whole[start]
            yield Token(scan.text[start:done], start, done)
        elif start >= done:
            yield from (Token(word, start, end) for word in words[at].split())
        at = after


def _food_phrases(scan: Scan, words: list[str]) -> dict[int, int]:
    """Where each starts and ends. Foods that touch are one phrase, for `read_list` to divide."""
    plain = {at for found in _NOT_FOOD.finditer(scan.text) for at in range(*found.span())}
    names = [(m.start, m.end) for m in scan.mentions]
    names += [(at, at + 1) for at, w in enumerate(words) if w == FOOD and scan.roles[at] != "food"]
    phrases: list[tuple[int, int]] = []
    for start, end in sorted(names):
        if scan.offsets[start] in plain and scan.offsets[end - 1] in plain:
            continue
        floor = phrases[-1][1] if phrases else 0
        start, end = _phrase_start(scan, words, start, floor), _phrase_end(scan, end)
        if phrases and start <= floor:
            start = phrases.pop()[0]
        phrases.append((start, end))
    return dict(phrases)


def _phrase_start(scan: Scan, words: list[str], at: int, floor: int) -> int:
    """Go back over "fresh" and "gluten free", and then over "half a tin of"."""
    roles = scan.roles
    while at > floor and words[at - 1] not in _NEVER_IN_A_NAME:
        if words[at - 1] == "free" and at - 1 > floor:
            at -= 2
        elif roles[at - 1] in _DESCRIBING or words[at - 1] in _ALWAYS_IN_A_NAME:
            at -= 1
        else:
            break
    joined = at
    while joined > floor and words[joined - 1] in ("of", "the", "more", "my", "our"):
        joined -= 1
    is_measured = joined > floor and (
        roles[joined - 1] in ("number", "unit") or words[joined - 1] == "half"
    )
    # "The last slice of bread" is all of it.
    at = joined if is_measured and words[joined - 2] != "last" else at
    while at > floor and (roles[at - 1] in _MEASURING or words[at - 1] == "half"):
        if words[at - 1] == "can" and roles[at - 2] not in _MEASURING:
            break
        at -= 1
    return at


def _phrase_end(scan: Scan, at: int) -> int:
    """Go on over "fillets", and over an amount that ends the item, as in "paneer 225g"."""
    roles = scan.roles
    while roles[at] in ("form", "part", "unit") and scan.keys[at] not in ("can", "half", "top"):
        at += 1
    end = at
    while roles[end] in ("times", "number", "unit"):
        end += 1
    return end if "number" in roles[at:end] and roles[end] in _ENDS_AN_ITEM else at
