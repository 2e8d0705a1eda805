"""Find the photo that a record names."""

import base64
import hashlib
import os
from pathlib import Path

from data.recipes.cells import is_url
from data.recipes.document import Document

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".avif")
# Beside the file; in the Kaggle set, as rebuilt and as published; and in a Hugo site.
_FOLDERS = (".", "Food Images", "Food Images/Food Images", "../static")


def find_photo(named: str, document: Document, keep_in: Path | None) -> str | None:
    """A URL or an absolute path. A photo from an archive is copied into `keep_in`, or dropped."""
    if is_url(named):
        return named
    if not document.limits.local_photos:
        return None
    has_suffix = named.lower().endswith(PHOTO_SUFFIXES)
    names = [named] if has_suffix else [named + suffix for suffix in PHOTO_SUFFIXES]
    places = [Path(named)] if has_suffix and Path(named).is_absolute() else []
    places += [document.folder / each / name.lstrip("/") for name in names for each in _FOLDERS]
    # Unlike Path.is_file, this takes a name that is too long as not found.
    photo = next(filter(os.path.isfile, places), None)
    if photo is None:
        return None
    photo = photo.resolve()
    if document.archive is None:
        return str(photo)
    if keep_in is None or not photo.is_relative_to(document.archive):
        return None
    return _keep(photo.read_bytes(), photo.suffix.lower(), keep_in)


def keep_embedded(encoded: object, folder: Path) -> str | None:
    """Paprika writes a JPEG into the record itself."""
    try:
        contents = base64.b64decode(str(encoded))
    except ValueError:
        return None
    return _keep(contents, ".jpg", folder) if contents.startswith(b"\xff\xd8") else None


def _keep(contents: bytes, suffix: str, folder: Path) -> str:
    """Named by its contents, so that a second import changes nothing."""
    kept = folder.resolve() / f"{hashlib.sha256(contents).hexdigest()[:24]}{suffix}"
    if not kept.exists() or kept.stat().st_size != len(contents):
        folder.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(contents)
    return str(kept)
