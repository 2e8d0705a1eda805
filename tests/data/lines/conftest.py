import pytest

from data.lines.reader import line_reader


@pytest.fixture(scope="session")
def reader():
    return line_reader()
