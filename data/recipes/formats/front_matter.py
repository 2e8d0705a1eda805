"""The YAML block that opens a Markdown or Cooklang file."""

import re

import yaml

from data.recipes.cells import BadRecipeError, Record

_BLOCK = re.compile(r"---[ \t]*\n(.{0,20000}?\n)??---[ \t]*(?:\n|$)", re.S)


def split_front_matter(text: str) -> tuple[Record, str]:
    """Its fields, and the rest of the text."""
    block = _BLOCK.match(text := text.lstrip())
    if not block:
        return {}, text
    try:
        # A few lines of aliases can stand for gigabytes.
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(block[1] or "")):
            raise BadRecipeError("its front matter uses YAML aliases")
        # Every value stays text: to other loaders, "1:15" is 75 and "No" is false.
        fields = yaml.load(block[1] or "", yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise BadRecipeError("its front matter is not valid YAML") from error
    return (fields, text[block.end() :]) if isinstance(fields, dict) else ({}, text)
