"""Rewrite a line for more or fewer servings, leaving pack sizes, lengths and heats alone."""

from fractions import Fraction

from data.lines.amounts import write_number
from data.lines.inflection import plural, singular
from data.lines.measures import Figure, Measure
from data.lines.names import name_places
from data.lines.reader import MAX_LINE_LENGTH, LineReader, locate_measure
from data.lines.scanner import Scan, tidy

_SHORTEST_SPELLED_OUT = {"cup", "can", "tin", "jar", "bag", "box", "pot", "ear", "rib"}
_ABBREVIATIONS = {"tbsp", "tblsp", "tbls", "tspn", "tbspn", "floz"}


def scale_line(reader: LineReader, line: str, factor: Fraction) -> str:
    text = tidy(line)
    if factor == 1 or len(text) > MAX_LINE_LENGTH:
        return text
    scan = reader.scanner.scan(text)
    _, measure = locate_measure(scan)
    edits = {}
    for figure in (*measure.figures, *measure.asides):
        edits[scan.span(figure.start, figure.number_end)] = _scaled_number(figure, factor)
        noun = _counted_word(scan, measure, figure)
        most = figure.upper or figure.quantity
        if noun is not None and (most > 1) != (most * factor > 1):
            inflect = plural if most * factor > 1 else singular
            edits[scan.span(noun, noun + 1)] = inflect(scan.words[noun].text)
    for (start, end), replacement in sorted(edits.items(), reverse=True):
        text = text[:start] + replacement + text[end:]
    return text


def _scaled_number(figure: Figure, factor: Fraction) -> str:
    unit = figure.unit.name if figure.unit else None
    ends = (figure.quantity, figure.upper) if figure.upper else (figure.quantity,)
    return "–".join(write_number(end * factor, unit) for end in ends)


def _counted_word(scan: Scan, measure: Measure, figure: Figure) -> int | None:
    """The word that must agree with the number: "cups", "cloves" or "onions"."""
    if figure.unit:
        key = scan.words[figure.end - 1].key
        is_word = key in _SHORTEST_SPELLED_OUT or (len(key) > 3 and key not in _ABBREVIATIONS)
        return figure.end - 1 if is_word else None
    if figure is not measure.figures[0]:
        return None
    if measure.unit:
        opening = range(figure.end, measure.name_start)
        return next((at for at in opening if scan.words[at].unit is measure.unit), None)
    places, _ = name_places(scan, measure.name_start)
    if not places or "or" in scan.roles[places[0] : places[-1]]:
        return None
    return places[-1]
