"""Find the words that name a line's food, and link them to the food table."""

from dataclasses import dataclass
from typing import NamedTuple

from data.foods.food import Food
from data.foods.food_table import FoodTable
from data.lines.measures import bracket_end
from data.lines.scanner import LEXICON, Mention, Scan, Scanner

_NOUNS = frozenset({"food", "unknown", "heading", "part"})
_ENDS_A_NAME = frozenset({"end", "stop", "to", "colon", "plus", "close", "times"})
_CONJUNCTIONS = frozenset({"or", "and", "slash", "comma"})
_NOT_AT_THE_START = _CONJUNCTIONS | {
    "preparation",
    "size",
    "junk",
    "of",
    "dash",
    "article",
    "about",
}
_NOT_AT_THE_END = _NOT_AT_THE_START | {"number"}
_IN_A_LIST = frozenset({"food", "descriptor", "comma", "form"})
_IN_PACKING = frozenset({"food", "descriptor", "about", "part"})
_ADJECTIVES = frozenset({"descriptor", "preparation", "size", "comma", "and"})
# "Garlic cloves" and "thyme sprigs" are amounts of garlic and thyme.
_COUNTED_PIECES = frozenset({"clove", "sprig", "stalk", "head", "ear", "slice", "strip", "piece"})
# After a food, one of these makes it another thing: "lobster bisque", "beetroot juice".
_NEW_NOUNS = frozenset({"unknown", "heading", "part"})
_COOKED = frozenset(LEXICON["cooked"].split()) | {"tinned", "canned"}
_STATES_AFTER_THE_NAME = frozenset({"dried", "tinned", "canned", "frozen", "ground"})


def name_places(scan: Scan, start: int) -> tuple[list[int], int]:
    """The places of the words in the name that begins at `start`, and the place after it."""
    roles = scan.roles
    places: list[int] = []
    has_noun = False
    at = start
    while True:
        role = roles[at]
        if role == "open":
            after = bracket_end(scan, at)
            if has_noun and roles[after] not in ("or", "food"):
                break
            at = after
            continue
        if role == "end" or (has_noun and _ends_name(scan, at)):
            break
        has_noun = has_noun or (
            role in _NOUNS and (role == "food" or not _leads_to_food(roles, at))
        )
        if role == "food" or (role != "preparation" and role != "size"):
            places.append(at)
        at += 1
    while len(places) > 1 and roles[places[-1]] in _NOT_AT_THE_END:
        places.pop()
    while places and roles[places[0]] in _NOT_AT_THE_START:
        del places[0]
    return places, at


def _leads_to_food(roles: list[str], at: int) -> bool:
    """An unknown word is an adjective in "zingy, thinly sliced limes"."""
    at += 1
    while roles[at] in _ADJECTIVES:
        at += 1
    return roles[at] == "food"


def _ends_name(scan: Scan, at: int) -> bool:
    roles = scan.roles
    role = roles[at]
    if role in _ENDS_A_NAME:
        return True
    if role == "comma":
        return not _continues_a_list(scan, at)
    if role in ("or", "and"):
        return roles[at + 1] in ("to", "stop", "about", "number", "article")
    if role == "preparation":
        return roles[at - 1] in _NOUNS and roles[at + 1] != "food"
    if role == "number":
        return roles[at - 1] != "dash" or roles[at + 1] == "unit"
    return role == "about" or (role == "dash" and scan.text[scan.offsets[at] - 1] == " ")


def _continues_a_list(scan: Scan, comma: int) -> bool:
    """As in "cod, haddock, or hake", and unlike "onion, peeled and chopped"."""
    roles = scan.roles
    if roles[comma + 1] in ("or", "and") and "comma" not in roles[:comma]:
        return False
    has_conjunction = False
    for at in range(comma + 1, len(roles)):
        role = roles[at]
        if role in ("or", "and"):
            has_conjunction = True
        elif role == "food" and has_conjunction:
            return True
        elif role not in _IN_A_LIST and not (role == "unknown" and roles[at + 1] == "comma"):
            break
    return False


def written_name(scan: Scan, places: list[int], unit: str | None) -> str:
    """`unit` is the piece that the name ends in, if any."""
    if not places:
        return ""
    if unit in _COUNTED_PIECES:
        places = places[:-1]
    first = places[0]
    if places[1:] and scan.words[first].key == "ground" and scan.roles[first - 1] == "preparation":
        places = places[1:]  # "freshly ground pepper"
    places = [*places, *_packing(scan, places[-1] + 1)]
    if places[-1] - places[0] == len(places) - 1:
        return scan.excerpt(places[0], places[-1] + 1)
    starts = [at for at in places if at - 1 not in places]
    ends = [at + 1 for at in places if at + 1 not in places]
    return " ".join(map(scan.excerpt, starts, ends))


def _packing(scan: Scan, at: int) -> range:
    """The end of "tuna in brine" or "tomatoes on the vine"."""
    if scan.roles[at] != "stop" or scan.words[at].key not in ("in", "on"):
        return range(0)
    end = at + 1
    while scan.roles[end] in _IN_PACKING:
        end += 1
    return range(at, end if end > at + 1 and scan.roles[end] in ("end", "comma", "open") else at)


@dataclass(slots=True)
class _Phrase:
    """The words between two conjunctions."""

    is_alternative: bool
    places: list[int]


class Link(NamedTuple):
    needs: tuple[tuple[Food, ...], ...]
    # Foods that qualify another, as in "walnut bread".
    qualifiers: list[Food]
    # Foods outside the name, as in "oil, preferably peanut".
    asides: list[Food]
    understood: bool


class Linker:
    def __init__(self, scanner: Scanner, foods: FoodTable) -> None:
        self._by_name = scanner.by_name
        cooked = {
            key.removeprefix("cooked_"): food
            for key, food in foods.items()
            if key.startswith("cooked_")
        }
        # Cooked basmati has no row of its own, but weighs and feeds as cooked rice does.
        self._cooked = {
            food: next((cooked[key] for key in foods.lineage(food.id) if key in cooked), food)
            for food in foods.values()
            if food.kind in ("starch", "pulse") and "potato" not in food.id
        }

    def link(self, scan: Scan, places: list[int], opening: int, *, tinned: bool) -> Link:
        """`opening` is where the words before the name begin, which may give its state."""
        asides = [mention.food for mention in scan.mentions if mention.start not in places]
        if not places:
            return Link((), [], asides, understood=False)
        states = ["tinned"] if tinned else []
        states += [word.key for word in scan.words[opening : places[0]]]
        states += [
            w.key for w in scan.words[places[-1] + 1 :][:2] if w.key in _STATES_AFTER_THE_NAME
        ]
        phrases = _phrases(scan, places)
        needs: list[tuple[Food, ...]] = []
        qualifiers: list[Food] = []
        understood = True
        for phrase in phrases:
            food = None
            if phrase is not phrases[-1]:
                food = self._with_shared_noun(scan, phrase, phrases[-1])
            if food is None:
                roles = [scan.roles[at] for at in phrase.places]
                understood = understood and "unknown" not in roles
                food = self._head(scan, phrase, states, qualifiers)
                if food is None and not _NOUNS.isdisjoint(roles):
                    understood = False
            if food and needs and phrase.is_alternative:
                needs[-1] += (food,) * (food not in needs[-1])
            elif food and (food,) not in needs:
                needs.append((food,))
        return Link(tuple(needs), qualifiers, asides, understood and bool(needs))

    def _with_shared_noun(self, scan: Scan, phrase: _Phrase, last: _Phrase) -> Food | None:
        """The first food of "chicken or vegetable stock" is chicken stock."""
        if scan.words[phrase.places[-1]].text.endswith("s"):
            return None
        keys = tuple(scan.words[at].key for at in phrase.places)
        ending = tuple(scan.words[at].key for at in last.places)
        names = (
            keys[skip:] + ending[cut:] for skip in range(len(keys)) for cut in range(1, len(ending))
        )
        return next((self._by_name[name] for name in names if name in self._by_name), None)

    def _head(
        self, scan: Scan, phrase: _Phrase, states: list[str], qualifiers: list[Food]
    ) -> Food | None:
        first, last = phrase.places[0], phrase.places[-1]
        mentions = [mention for mention in scan.mentions if first <= mention.start <= last]
        if not mentions:
            return None
        head = _choose_head(scan, mentions)
        others = [mention.food for mention in mentions if mention.food is not head.food]
        if not _NEW_NOUNS.isdisjoint(scan.roles[head.end : last + 1]):
            qualifiers += [*others, head.food]
            return None
        name = tuple([word.key for word in scan.words[head.start : head.end]])
        food = None
        before = (*reversed([word.key for word in scan.words[first : head.start]]), *states)
        for key in before:
            if food := self._by_name.get(("tinned" if key == "canned" else key, *name)):
                break
        food = food or head.food
        if not _COOKED.isdisjoint(before):
            food = self._cooked.get(food, food)
        qualifiers += [other for other in others if other.id != food.parent]
        return food


def _choose_head(scan: Scan, mentions: list[Mention]) -> Mention:
    """The last name is the thing itself, unless it only repeats: "penne pasta", "cod fish"."""
    head = mentions[-1]
    for earlier in mentions[-2::-1]:
        is_kind_of_it = earlier.food.parent == head.food.id and earlier.end == head.start
        if is_kind_of_it or not scan.words[head.start].key[0].isalnum():
            head = earlier
    return head


def _phrases(scan: Scan, places: list[int]) -> list[_Phrase]:
    phrases = [_Phrase(False, [])]
    for at in places:
        role = scan.roles[at]
        if role in _CONJUNCTIONS:
            later = scan.roles[at : places[-1]]
            phrases.append(_Phrase(role == "slash" or (role != "and" and "or" in later), []))
        else:
            phrases[-1].places.append(at)
    return [phrase for phrase in phrases if phrase.places]
