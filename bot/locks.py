from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from data.errors import LarderError


@contextmanager
def only_instance(home: Path) -> Iterator[None]:
    """Two bots on one folder would each answer the same inbox."""
    home.mkdir(parents=True, exist_ok=True)
    lock = FileLock(home / "bot.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise LarderError(f"Larder is already running on {home}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()
