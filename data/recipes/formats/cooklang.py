"""Cooklang, where ingredients are marked within the steps: "Add @olive oil{2%tbsp}"."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from data.recipes.cells import Record, ingredient_line
from data.recipes.document import Document, Row
from data.recipes.fields import by_field
from data.recipes.formats.front_matter import split_front_matter

_COMMENT = re.compile(r"\[-(?:(?!\[-).)*?-\]|(?<!-)--(?!-)[^\n]*", re.S)
_METADATA = re.compile(r"^>>([^:\n]*):(.*)$", re.M)
_SECTION_OR_NOTE = re.compile(r"^[=>].*$", re.M)
_MARK = re.compile(
    r"(?P<kind>[@#~])(?P<modifiers>[@&?+-]{0,3})"
    r"(?:(?P<words>(?! )[^@#~{}\n]{0,100})\{(?P<amount>[^{}]{0,100})\}"
    r"(?:\((?P<note>[^()]{0,200})\))?"
    r"|(?P<word>[^\W\d][\w'’-]*))"
)
_MEASURED_INGREDIENT = re.compile(r"(?<!\w)@\w[^@{}\n]{0,60}\{[^{}]{0,30}\}")


def is_cooklang(opening: str, suffix: str) -> bool:
    return suffix == ".cook" or bool(_MEASURED_INGREDIENT.search(opening))


def read(document: Document) -> Iterator[Row]:
    name = PurePath(document.name).stem
    yield "", {"title": name, "image": name} | _record(document.text(document.limits.page_bytes))


def _record(text: str) -> Record:
    fields, text = split_front_matter(text)
    fields |= {key: value.strip() for key, value in _METADATA.findall(text)}
    ingredients: list[str] = []
    equipment: list[str] = []

    def in_words(mark: re.Match[str]) -> str:
        name = (mark["words"] or mark["word"] or "").lstrip("./").strip()
        quantity, _, unit = (mark["amount"] or "").partition("%")
        quantity = quantity.partition("|")[0].strip("=* ")
        if mark["kind"] == "~":
            return f"{quantity} {unit}".strip() or name
        if mark["kind"] == "#":
            equipment.append(name)
            return name
        line = ingredient_line(quantity, unit, name, mark["note"])
        ingredients.append(f"{line} (optional)" if "?" in mark["modifiers"] else line)
        return name

    text = _SECTION_OR_NOTE.sub("", _COMMENT.sub("", text))
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    steps = [_MARK.sub(in_words, paragraph) for paragraph in paragraphs]
    found = {
        "ingredients": ingredients,
        "steps": steps,
        "equipment": list(dict.fromkeys(equipment)),
    }
    return by_field(fields) | found
