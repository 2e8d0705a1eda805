"""Find foods that a recipe's title or steps bring in, though its ingredient lines do not."""

import re
import string
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from data.foods.food import Food
from data.lines.inflection import folded_words, plural
from data.lines.ingredient import Ingredient
from data.lines.reader import line_reader
from data.lines.scanner import ROLES, word_set

Name = tuple[str, ...]
Keys = list[str | None]  # folded words, with None for any that no name has

# In a method these are verbs, or name the dish itself.
_NOT_INGREDIENTS = word_set("not_foods_in_prose")
_VERBS = word_set("verbs_in_prose")
_BEFORE_A_NOUN = ("the", "with", "of")
_LIKENESS_AFTER = ("free", "sized", "size", "shaped", "like", "style")
_LIKENESS_BEFORE = ("size", "consistency", "texture", "smell", "resemble")
_BETWEEN_LIKENESS_AND_FOOD = ("of", "a", "an", "small", "large", "thick", "thin", "coarse", "fine")
_WAYS_TO_COOK = frozenset({"fried", "roast", "roasted", "cooked", "grilled"})
_LONGEST_NAME = 4
_DASHES = re.compile("[\u2010-\u2015]")
# No name runs across a stop or a comma, so "coconut, milk" is not coconut milk.
_SEPARATORS = bytes.maketrans(
    (string.ascii_uppercase + string.punctuation).encode(),
    (string.ascii_lowercase + re.sub("[^,.;:!?()]", " ", string.punctuation))
    .translate(str.maketrans(".;:!?()", "," * 7))
    .encode(),
)


class _Index:
    """Steps hold ten times the words that lines do, so they are sifted with set operations."""

    def __init__(self, by_name: dict[Name, Food]) -> None:
        self.by_name = by_name
        uses = Counter(word for name in by_name for word in name)
        words = (*uses, *_BEFORE_A_NOUN, *_LIKENESS_AFTER, *_LIKENESS_BEFORE)
        words += _BETWEEN_LIKENESS_AND_FOOD
        self.keys = {plural(word).encode(): word for word in words}
        self.keys |= {word.encode(): word for word in words}
        # Each name of a food with flags, under its rarest word and then its commonest.
        self.names: dict[str | None, dict[str | None, list[tuple[Name, Food]]]] = defaultdict(dict)
        for name, food in by_name.items():
            if food.contains and (len(name) > 1 or name[0] not in _NOT_INGREDIENTS - _VERBS):
                by_rarity = sorted(name, key=lambda word: (word in ROLES, uses[word]))
                self.names[by_rarity[0]].setdefault(by_rarity[-1], []).append((name, food))
        self.partners = {word: frozenset(names) for word, names in self.names.items()}
        self.telling_words = frozenset(self.names)


@cache
def _index() -> _Index:
    return _Index(line_reader().scanner.by_name)


def foods_in_prose(
    texts: Iterable[str], lines: Sequence[Ingredient], already: frozenset[str]
) -> tuple[Food, ...]:
    """Foods named in `texts` that certainly contain something outside `already`."""
    index = _index()
    keys: Keys = list(map(index.keys.get, _split(",".join(texts))))
    present = set(keys)
    found = {
        food
        for word in present & index.telling_words
        for partner in present & index.partners[word]
        for name, food in index.names[word][partner]
        if not food.contains <= already
        and present.issuperset(name)
        and _is_used(name, keys, index)
        and not any(_is_short_for(name, line) for line in lines)
    }
    return tuple(sorted(found, key=lambda food: food.id))


def _split(text: str) -> list[bytes]:
    if not text.isascii():
        text = unicodedata.normalize("NFKD", _DASHES.sub(" ", text))
    return text.encode("ascii", "ignore").translate(_SEPARATORS, b"'").replace(b",", b" , ").split()


def _is_used(name: Name, keys: Keys, index: _Index) -> bool:
    """Whether the name stands somewhere as a food, and not as part of another's name."""
    start = -1
    for _ in range(keys.count(name[0])):
        start = keys.index(name[0], start + 1)
        end = start + len(name)
        if tuple(keys[start:end]) != name:
            continue
        is_verb = name[0] in _VERBS and len(name) == 1 and keys[start - 1] not in _BEFORE_A_NOUN
        if not (is_verb or _is_likeness(keys, start, end) or _is_inside(keys, start, end, index)):
            return True
    return False


def _is_inside(keys: Keys, start: int, end: int, index: _Index) -> bool:
    """As "milk" is in "coconut milk"."""
    return any(
        tuple(keys[first:last]) in index.by_name
        for first in range(max(end - _LONGEST_NAME, 0), start + 1)
        for last in range(end, min(first + _LONGEST_NAME, len(keys)) + 1)
        if last - first > end - start
    )


def _is_likeness(keys: Keys, start: int, end: int) -> bool:
    """As in "walnut-sized", "nut-brown", "the size of an egg" and "gluten-free"."""
    after = keys[end] if end < len(keys) else None
    if after in _LIKENESS_AFTER or (after == "brown" and keys[start] in ("nut", "chestnut")):
        return True
    before = start - 1
    while before > 0 and keys[before] in _BETWEEN_LIKENESS_AND_FOOD:
        before -= 1
    is_linked = keys[before] == "resemble" or keys[before + 1] == "of"
    return before >= 0 and keys[before] in _LIKENESS_BEFORE and is_linked


def _is_short_for(name: Name, line: Ingredient) -> bool:
    """ "The milk" may be a line's coconut milk, but "butter" is not its butter beans."""
    if len(name) > 1:
        return set(name) - _WAYS_TO_COOK <= set(folded_words(line.text))
    return name[0] == line.noun or any(food.id.endswith(f"_{name[0]}") for food in line.mentioned)
