"""Naming dishes. Photos that the shipped classifier learnt from are scored by cross-validation."""

import csv
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import softmax

from benchmarks.photos.subjects import Figures, is_shipped
from models.vision.arrays import Floats
from models.vision.dishes.classifier import Classifier, Label, load_classifier
from models.vision.heads import SURE, is_not_food, raw_food
from models.vision.training.datasets import Example
from models.vision.training.dish_fit import Examples, fit_classifier
from models.vision.training.dishes import DishTraining, dish_label, fit_settings

_FOLDS = 5
_LARGE_CLASS = 15
_CONFIDENCE_BINS = 10


@cache
def final_classifier(training: DishTraining) -> Classifier:
    if is_shipped(training):
        return load_classifier(training.photos.backbone)
    return training.calibrated()


def encoded(training: DishTraining, files: Sequence[Example]) -> Examples:
    embeddings = training.photos.embeddings([file.path for file in files])
    return Examples(embeddings, [dish_label(file.label) for file in files])


def hits(classifier: Classifier, examples: Examples, top: int = 1) -> Floats:
    best = np.argsort(-classifier.logits(examples.embeddings), axis=1)[:, :top]
    return np.asarray((best == examples.rows_in(classifier)[:, None]).any(axis=1), float)


def among_own(classifier: Classifier, examples: Examples) -> Classifier:
    return classifier.only(sorted(set(examples.labels)))


def share(outcomes: Sequence[bool] | Floats) -> str:
    return f"{np.mean(outcomes):.1%} ({np.sum(outcomes):.0f}/{len(outcomes)})"


def nigerian(training: DishTraining) -> Figures:
    examples, in_set = training.examples, _within(training, "nigerian")
    counts = Counter(examples.where(in_set).labels)
    large = [label for label, count in counts.items() if count >= _LARGE_CLASS]
    is_large = np.array([label in large for label in examples.labels])
    logits = _held_out_logits(training)
    truth = examples.rows_in(training.start)
    for name, labels in (("the ten", large), ("everything", training.start.labels)):
        rows = np.array([training.start.rows[label] for label in labels])
        right = rows[logits[:, rows].argmax(axis=1)] == truth
        yield f"Nigerian, ten large classes, among {name}", share(right[is_large])
    small = _leave_one_out(training, examples.where(in_set), large)
    yield "Nigerian, twelve small classes, among the 22", share(small)

    is_chownet = _from_repository(training, "CHOWNET") & in_set
    classifier = training.fit(examples.where(~is_chownet)).only(list(counts))
    yield (
        "Nigerian, unseen source, among the 22",
        share(hits(classifier, examples.where(is_chownet))),
    )


def food101(training: DishTraining) -> Figures:
    classifier = final_classifier(training)
    test = encoded(training, training.datasets.food101("test"))
    yield "Food-101, among the 101", share(hits(among_own(classifier, test), test))
    right = hits(classifier, test)
    yield "Food-101, first among everything", share(right)
    yield "Food-101, top three among everything", share(hits(classifier, test, top=3))
    confidence = softmax(classifier.logits(test.embeddings), axis=1).max(axis=1)
    yield "Food-101, right when sure", share(right[confidence >= SURE])
    gaps = np.bincount((confidence * _CONFIDENCE_BINS).astype(int), right - confidence)
    yield "Food-101, expected calibration error", f"{np.abs(gaps).sum() / len(right):.1%}"


def not_dishes(training: DishTraining) -> Figures:
    classifier, datasets = final_classifier(training), training.datasets
    held_out = softmax(_held_out_logits(training) / classifier.temperature, axis=1)
    unseen = [
        *datasets.food101("test"),
        *datasets.folder("other-food"),
        *datasets.folder("indonesian"),
    ]
    paths = [each.path for each in unseen] + [each.path for each in datasets.epicurious().test]
    chances = softmax(classifier.logits(training.photos.embeddings(paths)), axis=1)
    kinds = np.array([label.kind for label in training.examples.labels])

    def declined(rows: Floats) -> list[bool]:
        return [is_not_food(classifier, row) for row in rows]

    yield "Not food declined", share(declined(held_out[kinds == "not_food"]))
    food = np.vstack([held_out[kinds != "not_food"], chances])
    yield "Food wrongly declined", share(declined(food))
    raw = zip(held_out, training.examples.labels, strict=True)
    named = [
        raw_food(classifier, row) == label.name for row, label in raw if label.kind == "raw_food"
    ]
    yield "Raw food named rightly", share(named)
    mistaken = [raw_food(classifier, row) is not None for row in held_out[kinds == "dish"]]
    yield "Dish taken for a raw food", share(mistaken)


@cache
def _held_out_logits(training: DishTraining) -> Floats:
    return training.held_out_logits(_FOLDS)


def _leave_one_out(training: DishTraining, examples: Examples, large: list[Label]) -> Floats:
    """One fit a photo, so each uses only the Nigerian photos and a quarter of the background."""
    settings = fit_settings(training.photos.backbone)
    everyone = np.arange(len(examples.labels))
    outcomes = []
    for left_out in everyone[[label not in large for label in examples.labels]]:
        rest = examples.where(everyone != left_out)
        fitted = fit_classifier(
            training.start, rest, training.background[::4], training.spread, settings
        )
        outcomes.append(hits(among_own(fitted, examples), examples.where(everyone == left_out)))
    return np.concatenate(outcomes)


def _within(training: DishTraining, folder: str) -> np.ndarray:
    home = training.datasets.root / "photos" / folder
    return np.array([example.path.is_relative_to(home) for example, _ in training.sources])


def _from_repository(training: DishTraining, name: str) -> np.ndarray:
    home = training.datasets.root / "photos"
    origins = csv.DictReader((home / "origins.csv").read_text(encoding="utf-8").splitlines())
    paths = {home / row["file"] for row in origins if row["repository"].endswith(name)}
    return np.array([example.path in paths for example, _ in training.sources])
