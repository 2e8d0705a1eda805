"""Find the words that name a line's food."""

from data.foods.food import Food
from data.lines.measures import bracket_end
from data.lines.scanner import Scan

NOUNS = frozenset({"food", "unknown", "heading", "part"})
_ENDS_A_NAME = frozenset({"end", "stop", "to", "colon", "plus", "close", "times"})
CONJUNCTIONS = frozenset({"or", "and", "slash", "comma"})
_FILLERS = frozenset({"preparation", "size", "junk", "of", "dash", "article", "about"})
_NOT_AT_THE_START = CONJUNCTIONS | _FILLERS
_NOT_AT_THE_END = _NOT_AT_THE_START | {"number"}
_PAIRED_MARKS = (('"', '"'), ("“", "”"), ("<", ">"), ("«", "»"))
_IN_A_LIST = frozenset({"food", "descriptor", "comma", "form"})
_IN_PACKING = frozenset({"food", "descriptor", "about", "part"})
_ADJECTIVES = frozenset({"descriptor", "preparation", "size", "comma", "and"})
# "Garlic cloves" and "thyme sprigs" are amounts of garlic and thyme.
_COUNTED_PIECES = frozenset({"clove", "sprig", "stalk", "head", "ear", "slice", "strip", "piece"})


def name_places(scan: Scan, start: int) -> tuple[list[int], int]:
    """The places of the words in the name that begins at `start`, and the place after it."""
    roles = scan.roles
    places: list[int] = []
    has_noun = False
    at = start
    while True:
        role = roles[at]
        if role == "food":
            has_noun = True
            places.append(at)
            at += 1
            continue
        if role == "open":
            after = bracket_end(scan, at)
            if has_noun and roles[after] not in ("or", "food"):
                break
            at = after
            continue
        if role == "end" or (has_noun and _ends_name(scan, at)):
            break
        has_noun = has_noun or (role in NOUNS and not _leads_to_food(roles, at))
        if role != "preparation" and role != "size":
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
        return roles[at - 1] in NOUNS and roles[at + 1] != "food"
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
        elif role == "preparation" and has_conjunction and _is_third_item(scan, at):
            continue  # "salt, pepper and grated nutmeg"
        elif role not in _IN_A_LIST and not (role == "unknown" and roles[at + 1] == "comma"):
            break
    return False


def _is_third_item(scan: Scan, at: int) -> bool:
    return len(scan.mentions) > 2 and scan.mentions[1].start < at


def written_name(scan: Scan, places: list[int], unit: str | None) -> str:
    """`unit` is the piece that the name ends in, if any."""
    if not places:
        return ""
    if unit in _COUNTED_PIECES:
        places = places[:-1]
    first = places[0]
    if scan.keys[first] == "ground" and places[1:] and scan.roles[first - 1] == "preparation":
        places = places[1:]  # "freshly ground pepper"
    if scan.roles[places[-1] + 1] == "stop":
        places = [*places, *_packing(scan, places[-1] + 1)]
    if "junk" in scan.roles:
        places = _with_paired_marks(scan, places)
    if places[-1] - places[0] == len(places) - 1:
        return scan.excerpt(places[0], places[-1] + 1)
    starts = [at for at in places if at - 1 not in places]
    ends = [at + 1 for at in places if at + 1 not in places]
    return " ".join(map(scan.excerpt, starts, ends))


def _with_paired_marks(scan: Scan, places: list[int]) -> list[int]:
    """A name that holds one of a pair of quotation marks keeps the other."""
    before, after = places[0] - 1, places[-1] + 1
    inside = scan.keys[places[0] : after]
    for opening, closing in _PAIRED_MARKS:
        if scan.keys[after : after + 1] == (closing,) and opening in inside:
            return [*places, after]
        if before >= 0 and scan.keys[before] == opening and closing in inside:
            return [before, *places]
    return places


def _packing(scan: Scan, at: int) -> range:
    """The end of "tuna in brine" or "tomatoes on the vine"."""
    if scan.keys[at] not in ("in", "on"):
        return range(0)
    end = at + 1
    while scan.roles[end] in _IN_PACKING:
        end += 1
    return range(at, end if end > at + 1 and scan.roles[end] in ("end", "comma", "open") else at)


def piece_named(scan: Scan, places: list[int], food: Food | None) -> str | None:
    """The unit that ends a name, as in "2 garlic cloves" but not "4 spare ribs"."""
    unit = scan.words[places[-1]].unit if len(places) > 1 else None
    if unit is None or unit.is_measure or food is None or scan.roles[places[-2]] != "food":
        return None
    is_piece = unit.name in food.piece_grams or scan.roles[places[-1]] == "unit"
    return unit.name if is_piece or food.kind == "herb" else None
