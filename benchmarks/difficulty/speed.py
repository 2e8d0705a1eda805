"""Tagging speed, and the cost of /easier and /menu beside /cook with 73,000 recipes."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.pantries import everyday_pantries
from bot.app import conversation
from bot.dialogue.commands import read_command
from bot.dialogue.message import Message
from bot.dialogue.requests import ShowRelated
from bot.dialogue.understanding import Part
from bot.services import Services
from bot.settings import Settings
from data.recipes.importer import Importer
from data.recipes.recipe import Recipe
from data.store.catalogue import Catalogue
from engine.difficulty.dish import EASIER
from models.difficulty.tagger import load_tagger

_BATCH = 500
_ROUNDS = 200
_MENUS = ("", "for 8 vegetarian", "christmas", "nigerian easy")


def _report_tagging(name: str, recipes: Sequence[Recipe]) -> None:
    tagger, began = load_tagger(), time.perf_counter()
    for start in range(0, len(recipes), _BATCH):
        tagger.tag(recipes[start : start + _BATCH])
    print(f"  Tagging {name}: {len(recipes) / (time.perf_counter() - began):,.0f} recipes a second")


async def _report_commands(services: Services) -> None:
    """From a request to its finished reply. Storing and sending it cost the same for all."""
    shelf, store = services.library.shared.shelf, services.store
    person = await store.commit(lambda: store.people.admit(1, "Benchmark", "member"))
    harder = [id_ for id_, level in zip(shelf.ids, shelf.level, strict=True) if level > 0]
    kitchens, seconds = list(everyday_pantries()), defaultdict(list)
    for at, recipe_id in enumerate(random.Random(0).sample(harder, _ROUNDS)):
        turn = conversation.begin(services, person, Message(1))[0]
        turn = replace(turn, kitchen=kitchens[at % len(kitchens)])
        title = shelf.titles[shelf.row_of[recipe_id]]
        for name, text in {
            "/cook": "/cook",
            "/easier, by button": "",
            "/easier, by name": f"/easier {title}",
            "/easier, by a misspelt name": f"/easier {title}e",
            "/menu": f"/menu {_MENUS[at % len(_MENUS)]}",
        }.items():
            began = time.perf_counter()
            part: Part = (
                read_command(text, conversation.commands)
                if text
                else ShowRelated(EASIER, recipe_id)
            )
            await conversation.answer(turn, [part])
            seconds[name].append(time.perf_counter() - began)
    for name, times in seconds.items():
        ratio = median(times) / median(seconds["/cook"])
        print(f"  {name}: median {median(times) * 1000:.2f} ms, {ratio:.1f} × /cook")


def report(data: Path, bbc: Sequence[Recipe], home: Path | None) -> None:
    with TemporaryDirectory() as scratch:
        catalogue = Catalogue(home := home or Path(scratch))
        if not catalogue.revision():
            archive = data / "recipes/archive-73k.jsonl.xz"
            Importer(catalogue, home / "photos", lambda skipped: None).save(archive)
        services = Services.open(Settings(home=home))
        print(f"Speed on one core, with {len(services.library.shared.shelf):,} recipes")
        _report_tagging("BBC Good Food", bbc)
        _report_tagging("the archive", list(islice(catalogue.recipes(), 0, None, 10)))
        asyncio.run(_report_commands(services))
        services.store.close()
