"""Logistic regression over a masked sentence's words, served with NumPy."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.intents.sentence import FOOD, Sentence, known_words
from models.weights import save_arrays

WEIGHTS = Path(__file__).with_name("weights.npz")
_STEM_LENGTH = 4
_MOST_WORDS = 60


def features(sentence: Sentence, known: Container[str]) -> set[str]:
    """Words, their stems, and pairs of words that are neighbours or one apart."""
    words = ["^"]
    for word in sentence.words[:_MOST_WORDS]:
        if word[0].isdigit():
            word = "NUMBER" if word[-1].isdigit() else "ORDINAL"
        elif not word.isalpha() and word not in "?:":
            continue
        elif word.isalpha() and word not in known:
            word = "STRANGE"
        if word == "and" and words[-1] == FOOD:
            continue  # a list of foods reads the same whatever its length
        if word != words[-1]:
            words.append(word)
    words.append("$")
    return {
        *words[1:-1],
        *(f"{word[:_STEM_LENGTH]}-" for word in sentence.words[:_MOST_WORDS] if word.islower()),
        *(f"{one} {other}" for one, other in pairwise(words)),
        *(f"{one} _ {other}" for one, other in zip(words, words[2:], strict=False)),
    }


@dataclass(frozen=True)
class IntentClassifier:
    intents: list[str]
    rows: dict[str, int]  # of `weights`, by feature
    weights: NDArray[np.float32]  # features × intents
    biases: NDArray[np.float32]

    def probabilities(self, sentence: Sentence) -> dict[str, float]:
        """Of each intent, likeliest first."""
        found = features(sentence, known_words())
        rows = sorted(self.rows[feature] for feature in found if feature in self.rows)
        scores = self.weights[rows].sum(axis=0) / len(found) ** 0.5 + self.biases
        odds = np.exp(scores - scores.max())
        shares = (odds / odds.sum()).tolist()
        return {self.intents[at]: shares[at] for at in np.argsort(-scores).tolist()}

    def save(self, path: Path) -> None:
        arrays = {
            "intents": self.intents,
            "features": list(self.rows),
            "weights": self.weights.astype(np.float16),
            "biases": self.biases,
        }
        save_arrays(path, arrays)

    @classmethod
    def load(cls, path: Path) -> "IntentClassifier":
        with np.load(path) as stored:
            return cls(
                stored["intents"].tolist(),
                {feature: row for row, feature in enumerate(stored["features"].tolist())},
                stored["weights"].astype(np.float32),
                stored["biases"],
            )


@cache
def intent_classifier() -> IntentClassifier:
    return IntentClassifier.load(WEIGHTS)
