"""Choose between a model's shipped weights and those that the operator retrained."""

import logging
import zlib
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile, ZipFile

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
