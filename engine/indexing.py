"""Build and cache the shelf that holds the cookbook and the operator's catalogue."""

import gc
import hashlib
import multiprocessing
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from filelock import FileLock

from data.errors import LarderError
from data.recipes.cookbook import cookbook
from data.store.catalogue import Catalogue
from data.store.profile_cache import ProfileCache
from engine.ranking.shelf import Shelf
from engine.reading.profile import Profile, profiles_of
from models.cuisines.bundle import edition
from models.difficulty.tagger import load_tagger, retrained_path

Progress = Callable[[int, int], None]  # recipes read so far, and in all
_ROOT = Path(__file__).parent.parent
_DERIVED_FROM = (
    "data/cookbook/*",
    "data/foods/**/*",
    "data/lines/*",
    "data/recipes/*.py",
    "engine/cuisines/labels.py",
    "engine/pantry.py",
    "engine/ranking/*",
    "engine/reading/*",
    "models/clusters.py",
    "models/cuisines/*",
    "models/difficulty/*",
    "models/names/*",
)
_BATCH = 500
_WORTH_MORE_PROCESSES = 4000
_MOST_PROCESSES = 4


@cache
def derivation() -> str:
    """A digest of the code and data that profiles and shelves are worked out by."""
    digest = hashlib.sha256()
    for path in sorted(path for pattern in _DERIVED_FROM for path in _ROOT.glob(pattern)):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _folder(home: Path) -> Path:
    tagger = retrained_path(home)
    retraining = f"-{zlib.crc32(tagger.read_bytes()):08x}" if tagger.exists() else ""
    return home / "cache" / f"shelf-{derivation()}{retraining}{edition(home)}"


def cached_shelf(home: Path, revision: int) -> Shelf | None:
    try:
        return Shelf.load(_folder(home) / f"{revision}.npz")
    except (OSError, EOFError, ValueError, zipfile.BadZipFile):
        return None


def indexing_lock(home: Path) -> FileLock:
    """An import holds this until its shelf is ready, so that a running bot waits for that one."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(home / "indexing.lock", is_singleton=True)


def build_shelf(home: Path, progress: Progress = lambda done, total: None) -> tuple[int, Shelf]:
    """The catalogue's revision and its shelf, from the cache if it is there."""
    with indexing_lock(home), closing((catalogue := Catalogue(home)).database):
        revisions = catalogue.revisions()
        revision = max(revisions.values(), default=0)
        if shelf := cached_shelf(home, revision):
            return revision, shelf
        folder = _folder(home)
        for outdated in set(folder.parent.glob("shelf-*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        # Millions of small tuples are about to be made, none in a cycle.
        gc.disable()
        try:
            bundled = profiles_of(list(cookbook().values()), load_tagger(home))
            profiles = {profile.id: profile for profile in bundled}
            profiles |= _catalogue_profiles(home, revisions, progress)
            shelf = Shelf.of(list(profiles.values()))
        finally:
            gc.enable()
        shelf.save(folder / "unfinished")
        for outdated in folder.glob("*.npz"):
            outdated.unlink()
        (folder / "unfinished").replace(folder / f"{revision}.npz")
        return revision, shelf


def _catalogue_profiles(
    home: Path, revisions: dict[str, int], progress: Progress
) -> dict[str, Profile]:
    path = _folder(home) / "profiles.db"
    try:
        stored = ProfileCache(path)
    except LarderError:
        path.unlink()
        stored = ProfileCache(path)
    with closing(stored.database):
        profiles = {p.id: p for p in map(Profile.from_json, stored.current(revisions))}
        unread = [recipe_id for recipe_id in revisions if recipe_id not in profiles]
        for batch in _read_in_batches(home, unread):
            read = {text: Profile.from_json(text) for text in batch}
            stored.save((p.id, revisions[p.id], text) for text, p in read.items())
            profiles |= {profile.id: profile for profile in read.values()}
            progress(len(profiles), len(revisions))
    return {recipe_id: profiles[recipe_id] for recipe_id in revisions}


def _read_in_batches(home: Path, recipe_ids: list[str]) -> Iterator[list[bytes]]:
    batches = [recipe_ids[start : start + _BATCH] for start in range(0, len(recipe_ids), _BATCH)]
    read = partial(_read_batch, home)
    if len(recipe_ids) < _WORTH_MORE_PROCESSES:
        yield from map(read, batches)
        return
    processes = min(os.cpu_count() or 1, _MOST_PROCESSES)
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), gc.disable)
    try:
        yield from pool.map(read, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _read_batch(home: Path, recipe_ids: list[str]) -> list[bytes]:
    with closing((catalogue := Catalogue(home)).database):
        recipes = list(filter(None, map(catalogue.recipe, recipe_ids)))
    return [profile.to_json() for profile in profiles_of(recipes, load_tagger(home), home)]
