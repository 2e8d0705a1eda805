import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from bot.settings import Settings
from data.store.own_recipes import OwnRecipes
from data.store.store import Store
from engine.library import Library
from engine.ranking.ranker import ScoreWeights

if TYPE_CHECKING:
    from data.products.lookup import Products

Clock = Callable[[], float]  # seconds since the epoch


async def _read_file(path: str) -> bytes:
    return await asyncio.to_thread(Path(path).read_bytes)


@dataclass
class Services:
    """What a conversation works with."""

    settings: Settings
    store: Store
    library: Library
    clock: Clock = time.time
    bot_username: str | None = None  # None in the terminal
    # Turns an attachment's reference into its contents. Telegram's transport has its own.
    download: Callable[[str], Awaitable[bytes]] = field(default=_read_file)

    @cached_property
    def products(self) -> "Products":
        from data.products.lookup import Products

        return Products(self.settings.home, str(self.settings.products_url), self.clock)

    @classmethod
    def open(cls, settings: Settings, clock: Clock = time.time) -> "Services":
        store = Store(settings.home)
        return cls(settings, store, open_library(settings, store.own_recipes), clock)


def open_library(settings: Settings, own_recipes: OwnRecipes | None = None) -> Library:
    weights = ScoreWeights(
        settings.weight_similarity,
        settings.weight_coverage,
        settings.weight_affinity,
        settings.weight_sustainability,
    )
    return Library(settings.home, weights, own_recipes)
