"""Find the photo that a record names."""

import hashlib
import os
from pathlib import Path

from data.recipes.document import Document

PHOTO_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".avif"})
# Beside the file; in the Kaggle set, as rebuilt and as published; and in a Hugo site.
_FOLDERS = (".", "Food Images", "Food Images/Food Images", "../static")


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def find_photo(named: str, document: Document, keep_in: Path | None) -> str | None:
    """A URL or an absolute path. A photo from an archive is copied into `keep_in`, or dropped."""
    if is_url(named):
        return named
    if not document.limits.local_photos or Path(named).suffix.lower() not in PHOTO_SUFFIXES:
        return None
    places = [Path(named)] if Path(named).is_absolute() else []
    places += [document.folder / folder / named.lstrip("/") for folder in _FOLDERS]
    # Unlike Path.is_file, this takes a name that is too long as not found.
    photo = next(filter(os.path.isfile, places), None)
    if photo is None:
        return None
    photo = photo.resolve()
    if document.archive is None:
        return str(photo)
    return _keep(photo, keep_in) if keep_in and photo.is_relative_to(document.archive) else None


def _keep(photo: Path, folder: Path) -> str:
    """Named by its contents, so that a second import changes nothing."""
    contents = photo.read_bytes()
    kept = folder.resolve() / f"{hashlib.sha256(contents).hexdigest()[:24]}{photo.suffix.lower()}"
    if not kept.exists() or kept.stat().st_size != len(contents):
        folder.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(contents)
    return str(kept)
