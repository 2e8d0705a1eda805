import hmac
from dataclasses import dataclass

from aiohttp import web

from bot.telegram.health import Health
from bot.telegram.reception import Reception
from data.store.database import StorageError

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


def webhook_secret(token: str) -> str:
    """The same after a restart, so that deliveries in flight are still accepted."""
    return hmac.new(token.encode(), b"larder webhook", "sha256").hexdigest()


@dataclass(frozen=True)
class Webhook:
    secret: str
    reception: Reception
    health: Health

    async def respond(self, request: web.Request) -> web.Response:
        """200 confirms an update, so it is sent only once the update is stored."""
        offered = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self.secret.encode()):
            raise web.HTTPForbidden
        try:
            update = await request.json()
        except (ValueError, RecursionError):
            raise web.HTTPBadRequest from None
        try:
            await self.reception.receive([update])
        except StorageError:
            self.health.problem = "Cannot write to storage."
            raise web.HTTPServiceUnavailable from None
        self.health.heard_from_telegram()
        return web.Response()
