import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from bot.settings import Settings
from data.store.store import Store
from engine.library import Library
from engine.ranking.ranker import ScoreWeights

if TYPE_CHECKING:
    from data.products.lookup import Products

Clock = Callable[[], float]  # seconds since the epoch


@dataclass
class Services:
    """What a conversation works with."""

    settings: Settings
    store: Store
    library: Library
    clock: Clock = time.time
    bot_username: str | None = None  # None in the terminal

    @cached_property
    def products(self) -> "Products":
        from data.products.lookup import Products

        return Products(self.settings.home, str(self.settings.products_url), self.clock)

    @classmethod
    def open(cls, settings: Settings, clock: Clock = time.time) -> "Services":
        return cls(settings, Store(settings.home), open_library(settings), clock)


def open_library(settings: Settings) -> Library:
    weights = ScoreWeights(
        settings.weight_similarity,
        settings.weight_coverage,
        settings.weight_affinity,
        settings.weight_sustainability,
    )
    return Library(settings.home, weights)
