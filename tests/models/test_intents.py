import subprocess
import sys
from pathlib import Path

import pytest

from models.intents.classifier import WEIGHTS, IntentClassifier, intent_classifier
from models.intents.examples import examples
from models.intents.sentence import Sentence
from models.intents.training import train


def test_foods_are_masked_with_their_amounts():
    sentence = Sentence.of("Didn’t get 2 tins of chickpeas, got chiken tmrw")
    assert sentence.masked == "did not get FOOD , got FOOD tomorrow"
    assert sentence.foods == "2 tins of chickpeas, chiken"


def test_the_shipped_weights_are_small_and_fit_the_examples():
    sample = examples()[::10]
    found = [next(iter(intent_classifier().probabilities(Sentence.of(s)))) for _, s in sample]
    right = sum(guess == intent for guess, (intent, _) in zip(found, sample, strict=True))
    assert right > 0.95 * len(sample) and WEIGHTS.stat().st_size < 1_000_000


def test_a_trained_model_survives_saving(tmp_path):
    model = train([each for each in examples() if each[0] in ("help", "undo", "more")])
    model.save(tmp_path / "weights.npz")
    sentence = Sentence.of("please revert it")
    odds = IntentClassifier.load(tmp_path / "weights.npz").probabilities(sentence)
    assert next(iter(odds)) == "undo"
    assert odds == pytest.approx(model.probabilities(sentence), abs=0.01)


def test_serving_needs_no_scikit_learn():
    code = "import sys, models.intents.classifier; sys.exit('sklearn' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0
    )
