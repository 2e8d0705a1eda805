import json

import pytest

from data.recipes.sources import read_source


@pytest.fixture
def read(tmp_path):
    """Writes a file (text, bytes, or anything else as JSON) and lists what is read from it."""

    def write_and_read(name, contents, *limits, **options):
        if not isinstance(contents, str | bytes):
            contents = json.dumps(contents)
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return list(read_source(path, *limits, name=name, **options))

    return write_and_read
