from collections.abc import Sized
from dataclasses import dataclass
from http import HTTPStatus

from aiohttp import web

from bot.services import Clock


@dataclass
class Health:
    """Whether updates are flowing."""

    clock: Clock
    inbox: Sized
    outbox: Sized
    problem: str | None = None
    _last_heard: float | None = None

    def heard_from_telegram(self) -> None:
        self.problem, self._last_heard = None, self.clock()

    async def respond(self, request: web.Request) -> web.Response:
        heard = self._last_heard
        return web.json_response(
            {
                "ok": self.problem is None,
                "problem": self.problem,
                "seconds_since_telegram": None if heard is None else round(self.clock() - heard),
                "waiting_in_inbox": len(self.inbox),
                "waiting_in_outbox": len(self.outbox),
            },
            status=HTTPStatus.SERVICE_UNAVAILABLE if self.problem else HTTPStatus.OK,
        )
