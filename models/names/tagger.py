from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from data.lines.ingredient import Ingredient
from data.lines.names import written_name
from data.lines.reader import MAX_LINE_LENGTH, LineReader
from data.lines.scanner import Scan
from models.weights import save_arrays, weights_to_use

WEIGHTS = Path(__file__).with_name("weights.npz")
_WINDOW = (-2, -1, 0, 1, 2)
Tagging = tuple[float, list[int]]  # its score, and the places tagged "name"


def features(scan: Scan) -> list[list[str]]:
    """For each word: its neighbours and their roles, so the tagger knows what the rules know."""
    words, roles, rows = scan.words, scan.roles, []
    for at, word in enumerate(words):
        before = roles[:at]
        rows.append(
            [
                f"ending={word.key[-3:]}",
                f"commas={min(before.count('comma'), 2)}",
                f"bracketed={before.count('open') > before.count('close')}",
                f"after food={'food' in before}",
                f"after stop={'stop' in before}",
                *[f"word{n}={words[at + n].key}" for n in _WINDOW if 0 <= at + n < len(words)],
                *[f"role{n}={roles[at + n]}" for n in _WINDOW if 0 <= at + n < len(roles)],
            ]
        )
    return rows


@dataclass(frozen=True)
class NameTagger:
    """With two tags, a feature needs one weight: how far it favours "name" over "other"."""

    weights: Mapping[str, float]
    transitions: list[list[float]]  # [previous][next], where 1 is "name"

    def name_places(self, scan: Scan) -> list[int]:
        """The likeliest tagging, by Viterbi."""
        best: list[Tagging] = []  # the best that ends in "other", and in "name"
        for at, row in enumerate(features(scan)):
            lean = sum([self.weights.get(feature, 0) for feature in row])
            score, places = self._best_way_into(1, best)
            best = [self._best_way_into(0, best), (score + lean, [*places, at])]
        return max(best)[1] if best else []

    def _best_way_into(self, tag: int, best: list[Tagging]) -> Tagging:
        if not best:
            return 0.0, []
        (other_score, other_places), (name_score, name_places) = best
        return max(
            (other_score + self.transitions[0][tag], other_places),
            (name_score + self.transitions[1][tag], name_places),
        )

    def save(self, path: Path) -> None:
        arrays = {
            "features": np.array(list(self.weights)),
            "weights": np.array(list(self.weights.values()), np.float32),
            "transitions": np.array(self.transitions),
        }
        save_arrays(path, arrays)


@cache
def shipped_tagger() -> NameTagger:
    with np.load(weights_to_use(WEIGHTS)[0]) as file:
        weights = dict(zip(file["features"].tolist(), file["weights"].tolist(), strict=True))
        return NameTagger(weights, file["transitions"].tolist())


def read_line(reader: LineReader, text: str) -> Ingredient:
    return with_tagged_name(reader, reader.read(text))


def with_tagged_name(reader: LineReader, line: Ingredient) -> Ingredient:
    """Where the rules met a strange word, the tagger decides the name.

    It changes only the words shown: foods and allergens always come from the rules.
    """
    if line.understood or len(line.text) > MAX_LINE_LENGTH:
        return line
    scan = reader.scanner.scan(line.text)
    name = written_name(scan, shipped_tagger().name_places(scan), None)
    return line._replace(name=name or line.name)
