import sys
from collections.abc import Iterator
from pathlib import Path

from data.errors import LarderError


def lines_of(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file, or of standard input for "-", without their endings."""
    try:
        with open(sys.stdin.fileno() if str(path) == "-" else path, encoding="utf-8-sig") as file:  # noqa: PTH123
            yield from (line.rstrip("\n") for line in file)
    except OSError as error:
        raise LarderError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise LarderError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from error
