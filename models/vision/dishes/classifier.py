"""One softmax over everything that a photo might show: dishes, raw foods and things not food."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Self

import numpy as np

from models.vision.arrays import SHIPPED, Floats, Integers, load_arrays
from models.vision.backbones import Backbone
from models.vision.dishes.dish_list import dish_named, name_key
from models.weights import save_arrays

Kind = Literal["dish", "raw_food", "not_food", "other_food"]

# SigLIP 2's own factor from a cosine to a logit.
TEXT_SCALE = 112.7
# Without a text tower, a label that has no photos starts far behind "some other food".
_UNDESCRIBED_BIAS = -8.0


class Label(NamedTuple):
    kind: Kind
    name: str
    """A dish's name, a food's id or a phrase."""


OTHER_FOOD = Label("other_food", "some other food")


@dataclass(frozen=True, eq=False)
class Classifier:
    labels: tuple[Label, ...]
    weights: Floats
    """(labels, dimensions)."""
    biases: Floats
    temperature: float = 1.0

    @classmethod
    def described(cls, labels: Sequence[Label], text_vectors: Floats) -> Self:
        return cls(tuple(labels), text_vectors * TEXT_SCALE, np.zeros(len(labels), np.float32))

    @classmethod
    def undescribed(cls, labels: Sequence[Label], dimensions: int) -> Self:
        biases = [0 if label == OTHER_FOOD else _UNDESCRIBED_BIAS for label in labels]
        weights = np.zeros((len(labels), dimensions), np.float32)
        return cls(tuple(labels), weights, np.array(biases, np.float32))

    @classmethod
    def load(cls, path: Path) -> Self:
        stored = load_arrays(path)
        labels = tuple(Label(kind, name) for kind, name in stored["labels"].tolist())
        return cls(labels, stored["weights"], stored["biases"], float(stored["temperature"]))

    def save(self, path: Path) -> None:
        arrays = {"weights": self.weights.astype(np.half), "biases": self.biases}
        extras = {"labels": np.array(self.labels), "temperature": np.array(self.temperature)}
        save_arrays(path, arrays | extras)

    @cached_property
    def rows(self) -> dict[Label, int]:
        return {label: row for row, label in enumerate(self.labels)}

    def rows_of(self, kind: Kind) -> Integers:
        return np.flatnonzero(self._kinds == kind)

    def dish_label(self, name: str) -> Label:
        """The label that a name means, whatever its case, hyphens or alias. It may be a new one."""
        listed = dish_named(name).name
        # A taught dish may have the name that the list gives only as an alias.
        known = self._dishes.get(name_key(name)) or self._dishes.get(name_key(listed))
        return known or Label("dish", listed)

    def logits(self, embeddings: Floats) -> Floats:
        """(..., labels). Their softmax, over all labels or any few, is calibrated."""
        return (embeddings @ self.weights.T + self.biases) / self.temperature

    def only(self, labels: Sequence[Label]) -> Self:
        rows = [self.rows[label] for label in labels]
        return replace(
            self, labels=tuple(labels), weights=self.weights[rows], biases=self.biases[rows]
        )

    def updated(self, newer: "Classifier") -> Self:
        """With `newer`'s labels added, or put in place of the same ones here."""
        kept = self.only([label for label in self.labels if label not in newer.rows])
        return replace(
            self,
            labels=kept.labels + newer.labels,
            weights=np.concatenate([kept.weights, newer.weights]),
            biases=np.concatenate([kept.biases, newer.biases]),
        )

    @cached_property
    def _dishes(self) -> dict[str, Label]:
        return {name_key(label.name): label for label in self.labels if label.kind == "dish"}

    @cached_property
    def _kinds(self) -> np.ndarray[tuple[int], np.dtype[np.str_]]:
        return np.array([label.kind for label in self.labels])


def classifier_path(backbone: Backbone, folder: Path = SHIPPED) -> Path:
    return folder / f"{backbone.name}-dishes.npz"


def lesson_paths(backbone: Backbone, taught: Path | None) -> list[Path]:
    """What has been taught for this backbone, oldest first. Each lesson has its own folder."""
    paths = taught.glob(f"*/{classifier_path(backbone).name}") if taught else ()
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns)


def load_classifier(backbone: Backbone, lessons: Sequence[Path] = ()) -> Classifier:
    classifier = Classifier.load(classifier_path(backbone))
    for path in lessons:
        classifier = classifier.updated(Classifier.load(path))
    return classifier
