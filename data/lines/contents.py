"""What a line contains, of the things that diets and allergies rule out."""

from data.foods.food import FLESH, NOT_VEGAN, Food
from data.lines.names import Link
from data.lines.scanner import LEXICON, Scan

_FREE_FROM = {
    tuple(words.split()): frozenset(flags.split()) for words, flags in LEXICON["free_from"].items()
}
_BRINGS = {word: frozenset(flags.split()) for word, flags in LEXICON["brings"].items()}
_TELLING_WORDS = frozenset(words[-1] for words in _FREE_FROM) | _BRINGS.keys()
# What makers put in place of milk, egg, meat or wheat.
_REPLACEMENTS = frozenset({"soy", "tree_nut", "gluten", "egg", "milk", "lupin"})
_NOTHING: frozenset[str] = frozenset()


def take_claims(scan: Scan, places: list[int]) -> frozenset[str]:
    """What the name claims to be free from. Its claim's words stop counting as foods."""
    claimed = _NOTHING
    for at in places:
        if scan.words[at].key not in _TELLING_WORDS or scan.roles[at] == "food":
            continue
        for start in (at, at - 1):
            if flags := _FREE_FROM.get(tuple(word.key for word in scan.words[start : at + 1])):
                claimed |= flags
                scan.roles[start : at + 1] = ["descriptor"] * (at + 1 - start)
                scan.mentions = [m for m in scan.mentions if not start <= m.start <= at]
    return claimed


def find_contents(
    scan: Scan, link: Link, claimed: frozenset[str]
) -> tuple[frozenset[str], frozenset[str], tuple[Food, ...]]:
    """What the line certainly contains, what it may contain, and every food that it names."""
    certain = possible = _NOTHING
    for choice in link.needs:
        shared = choice[0].contains
        for food in choice[1:]:
            shared &= food.contains
        certain |= shared
    linked = [food for choice in link.needs for food in choice]
    named = (*linked, *link.qualifiers, *link.asides)
    for food in named:
        possible |= food.may_contain
        if food.kind in FLESH:  # "tofu or chicken" is not for a vegetarian's list
            certain |= food.contains
    for word in scan.words:
        if word.key in _BRINGS:
            possible |= _BRINGS[word.key]
    # A claim covers one food only: "vegan butter or ghee" may still be milk.
    if claimed and len(linked) == 1:
        if not claimed.isdisjoint(certain) and linked[0].kind != "sauce":
            possible |= _REPLACEMENTS
        beside = _NOTHING.union(*(food.may_contain for food in link.asides))
        certain, possible = certain - claimed, (possible - claimed) | beside
    return certain, possible | certain, named


def is_imitation(food: Food, claimed: frozenset[str]) -> bool:
    """Vegan chicken is not chicken, though vegan pesto is pesto."""
    is_animal = food.kind in ("meat", "seafood", "egg", "dairy", "cheese")
    return is_animal and not (claimed & NOT_VEGAN - {"rennet"}).isdisjoint(food.contains)
