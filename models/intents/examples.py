"""The model-written sentences in examples/, one file an intent. Braces mark a dish's name."""

import re
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).with_name("examples")
_DISH = re.compile(r"\{.*?\}")


def _lines() -> list[tuple[str, str]]:
    return [
        (path.stem, line)
        for path in sorted(_FOLDER.glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


def examples() -> list[tuple[str, str]]:
    """Each intent with a sentence."""
    return [(intent, re.sub("[{}]", "", line)) for intent, line in _lines()]


@cache
def everyday_words() -> frozenset[str]:
    """Words of the examples, dishes aside. Any other is a name, a slip or rare."""
    text = _DISH.sub(" ", " ".join(line for _, line in _lines()))
    return frozenset(re.findall("[a-z]+", text.lower().replace("'", "")))
