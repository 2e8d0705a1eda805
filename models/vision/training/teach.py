"""Teach a new cuisine from a folder of photos for each dish."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from data.errors import LarderError
from models.vision.dishes.classifier import (
    Classifier,
    classifier_path,
    lesson_paths,
    load_classifier,
)
from models.vision.recogniser import Recogniser
from models.vision.spread import FoodSpread
from models.vision.training.datasets import Example, labelled_folders
from models.vision.training.dish_fit import Examples, fit_classifier, folds, log_loss
from models.vision.training.dishes import fit_settings, spoken, untrained
from models.vision.training.plots import Epoch, Score, plot_confusions, plot_epochs

FEWEST_PHOTOS = 3
_HOLD_OUT_ONE_IN = 5
# Stand-ins for photos of other food, drawn from its spread because no real ones ship.
_BACKGROUND_SAMPLES = 2000


@dataclass(frozen=True, slots=True)
class Lesson:
    folder: Path
    """Holds the weights, epochs.png and confusions.png. Delete it to forget the lesson."""
    photos_by_dish: dict[str, int]
    skipped: dict[Path, str]
    held_out: int
    accuracy_before: float
    accuracy_after: float
    """Both on the held-out photos, choosing among everything that the model knows."""


class _Reading(NamedTuple):
    examples: Examples
    skipped: dict[Path, str]


def teach_dishes(
    photos: Path,
    recogniser: Recogniser,
    taught: Path,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Lesson:
    """Learn `photos/<dish>/*` and save it under `taught`, replacing a lesson of the same name."""
    backbone = recogniser.backbone
    folder = taught / photos.resolve().name
    others = [path for path in lesson_paths(backbone, taught) if path.parent != folder]
    known = load_classifier(backbone, others)
    examples, skipped = _read(labelled_folders(photos), recogniser, known, progress)
    counts = Counter(label.name for label in examples.labels)
    if not counts:
        raise LarderError(f"{photos} needs a folder of photos for each dish, named after the dish.")
    if scarce := [name for name, count in counts.items() if count < FEWEST_PHOTOS]:
        raise LarderError(f"Each dish needs at least {FEWEST_PHOTOS} photos: {', '.join(scarce)}.")

    labels = list(dict.fromkeys(examples.labels))
    start = known
    if new := [label for label in labels if label not in known.rows]:
        text = recogniser.encode_texts if backbone.reads_text else None
        start = known.updated(untrained(new, backbone, text))
        recogniser.release_text_tower()
    spread = FoodSpread.load(backbone)
    setting = (spread.sample(_BACKGROUND_SAMPLES), spread, fit_settings(backbone))

    is_held_out = folds(examples.labels, _HOLD_OUT_ONE_IN) == 0
    train, held_out = examples.where(~is_held_out), examples.where(is_held_out)
    epochs: list[Epoch] = []

    def record(classifier: Classifier) -> None:
        epochs.append(Epoch(_score(classifier, train), _score(classifier, held_out)))

    record(start)
    trial = fit_classifier(start, train, *setting, after_epoch=record)
    fit_classifier(start, examples, *setting).only(labels).save(classifier_path(backbone, folder))

    plot_epochs(epochs, folder / "epochs.png")
    answers = [trial.labels[row].name for row in trial.logits(held_out.embeddings).argmax(axis=1)]
    plot_confusions([label.name for label in held_out.labels], answers, folder / "confusions.png")
    before, after = epochs[0].held_out.accuracy, epochs[-1].held_out.accuracy
    return Lesson(folder, dict(counts), skipped, len(held_out.labels), before, after)


def _read(
    files: list[Example],
    recogniser: Recogniser,
    known: Classifier,
    progress: Callable[[int, int], None],
) -> _Reading:
    embeddings, labels, skipped = [], [], {}
    for done, (path, folder_name) in enumerate(files, start=1):
        try:
            embeddings.append(recogniser.embed(path))
        except LarderError as error:
            skipped[path] = str(error)
        else:
            labels.append(known.dish_label(spoken(folder_name)))
        progress(done, len(files))
    return _Reading(Examples(np.array(embeddings), labels), skipped)


def _score(classifier: Classifier, examples: Examples) -> Score:
    logits, truth = classifier.logits(examples.embeddings), examples.rows_in(classifier)
    return Score(float(np.mean(logits.argmax(axis=1) == truth)), log_loss(logits, truth))
