"""schema.org recipes, as web pages and Nextcloud Cookbook hold them."""

from collections.abc import Iterator
from typing import Any

from data.recipes.cells import Record, items_of, list_of, record_of, text_of
from data.recipes.fields import read_servings

_DEEPEST = 8


def _is_recipe(node: Record) -> bool:
    kinds = map(text_of, list_of(node.get("@type")))
    return any(kind.lower().rpartition("/")[2] == "recipe" for kind in kinds)


def recipes_in(value: Any, depth: int = 0) -> Iterator[Record]:
    """Recipe nodes, alone or in a graph, without the ones that a page only mentions."""
    if isinstance(value, dict) and _is_recipe(value):
        yield value
    elif isinstance(value, dict | list) and depth < _DEEPEST:
        inner = (
            [v for k, v in value.items() if k != "mentions"] if isinstance(value, dict) else value
        )
        for each in inner:
            yield from recipes_in(each, depth + 1)


def _steps(value: Any) -> list[str]:
    if isinstance(value, list):
        return [step for each in value for step in _steps(each)]
    if not isinstance(value, dict):
        return list(items_of(value))
    node = record_of(value)
    texts = (_steps(node.get(key)) for key in ("itemlistelement", "text", "description", "name"))
    return next(filter(None, texts), [])


def _servings(yields: list[Any]) -> int | None:
    """Sites give the bare number first and what it counts last: ["1", "1 loaf"]."""
    return read_servings(yields[-1]) if yields else None


def recipe(node: Record) -> Record:
    rating = record_of(node.get("aggregaterating"))
    page = node.get("mainentityofpage")
    is_out_of_five = text_of(rating.get("bestrating")) in ("", "5")
    return {
        "title": node.get("name") or node.get("headline"),
        "ingredients": node.get("recipeingredient") or node.get("ingredients"),
        "steps": _steps(node.get("recipeinstructions")),
        "servings": _servings(list_of(node.get("recipeyield"))),
        "minutes": node.get("totaltime"),
        "prep time": node.get("preptime"),
        "cook time": node.get("cooktime"),
        "equipment": node.get("tool"),
        "cuisine": next(iter(items_of(node.get("recipecuisine"), ",")), None),
        "tags": [
            tag for key in ("recipecategory", "keywords") for tag in items_of(node.get(key), ",")
        ],
        # Nextcloud keeps the photo beside the recipe.
        "image": node.get("image") or "full.jpg",
        "url": node.get("url") or (record_of(page).get("id") if isinstance(page, dict) else page),
        "source": node.get("author"),
        "licence": node.get("license"),
        "rating": rating.get("ratingvalue") if is_out_of_five else None,
        "rating_count": rating.get("ratingcount") or rating.get("reviewcount"),
    }
