import pytest

from tests.support import photos


@pytest.fixture(scope="session", autouse=True)
def weights():
    return photos.weights()
