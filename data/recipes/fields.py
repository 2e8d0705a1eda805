"""Turn loosely typed fields, under any of their usual names, into a Recipe."""

import ast
import html
import math
import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from data.errors import LarderError
from data.lines.scanner import tidy
from data.recipes.recipe import Recipe, digest

MAX_TITLE_LENGTH = 200
MAX_INGREDIENTS = 150
MAX_RECIPE_LENGTH = 60_000
MAX_SERVINGS = 500

# Earlier names win when a record has several.
_NAMES = {
    "id": "id",
    "title": "title recipename recipetitle name recipe dishname",
    "ingredients": "ingredients recipeingredient recipeingredients ingredientlist ingredient",
    "steps": "steps instructions directions method recipeinstructions procedure preparation",
    "servings": "servings serves portions recipeyield yield yields makes",
    "minutes": "minutes totaltime totalminutes time readyin duration",
    "prep_minutes": "preptime preparationtime prep",
    "cook_minutes": "cooktime cookingtime performtime",
    "equipment": "equipment tools tool",
    "cuisine": "cuisine recipecuisine",
    "course": "course mealtype",
    "difficulty": "difficulty difficult",
    "image": "image imageurl photo",
    "url": "url sourceurl link recipeurl recipeurls orgurl",
    "source": "source author",
    "licence": "licence license",
    "aliases": "aliases",
    "tags": "tags category categories recipecategory keywords",
    "dish": "dish",
    "rating": "rating",
    "rating_count": "ratingcount",
}
_FIELD_AND_RANK = {
    name: (field, rank)
    for field, names in _NAMES.items()
    for rank, name in enumerate(names.split())
}
_DIFFICULTIES = {
    "easy": "easy|very easy|simple|beginner|super easy|1|2",
    "moderate": "moderate|medium|intermediate|more effort|not too tricky|3",
    "challenging": "challenging|hard|difficult|advanced|a challenge|showing off|4|5",
}
_DIFFICULTY = {word: level for level, words in _DIFFICULTIES.items() for word in words.split("|")}
_TIMES = ("minutes", "prep_minutes", "cook_minutes")
_MINUTES_IN = {"d": 1440, "h": 60, "m": 1, "s": 0}
_DURATION = re.compile(
    r"(\d{1,5}(?: \d/[1-9]|[.,]\d+)?|\d/[1-9])\s*(?:[-–]\s*\d+\s*)?([dhms])", re.I
)
_MARKUP = re.compile(
    r"</?(?:a|b|i|p|br|em|strong|span|div|li|ul|ol|u|img|h\d)\b[^<>]{0,300}>", re.I
)
_BULLET = re.compile(r"(?:[-*•▢·]|\d{1,2}[.)]|step \d{1,2}[.:]?)\s+", re.I)


class BadRecipeError(LarderError):
    """A record that cannot be a recipe."""


@lru_cache(maxsize=1000)
def field_for(name: str) -> tuple[str, int] | None:
    """Which field a key or column holds, and its rank among that field's names."""
    return _FIELD_AND_RANK.get(re.sub(r"\(.*|[^a-z]", "", name.lower()))


def _by_field(record: Mapping[str, Any]) -> dict[str, Any]:
    found = [
        (known, value) for name, value in record.items() if value and (known := field_for(name))
    ]
    found.sort(key=lambda entry: -entry[0][1])
    return {field: value for (field, _), value in found}


def _text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return _text(value[0]) if value else ""
    if isinstance(value, dict):
        return _text(value.get("text") or value.get("name") or value.get("url"))
    text = "" if value is None else str(value)
    if "&" in text:
        text = html.unescape(text)
    return tidy(_MARKUP.sub(" ", text) if "<" in text else text)


def _split(text: str, separators: tuple[str, ...]) -> list[Any]:
    """A cell's items: a Python or JSON list, or parts between the first separator that it has."""
    if re.fullmatch(r"\[\s*(['\"].*['\"]\s*,?\s*)?\]", text.strip(), re.S):
        try:
            return list(ast.literal_eval(text.strip()))
        except (ValueError, SyntaxError, RecursionError) as error:
            raise BadRecipeError("a list in it is cut short or badly quoted") from error
    for separator in (r"[\r\n]+", *separators):
        if len(parts := re.split(separator, text.strip())) > 1:
            return parts
    return [text]


def _items(value: Any, *separators: str) -> tuple[str, ...]:
    if value is None:
        return ()
    items = value if isinstance(value, list | tuple) else _split(str(value), separators)
    texts = map(_text, items)
    if isinstance(value, str):
        texts = (
            text[bullet.end() :] if (bullet := _BULLET.match(text)) else text for text in texts
        )
    return tuple(filter(None, texts))


def read_minutes(value: Any) -> int | None:
    """From 45, "1 h 15 min", "1½ hours", "1:15" or "PT1H15M"."""
    text = _text(value).replace("½", " 1/2").replace("  ", " ")[:100]
    if clock := re.fullmatch(r"(\d+):(\d\d)(?::\d\d)?", text):
        return int(clock[1]) * 60 + int(clock[2]) or None
    if re.fullmatch(r"\d{1,6}([.,]\d+)?", text):
        text += "m"
    total = re.split("total", text, flags=re.I)[-1]
    parts = _DURATION.findall(total) or _DURATION.findall(text)
    minutes = sum(
        sum(map(Fraction, number.replace(",", ".").split())) * _MINUTES_IN[unit.lower()]
        for number, unit in parts
    )
    return round(minutes) or None


def read_servings(value: Any) -> int | None:
    """From 6, "Serves 6" or "4-6 portions". "1 loaf" and "2 cups" say nothing of servings."""
    text = _text(value).lower()
    found = re.search(
        r"(?:serves|feeds)\D{0,8}(\d+)|(\d+)(?:\s*(?:-|–|to)\s*\d+)?\s*(?:serv|port|people)", text
    )
    if not found and re.search(
        r"\d\s*(cups?|loa[fv]|g\b|kg|ml|l\b|lit|quart|pint|oz|pound|lb|jar|inch|-inch)", text
    ):
        return None
    number = found[1] or found[2] if found else next(iter(re.findall(r"\d+", text)), "0")
    servings = int(number[:6]) * (12 if "dozen" in text and not found else 1)
    is_one_whole = servings == 1 and not found and re.search(r"1\D.*(cake|pie|tart|batch)", text)
    return servings if 0 < servings <= MAX_SERVINGS and not is_one_whole else None


def _positive(value: Any) -> float | None:
    try:
        number = float(_text(value).replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) and 0 < number < 1e9 else None


def make_recipe(record: Any) -> Recipe:
    if not isinstance(record, Mapping):
        raise BadRecipeError("it is not a recipe record")
    fields = _by_field(record)
    title = _text(fields.get("title"))
    ingredients = _items(fields.get("ingredients"), r"[;|]", r",(?!\d)|(?<!\d),")
    steps = _items(fields.get("steps"), r"\|")
    if not title:
        raise BadRecipeError("it has no title")
    if not ingredients:
        raise BadRecipeError(f"“{title[:60]}” has no ingredients")
    length = sum(map(len, ingredients + steps))
    if len(ingredients) > MAX_INGREDIENTS or length > MAX_RECIPE_LENGTH:
        raise BadRecipeError(
            f"“{title[:60]}” is past the limit of {MAX_INGREDIENTS} ingredients "
            f"or {MAX_RECIPE_LENGTH:,} characters"
        )
    title = title[:MAX_TITLE_LENGTH]
    labels = ("id", "cuisine", "course", "difficulty", "image", "url", "source", "licence", "dish")
    text = {name: _text(fields[name])[:1000] for name in labels if name in fields}
    url = text.get("url") or None
    natural_id = digest(title, url) if url else digest(title, *ingredients)
    minutes = [read_minutes(fields[n]) if n in fields else None for n in _TIMES]
    return Recipe(
        id=text["id"] if re.fullmatch("[0-9a-f]{16}", text.get("id", "")) else natural_id,
        title=title,
        ingredients=ingredients,
        steps=steps,
        servings=read_servings(fields["servings"]) if "servings" in fields else None,
        minutes=minutes[0] or sum(filter(None, minutes)) or None,
        equipment=_items(fields.get("equipment"), "[,;|]"),
        cuisine=text.get("cuisine") or None,
        course=text.get("course", "").lower() or None,
        difficulty=_DIFFICULTY.get(text.get("difficulty", "").lower()),
        image=text.get("image") or None,
        url=url,
        source=text.get("source") or None,
        licence=text.get("licence") or None,
        aliases=_items(fields.get("aliases"), "[,;|]"),
        tags=_items(fields.get("tags"), "[,;|]"),
        dish=text.get("dish") or None,
        rating=_positive(fields["rating"]) if "rating" in fields else None,
        rating_count=round(_positive(fields.get("rating_count")) or 0) or None,
    )
