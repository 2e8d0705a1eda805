"""Read one ingredient line, from a recipe or from a chat."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache

from data.foods.food import Food
from data.foods.food_table import FoodTable, food_table
from data.lines.amounts import Amount
from data.lines.contents import find_contents, flags_of, is_imitation, take_claims
from data.lines.inflection import plural
from data.lines.ingredient import Ingredient
from data.lines.measures import Measure, read_measure
from data.lines.names import Link, Linker, name_places, written_name
from data.lines.scanner import LEXICON, Scan, Scanner, tidy
from data.lines.spelling import Speller
from data.lines.units import UNITS
from data.lines.weights import weigh

MAX_LINE_LENGTH = 600
_OPTIONAL = re.compile(
    r"optional|garnish|to serve|for serving|accompaniment|to decorate|for decorat"
    r"|if (?:desired|you like|liked|using|available|you have)"
)
_EXTRA = re.compile(r"plus\b|\+|\b(?:extra|more) (?:for|to)\b")
_NOTE = re.compile(
    r"\*?(?:available |(?:special )?equipment\b)|\*.* (?:available|sold|found)\b", re.I
)
_BEFORE_THE_WHOLE = frozenset({"preparation", "descriptor", "and", "about", "junk", "part"})
_PARTS = frozenset({"leaf", "bone", "juice", "zest", "peel"})
_KEPT_AS_COUNTS = ("tin", "jar", "bottle")
_STANDARD_TIN_GRAMS = 400
_ONE = Fraction(1)


class LineReader:
    def __init__(self, foods: FoodTable) -> None:
        self.foods = foods
        self.scanner = Scanner(foods)
        self.speller = Speller(word for name in self.scanner.by_name for word in name)
        self._linker = Linker(self.scanner, foods)

    def read(self, line: str) -> Ingredient:
        text = tidy(line)
        if len(text) > MAX_LINE_LENGTH:
            return Ingredient(text, name=text[:60] + "…", understood=False)
        scan = self.scanner.scan(text)
        ingredient = self._read(scan)
        if ingredient.understood or "unknown" not in scan.roles:
            return ingredient
        return self._with_slips_repaired(scan, ingredient)

    def _read(self, scan: Scan) -> Ingredient:
        if _is_heading(scan):
            return Ingredient(scan.text, is_heading=True, may_contain=flags_of(scan.mentions))
        opening, measure = locate_measure(scan)
        places, name_end = name_places(scan, measure.name_start)
        claimed = take_claims(scan, places)
        link = self._linker.link(scan, places, opening, tinned=measure.tinned)
        link = self._in_context(scan, link, measure, places)
        contains, may_contain, mentioned = find_contents(scan, link, claimed)
        needs = link.needs
        if claimed and needs and is_imitation(needs[0][0], may_contain):
            needs = ()
        food = needs[0][0] if needs else None
        figure = measure.figures[0] if measure.figures else None
        piece = _piece_named(scan, places, food) if figure and not measure.unit else None
        unit = measure.unit.name if measure.unit else piece
        stated = Amount(figure.quantity if figure else _ONE, unit)
        weighed = measure.total or stated
        grams = weigh(weighed, food, measure.size) if figure or unit else None
        return Ingredient(
            text=scan.text,
            name=written_name(scan, places, piece),
            noun=scan.words[places[-1]].key if places else "",
            needs=needs,
            quantity=figure.quantity if figure else None,
            upper_quantity=figure.upper if figure else None,
            unit=unit,
            amount=_pantry_amount(stated, measure) if figure or unit else None,
            grams=grams,
            edible_grams=grams * _edible_share(food, weighed, measure.tinned)
            if grams and food
            else None,
            preparation=_preparation(scan, name_end),
            optional=_is_optional(scan.text),
            understood=link.understood,
            is_flavoured=bool(link.qualifiers),
            contains=contains,
            may_contain=may_contain,
            mentioned=mentioned,
        )

    def _in_context(self, scan: Scan, link: Link, measure: Measure, places: list[int]) -> Link:
        """Two peppers are sweet peppers, and a teaspoon of coriander is the spice."""
        meanings = LEXICON["meanings"].get(" ".join([scan.words[at].key for at in places]))
        if not meanings:
            return link
        is_plural = scan.words[places[-1]].text.lower().endswith("s")
        if measure.unit is not None and measure.unit.name in ("tsp", "pinch", "dash"):
            context = "spooned" if "preparation" not in scan.roles else ""
        elif measure.tinned:
            context = "tinned"
        else:
            context = "counted" if is_plural or (measure.figures and not measure.unit) else ""
        if context not in meanings:
            return link
        return link._replace(needs=((self.foods[meanings[context]],),), understood=True)

    def _with_slips_repaired(self, scan: Scan, unread: Ingredient) -> Ingredient:
        """Repair only where that makes the whole name a known one."""
        text = scan.text
        repairs: list[tuple[str, str]] = []
        for at in reversed(range(len(scan.words))):
            word = scan.words[at]
            if scan.roles[at] != "unknown" or word.text not in unread.name:
                continue
            candidates = self.speller.certain(word.key)
            if len({self.scanner.by_name.get((found,)) for found in candidates}) == 1:
                is_plural = word.text.lower().endswith("s") and not word.key.endswith("s")
                repaired = plural(candidates[0]) if is_plural else candidates[0]
                start, end = scan.span(at, at + 1)
                text = text[:start] + repaired + text[end:]
                repairs.insert(0, (word.text, repaired))
        if repairs and (ingredient := self._read(self.scanner.scan(text))).understood:
            return replace(ingredient, text=scan.text, name=unread.name, repairs=tuple(repairs))
        return unread


def locate_measure(scan: Scan) -> tuple[int, Measure]:
    """The line's measure and where it opens: after any "Garnish:" or "Juice of"."""
    roles = scan.roles
    start = 0
    if "colon" in roles:
        colon = roles.index("colon")
        if "food" in roles[colon:] and ("food" not in roles[:colon] or roles[0] == "stop"):
            start = colon + 1
    at = start
    while roles[at] in _BEFORE_THE_WHOLE or (roles[at] != "end" and scan.words[at].key in _PARTS):
        at += 1
    if at > start and roles[at] != "end":
        is_linked = scan.words[at].key in ("of", "from")
        if is_linked or (roles[at] == "number" and "food" in roles[at:]):
            scan.mentions = [mention for mention in scan.mentions if mention.start > at]
            start = at + is_linked
    return start, read_measure(scan, start)


def _is_heading(scan: Scan) -> bool:
    """Or a note on where to shop, which is no ingredient either."""
    roles, text = scan.roles, scan.text
    if _NOTE.match(text):
        return True
    if "number" in roles:
        return False
    if text.endswith(":") or text.startswith(("# ", "##", "==")):
        return True
    if text[:8].lower() == "for the ":
        return "colon" not in roles and "comma" not in roles
    return all(role in ("heading", "junk", "dash", "end") for role in roles)


def _is_optional(text: str) -> bool:
    """ "Parsley, to serve" is optional. "Butter, plus more to serve" is not."""
    lowered = text.lower()
    marker = _OPTIONAL.search(lowered)
    return marker is not None and not _EXTRA.search(lowered, 0, marker.end())


def _piece_named(scan: Scan, places: list[int], food: Food | None) -> str | None:
    """The unit that ends a name, as in "2 garlic cloves" but not "4 spare ribs"."""
    unit = scan.words[places[-1]].unit if len(places) > 1 else None
    if unit is None or unit.is_measure or food is None or scan.roles[places[-2]] != "food":
        return None
    is_piece = unit.name in food.piece_grams or scan.roles[places[-1]] == "unit"
    return unit.name if is_piece or food.kind == "herb" else None


def _pantry_amount(stated: Amount, measure: Measure) -> Amount:
    if measure.each and stated.unit in _KEPT_AS_COUNTS:
        return Amount(stated.quantity, stated.unit, measure.each)
    return measure.total or stated


def _edible_share(food: Food, weighed: Amount, is_drained: bool) -> float:
    if weighed.unit is None or not UNITS[weighed.unit].is_measure:
        return 1.0
    if is_drained and food.kind == "pulse" and "tin" in food.piece_grams:
        return min(1.0, food.piece_grams["tin"] / _STANDARD_TIN_GRAMS)
    return food.edible_share if UNITS[weighed.unit].dimension == "mass" else 1.0


def _preparation(scan: Scan, name_end: int) -> str:
    roles = scan.roles
    if "preparation" not in roles:
        return ""
    first = roles.index("preparation")
    if first >= name_end:
        return scan.excerpt(first, len(scan.words)).strip("()")
    return " ".join(
        [w.text for w, role in zip(scan.words, roles, strict=False) if role == "preparation"]
    )


@cache
def line_reader() -> LineReader:
    return LineReader(food_table())
