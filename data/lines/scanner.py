"""Cut text into words with spaCy, and find the names of foods among them."""

import re
import sys
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from data.foods.food import Food
from data.foods.food_table import FoodTable
from data.lines.inflection import fold
from data.lines.units import UNIT_BY_SPELLING, UNITS, Unit


@contextmanager
def _torch_hidden() -> Iterator[None]:
    """spaCy imports torch whenever it is installed, which costs seconds and 450 MB."""
    hide = "torch" not in sys.modules
    if hide:
        sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if hide:
            del sys.modules["torch"]


with _torch_hidden():
    from spacy.attrs import IDX, NORM, ORTH
    from spacy.matcher import PhraseMatcher
    from spacy.tokenizer import Tokenizer
    from spacy.vocab import Vocab

LEXICON = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))
ROLES = {fold(word): role for role, words in LEXICON["roles"].items() for word in words.split()}
ROLES |= {word: "descriptor" for word, role in ROLES.items() if role == "brand"}
ROLES |= dict.fromkeys(LEXICON["brings"], "descriptor")
_SPELLED_NUMBERS = {word: Fraction(value) for word, value in LEXICON["numbers"].items()}
_LETTER = r"[^\W\d_¼-¾⅐-⅞]"
_TOKEN = re.compile(
    rf"""(?<!\d)\d\d?[/⁄]\d\d?(?!\d) | \d{{1,3}}(?:,\d{{3}})+(?!\d)
    | \d+(?:[.,]\d+)? | (?<![\w.])\.\d+ | {_LETTER}+(?:['’]{_LETTER}+)*(?:(?<=s)['’])? | \S""",
    re.VERBOSE,
)
_JOINING_HYPHEN = re.compile(rf"-(?<={_LETTER}-)(?={_LETTER})")
_INVISIBLE = re.compile("[®™\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff\ud800-\udfff]")
_SMALL_WORDS = frozenset({"stop", "to", "of", "and", "about", "preparation"})
_MAX_DIGITS = 12


class Word(NamedTuple):
    text: str
    key: str
    role: str  # "number", "unit", "unknown", "junk" or a role in lexicon.toml
    number: Fraction | None
    unit: Unit | None


class Mention(NamedTuple):
    """A food's name, in words `start` up to `end`."""

    start: int
    end: int
    food: Food


@dataclass(slots=True)
class Scan:
    text: str
    words: list[Word]
    offsets: list[int]
    # Each word's role here: "food" inside a mention. One more, "end", follows the last.
    roles: list[str]
    mentions: list[Mention]

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.offsets[start], self.offsets[end - 1] + len(self.words[end - 1].text)

    def excerpt(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))] if start < end else ""


def _number(text: str) -> Fraction | None:
    if text.lower() in _SPELLED_NUMBERS:
        return _SPELLED_NUMBERS[text.lower()]
    digits = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    if not digits[-1].isdecimal() or len(digits) > _MAX_DIGITS:
        return None
    thousands = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", digits)
    try:
        return Fraction(digits.replace(",", "" if thousands else "."))
    except (ValueError, ZeroDivisionError):
        return None


def _word(text: str) -> Word:
    key = fold(text)
    if (number := _number(text)) is not None:
        return Word(text, key, "number", number, None)
    unit = UNITS["tbsp" if text == "T" else "tsp"] if key == "t" else UNIT_BY_SPELLING.get(key)
    role = "unit" if unit else ROLES.get(key) or ("unknown" if key[0].isalnum() else "junk")
    return Word(text, key, role, None, unit)


def tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


class Scanner:
    def __init__(self, foods: FoodTable) -> None:
        self._vocab = Vocab(lex_attr_getters={NORM: fold})
        self._tokenizer = Tokenizer(
            self._vocab, infix_finditer=_TOKEN.finditer, max_cache_size=100_000
        )
        self._matcher = PhraseMatcher(self._vocab, attr="NORM")
        self._words: dict[int, Word] = {}
        self._by_match_id: dict[int, Food] = {}
        self.by_name: dict[tuple[str, ...], Food] = {}
        for food in foods.values():
            names = [self._tokenizer(self._unhyphenated(n)) for n in (food.name, *food.aliases)]
            self._matcher.add(food.id, names)
            self._by_match_id[self._vocab.strings[food.id]] = food
            self.by_name |= {tuple(token.norm_ for token in name): food for name in names}

    @staticmethod
    def _unhyphenated(text: str) -> str:
        return _JOINING_HYPHEN.sub(" ", text) if "-" in text else text

    def scan(self, text: str) -> Scan:
        """`text` must be tidy."""
        if not text:
            return Scan(text, [], [], ["end"], [])
        doc = self._tokenizer(self._unhyphenated(text))
        ids, offsets = doc.to_array([ORTH, IDX]).T.tolist()
        words = [self._words.get(orth) or self._learn(orth) for orth in ids]
        scan = Scan(text, words, offsets, [word.role for word in words] + ["end"], [])
        if "-" in text:
            _join_compounds(scan)
        found = [Mention(s, e, self._by_match_id[match]) for match, s, e in self._matcher(doc)]
        if len(found) > 1:
            found = _longest(scan, found)
        scan.mentions = found
        for start, end, _ in found:
            scan.roles[start:end] = ["food"] * (end - start)
        return scan

    def _learn(self, orth: int) -> Word:
        word = self._words[orth] = _word(self._vocab.strings[orth])
        return word


def _join_compounds(scan: Scan) -> None:
    """In "bone-in" and "ready-to-roll", the small word joins and does not divide."""
    for at, offset in enumerate(scan.offsets):
        if scan.text[offset - 1 : offset] == "-" and scan.roles[at] in _SMALL_WORDS:
            is_joined = scan.roles[at - 1] not in ("dash", "number")
            scan.roles[at] = "descriptor" if is_joined else scan.roles[at]


def _longest(scan: Scan, found: list[Mention]) -> list[Mention]:
    """Of overlapping names keep the later, or else the longer: English puts the noun last."""
    kept: list[Mention] = []
    taken: set[int] = set()
    for mention in sorted(found, key=lambda m: (-m.end, m.start)):
        places = range(mention.start, mention.end)
        if taken.isdisjoint(places) and not _starts_with_its_measure(scan, mention):
            taken.update(places)
            kept.append(mention)
    kept.sort(key=lambda mention: mention.start)
    return [mention for mention in kept if not _is_piece_of_another(scan, mention, kept)]


def _starts_with_its_measure(scan: Scan, mention: Mention) -> bool:
    """As in "100 gram flour" and "1 cup mushrooms"."""
    unit = scan.words[mention.start].unit
    return unit is not None and unit.is_measure and scan.roles[mention.start - 1] == "number"


def _is_piece_of_another(scan: Scan, mention: Mention, mentions: list[Mention]) -> bool:
    """As in "2 cloves of garlic", "celery ribs" and "cauliflower steak"."""
    word = scan.words[mention.start]
    if mention.end - mention.start > 1 or word.role not in ("unit", "form"):
        return False
    return any(
        other.end == mention.start
        or (word.unit is not None and word.unit.name in other.food.piece_grams)
        for other in mentions
        if other is not mention and other.food is not mention.food
    )
