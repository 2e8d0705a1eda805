"""Lines of a written-out recipe, freed of Markdown, and what each looks like."""

import re
from dataclasses import dataclass
from itertools import pairwise

from data.lines.reader import MAX_LINE_LENGTH, line_reader
from data.recipes.cells import BULLET, without_bullet

_VERBS = (
    "bake|beat|blanch|blitz|boil|braise|chill|combine|cook|dissolve|drain|fold|grate|grind|heat|"
    "knead|marinate|poach|pour|preheat|saut[eé]|sear|sift|simmer|soak|toss|whisk|(?<!stir.)fry"
)
# These also open names of foods, as in "roast beef", so they count only with more of a sentence.
_VERBS_OR_FOODS = (
    "blend|chop|dice|grill|mash|melt|microwave|mix|peel|roast|shake|slice|spread|sprinkle|steam|"
    "stir|toast|whip"
)
_COOKING = re.compile(
    rf"\b(?:{_VERBS})\b|\b(?:{_VERBS_OR_FOODS}) (?:the|it|them|all|everything|\d)"
    rf"|\b(?:{_VERBS_OR_FOODS})\b.{{0,200}}\b(?:until|together|into|and|well|in|min\w*)\b",
    re.I,
)
_IMPERATIVE = re.compile(
    rf"(?:{_VERBS}|{_VERBS_OR_FOODS}|add|arrange|bring|brown|cover|crack|cut|leave|let|make|place|"
    r"put|remove|rinse|roll|season|serve|set|take|wash|warm|first|then|next|now|in an?)\b",
    re.I,
)
_JOINING_WORD = re.compile(r"\b(?:the|a|an|until|in|into|for|with|to|then|it|them|all|well)\b")
_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞]")
_INLINE_MARKUP = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|\[([^\[\]]*)\]\([^()]*\)|\*\*|__|`|\[[ xX]\]")
_EMPHASIS = re.compile(r"(?<![\w*])[*_](?=\S)([^*_]{1,200})[*_](?!\w)")
_RULE = re.compile(r"[\s|:=*_-]{3,}")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    is_heading: bool = False
    is_listed: bool = False
    is_indented: bool = False
    follows_gap: bool = False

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
            is_clause = words > 5 or self.text.endswith(".") or _JOINING_WORD.search(clause)
            return bool(is_clause or _COOKING.match(self.text))
        return words > 8 and self.text.endswith((".", "!")) and self.tells_how_to_cook

    @property
    def tells_how_to_cook(self) -> bool:
        return bool(_COOKING.search(self.text))

    @property
    def is_sentence(self) -> bool:
        return (
            not (self.is_listed or self.is_heading or self.has_amount)
            and len(self.text.split()) > 8
        )

    @property
    def mentions_food(self) -> bool:
        """A line that is too long to look through may well."""
        is_too_long = len(self.text) > MAX_LINE_LENGTH
        return is_too_long or bool(line_reader().scanner.scan(self.text).mentions)

    @property
    def names_food(self) -> bool:
        ingredient = line_reader().read(self.text)
        return ingredient.food is not None and ingredient.understood

    @property
    def is_bare_food(self) -> bool:
        """Such as "sesame seeds", but not "Butter the tin"."""
        if self.is_heading or len(self.text) > MAX_LINE_LENGTH or self.text.endswith("."):
            return False
        return set(line_reader().scanner.scan(self.text).roles) - {"and", "end"} == {"food"}

    @property
    def is_measured_food(self) -> bool:
        is_wrapped = self.is_indented and not self.is_listed
        is_brief = len(self.text.split()) < 10 and not self.text.endswith(".")
        return self.has_amount and is_brief and not is_wrapped and self.mentions_food


def written_lines(text: str) -> list[Line]:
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
            lines.append(Line(plain, is_heading, is_listed, raw[0].isspace(), not before.strip()))
    return lines
