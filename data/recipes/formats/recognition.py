"""Tell a file's format from its contents, and which app or data set a record is from."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from data.errors import LarderError
from data.recipes.cells import BadRecipeError, Record, record_of
from data.recipes.document import Document, Row
from data.recipes.formats import food_com, json_file, spreadsheet, wikibooks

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
)


def reader_for(document: Document) -> Reader:
    opening = document.opening()
    if json_file.is_json(opening, document.suffix):
        return json_file.read
    if header := spreadsheet.find_header(document):
        return partial(spreadsheet.read, header)
    problem = "it is in no format that I know" if opening else "it is empty"
    raise LarderError(f"{problem}. {ACCEPTED}")


def in_common_terms(value: Any) -> Record:
    if not isinstance(value, dict):
        raise BadRecipeError("it is not a recipe record")
    record = record_of(value)
    return next((adapt(record) for keys, adapt in _ORIGINS if keys <= record.keys()), value)
