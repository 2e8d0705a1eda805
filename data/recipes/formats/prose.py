"""A recipe as a person writes it out, with or without headings and Markdown."""

import re
from dataclasses import dataclass
from itertools import filterfalse, pairwise

from data.lines.reader import line_reader
from data.recipes.cells import BULLET, Record, heading, items_of, without_bullet
from data.recipes.fields import INGREDIENT_SEPARATORS, field_for, make_recipe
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
_FACT = re.compile(r"\W{0,6}([a-z ]{3,20}?)(?: ?: ?| (?=\d))(.{1,100})", re.I)
_FACT_FIELDS = ("servings", "minutes", "prep_minutes", "cook_minutes", "difficulty", "cuisine")
_HEAT_OR_HANDWORK = (
    "bake beat blanch blend blitz boil braise chill chop combine cook dice dissolve drain fold fry "
    "grate grill grind heat knead marinate mash melt microwave mix peel poach pour preheat roast "
    "saute sauté sear shake sift simmer slice soak spread sprinkle steam stir toast toss whisk whip"
).replace(" ", "|")
_COOKING = re.compile(rf"\b(?:{_HEAT_OR_HANDWORK})\b", re.I)
_IMPERATIVE = re.compile(
    rf"(?:{_HEAT_OR_HANDWORK}|add|arrange|bring|brown|cover|crack|cut|leave|let|make|place|put|"
    r"remove|rinse|roll|season|serve|set|take|wash|warm|first|then|next|now|meanwhile|in an?)\b",
    re.I,
)
_JOINING_WORD = re.compile(r"\b(?:the|a|an|until|in|into|for|with|to|then|it|them|all|well)\b|\.$")
_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞]")
_ASKS_THE_BOT = re.compile(r"\b(?:something|anything|pantry|shopping|groceries|to buy)\b|\?", re.I)
_INLINE_MARKUP = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|\[([^\[\]]*)\]\([^()]*\)|\*\*|__|`|\[[ xX]\]")
_EMPHASIS = re.compile(r"(?<![\w*])[*_](?=\S)([^*_]{1,200})[*_](?!\w)")
_RULE = re.compile(r"[\s|:=*_-]{3,}")


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    is_heading: bool
    is_listed: bool
    is_indented: bool
    follows_gap: bool

    @property
    def has_amount(self) -> bool:
        return bool(_AMOUNT.match(self.text))

    @property
    def is_step(self) -> bool:
        """Neither "Roast beef" nor "Brown sugar, for the top" is."""
        if self.has_amount or self.is_heading:
            return False
        clause = self.text.partition(",")[0]
        words = len(self.text.split())
        if _IMPERATIVE.match(self.text):
            return bool(_JOINING_WORD.search(clause)) or words > 5 or self.text.endswith(".")
        return words > 8 and self.text.endswith((".", "!"))


def _lines(text: str) -> list[_Line]:
    lines = []
    written = ["", *text.splitlines(), ""]
    for (before, raw), after in zip(pairwise(written), written[2:], strict=False):
        is_underlined = bool(_RULE.fullmatch(after) and after.strip())
        if _RULE.fullmatch(raw) or (is_underlined and "|" in after):  # a rule or a table's header
            continue
        line = raw.strip()
        is_bold = line.startswith("**") and line.rstrip(":").endswith("**")
        plain = _EMPHASIS.sub(r"\1", _INLINE_MARKUP.sub(r"\1", line)).lstrip("#> ")
        plain = plain.replace("|", " ").strip() if plain.startswith("|") else plain
        is_listed = bool(BULLET.match(plain))
        is_heading = line.startswith("#") or (not is_listed and (is_bold or is_underlined))
        if plain := without_bullet(plain):
            lines.append(_Line(plain, is_heading, is_listed, raw[0].isspace(), not before.strip()))
    return lines


def _section_named(line: _Line) -> tuple[str, str] | None:
    """The section that a line opens, and what follows its colon."""
    found = _SECTION.fullmatch(line.text)
    name = next((name for name in _SECTIONS if found[name]), None) if found else None
    if not found or not name:
        return None
    is_aside = name == "other" and found["rest"]  # "Note: ..." leaves the section open
    return (
        None if is_aside or (line.is_listed and not found["rest"]) else (name, found["rest"] or "")
    )


def has_heading(text: str, section: str = "ingredients") -> bool:
    return any(named[0] == section for named in map(_section_named, _lines(text)) if named)


def _is_title(lines: list[_Line]) -> bool:
    first, second = lines[0], lines[min(1, len(lines) - 1)]
    if _section_named(first) or first.is_listed or len(first.text) > 120:
        return False
    if first.is_heading or second.is_listed or second.follows_gap or _section_named(second):
        return True
    # Taking a list's first food for its title would hide that food from allergy checks.
    return not ((first.has_amount or not second.has_amount) and _names_food(first))


def _names_food(line: _Line) -> bool:
    ingredient = line_reader().read(line.text)
    return ingredient.food is not None and ingredient.understood


def read_prose(text: str, is_titled: bool = False) -> Record:
    """A record whose ingredients or steps are empty if the text is no recipe."""
    lines = _lines(text)
    record: Record = {}
    if lines and not is_titled and _is_title(lines):
        record["title"] = re.sub("(?i)^(?:title|recipe)(?: for|:) ", "", lines.pop(0).text).rstrip(
            ":"
        )
    sections: dict[str, list[_Line]] = {"opening": []}
    current = "opening"
    for line in lines:
        if fact := _fact(line) if current != "steps" else None:
            record |= fact
        elif named := _section_named(line):
            current, rest = named
            separators = INGREDIENT_SEPARATORS if current != "steps" else ()
            inline = [
                _Line(item, False, True, False, False) for item in items_of(rest, *separators)
            ]
            sections.setdefault(current, []).extend(inline)
        else:
            sections[current].append(line)
    ingredients, steps = _ingredients_and_steps(sections)
    return record | {
        "ingredients": [
            heading(line.text) if line.is_heading else line.text for line in ingredients
        ],
        "steps": _unwrapped(steps),
        "equipment": [line.text for line in sections.get("equipment", [])],
    }


def _fact(line: _Line) -> Record | None:
    """Such as "Serves 4" or "Prep time: 10 min", but not "Cook 200 g of rice"."""
    found = _FACT.fullmatch(line.text)
    known = field_for(found[1]) if found else None
    if not found or not known or known[0] not in _FACT_FIELDS or len(found[2].split()) > 8:
        return None
    return {known[0]: found[2]} if ":" in line.text or len(found[2].split()) < 4 else None


def _ingredients_and_steps(sections: dict[str, list[_Line]]) -> tuple[list[_Line], list[_Line]]:
    ingredients, steps = sections.get("ingredients"), sections.get("steps")
    if ingredients is None:
        opening = sections["opening"]
        start = next((at for at, line in enumerate(opening) if not line.is_step), len(opening))
        ingredients = opening[start:]
    if steps is None:
        end = next((at for at, line in enumerate(ingredients) if line.is_step), len(ingredients))
        ingredients, steps = ingredients[:end], ingredients[end:]
        is_method = any(_COOKING.search(line.text) for line in steps)
        if not is_method or ("ingredients" not in sections and len(ingredients) < 2):
            return ingredients + steps, []
    # A second list, such as the icing's, may come after the first steps.
    late = list(filter(_is_ingredient, steps))
    return ingredients + late, list(filterfalse(_is_ingredient, steps))


def _is_ingredient(line: _Line) -> bool:
    is_wrapped = line.is_indented and not line.is_listed
    is_brief = len(line.text.split()) < 10 and not line.text.endswith(".")
    return line.has_amount and is_brief and not is_wrapped and _names_food(line)


def _unwrapped(lines: list[_Line]) -> list[str]:
    steps: list[list[str]] = []
    for line in lines:
        is_new = line.is_listed or line.is_heading or line.follows_gap
        if not steps or is_new or not (line.is_indented or line.text[0].islower()):
            steps.append([])
        steps[-1].append(heading(line.text) if line.is_heading else line.text)
    return list(map(" ".join, steps))


def recipe_from_text(text: str) -> Recipe | None:
    """A recipe pasted in chat, or None for anything else, such as a list of foods.

    Raises BadRecipeError for a recipe that is past the limits.
    """
    record = read_prose(text)
    if not record["ingredients"] or not record["steps"]:
        return None
    is_request = _ASKS_THE_BOT.search(" ".join([record.get("title", ""), *record["steps"]]))
    if is_request and not has_heading(text, "steps"):
        return None
    return make_recipe({"title": UNTITLED} | record)
