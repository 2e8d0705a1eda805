"""From ingredient lines to the probability of each cuisine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from models.cuisines import network
from models.cuisines.examples import Example
from models.cuisines.features import Lines, Vocabulary
from models.cuisines.network import Floats, Network, Schedule, softmax

MEMBERS = 4
# A recipe is given its likeliest cuisine from this probability up.
SURE_ENOUGH = 0.7
SCHEDULE = Schedule()
_NEVER = 1e-9
_INT8 = 127


@dataclass(frozen=True)
class Classifier:
    vocabulary: Vocabulary
    cuisines: list[str]
    networks: Sequence[Network]
    log_prior: Floats  # (cuisines,)

    def evidence(self, recipes: Sequence[Lines]) -> Floats:
        """(recipes, cuisines): logits as if every cuisine were as common as the next."""
        inputs = self.vocabulary.matrix(recipes)
        logits: Floats = np.mean([member.logits(inputs) for member in self.networks], axis=0)
        logits[np.diff(inputs.indptr) == 0] = 0
        return logits

    def probabilities(self, recipes: Sequence[Lines]) -> Floats:
        """(recipes, cuisines), each row summing to one."""
        return softmax(self.evidence(recipes) + self.log_prior)

    @classmethod
    def fit(
        cls, examples: Sequence[Example], schedule: Schedule = SCHEDULE, members: int = MEMBERS
    ) -> "Classifier":
        """Each source's own mix of cuisines is added to the logits while training.

        So the network gains nothing by recognising the source: where a source has no German
        recipes, none of its recipes counts as evidence against German.
        """
        cuisines, labels = np.unique([e.cuisine for e in examples], return_inverse=True)
        _, sources = np.unique([e.source for e in examples], return_inverse=True)
        counts = np.zeros((sources.max() + 1, len(cuisines)), np.float32)
        np.add.at(counts, (sources, labels), 1)
        offsets = np.log(counts + _NEVER)[sources]
        vocabulary = Vocabulary.fit(example.lines for example in examples)
        inputs = vocabulary.matrix(example.lines for example in examples)
        networks = [network.fit(inputs, labels, offsets, schedule, seed) for seed in range(members)]
        return cls(vocabulary, cuisines.tolist(), networks, np.log(counts.sum(0) / counts.sum()))

    def arrays(self) -> dict[str, Any]:
        """For saving. A weight takes one byte, with a scale for each row."""
        arrays: dict[str, Any] = {
            "features": self.vocabulary.features,
            "cuisines": self.cuisines,
            "log_prior": self.log_prior,
        }
        for layer in range(len(self.networks[0].weights)):
            weights = np.array([member.weights[layer] for member in self.networks])
            scales = np.abs(weights).max(axis=2, keepdims=True) / _INT8
            arrays[f"weights{layer}"] = np.round(weights / scales).astype(np.int8)
            arrays[f"scales{layer}"] = scales
            arrays[f"biases{layer}"] = [member.biases[layer] for member in self.networks]
        return arrays

    @classmethod
    def from_arrays(cls, arrays: dict[str, Any]) -> "Classifier":
        layers = range(sum(name.startswith("weights") for name in arrays))
        weights = zip(*(arrays[f"weights{n}"] * arrays[f"scales{n}"] for n in layers), strict=True)
        biases = zip(*(arrays[f"biases{n}"] for n in layers), strict=True)
        networks = list(map(Network, weights, biases))
        return cls(
            Vocabulary(arrays["features"]), arrays["cuisines"], networks, arrays["log_prior"]
        )
