"""The starter cookbook; docs/cookbook.md gives its format."""

import tomllib
from functools import cache
from pathlib import Path

from data.recipes.fields import make_recipe
from data.recipes.recipe import Recipe, digest

FOLDER = Path(__file__).parent.parent / "cookbook"
SOURCE = "Larder's starter cookbook: model-written, not kitchen-tested"


@cache
def cookbook() -> dict[str, Recipe]:
    recipes = []
    for path in sorted(FOLDER.glob("*.toml")):
        book = tomllib.loads(path.read_text(encoding="utf-8"))
        for entry in book["recipe"]:
            shared = {"id": digest(entry["title"]), "cuisine": book["cuisine"], "source": SOURCE}
            recipes.append(make_recipe(entry | shared))
    return {recipe.id: recipe for recipe in recipes}
