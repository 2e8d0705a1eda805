"""Score sentences through a real conversation: python -m benchmarks.sentences FILE

Each line of FILE has an intent, a message, the foods gained and the foods lost, between tabs.
"-" stands for no foods. A food is lost when it goes or its amount falls.
"""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from statistics import median

from bot.conversation import requests
from bot.conversation.conversation import answer, begin
from bot.conversation.language.sentences.reader import read_sentence
from bot.conversation.message import Message
from bot.conversation.requests import Both, Request
from bot.services import Services
from bot.settings import Settings
from data.kitchen import Kitchen
from data.lines.lists import read_list
from data.lines.reader import line_reader
from engine.catalogue.indexing import build_shelf
from engine.pantry.supply import item_grams

OPENING = (
    "6 eggs, milk, rice, onions, garlic, tomatoes, 500 g chicken, spinach, butter, cheddar, "
    "pasta, potatoes, yogurt, bread",
    "/cook",
    "1",
)
_NOW = datetime.fromisoformat("2027-03-22T18:00:00+00:00").timestamp()
_CHANGES = "AddFoods RemoveFoods ChangePantry"
KINDS = dict.fromkeys(("add", "remove", "change", "date"), _CHANGES) | {
    "buy": "WhatToBuy",
    "carbon": "ShowCarbon",
    "cook": "Cook",
    "cooked": "MarkCooked",
    "cuisine": "ShowCuisine AskCuisine",
    "diet": "EditDiet",
    "dislike": "Dislike",
    "easier": "easier",
    "expiring": "ShowExpiring",
    "export": "Export",
    "favourite": "favourite ShowFavourites",
    "forget": "Forget",
    "harder": "harder",
    "have": "DoIHave",
    "help": "Help",
    "history": "ShowHistory",
    "list": "ShowList",
    "list_add": "AddToList",
    "list_bought": "TickOff",
    "more": "more",
    "never": "never",
    "nothing": "Say Ask Unclear",
    "pair": "Pair",
    "pantry": "ShowPantry",
    "pick": "Pick",
    "recipe": "FindRecipe",
    "scale": "Rescale",
    "share": "Share",
    "suits": "DoesItSuit",
    "swap": "FindSwap",
    "thanks": "Say",
    "undo": "Undo",
    "week": "PlanWeek ShowPlan",
    "weekly": "Subscribe PauseWeekly StopWeekly ShowWeekly",
}


@dataclass(frozen=True)
class Result:
    line: str
    request: Request
    is_understood: bool
    is_wrong: bool
    seconds: float


def _kinds(request: Request) -> set[str]:
    if isinstance(request, Both):
        return _kinds(request.first) | _kinds(request.second)
    if isinstance(request, requests.MarkRecipe):
        return {request.mark}
    if direction := getattr(request, "direction", 0):
        return {"harder" if direction > 0 else "easier"}
    return {"more" if request == requests.Pick("more") else type(request).__name__}


def _keys(names: str) -> set[str]:
    return {entry.key for entry in read_list(line_reader(), names)} if names != "-" else set()


def _difference(before: Kitchen, after: Kitchen) -> tuple[set[str], set[str], set[str]]:
    """The foods that are new, those that there is more of, and those that there is less of."""
    old, new = before.pantry, after.pantry
    changed = {key for key in old.keys() & new.keys() if old[key].amounts != new[key].amounts}
    less = {k for k in changed if (item_grams(new[k]) or 0) < (item_grams(old[k]) or 0)}
    return new.keys() - old.keys(), changed - less, less | (old.keys() - new.keys())


async def _score(services: Services, line: str, *, with_classifier: bool) -> Result:
    """The answer is worked out but not stored, so that every line meets the same kitchen."""
    intent, text, gained, lost = line.split("\t")
    text = text.replace("\\n", "\n")
    person = services.store.people.get(1)
    assert person
    turn, request = begin(services, person, Message(1, text))
    started = time.process_time()
    again = (
        read_sentence(text, turn) if with_classifier else read_sentence(text, turn, lambda _: {})
    )
    seconds = time.process_time() - started
    request = request if with_classifier else again
    after = (await answer(turn, request)).outcome.kitchen or turn.kitchen
    new, more, less = _difference(turn.kitchen, after)
    wanted = _keys(gained)
    is_as_labelled = new == wanted - turn.kitchen.pantry.keys() and less == _keys(lost)
    is_as_labelled &= intent in ("add", "change", "date") or not more
    # Undo rightly takes back the opening list, which the labels leave out.
    is_as_labelled |= intent == "undo" and isinstance(request, requests.Undo)
    is_right_kind = not _kinds(request).isdisjoint(KINDS[intent].split())
    is_touched = after.pantry != turn.kitchen.pantry  # if only in a date
    may_touch = KINDS[intent] == _CHANGES or intent in ("undo", "list_bought") or new or less
    is_wrong = bool(new or more or less) and not is_as_labelled
    is_wrong |= is_touched and not may_touch
    return Result(line, request, is_right_kind and is_as_labelled, is_wrong, seconds)


async def _open_kitchen(services: Services) -> None:
    with services.store.transaction():
        person = services.store.people.admit(1, "Cook", "member")
    for text in OPENING:
        done = await answer(*begin(services, person, Message(1, text)))
        await services.store.commit(done.write)


def score(home: Path, lines: list[str]) -> Iterator[list[Result]]:
    """The results of the patterns alone, and then of the patterns with the classifier."""
    settings = Settings.model_validate({"home": home, "products_url": "http://127.0.0.1:9"})
    services = Services.open(settings, lambda: _NOW)
    with asyncio.Runner() as runner:
        runner.run(_open_kitchen(services))
        for both in (False, True):
            yield [runner.run(_score(services, line, with_classifier=both)) for line in lines]
    services.store.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--misses", action="store_true", help="list what was not understood")
    arguments = parser.parse_args()
    lines = list(filter(None, arguments.file.read_text(encoding="utf-8").splitlines()))
    with tempfile.TemporaryDirectory() as home:
        build_shelf(Path(home))
        alone, backed = score(Path(home), lines)
    for result in backed if arguments.misses else ():
        if not result.is_understood:
            print("WRONG" if result.is_wrong else "missed", result.line, f"{result.request!r:.110}")
    for name, results in (("patterns alone", alone), ("with the classifier", backed)):
        understood = sum(result.is_understood for result in results)
        print(
            f"{name}: {understood} of {len(lines)} understood ({understood / len(lines):.1%}), "
            f"{sum(result.is_wrong for result in results)} wrong changes, "
            f"median {1000 * median(result.seconds for result in results):.2f} ms"
        )


if __name__ == "__main__":
    main()
