"""Lists whose foods carry dates: "prawns in the freezer, use by 1 Aug"."""

import re
from dataclasses import replace

from bot.conversation.language.days import read_day
from bot.conversation.language.places import writes_month_first
from bot.conversation.requests import Step
from bot.conversation.views.wording import quoted
from data.errors import LarderError
from data.kitchen import Dates, Kitchen

_CUES = {
    "use_by": r"use[ -]?by|use (?:before|until)|exp(?:ir(?:es|y|ing))?(?: date)?"
    r"|goes off|good (?:un)?till?",
    "best_before": r"best[ -](?:before|by)(?: end)?|bbe?",
    "opened": r"opened",
    "bought": r"bought|(?=(?:\d+|a|an|two|three|a few) (?:day|week)s? ago)",
    "frozen": r"(?:in|for|into) (?:the |my )?freezer",
}
_CUE = re.compile(
    "|".join(rf"\b(?P<{name}>{words})\b:?" for name, words in _CUES.items()), re.IGNORECASE
)
_PIECES = re.compile(r"[\n;]|,(?!\d)")


def split_dates(piece: str, kitchen: Kitchen) -> tuple[str, Dates]:
    """The words before the first cue, and the dates after it."""
    cues = list(_CUE.finditer(piece))
    cues = [
        c
        for at, c in enumerate(cues)
        if c[0] or not at or piece[cues[at - 1].end() : c.start()].strip()
    ]
    dates, today = Dates(), kitchen.today
    for cue, end in zip(cues, [*(cue.start() for cue in cues[1:]), len(piece)], strict=False):
        name, words = cue.lastgroup or "", piece[cue.end() : end].strip(" ()")
        is_past = name in ("opened", "bought", "frozen")
        day = read_day(words, today, is_past=is_past, month_first=writes_month_first(kitchen.zone))
        if day is None and (words or not is_past):
            if is_past:
                return piece, Dates()
            raise LarderError(
                f"I can't read {quoted(words)} as a date, so nothing has changed. "
                "Try: use by 2 April"
            )
        dates = replace(dates, **{name: day or today})
    return (piece[: cues[0].start()].strip(" (-") if cues else piece), dates


def dated_steps(text: str, kitchen: Kitchen) -> tuple[Step, ...]:
    if not _CUE.search(text):
        return (Step("add", text),)
    steps: list[Step] = []
    for piece in filter(str.strip, _PIECES.split(text)):
        foods, dates = split_dates(piece, kitchen)
        if foods.strip() or not steps:
            steps.append(Step("add", foods, dates))
        else:  # "milk, use by Friday"
            known = {name: day for name in _CUES if (day := getattr(dates, name))}
            steps[-1] = replace(steps[-1], dates=replace(steps[-1].dates, **known))
    undated = ", ".join(step.foods for step in steps if step.dates == Dates())
    return (Step("add", undated), *(step for step in steps if step.dates != Dates()))
