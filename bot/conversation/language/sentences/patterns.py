"""The patterns of intents.toml and cues.toml. The head of cues.toml explains their notation."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from models.intents.sentence import Sentence


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


_CUES: dict[str, str] = _load("cues.toml")
_INTENTS: dict[str, str] = _load("intents.toml")
_FEW_WORDS = r"(?: \S+){0,6}? "


def _expanded(lines: str) -> str:
    choices = "|".join(lines.strip().splitlines()).replace(" ... ", _FEW_WORDS)
    return "(?:" + re.sub(r"<(\w+)>", lambda name: _expanded(_CUES[name[1]]), choices) + ")"


@cache
def _compiled(lines: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S){_expanded(lines)}(?!\S)")


def cue(name: str) -> re.Pattern[str]:
    return _compiled(_CUES[name])


def says(sentence: Sentence, name: str) -> re.Match[str] | None:
    return cue(name).search(sentence.masked)


def matching_intents(sentence: Sentence) -> list[str]:
    """In order of precedence. Manners and punctuation at either end are ignored."""
    words = cue("padding").sub("", sentence.masked).strip()
    return [intent for intent, lines in _INTENTS.items() if _compiled(lines).search(words)]
