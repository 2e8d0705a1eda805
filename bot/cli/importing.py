"""The command that fills the catalogue."""

import os
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.output import JsonFlag, note, print_json, progress_bar
from data.errors import LarderError

if TYPE_CHECKING:
    from bot.settings import Settings
    from data.recipes.importer import Importer
    from data.store.catalogue import Saved

app = typer.Typer()
_OUTCOMES: "tuple[Saved, ...]" = ("added", "updated", "skipped")
_COURTESY = 15
_SOURCES = "Files, folders or archives; or wikibooks or public-domain, which are downloaded."


@app.command("import")
def import_recipes(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=_SOURCES)],
    as_json: JsonFlag = False,
) -> None:
    """Add recipes to the catalogue that every kitchen sees."""
    from bot.settings import load_settings
    from data.recipes.importer import Importer
    from data.store.catalogue import Catalogue
    from engine.catalogue.indexing import build_shelf, indexing_lock, making_profiles

    settings = load_settings()
    home = settings.home
    if hasattr(os, "nice"):
        os.nice(_COURTESY)  # a bot on the same machine answers first
    with indexing_lock(home):
        with (
            progress_bar("Reading recipes") as progress,
            making_profiles(home, lambda made: progress(made, None)) as maker,
            closing((catalogue := Catalogue(home, maker.add)).database),
        ):
            importer = Importer(catalogue, home / "photos", lambda bad: note(f"Skipped {bad}"))
            succeeded = [_import(importer, settings, source, as_json) for source in sources]
            has_recipes = catalogue.revision() > 0
        if has_recipes:
            with progress_bar("Indexing") as progress:
                build_shelf(home, progress)
    if not all(succeeded):
        raise typer.Exit(1)


def _import(importer: "Importer", settings: "Settings", source: str, as_json: bool) -> bool:
    try:
        _report(source, _save(importer, settings, source), as_json)
    except LarderError as error:
        note(str(error))
        if as_json:
            print_json(source=source, **dict.fromkeys(_OUTCOMES, 0), error=str(error))
        return False
    return True


def _save(importer: "Importer", settings: "Settings", source: str) -> "Counter[Saved]":
    from data.products.dump import import_products, is_product_dump
    from data.recipes.downloads import download

    with TemporaryDirectory(prefix="larder-") as scratch:
        path = Path(source)
        if url := settings.collections.get(source):
            path = Path(scratch, source)
            with progress_bar(f"Downloading {source}") as progress:
                download(source, url, path, progress)
        if is_product_dump(path):
            return import_products(settings.home, path)
        return importer.save(path, name=source)


def _report(source: str, counts: "Counter[Saved]", as_json: bool) -> None:
    if as_json:
        print_json(source=source, **{outcome: counts[outcome] for outcome in _OUTCOMES})
    else:
        print(f"{source}: {', '.join(f'{counts[outcome]:,} {outcome}' for outcome in _OUTCOMES)}")
