"""Correct a classifier with labelled photos, without letting it forget what has none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_softmax, logsumexp, softmax

from models.vision.arrays import Floats, Integers
from models.vision.dishes.classifier import Classifier, Label
from models.vision.spread import FoodSpread


class Examples(NamedTuple):
    embeddings: Floats
    labels: Sequence[Label]

    def where(self, mask: Sequence[bool] | np.ndarray) -> "Examples":
        rows = np.flatnonzero(mask).tolist()
        return Examples(self.embeddings[rows], [self.labels[row] for row in rows])

    def rows_in(self, classifier: Classifier) -> Integers:
        return np.array([classifier.rows[label] for label in self.labels])


@dataclass(frozen=True, slots=True)
class FitSettings:
    penalty: float = 0.01
    """On the size of the corrections: the higher, the more the text counts against the photos."""
    whitening: float = 0.5
    margin: float = 1.5
    """How much wider a berth labels with few photos are given."""
    background_weight: float = 0.3
    epochs: int = 60


def fit_classifier(
    start: Classifier,
    examples: Examples,
    background: Floats,
    spread: FoodSpread,
    settings: FitSettings,
    after_epoch: Callable[[Classifier], None] | None = None,
) -> Classifier:
    """Learn a correction to the rows of the examples' labels, by full-batch L-BFGS.

    On `background`, unlabelled photos of other food, the result is held to `start`'s answers.
    Otherwise the few labels with photos would swallow the many that have only a description.
    """
    rows, places, counts = np.unique(
        examples.rows_in(start), return_inverse=True, return_counts=True
    )
    labelled = len(places)
    embeddings = np.concatenate([examples.embeddings, background])
    logits = _with_rest_pooled(embeddings @ start.weights.T + start.biases, rows)
    targets = softmax(logits, axis=1)
    targets[:labelled] = np.eye(len(rows) + 1)[places]
    logits[:labelled, :-1] += settings.margin * np.log(counts / counts.max())
    importance = np.full(len(embeddings), settings.background_weight, np.float32)
    importance[:labelled] = np.sqrt(counts.mean() / counts)[places]

    inputs = spread.stretch(embeddings - spread.mean, -settings.whitening)
    size = np.linalg.norm(inputs[labelled:], axis=1).mean()
    inputs = np.column_stack([inputs / size, np.ones(len(inputs), np.float32)])

    def loss_and_gradient(flat: Floats) -> tuple[float, Floats]:
        correction = flat.reshape(len(rows), -1).astype(np.float32)
        shifts = np.pad(inputs @ correction.T, [(0, 0), (0, 1)])
        log_odds = log_softmax(logits + shifts, axis=1)
        loss = -float(importance @ (targets * log_odds).sum(axis=1, dtype=np.float64))
        errors = (np.exp(log_odds) - targets)[:, :-1] * importance[:, None]
        gradient = (errors.T @ inputs).ravel() + settings.penalty * flat
        return loss + settings.penalty * float(flat @ flat) / 2, gradient

    def corrected(flat: Floats) -> Classifier:
        correction = flat.reshape(len(rows), -1)
        turns = spread.stretch(correction[:, :-1], -settings.whitening) / size
        weights, biases = start.weights.copy(), start.biases.copy()
        weights[rows] += turns
        biases[rows] += correction[:, -1] - turns @ spread.mean
        return replace(start, weights=weights, biases=biases)

    result = minimize(
        loss_and_gradient,
        np.zeros(len(rows) * inputs.shape[1]),
        jac=True,
        method="L-BFGS-B",
        callback=(lambda flat: after_epoch(corrected(flat))) if after_epoch else None,
        options={"maxiter": settings.epochs},
    )
    return corrected(result.x)


def best_temperature(logits: Floats, truth: Integers) -> float:
    """The divisor of held-out logits that gives the true labels the most probability."""
    result = minimize_scalar(lambda each: log_loss(logits / each, truth), bounds=(0.3, 4.0))
    return float(result.x)


def log_loss(logits: Floats, truth: Integers) -> float:
    return -float(log_softmax(logits, axis=1)[np.arange(len(truth)), truth].mean())


def folds(labels: Sequence[Label], count: int) -> Integers:
    """Each example's fold, with every label dealt evenly and in a fixed shuffle."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    numbers = np.empty(len(labels), int)
    numbers[sorted(shuffled, key=labels.__getitem__)] = np.arange(len(labels)) % count
    return numbers


def _with_rest_pooled(logits: Floats, rows: Integers) -> Floats:
    """The logits of `rows`, then one that stands for all the labels that will not change."""
    rest = logsumexp(np.delete(logits, rows, axis=1), axis=1)
    return np.column_stack([logits[:, rows], rest])
