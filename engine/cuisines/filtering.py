from collections.abc import Iterable

from engine.ranking.shelf import Mask, Shelf
from models.cuisines.names import SCOPES


def of_cuisines(shelf: Shelf, names: Iterable[str]) -> Mask:
    """The recipes that fall under any of these names of SCOPES."""
    scopes = [SCOPES[name] for name in names if name in SCOPES]
    labels = shelf.cuisines.labels
    return shelf.cuisines.has_any(
        label for label in labels if any(scope.includes(label) for scope in scopes)
    )
