"""A recipe as a person writes it out, with or without headings and Markdown."""

import re
from itertools import dropwhile, filterfalse

from data.recipes.cells import BadRecipeError, Record, heading, items_of
from data.recipes.fields import INGREDIENT_SEPARATORS, MAX_RECIPE_LENGTH, field_for, make_recipe
from data.recipes.formats.written_lines import Line, written_lines
from data.recipes.recipe import Recipe

UNTITLED = "Untitled recipe"
_SECTIONS = {
    "ingredients": r"(?:(?:dry|wet|the|main|other) )?ingr[eé]dient(?:e?s|i)?(?: list| needed)?"
    r"|(?:what )?you(?:['’]ll| will)? need|zutaten",
    "steps": r"(?:(?:prep|cooking|the) )?(?:method|directions?|instructions?|steps|procedure)"
    r"|pr[eé]paration|how to (?:make|cook|prepare)(?: it)?|what to do|zubereitung",
    "equipment": r"equipment|tools|(?:dishes/)?utensils(?: needed)?",
    "other": r"notes?|tips?|story|description|nutrition\w*|closing remarks|contribut\w+|sources?",
}
_SECTION = re.compile(
    r"\W{0,6}(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _SECTIONS.items())
    + r")(?: for [^:.]{1,40}| ?\([^()]{1,40}\))?(?:\W{0,4}$|\s*:\s*(?P<rest>.+))",
    re.I,
)
_ASIDES = ("equipment", "other")
_TITLE_LABEL = re.compile("^(?:title|recipe)(?: for|:) ", re.I)
_FACT = re.compile(r"\W{0,6}([a-z ]{3,20}?)(?: ?: ?| (?=\d))(.{1,100})", re.I)
_JUST_A_TIME = re.compile(r"(?:\d+ ?(?:min\w*|h\w*)\.? ?)+")
_FACT_FIELDS = ("servings", "minutes", "prep_minutes", "cook_minutes", "difficulty", "cuisine")
_ASKS_THE_BOT = re.compile(r"\b(?:something|anything|pantry|shopping|groceries|to buy)\b|\?", re.I)


def _section_named(line: Line) -> tuple[str, str] | None:
    """The section that a line opens, and what follows its colon."""
    found = _SECTION.fullmatch(line.text)
    if not found:
        return None
    name, rest = next(name for name in _SECTIONS if found[name]), found["rest"] or ""
    if name == "other" and rest:  # "Note: ..." is a line like any other
        return None
    return (name, rest) if rest or not line.is_listed else None


def has_heading(text: str, section: str = "ingredients") -> bool:
    return any(named[0] == section for named in map(_section_named, written_lines(text)) if named)


def _is_title(lines: list[Line]) -> bool:
    first, second = lines[0], lines[min(1, len(lines) - 1)]
    if _section_named(first) or first.is_listed or len(first.text) > 120:
        return False
    is_set_apart = second.is_listed or second.follows_gap or _is_introduction(second)
    if first.is_heading or is_set_apart or _section_named(second) or _fact(second):
        return True
    # Taking a list's first food for its title would hide that food from allergy checks.
    if first.has_amount:
        return not (first.names_food or first.is_measured_food)
    return second.has_amount or not first.names_food


def read_prose(text: str, is_titled: bool = False) -> Record:
    """A record whose ingredients or steps are empty if the text is no recipe."""
    if len(text) > MAX_RECIPE_LENGTH:
        raise BadRecipeError(f"it is past the limit of {MAX_RECIPE_LENGTH:,} characters")
    lines = written_lines(text)
    record: Record = {}
    if lines and not is_titled and _is_title(lines):
        record["title"] = _TITLE_LABEL.sub("", lines.pop(0).text).rstrip(":")
    sections: dict[str, list[Line]] = {"opening": []}
    current = main = "opening"
    for line in lines:
        if fact := _fact(line) if current != "steps" else None:
            record |= fact
        elif named := _section_named(line):
            name, rest = named
            inline = written_lines(rest) if name == "steps" else _split(rest)
            sections.setdefault(name, []).extend(inline)
            main = main if name in _ASIDES else name
            current = main if rest else name
        else:
            current = main if line.is_heading else current  # any heading ends an aside
            sections[current].append(line)
    ingredients, steps = _ingredients_and_steps(sections)
    return record | {
        "ingredients": list(map(_written, ingredients)),
        "steps": [" ".join(map(_written, step)) for step in _paragraphs(steps)],
        "equipment": [line.text for line in sections.get("equipment", [])],
    }


def _fact(line: Line) -> Record | None:
    """Such as "Serves 4" or "Prep time: 10 min", but not "Cook 200 g of rice"."""
    found = _FACT.fullmatch(line.text)
    known = field_for(found[1]) if found else None
    if found and found[1].lower() == "preparation" and _JUST_A_TIME.fullmatch(found[2]):
        return {"prep_minutes": found[2]}
    if not found or not known or known[0] not in _FACT_FIELDS or len(found[2].split()) > 8:
        return None
    return {known[0]: found[2]} if ":" in line.text or len(found[2].split()) < 4 else None


def _ingredients_and_steps(sections: dict[str, list[Line]]) -> tuple[list[Line], list[Line]]:
    opening, steps = sections["opening"], sections.get("steps")
    if "ingredients" in sections:
        ingredients = [line for line in opening if line.is_measured_food] + sections["ingredients"]
    else:
        ingredients = list(dropwhile(_is_introduction, opening))
    if steps is None:
        end = next((at for at, line in enumerate(ingredients) if line.is_step), len(ingredients))
        ingredients, steps = ingredients[:end], ingredients[end:]
        if not any(line.tells_how_to_cook for line in steps):
            return ingredients + steps, []
    if "ingredients" not in sections and len(ingredients) == 1:
        ingredients = _split(ingredients[0].text)
    # A second list, such as the icing's, may come after the first steps.
    may_be_food = (line for line in steps if line.is_listed or "steps" not in sections)
    bare = {line for line in may_be_food if line.is_bare_food}
    late = [line for line in steps if line in bare or line.is_measured_food]
    remarks = _remarks(ingredients) if steps else []
    return _without(ingredients, remarks) + late, remarks + _without(steps, late)


def _is_introduction(line: Line) -> bool:
    return line.is_sentence and line.text.endswith((".", "!", ":"))


def _split(text: str) -> list[Line]:
    return [Line(item, is_listed=True) for item in items_of(text, *INGREDIENT_SEPARATORS)]


def _remarks(ingredients: list[Line]) -> list[Line]:
    """Paragraphs beside a bulleted list, such as "Vary these amounts...", that name no food."""
    if not any(line.is_listed for line in ingredients):
        return []
    return [
        line
        for paragraph in _paragraphs(ingredients)
        if paragraph[0].is_sentence and not any(line.mentions_food for line in paragraph)
        for line in paragraph
    ]


def _without(lines: list[Line], unwanted: list[Line]) -> list[Line]:
    return list(filterfalse(set(unwanted).__contains__, lines))


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """Group each line with those that it wraps onto."""
    paragraphs: list[list[Line]] = []
    for line in lines:
        is_new = line.is_listed or line.is_heading or line.follows_gap
        runs_on = line.is_indented or (line.text[0].islower() and not line.is_step)
        if not paragraphs or is_new or not runs_on:
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _written(line: Line) -> str:
    return heading(line.text) if line.is_heading else line.text


def recipe_from_text(text: str) -> Recipe | None:
    """A recipe pasted in chat, or None for anything else, such as a list of foods.

    Raises BadRecipeError for a recipe that is past the limits.
    """
    record = read_prose(text)
    least = 1 if has_heading(text) else 2
    if len(record["ingredients"]) < least or not record["steps"]:
        return None
    is_request = _ASKS_THE_BOT.search(" ".join([record.get("title", ""), *record["steps"]]))
    if is_request and not has_heading(text, "steps"):
        return None
    return make_recipe({"title": UNTITLED} | record)
