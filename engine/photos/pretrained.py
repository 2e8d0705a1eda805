"""Fetch the pretrained weights in the background, and say how far that has got."""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from data.errors import LarderError
from models.download import WeightsUnavailableError
from models.vision.backbones import Backbone
from models.vision.download import pretrained_folder

log = logging.getLogger(__name__)


class NotReadyError(LarderError):
    """The weights are still downloading."""

    def __init__(self, progress: float) -> None:
        super().__init__(f"The photo model is still downloading ({progress:.0%} done).")
        self.progress = progress


class OfflineError(LarderError):
    """The weights are not here and could not be fetched. Each photo prompts another try."""


class Pretrained:
    def __init__(
        self, backbone: Backbone, own_folder: Path | None, on_arrival: Callable[[Path], None]
    ) -> None:
        self.has_arrived = False
        self.progress: float | None = None
        """None unless a download is under way."""
        self.problem: str | None = None
        self._backbone = backbone
        self._own_folder = own_folder
        self._on_arrival = on_arrival
        self._is_fetching = False
        self._changed = asyncio.Event()

    def fetch(self) -> None:
        if not (self.has_arrived or self._is_fetching):
            self._is_fetching = True
            # A daemon, because a download cannot be interrupted and must not hold up an exit.
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._download, args=[loop], daemon=True).start()

    async def require(self, *, wait: bool) -> None:
        """Return once the weights are here. Unless `wait`, do not sit through a download."""
        self.fetch()
        while self._is_fetching and (wait or self.progress is None):
            self._changed.clear()
            await self._changed.wait()
        if self.problem:
            raise OfflineError(self.problem)
        if not self.has_arrived:
            raise NotReadyError(self.progress or 0.0)

    def _download(self, loop: asyncio.AbstractEventLoop) -> None:
        def on_loop(action: Callable[..., None], *arguments: object) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(action, *arguments)

        try:
            folder = pretrained_folder(
                self._backbone, self._own_folder, lambda share: on_loop(self._advance, share)
            )
        except WeightsUnavailableError as error:
            log.warning("%s", error)
            on_loop(self._finish, None, str(error))
        else:
            on_loop(self._finish, folder, None)

    def _advance(self, share: float) -> None:
        self.progress = share
        if share > 0:
            self.problem = None
        self._changed.set()

    def _finish(self, folder: Path | None, problem: str | None) -> None:
        self._is_fetching, self.progress, self.problem = False, None, problem
        self._changed.set()
        if folder:
            self.has_arrived = True
            self._on_arrival(folder)
