"""Read "vegan", "gluten-free" and the like."""

from data.foods.food import NOT_VEGAN, Food
from data.lines.scanner import LEXICON, Mention, Scan, word_set

HEDGES = word_set("hedges")
_FREE_FROM = {
    tuple(words.split()): frozenset(flags.split()) for words, flags in LEXICON["free_from"].items()
}
_TELLING_WORDS = frozenset(words[-1] for words in _FREE_FROM)
_JOINS = frozenset({"and", "comma", "dash", "slash"})
_ANIMAL_KINDS = frozenset({"meat", "seafood", "egg", "dairy", "cheese"})
_NOTHING: frozenset[str] = frozenset()


def take_claims(scan: Scan, places: list[int]) -> frozenset[str]:
    """What the name claims to be free from. The "egg" of "egg-free" stops counting as a food."""
    claimed = _NOTHING
    if _TELLING_WORDS.isdisjoint(scan.keys):
        return claimed
    for at in places[:-1]:
        if scan.keys[at] not in _TELLING_WORDS:
            continue
        start, flags = _claim_ending_at(scan, at, places[0])
        name = next((m for m in scan.mentions if m.start <= at < m.end - 1), None)
        if name is None or name.start > start:
            _make_descriptors(scan, start, name.start if name else at + 1)
        if name and _qualifies_another(scan, name, places[-1]):
            continue
        if not scan.is_negated(start):
            # The table has the last word on its own names: non-dairy creamer is made with casein.
            claimed |= flags - name.food.contains if name else flags
    return claimed


def _qualifies_another(scan: Scan, name: Mention, last: int) -> bool:
    """ "Vegan butter croissants" may have egg, but "vegan chicken-style pie" may not."""
    return "food" in scan.roles[name.end : last + 1] and scan.keys[name.end] not in HEDGES


def _claim_ending_at(scan: Scan, at: int, first: int) -> tuple[int, frozenset[str]]:
    """Where the claim starts, and its flags. "Gluten- and dairy-free" is one claim."""
    keys = scan.keys
    is_pair = at > first and (keys[at - 1 : at + 1] in _FREE_FROM or keys[at] == "free")
    if not is_pair or keys[at + 1] == "range":
        return at, _FREE_FROM.get((keys[at],), _NOTHING)
    start, flags = at - 1, _FREE_FROM.get(keys[at - 1 : at + 1], _NOTHING)
    for before in range(start - 1, first - 1, -1):
        if scan.roles[before] not in _JOINS:
            # Only "gluten" is sure to be no food itself: "egg and gluten-free flour" has an egg.
            is_claim = keys[before] in ("gluten", "dairy") or scan.roles[before + 1] == "dash"
            if not is_claim or (keys[before], keys[at]) not in _FREE_FROM:
                break
            start, flags = before, flags | _FREE_FROM[keys[before], keys[at]]
    return start, flags


def _make_descriptors(scan: Scan, start: int, end: int) -> None:
    """A longer name keeps its words: the "peanut" of "peanut butter free" is still there."""
    if not any(m.start < start < m.end or m.start < end < m.end for m in scan.mentions):
        scan.roles[start:end] = ["descriptor"] * (end - start)
        scan.mentions = [m for m in scan.mentions if not start <= m.start < end]


def is_imitation(food: Food, may_contain: frozenset[str]) -> bool:
    """Vegan chicken is not chicken, though vegan pesto is pesto."""
    return food.kind in _ANIMAL_KINDS and not food.contains & NOT_VEGAN - {"rennet"} <= may_contain
