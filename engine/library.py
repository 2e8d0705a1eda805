"""Every recipe that a kitchen can see, ready to rank."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from pathlib import Path

from data.kitchen import Kitchen
from data.recipes.cookbook import cookbook
from data.store.catalogue import Catalogue
from engine.indexing import Progress, build_shelf, cached_shelf
from engine.ranking.ranker import Ranker, ScoreWeights
from engine.ranking.shelf import Shelf
from engine.reading.reading import Reading, read_recipe

_read_recipe = lru_cache(maxsize=512)(read_recipe)


class Library:
    def __init__(
        self, home: Path, weights: ScoreWeights, progress: Progress = lambda done, total: None
    ) -> None:
        self.weights = weights
        self._home = home
        self._catalogue = Catalogue(home)
        self._revision = self._catalogue.revision()
        shelf = cached_shelf(home, self._revision)
        if shelf is None:
            self._revision, shelf = build_shelf(home, progress)
        self.shared = Ranker(shelf, weights)

    def rankers(self, kitchen: Kitchen) -> list[Ranker]:
        return [self.shared]

    def shelves(self, kitchen: Kitchen) -> list[Shelf]:
        return [ranker.shelf for ranker in self.rankers(kitchen)]

    def reading(self, kitchen: Kitchen, recipe_id: str) -> Reading | None:
        recipe = self._catalogue.recipe(recipe_id) or cookbook().get(recipe_id)
        return _read_recipe(recipe) if recipe else None

    async def refresh(self) -> None:
        """Take up newly imported recipes, serving the old ones meanwhile."""
        revision = self._catalogue.revision()
        if revision == self._revision:
            return
        shelf = await asyncio.to_thread(cached_shelf, self._home, revision)
        if shelf is None:
            # In a process of its own, because a thread would starve the event loop of the GIL.
            pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            try:
                await asyncio.wrap_future(pool.submit(_build, self._home))
            finally:
                pool.shutdown(wait=False)
            await self.refresh()
            return
        self.shared = await asyncio.to_thread(Ranker, shelf, self.weights)
        self._revision = revision


def _build(home: Path) -> None:
    build_shelf(home)
