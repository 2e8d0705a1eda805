"""What a line contains, of the things that diets and allergies rule out."""

from data.foods.food import FLESH, NOT_VEGAN, Food
from data.lines.names import Link
from data.lines.scanner import LEXICON, Mention, Scan

_FREE_FROM = {
    tuple(words.split()): frozenset(flags.split()) for words, flags in LEXICON["free_from"].items()
}
_BRINGS = {word: frozenset(flags.split()) for word, flags in LEXICON["brings"].items()}
_TELLING_WORDS = frozenset(words[-1] for words in _FREE_FROM)
# What makers put in place of milk, egg, meat or wheat.
_REPLACEMENTS = frozenset({"soy", "tree_nut", "gluten", "egg", "milk", "lupin"})
_NOTHING: frozenset[str] = frozenset()


def take_claims(scan: Scan, places: list[int]) -> frozenset[str]:
    """What the name claims to be free from. The "egg" of "egg-free" stops counting as a food."""
    claimed = _NOTHING
    for at in places[:-1]:
        key = scan.words[at].key
        if key not in _TELLING_WORDS:
            continue
        pair = (scan.words[at - 1].key, key) if at - 1 in places else ()
        claimed |= _FREE_FROM.get(pair) or _FREE_FROM.get((key,), _NOTHING)
        is_pair = pair in _FREE_FROM or (pair and key == "free" and "range" not in scan.text)
        start = at - 1 if is_pair else at
        if not any(m.start <= at < m.end and m.end - m.start > 1 for m in scan.mentions):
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
    for word, role in zip(scan.words, scan.roles, strict=False):
        if word.key in _BRINGS and role != "food":
            possible |= _BRINGS[word.key]
    if claimed and (len(linked) > 1 or "or" in scan.roles):
        # "Gluten-free or plain flour" may be either. Bacon is bacon, whatever is offered instead.
        certain -= claimed.difference(*(food.contains for food in named if food.kind in FLESH))
    elif claimed and linked:
        if not claimed.isdisjoint(certain) and linked[0].kind != "sauce":
            possible |= _REPLACEMENTS
        beside = _NOTHING.union(*(food.may_contain for food in link.asides))
        certain, possible = certain - claimed, (possible - claimed) | beside
    return certain, possible | certain, named


def flags_of(mentions: list[Mention]) -> frozenset[str]:
    return _NOTHING.union(*(mention.food.may_contain for mention in mentions))


def is_imitation(food: Food, may_contain: frozenset[str]) -> bool:
    """Vegan chicken is not chicken, though vegan pesto is pesto."""
    is_animal = food.kind in ("meat", "seafood", "egg", "dairy", "cheese")
    return is_animal and not food.contains & NOT_VEGAN - {"rennet"} <= may_contain
