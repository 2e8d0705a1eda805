from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite

from data.lines.inflection import folded_words
from data.lines.reader import line_reader
from data.lines.scanner import Scan, tidy
from models.names.tagger import NameTagger, features

_TAGS = ("other", "name")


def _tags(scan: Scan, name: str) -> list[str]:
    left = Counter(folded_words(name))
    tags = []
    for word in scan.words:
        tags.append(_TAGS[left[word.key] > 0])
        left[word.key] -= 1
    return tags


def fit(lines_and_names: Iterable[tuple[str, str]], path: Path) -> None:
    """Write crfsuite's own model to `path`."""
    trainer = pycrfsuite.Trainer(params={"c1": 0.3, "c2": 0.1, "max_iterations": 80}, verbose=False)
    for text, name in lines_and_names:
        scan = line_reader().scanner.scan(tidy(text))
        trainer.append(features(scan), _tags(scan, name))
    trainer.train(str(path))


def convert(path: Path) -> NameTagger:
    """A tagger that runs without crfsuite."""
    with pycrfsuite.Tagger().open(str(path)) as crf:
        model = crf.info()
    weights: dict[str, float] = defaultdict(float)
    for (feature, tag), weight in model.state_features.items():
        weights[feature] += weight if tag == "name" else -weight
    return NameTagger(weights, [[model.transitions.get((a, b), 0) for b in _TAGS] for a in _TAGS])


def train(lines_and_names: Iterable[tuple[str, str]]) -> NameTagger:
    with TemporaryDirectory() as folder:
        path = Path(folder, "model")
        fit(lines_and_names, path)
        return convert(path)
