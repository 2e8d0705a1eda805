"""The pictures that show how a lesson went."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure
from sklearn.metrics import confusion_matrix

_ELSEWHERE = "something else"


class Score(NamedTuple):
    accuracy: float
    loss: float


class Epoch(NamedTuple):
    train: Score
    held_out: Score


def plot_epochs(epochs: Sequence[Epoch], path: Path) -> None:
    figure = Figure(figsize=(9, 3.5), layout="constrained")
    for axes, measure in zip(figure.subplots(1, 2), Score._fields, strict=True):
        axes.plot([getattr(epoch.train, measure) for epoch in epochs], label="training photos")
        axes.plot([getattr(epoch.held_out, measure) for epoch in epochs], label="held-out photos")
        axes.set(xlabel="epoch", ylabel=measure)
        axes.legend()
    figure.savefig(path, dpi=120)


def plot_confusions(truths: Sequence[str], answers: Sequence[str], path: Path) -> None:
    dishes = sorted(set(truths))
    columns = [*dishes, _ELSEWHERE]
    answers = [answer if answer in dishes else _ELSEWHERE for answer in answers]
    counts = confusion_matrix(truths, answers, labels=columns)[:-1]
    inches = 3 + 0.3 * len(columns)
    figure = Figure(figsize=(inches, inches), layout="constrained")
    axes = figure.subplots()
    axes.imshow(counts, cmap="Blues", vmax=1.5 * counts.max())
    for row, column in zip(*counts.nonzero(), strict=True):
        axes.text(column, row, counts[row, column], ha="center", va="center")
    axes.set_xticks(range(len(columns)), columns, rotation=60, ha="right")
    axes.set_yticks(range(len(dishes)), dishes)
    axes.set(xlabel="named as", ylabel="held-out photo of")
    figure.savefig(path, dpi=120)
