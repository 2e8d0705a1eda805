"""The Wikibooks Cookbook, in the two shapes that it is published in."""

import re
from typing import Any
from urllib.parse import quote, unquote

from data.recipes.cells import Record, items_of, list_of, record_of, text_of

_CREDIT = {"source": "Wikibooks Cookbook contributors", "licence": "CC BY-SA 4.0"}
_NAMESPACE = "Cookbook:"
_STEPS_SECTION = re.compile("procedure|preparation|direction|instruction|method|steps", re.I)
_MARKUP = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<ref\b[^<>]*/>|<ref\b[^<>]*>[^<]*(?:</ref>)?|<!--[^<>]*-->", ""),
        (r"\{\{[^{}]*(?:\}\}|$)|^\{\|.*|^\|\}", ""),
        (r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1"),
        (r"\[https?://[^\s\[\]]+ ([^\[\]]*)\]", r"\1"),
        (r"'{2,}|\[\[|\]\]|</?[a-z]+ ?/?>|^(?:thumb(?=[A-Z|])|[*#:;| ])+", ""),
        # Where a template held the metric amount: "1 can () soup", "(1 cup/)".
        (r" ?\([ /]*\)|/(?=\))", ""),
    )
)


def _plain(value: Any) -> list[str]:
    lines = []
    for line in items_of(list_of(value)):
        for pattern, replacement in _MARKUP:
            line = pattern.sub(replacement, line)
        lines += re.split(r" #\*+ ", line)
    return lines


def _page_url(page: str) -> str:
    return "https://en.wikibooks.org/wiki/" + quote(page.replace(" ", "_"), safe=":/(),'")


def is_keyed_by_page(value: Record) -> bool:
    return any(key.startswith(_NAMESPACE) for key in value)


def from_page(page: str, value: Any) -> Record:
    record = record_of(value)
    category = unquote(text_of(record.get("category"))).rpartition("Category:")[2]
    return _CREDIT | {
        "title": text_of(record.get("title")).removeprefix(_NAMESPACE),
        "url": _page_url(page) if page else None,
        "ingredients": _plain(record.get("ingredients")),
        "steps": _plain(record.get("steps")),
        "servings": record.get("servings"),
        "minutes": record.get("time"),
        "difficulty": record.get("difficulty"),
        "tags": [category.replace("_", " ")],
    }


def from_download(record: Record) -> Record:
    page = record_of(record["recipedata"])
    ingredients: list[Any] = []
    steps: list[Any] = []
    paragraphs: list[Any] = []
    for line in map(record_of, list_of(page.get("textlines"))):
        section, is_listed = text_of(line.get("section")), line.get("linetype") in ("ul", "ol")
        if "ingredient" in section.lower() and is_listed:
            ingredients.append(line.get("text"))
        elif _STEPS_SECTION.search(section):
            (steps if is_listed else paragraphs).append(line.get("text"))
    fields = {"title": page.get("title"), "ingredients": ingredients, "steps": steps or paragraphs}
    name = unquote(text_of(page.get("url")).partition("/wiki/")[2])
    return from_page(name, record_of(page.get("infobox")) | fields)
