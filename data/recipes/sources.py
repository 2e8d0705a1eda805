"""Read recipes from any file, folder or archive; docs/importing.md lists the formats."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from data.errors import LarderError, LimitError
from data.recipes.cells import BadRecipeError
from data.recipes.document import Document
from data.recipes.fields import make_recipe
from data.recipes.formats.food_com import Ratings, holds_ratings
from data.recipes.formats.recognition import ACCEPTED, in_common_terms, reader_for
from data.recipes.limits import OPERATOR_LIMITS, Limits
from data.recipes.photos import find_photo, keep_embedded
from data.recipes.recipe import Recipe
from data.recipes.unpacking import unpacked

_NOT_UTF8 = "it is not UTF-8 text (a spreadsheet is best saved as “CSV UTF-8”)"


@dataclass(frozen=True, slots=True)
class Skipped:
    """A row, or one file among many, that could not be read."""

    file: str
    place: str  # such as "row 7"; empty for a whole file
    cause: str

    def __str__(self) -> str:
        return f"{', '.join(filter(None, (self.file, self.place)))}: {self.cause}."


def read_source(
    path: Path,
    limits: Limits = OPERATOR_LIMITS,
    *,
    needs_title: bool = True,
    ratings: Ratings | None = None,
    photo_folder: Path | None = None,
    name: str | None = None,
) -> Iterator[Recipe | Skipped]:
    """Every record, in input order. Raises LarderError if the source as a whole is unusable.

    Without `needs_title`, a record with only ingredients has the title "". `ratings` gathers
    Food.com's from one call to the next. Photos inside an archive are copied to `photo_folder`.
    Messages call the source `name`, by default its path.
    """
    name = name or str(path)
    reading = _Reading(needs_title, Ratings() if ratings is None else ratings, photo_folder)
    try:
        with unpacked(path, name, limits) as documents:
            for count, result in enumerate(reading.source(documents), 1):
                if count > limits.rows:
                    raise LimitError(f"it is past the limit of {limits.rows:,} recipes")
                yield result
    except LarderError as error:
        kind = LimitError if isinstance(error, LimitError) else LarderError
        raise kind(f"{name}: {error}.") from error


@contextmanager
def _as_text() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise LarderError(f"{_NOT_UTF8}. {ACCEPTED}") from error
    except OSError as error:
        raise LarderError(f"cannot read it: {error.strerror}") from error


@dataclass(frozen=True, slots=True)
class _Reading:
    needs_title: bool
    ratings: Ratings
    photo_folder: Path | None

    def source(self, documents: list[Document]) -> Iterator[Recipe | Skipped]:
        # Ratings come first, so that they are known when their recipes are read.
        rating_files = list(filter(holds_ratings, documents))
        for document in rating_files:
            with _as_text():
                yield from (Skipped(document.name, *bad) for bad in self.ratings.read(document))
        found_any = bool(rating_files)
        for document in (each for each in documents if each not in rating_files):
            try:
                with _as_text():
                    for result in self._document(document):
                        found_any = True
                        yield result
            except LarderError as error:
                if len(documents) == 1:
                    raise
                yield Skipped(document.name, "", str(error).removesuffix(f". {ACCEPTED}"))
        if not found_any:
            raise LarderError(f"there are no recipes in it. {ACCEPTED}")

    def _document(self, document: Document) -> Iterator[Recipe | Skipped]:
        for place, record in reader_for(document)(document):
            try:
                yield self._recipe(record, document)
            except BadRecipeError as error:
                yield Skipped(document.name, place, str(error))
            except RecursionError:
                yield Skipped(document.name, place, "it is nested too deeply")

    def _recipe(self, record: Any, document: Document) -> Recipe:
        if isinstance(record, BadRecipeError):
            raise record
        recipe = make_recipe(in_common_terms(record), needs_title=self.needs_title)
        if self.photo_folder and (embedded := record.get("photo_data")):
            recipe = replace(recipe, image=keep_embedded(embedded, self.photo_folder))
        elif recipe.image:
            recipe = replace(recipe, image=find_photo(recipe.image, document, self.photo_folder))
        return self.ratings.applied_to(recipe)
