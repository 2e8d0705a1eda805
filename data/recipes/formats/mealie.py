"""Mealie: one recipe as any version exports it, or the database of a whole backup."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from data.recipes.cells import (
    Record,
    heading,
    ingredient_line,
    items_of,
    list_of,
    positive_number,
    record_of,
    text_of,
)


def _lines(value: Any) -> list[Any]:
    if not isinstance(value, dict):
        return [value]
    row = record_of(value)
    food, quantity = row.get("food") or row.get("referencedrecipe"), row.get("quantity")
    if food or row.get("unit"):
        line = ingredient_line(quantity, row.get("unit"), food, row.get("note"))
    else:
        # An unparsed line is all in the note, beside a quantity of 1 that means nothing.
        is_counted = quantity != 1 and not row.get("disableamount")
        line = ingredient_line(quantity if is_counted else None, None, row.get("note"))
    return [heading(row.get("title")), line or row.get("originaltext") or row.get("display")]


def recipe(record: Record) -> Record:
    steps = list_of(record.get("recipeinstructions"))
    makes = (
        f"{text_of(record.get('recipeyieldquantity') or '')} {text_of(record.get('recipeyield'))}"
    )
    return {
        "title": record.get("name"),
        "ingredients": [_lines(row) for row in list_of(record["recipeingredient"])],
        "steps": [step.get("text") if isinstance(step, dict) else step for step in steps],
        "servings": record.get("recipeservings") or makes,
        "minutes": record.get("totaltime"),
        "prep time": record.get("preptime"),
        "cook time": record.get("performtime") or record.get("cooktime"),
        "equipment": _names(record.get("tools")),
        "tags": _names(record.get("recipecategory")) + _names(record.get("tags")),
        "image": record.get("photo", "images/original"),
        "url": record.get("orgurl"),
        "rating": record.get("rating"),
    }


def _names(value: Any) -> tuple[str, ...]:
    return items_of([text_of(each) for each in list_of(value)])


def is_backup(value: Record) -> bool:
    return "recipes" in value and "recipes_ingredients" in value


def recipes_in_backup(tables: Record) -> Iterator[Record]:
    """Join the tables into recipes as an export would hold them."""

    def rows(table: str) -> list[Record]:
        return [row for row in list_of(tables.get(table)) if isinstance(row, dict)]

    def names(table: str) -> dict[str, Any]:
        return {str(row.get("id")): row.get("name") for row in rows(table)}

    def by_recipe(table: str) -> dict[str, list[Record]]:
        groups = defaultdict(list)
        for row in sorted(rows(table), key=lambda row: positive_number(row.get("position")) or 0):
            groups[str(row.get("recipe_id"))].append(row)
        return groups

    foods, units, titles = names("ingredient_foods"), names("ingredient_units"), names("recipes")
    ingredients, steps = by_recipe("recipes_ingredients"), by_recipe("recipe_instructions")
    tags, taggings = names("tags"), by_recipe("recipes_to_tags")
    for row in rows("recipes"):
        key = str(row.get("id"))
        for line in ingredients[key]:
            line["food"] = foods.get(str(line.get("food_id")))
            line["unit"] = units.get(str(line.get("unit_id")))
            line["referenced_recipe"] = titles.get(str(line.get("referenced_recipe_id")))
        yield (
            {"slug": None}
            | row
            | {
                "recipe_ingredient": ingredients[key],
                "recipe_instructions": steps[key],
                "tags": [tags.get(str(tagging.get("tag_id"))) for tagging in taggings[key]],
                "photo": f"data/recipes/{_dashed(key)}/images/original",
            }
        )


def _dashed(uuid: str) -> str:
    """SQLite holds ids without the dashes that folders have."""
    digits = uuid.replace("-", "")
    return "-".join((digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]))
