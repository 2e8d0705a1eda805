"""A feed-forward network on sparse inputs, and how it learns. NumPy only."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float32]
Activation = Literal["relu", "sigmoid"]
_BATCH = 256


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def _activate(values: Floats, activation: Activation) -> Floats:
    active: Floats = (
        np.maximum(values, 0) if activation == "relu" else (1 + np.tanh(values / 2)) / 2
    )
    return active


@dataclass(frozen=True)
class Network:
    weights: Sequence[Floats]  # one (inputs, outputs) for each layer
    biases: Sequence[Floats]
    activation: Activation = "relu"

    def logits(self, inputs: csr_array) -> Floats:
        """From (recipes, features) to (recipes, cuisines)."""
        values: Floats = inputs @ self.weights[0] + self.biases[0]
        for weight, bias in zip(self.weights[1:], self.biases[1:], strict=True):
            values = _activate(values, self.activation) @ weight + bias
        return values


@dataclass(frozen=True)
class Schedule:
    hidden: tuple[int, ...] = (256, 128)
    activation: Activation = "relu"
    epochs: int = 24
    learning_rate: float = 0.003
    input_dropout: float = 0.5
    hidden_dropout: float = 0.2
    weight_decay: float = 0.3


class _RmsProp:
    """Keeps one running magnitude for each row, so a step touches only the rows in its batch."""

    def __init__(self, values: Floats, weight_decay: float) -> None:
        self._values = np.atleast_2d(values)
        self._weight_decay = weight_decay
        self._squares = np.zeros(len(self._values), np.float32)
        self._steps = np.zeros(len(self._values), np.float32)

    def step(self, gradient: Floats, rate: float, rows: NDArray[np.intp] | slice) -> None:
        gradient = np.atleast_2d(gradient)
        square = np.einsum("ij,ij->i", gradient, gradient) / gradient.shape[1]
        self._steps[rows] += 1
        self._squares[rows] += (square - self._squares[rows]) / np.minimum(self._steps[rows], 100)
        gradient *= (-rate / (np.sqrt(self._squares[rows]) + 1e-3))[:, None]
        gradient += self._values[rows] * (1 - rate * self._weight_decay)
        self._values[rows] = gradient


def fit(
    inputs: csr_array, labels: NDArray[np.intp], offsets: Floats, schedule: Schedule, seed: int = 0
) -> Network:
    """Minimise cross-entropy. `offsets`, (recipes, cuisines), join the logits in training only."""
    random = np.random.default_rng(seed)
    sizes = [inputs.shape[1], *schedule.hidden, offsets.shape[1]]
    weights = [
        random.standard_normal(shape, np.float32) / float(np.sqrt(shape[0]))
        for shape in pairwise(sizes)
    ]
    biases = [np.zeros(size, np.float32) for size in sizes[1:]]
    network = Network(weights, biases, schedule.activation)
    optimisers = [_RmsProp(weight, schedule.weight_decay) for weight in weights]
    optimisers += [_RmsProp(bias, 0) for bias in biases]
    batches = [
        order[start : start + _BATCH]
        for order in (random.permutation(len(labels)) for _ in range(schedule.epochs))
        for start in range(0, len(labels), _BATCH)
    ]
    for done, batch in enumerate(batches):
        features, seen = _thinned(inputs[batch], schedule.input_dropout, random)
        view = Network([weights[0][features], *weights[1:]], biases, schedule.activation)
        found = gradients(
            view, seen, labels[batch], offsets[batch], schedule.hidden_dropout, random
        )
        rate = schedule.learning_rate * (1 - done / len(batches))
        for place, (optimiser, gradient) in enumerate(zip(optimisers, found, strict=True)):
            optimiser.step(gradient, rate, slice(None) if place else features)
    return network


def _thinned(
    batch: csr_array, dropout: float, random: np.random.Generator
) -> tuple[NDArray[np.intp], csr_array]:
    """The features that survive dropout, and the batch with a column for each of those alone."""
    batch.data *= (random.random(batch.nnz) >= dropout) / np.float32(1 - dropout)
    batch.eliminate_zeros()
    features, columns = np.unique(batch.indices, return_inverse=True)
    return features, csr_array((batch.data, columns, batch.indptr), (batch.shape[0], len(features)))


def gradients(
    network: Network,
    inputs: csr_array,
    labels: NDArray[np.intp],
    offsets: Floats,
    dropout: float,
    random: np.random.Generator,
) -> list[Floats]:
    """Of the summed cross-entropy: for each layer's weights, then for each layer's biases."""
    layers, slopes = [inputs], []
    for weight, bias in zip(network.weights[:-1], network.biases, strict=False):
        active = _activate(layers[-1] @ weight + bias, network.activation)
        kept = (random.random(active.shape, np.float32) >= dropout) / np.float32(1 - dropout)
        slopes.append(kept * (active > 0 if network.activation == "relu" else active - active**2))
        layers.append(active * kept)
    errors = [softmax(layers[-1] @ network.weights[-1] + network.biases[-1] + offsets)]
    errors[0][np.arange(len(labels)), labels] -= 1
    for weight, slope in zip(network.weights[:0:-1], slopes[::-1], strict=True):
        errors.insert(0, errors[0] @ weight.T * slope)
    for_weights = [layer.T @ error for layer, error in zip(layers, errors, strict=True)]
    return [*for_weights, *(error.sum(axis=0) for error in errors)]
