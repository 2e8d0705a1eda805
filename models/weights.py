"""Save weights, and choose between the shipped ones and the operator's retrained ones."""

import logging
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from data.errors import LarderError

log = logging.getLogger(__name__)


def is_whole(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.testzip() is None
    except (BadZipFile, EOFError, OSError, zlib.error):
        return False


@lru_cache(maxsize=16)
def _is_usable(path: Path, _modified: int) -> bool:
    if not (usable := is_whole(path)):
        log.warning("%s is damaged, so it is not used.", path)
    return usable


def weights_to_use(shipped: Path, retrained: Path | None = None) -> tuple[Path, int]:
    """The file and its time of change, which together can key a cache."""
    for path in filter(None, (retrained, shipped)):
        if path.exists() and _is_usable(path, modified := path.stat().st_mtime_ns):
            return path, modified
    raise LarderError(f"{shipped} is damaged or missing. Install Larder again.")


def save_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    """A reader sees the old file or the new one, never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".unfinished")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    unfinished.replace(path)
