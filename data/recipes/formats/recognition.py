"""Tell a file's format from its contents, and which app or data set a record is from."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

from data.errors import LarderError
from data.recipes.cells import BadRecipeError, Record, plain_key, record_of
from data.recipes.document import Document, Row
from data.recipes.formats import (
    cooklang,
    data_sets,
    food_com,
    json_file,
    markdown,
    mealie,
    schema_org,
    spreadsheet,
    tandoor,
    web_page,
    wikibooks,
)

ACCEPTED = (
    "Larder reads JSON, JSON Lines, CSV with title and ingredients columns, saved web pages, "
    "Markdown, plain text, Cooklang, and exports of Mealie, Tandoor, Paprika and Nextcloud, "
    "alone or in a folder, zip, tar, gzip, bzip2 or xz"
)
Reader = Callable[[Document], Iterator[Row]]
# Keys that only one origin has together, and what puts its records into the usual field names.
_ORIGINS: tuple[tuple[set[str], Callable[[Record], Record]], ...] = (
    ({"recipedata"}, wikibooks.from_download),
    ({"contributorid", "nsteps"}, food_com.recipe),
    ({"difficult", "rattings"}, data_sets.bbc_good_food),
    ({"recipeurls", "recipename", "cookingtime"}, data_sets.jamie_oliver),
    ({"imagename", "cleanedingredients"}, data_sets.epicurious),
    ({"workingtime", "steps"}, tandoor.recipe),
    ({"type", "recipeingredient"}, schema_org.recipe),
    ({"type", "recipeinstructions"}, schema_org.recipe),
    ({"slug", "recipeingredient"}, mealie.recipe),
    ({"name", "recipeingredient", "recipeinstructions"}, schema_org.recipe),
)


def reader_for(document: Document) -> Reader:
    opening = document.opening()
    if json_file.is_json(opening, document.suffix):
        return json_file.read
    if web_page.is_page(opening):
        return web_page.read
    if document.suffix not in markdown.SUFFIXES and (header := spreadsheet.find_header(document)):
        return partial(spreadsheet.read, header)
    if cooklang.is_cooklang(opening, document.suffix):
        return cooklang.read
    if document.suffix in (".csv", ".tsv"):
        if header := spreadsheet.find_header(document, spreadsheet.names_ingredients):
            return partial(spreadsheet.read, header)
    elif markdown.holds_recipe(opening):
        return markdown.read
    problem = "it is in no format that I know" if opening else "it is empty"
    raise LarderError(f"{problem}. {ACCEPTED}")


def in_common_terms(value: Any) -> Record:
    if not isinstance(value, dict):
        raise BadRecipeError("it is not a recipe record")
    adapt = _adapter_for(tuple(value))
    return adapt(record_of(value)) if adapt else value


@lru_cache(maxsize=100)
def _adapter_for(names: tuple[str, ...]) -> Callable[[Record], Record] | None:
    present = set(map(plain_key, names))
    return next((adapt for keys, adapt in _ORIGINS if keys <= present), None)
