"""Find how much a line asks for: "2 x 400g tins", "1 cup (120 g)", "3-4", "paneer 225g"."""

from dataclasses import dataclass, field
from fractions import Fraction

from data.lines.amounts import Amount, add
from data.lines.scanner import LEXICON, Scan
from data.lines.units import UNITS, Unit

_SIZES = {word: size for size, words in LEXICON["sizes"].items() for word in words.split()}
_NOT_AMOUNTS = frozenset(LEXICON["not_amounts"].split())
_BEFORE_THE_NAME = frozenset(
    {"junk", "about", "of", "dash", "slash", "times", "size", "article", "close"}
)
_ONE = Fraction(1)


@dataclass(slots=True)
class Figure:
    """A number or a range, with the unit that follows it."""

    quantity: Fraction
    upper: Fraction | None
    unit: Unit | None
    start: int
    number_end: int
    end: int

    @property
    def amount(self) -> Amount:
        return Amount(self.quantity, self.unit.name if self.unit else None)


@dataclass(slots=True)
class Measure:
    # What the line says first, then every restatement that grows with the servings.
    figures: list[Figure] = field(default_factory=list)
    # Amounts of something else, which grow too: "or 1 tsp dried", "plus 2 tbsp for the tin".
    asides: list[Figure] = field(default_factory=list)
    unit: Unit | None = None
    each: Amount | None = None
    # The whole amount as one weight or volume, where the line gives a better one than its first.
    total: Amount | None = None
    size: str | None = None
    tinned: bool = False
    name_start: int = 0


def _read_number(scan: Scan, at: int) -> tuple[Fraction, int]:
    """Read "2", "2 1/2", "2-1/2", "two and a half" or "half a dozen"."""
    words, roles = scan.words, scan.roles
    value = words[at].number or Fraction(0)
    end = ahead = at + 1
    while roles[ahead] in ("dash", "and", "article"):
        ahead += 1
    if roles[ahead] == "number" and (following := words[ahead].number):
        if words[ahead].key == "dozen":
            return value * following, ahead + 1
        is_fraction = following < 1 and "." not in words[ahead].text
        if is_fraction and words[ahead].key in ("half", "third", "quarter") and ahead == end:
            return (value * following if words[at].text.isalpha() else value), ahead + 1
        # "Two ½-pound steaks" are not 2½.
        if is_fraction and value.denominator == 1 and (words[at].text.isdigit() or ahead > end):
            return value + following, ahead + 1
    return value, end


def _read_figure(scan: Scan, start: int) -> Figure | None:
    """The figure at `start`, unless it is a percentage, a temperature or a time."""
    words, roles = scan.words, scan.roles
    quantity, at = _read_number(scan, start)
    upper = None
    link = at + (roles[at] == "dash" and roles[at + 1] in ("to", "or"))
    if roles[link] in ("dash", "to", "or") and roles[link + 1] == "number":
        other, end = _read_number(scan, link + 1)
        if other > quantity:
            upper, at = other, end
    number_end = at
    while roles[at] in ("dash", "size"):
        at += 1
    if roles[at] == "end":
        return Figure(quantity, upper, None, start, number_end, number_end)
    key, unit = words[at].key, words[at].unit if roles[at] == "unit" else None
    if key in _NOT_AMOUNTS and roles[at] != "food":
        return None
    if key in ("fl", "fluid"):
        at += 1 + (roles[at + 1] == "junk")
        unit = UNITS["fl oz"] if roles[at] == "unit" else None
    elif key in ("in", '"', "”", "″"):
        unit = UNITS["inch"]
    return Figure(quantity, upper, unit, start, number_end, at + 1 if unit else number_end)


def bracket_end(scan: Scan, at: int) -> int:
    """The place after the bracket that closes the one at `at`."""
    depth = 0
    while scan.roles[at] != "end":
        depth += (scan.roles[at] == "open") - (scan.roles[at] == "close")
        at += 1
        if depth == 0:
            break
    return at


def _figures_between(scan: Scan, at: int, end: int) -> list[Figure]:
    figures = []
    while at < end:
        figure = _read_figure(scan, at) if scan.roles[at] == "number" else None
        if figure:
            figures.append(figure)
        at = figure.end if figure else at + 1
    return figures


def _restate(scan: Scan, measure: Measure, figure: Figure, *, per_item: bool) -> None:
    """Take in a further figure: a pack size, an addition or the same amount in other units."""
    first, last, unit = measure.figures[0], measure.figures[-1], figure.unit
    if unit is None or unit.dimension == "length":
        return
    if not unit.is_measure:
        measure.tinned |= unit.name == "tin"
        return
    is_count = first.unit is None or not first.unit.is_measure
    if is_count and per_item and not measure.total:
        measure.each = figure.amount
        measure.total = figure.amount.times(first.quantity)
    elif not measure.each:
        is_addition = scan.roles[figure.start - 1] in ("plus", "and") or (
            last.end == figure.start and last.unit is not None and last.unit.name in ("lb", "kg")
        )
        so_far = measure.total or first.amount
        if not is_addition:
            if so_far.unit is None or _precision(unit) > _precision(UNITS[so_far.unit]):
                measure.total = figure.amount
        elif last is first and len(merged := add((so_far,), figure.amount, None)) == 1:
            measure.total = merged[0]
        measure.figures.append(figure)


def _precision(unit: Unit) -> int:
    return 2 if unit.dimension == "mass" else int(unit.is_measure)


def _read_opening(scan: Scan, at: int) -> Measure:
    """Read everything that stands before the food's name."""
    words, roles = scan.words, scan.roles
    measure = Measure()
    article = None
    while True:
        role = roles[at]
        if role == "number" and (figure := _read_figure(scan, at)):
            if measure.figures:
                _restate(scan, measure, figure, per_item=True)
            else:
                measure.figures.append(figure)
                measure.unit = figure.unit
            if roles[figure.number_end] == "size":
                measure.size = _SIZES.get(words[figure.number_end].key)
            at = figure.end
        elif role == "unit" and (unit := words[at].unit) and roles[at + 1] != "end":
            measure.tinned |= unit.name == "tin"
            if measure.unit is None or (
                measure.unit.dimension == "length" and unit.name != "piece"
            ):
                measure.unit = unit
            at += 1
        elif role == "open" and roles[end := bracket_end(scan, at)] != "end":
            per_item = not _says(scan, at, end, "total") and (
                roles[at - 1] != "size" or roles[end] == "unit"
            )
            for inner in _figures_between(scan, at, end) if measure.figures else ():
                _restate(scan, measure, inner, per_item=per_item and roles[at + 1] != "about")
            at = end
        elif role == "descriptor" and roles[at + 1] == "unit" and "food" in roles[at:]:
            at += 1  # "a good pinch", "2 thin slices"
        elif role in _BEFORE_THE_NAME or (
            role in ("plus", "or", "and", "to") and roles[at + 1] in ("number", "size")
        ):
            if role == "size":
                measure.size = _SIZES.get(words[at].key, measure.size)
            elif role == "article" and roles[at + 1] not in ("about", "unit"):
                article = at
            at += 1
        else:
            break
    is_one = article is not None and "of" not in roles[article : at + 3]
    if article is not None and is_one and not measure.figures and measure.unit is None:
        measure.figures.append(Figure(_ONE, None, None, article, article + 1, article + 1))
    measure.name_start = at
    return measure


def _says(scan: Scan, start: int, end: int, *keys: str) -> bool:
    return any(word.key in keys for word in scan.words[start:end])


def read_measure(scan: Scan, start: int = 0) -> Measure:
    measure = _read_opening(scan, start)
    roles = scan.roles
    if "number" in roles[measure.name_start :]:
        for figure in _figures_between(scan, measure.name_start, len(scan.words)):
            if measure.asides or _is_aside(scan, measure, figure):
                if measure.figures and _grows(scan, figure):
                    measure.asides.append(figure)
            elif measure.figures:
                per_item = _says(scan, figure.start - 3, figure.end + 5, "each", "apiece")
                _restate(scan, measure, figure, per_item=per_item)
            elif _can_trail(scan, figure):
                trailing = _read_opening(scan, figure.start)
                trailing.name_start, trailing.size = measure.name_start, measure.size
                measure = trailing
                break
    measure.tinned |= measure.unit is not None and measure.unit.name == "tin"
    return measure


def _is_aside(scan: Scan, measure: Measure, figure: Figure) -> bool:
    """Whether a figure after the name is about something else: "or 1 tsp dried", "cut in 4"."""
    before = scan.roles[measure.name_start : figure.start]
    return not {"or", "plus", "stop", "to", "and"}.isdisjoint(before[-2:]) or "or" in before[-4:]


def _grows(scan: Scan, figure: Figure) -> bool:
    if figure.unit:
        return figure.unit.is_measure and scan.roles[figure.start - 1] != "stop"
    return scan.roles[figure.start - 1] in ("or", "plus", "and")


def _can_trail(scan: Scan, figure: Figure) -> bool:
    """ "Eggs (6)" gives an amount. "Stock (made from 1 cube)" and "(p. 145)" do not."""
    if figure.unit and figure.unit.dimension == "length":
        return False
    before, after = scan.roles[: figure.start], scan.roles[figure.end :]
    is_page = scan.excerpt(max(figure.start - 2, 0), figure.start) in ("p.", "pp.")
    return "stop" not in before and not is_page and ("food" not in after or "open" not in before)
