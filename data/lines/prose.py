"""Find foods that a recipe's title or steps bring in, though its ingredient lines do not."""

import string
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from data.foods.food import Food
from data.lines.inflection import fold, plural
from data.lines.ingredient import Ingredient
from data.lines.reader import line_reader
from data.lines.scanner import LEXICON, ROLES

_PUNCTUATION_TO_SPACES = bytes.maketrans(
    string.punctuation.encode(), b" " * len(string.punctuation)
)
# In a method these are verbs, or name the dish itself.
_NOT_INGREDIENTS = frozenset(map(fold, LEXICON["not_foods_in_prose"].split()))
_VERBS = frozenset(LEXICON["verbs_in_prose"].split())
_WORDS_AROUND = 3


@cache
def _telltales() -> dict[bytes, frozenset[str]]:
    """The rarest word of each name, with what foods of such names contain."""
    names = line_reader().scanner.by_name
    uses = Counter(word for name in names for word in name)
    flags: dict[bytes, frozenset[str]] = defaultdict(frozenset)
    for name, food in names.items():
        word = min(name, key=lambda word: (word in ROLES, uses[word]))
        if food.contains and (len(name) > 1 or word not in _NOT_INGREDIENTS - _VERBS):
            for spelling in (word, plural(word)):
                flags[spelling.encode()] |= food.contains
    return dict(flags)


def foods_in_prose(
    texts: Iterable[str], lines: Sequence[Ingredient], already: frozenset[str]
) -> tuple[Food, ...]:
    """Foods named in `texts` that certainly contain something outside `already`.

    A word that a line has is taken to refer to that line: "the milk" may be its coconut milk.
    """
    words = _split(" ".join(texts))
    telltales = _telltales()
    listed = set(_split(" ".join([line.text for line in lines])))
    suspects = {
        word
        for word in telltales.keys() & words
        if word not in listed and not telltales[word] <= already
    }
    found: dict[Food, None] = {}
    for at in [at for at, word in enumerate(words) if word in suspects] if suspects else ():
        window = words[max(at - _WORDS_AROUND, 0) : at + _WORDS_AROUND]
        found |= dict.fromkeys(_foods_at(tuple(window), min(at, _WORDS_AROUND), listed))
    return tuple(food for food in found if not food.contains <= already)


def _split(text: str) -> list[bytes]:
    return text.lower().encode().translate(_PUNCTUATION_TO_SPACES).split()


def _foods_at(window: tuple[bytes, ...], at: int, listed: set[bytes]) -> list[Food]:
    keys = tuple([fold(word.decode()) for word in window])
    if _is_comparison(keys, at) or keys[at].encode() in listed:
        return []
    if plural(keys[at]).encode() in listed:
        return []
    names = line_reader().scanner.by_name
    for length in range(_WORDS_AROUND + 1, 0, -1):
        for start in range(max(at - length + 1, 0), min(at, len(keys) - length) + 1):
            if food := names.get(keys[start : start + length]):
                is_noun = keys[at] in _VERBS and keys[at - 1] in ("the", "with", "of")
                return [food] if length > 1 or is_noun or keys[at] not in _NOT_INGREDIENTS else []
    return []


def _is_comparison(keys: tuple[str, ...], at: int) -> bool:
    """As in "nut-brown", "walnut-sized", "the size of an egg" and "gluten-free"."""
    is_adjective = not {"free", "sized", "size", "brown", "like"}.isdisjoint(keys[at + 1 : at + 2])
    return is_adjective or not {"size", "consistency", "resemble"}.isdisjoint(keys[:at])
