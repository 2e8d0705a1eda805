"""Markdown and plain text files."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from data.recipes.cells import items_of
from data.recipes.document import Document, Row
from data.recipes.fields import by_field
from data.recipes.formats.front_matter import split_front_matter
from data.recipes.formats.prose import has_heading, read_prose

SUFFIXES = (".md", ".markdown")
_PUBLIC_DOMAIN = {"source": "publicdomainrecipes.com", "licence": "Public domain (Unlicense)"}
_IN_PUBLIC_DOMAIN_SET = re.compile(r"public-domain(?:-recipes[^/]*)?/content/[^/]*$")
_PHOTO = re.compile(r"!\[[^\[\]]*\]\(([^()\s]+)")
_TOP_HEADING = re.compile(r"^# (.*)", re.M)


def holds_recipe(opening: str) -> bool:
    return has_heading(opening) or bool(read_prose(opening)["steps"])


def read(document: Document) -> Iterator[Row]:
    fields, text = split_front_matter(document.text(document.limits.page_bytes))
    fields = by_field(fields)
    if _IN_PUBLIC_DOMAIN_SET.search(document.name.replace("\\", "/")):
        fields |= _PUBLIC_DOMAIN
    parts = _one_part_a_recipe(text)
    for number, part in enumerate(parts, 1):
        found = read_prose(part, is_titled="title" in fields and len(parts) == 1)
        found["image"] = photo[1] if (photo := _PHOTO.search(part)) else None
        found["ingredients"] = [*items_of(fields.get("ingredients")), *found["ingredients"]]
        record = {"title": PurePath(document.name).stem} | fields | by_field(found)
        yield f"recipe {number}" if len(parts) > 1 else "", record


def _one_part_a_recipe(text: str) -> list[str]:
    """Under a dish's own title, "## Sauce" is a part of it, and must keep its ingredients there."""
    titles = _TOP_HEADING.findall(text)
    is_book = not titles or (len(titles) == 1 and re.search("recipes|cookbook", titles[0], re.I))
    parts = re.split("(?m)^(?=## )" if is_book else "(?m)^(?=# )", text)
    if len(parts) == 1:
        return parts
    recipes: list[list[str]] = []
    for part in parts:
        title, _, body = part.partition("\n")
        if has_heading(body) and not re.match("#+ for the", title, re.I):
            recipes.append([])
        if recipes:
            recipes[-1].append(part)
    return list(map("".join, recipes)) if len(recipes) > 1 else [text]
