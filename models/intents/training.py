"""Retrain the intent classifier: python -m models.intents.training"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from models.intents.classifier import WEIGHTS, IntentClassifier, features
from models.intents.examples import examples
from models.intents.sentence import Sentence, known_words

_INVERSE_PENALTY = 60
_MOST_USES_OF_A_RARE_WORD = 1
# Smaller weights are dropped, which changes few answers and lets the file compress.
_LEAST_WEIGHT = 0.08


def train(labelled: Sequence[tuple[str, str]]) -> IntentClassifier:
    """From pairs of intent and sentence."""
    sentences = [Sentence.of(text) for _, text in labelled]
    counts = Counter(word for sentence in sentences for word in sentence.words)
    # Each is learned again with its rare words hidden, as they will be in a new message.
    common = {word for word in known_words() if counts[word] > _MOST_USES_OF_A_RARE_WORD}
    found = [features(each, known) for known in (known_words(), common) for each in sentences]
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform([dict.fromkeys(each, len(each) ** -0.5) for each in found])
    model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=300)
    model.fit(matrix, [intent for intent, _ in labelled] * 2)
    weights = np.where(abs(model.coef_) < _LEAST_WEIGHT, 0, model.coef_.round(2))
    return IntentClassifier(
        model.classes_.tolist(),
        {feature: row for row, feature in enumerate(vectoriser.feature_names_)},
        weights.T.astype(np.float32),
        model.intercept_.astype(np.float32),
    )


if __name__ == "__main__":
    train(examples()).save(WEIGHTS)
    print(f"Trained on {len(examples())} sentences: {WEIGHTS.stat().st_size // 1000} kB.")
