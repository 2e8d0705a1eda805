"""The real collections, which are not part of the repository."""

import gzip
import json
import re
import zlib
from collections import Counter

import pytest

from data.recipes.recipe import Recipe
from data.recipes.sources import read_source


def recipes_in(path):
    return [each for each in read_source(path) if isinstance(each, Recipe)]


@pytest.mark.parametrize(
    ("name", "distinct", "bad", "having"),
    [
        ("wikibooks.json.gz", 3128, 1, {"difficulty": 955, "url": 3128, "licence": 3128}),
        ("public-domain-recipes.tar.gz", 410, 0, {"steps": 410, "licence": 410}),
        ("archive-73k.jsonl.xz", 73_239, 83, {"url": 73_239}),
        ("bbc-good-food", 2168, 0, {"minutes": 2168}),
        ("jamie-oliver", 856, 1, {"difficulty": 856, "steps": 0}),
        ("epicurious", 3200, 0, {"image": 3200, "steps": 3200}),
        # Five ratings join, and one of them is a 0.
        ("food-com", 1000, 0, {"rating": 4, "steps": 1000}),
        ("allnigerianrecipes.json", 220, 0, {"steps": 200}),
        ("export-formats/mealie.zip", 3, 0, {"steps": 3, "url": 3}),
        ("export-formats/nextcloud.zip", 3, 0, {"steps": 3, "minutes": 3}),
        ("export-formats/paprika.zip", 5, 0, {"steps": 5, "servings": 5}),
        ("export-formats/tandoor.zip", 1, 0, {"steps": 1}),
        ("export-formats/cooklang", 36, 0, {"steps": 36}),
    ],
)
def test_counts(shared, name, distinct, bad, having):
    results = list(read_source(shared / "recipes" / name))
    recipes = {each.id: each for each in results if isinstance(each, Recipe)}.values()
    assert (len(recipes), sum(not isinstance(each, Recipe) for each in results)) == (distinct, bad)
    assert {field: sum(bool(getattr(r, field)) for r in recipes) for field in having} == having


def test_bbc_difficulty_labels(shared):
    levels = {each.id: each.difficulty for each in recipes_in(shared / "recipes/bbc-good-food")}
    assert Counter(levels.values()) == {"easy": 1945, "moderate": 197, "challenging": 26}


def test_no_wiki_markup_remains(shared):
    recipes = recipes_in(shared / "recipes/wikibooks.json.gz")
    markup = re.compile(r"''|\[\[|\]\]|\{\{|\}\}|</?[a-z]+\W*>|&\w+;|\(\)|^[*#]")
    assert not [line for r in recipes for line in r.ingredients + r.steps if markup.search(line)]


def holds_a_whole_recipe(value):
    if isinstance(value, list):
        return any(map(holds_a_whole_recipe, value))
    if not isinstance(value, dict):
        return False
    ingredients = value.get("recipeIngredient") or value.get("ingredients")
    is_whole = value.get("name") and ingredients and value.get("recipeInstructions")
    return bool(is_whole) or holds_a_whole_recipe(list(value.values()))


def test_json_ld_yield(shared, tmp_path):
    """The reader was written against the sites with an even checksum; the rest are held out."""
    whole, read = Counter(), Counter()
    with gzip.open(shared / "recipes/export-formats/schema-org-jsonld.jsonl.gz") as file:
        samples = [each for each in map(json.loads, file) if holds_a_whole_recipe(each["jsonld"])]
    for sample in samples:
        (tmp_path / "block").write_text(json.dumps(sample["jsonld"]))
        half = "held out" if zlib.crc32(sample["host"].encode()) % 2 else "tuning"
        whole[half] += 1
        read[half] += any(recipe.steps for recipe in recipes_in(tmp_path / "block"))
    print(f"read {dict(read)} of {dict(whole)}")
    assert whole.total() > 850
    assert all(read[half] >= 0.97 * whole[half] for half in whole)
