"""The labelled collections, their folds, and the figures that every method is judged by."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold

from data.recipes.recipe import Recipe
from data.recipes.sources import read_source
from models.difficulty.features import Floats
from models.difficulty.training import is_harder, labelled_once

Rows = NDArray[np.intp]
_SEED = 2027


def labelled(path: Path) -> list[Recipe]:
    return labelled_once(each for each in read_source(path) if isinstance(each, Recipe))


def folds(recipes: Sequence[Recipe]) -> list[tuple[Rows, Rows]]:
    """Rows to fit on and rows to test on. Every method gets the same."""
    labels = is_harder(recipes)
    return list(StratifiedKFold(5, shuffle=True, random_state=_SEED).split(labels, labels))


def at(recipes: Sequence[Recipe], rows: Rows) -> list[Recipe]:
    return [recipes[row] for row in rows]


def print_scores(name: str, labels: NDArray[np.bool_], scores: Floats) -> None:
    """Precision and recall are for harder recipes, with the two classes weighted alike."""
    recall, false_alarms = np.mean(scores[labels] >= 0.5), np.mean(scores[~labels] >= 0.5)
    print(
        f"  {name:42} AUC {roc_auc_score(labels, scores):.3f}, "
        f"balanced accuracy {(recall + 1 - false_alarms) / 2:.1%}, "
        f"precision {recall / (recall + false_alarms):.1%}, recall {recall:.1%}",
        flush=True,
    )
