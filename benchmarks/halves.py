"""The split between what Larder was tuned on and what it is reported on."""

import zlib


def is_for_tuning(key: str) -> bool:
    """Half of all keys. A recipe's key is its URL, and a labelled line's is its text."""
    return zlib.crc32(key.encode()) % 2 == 0
