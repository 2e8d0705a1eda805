"""Carries python-telegram-bot's requests over aiohttp, at a fraction of httpx's cost in CPU."""

from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData


class Connection(BaseRequest):
    def __init__(self, root_url: str, timeout_seconds: float) -> None:
        self._timeout_seconds = timeout_seconds
        root = urlsplit(root_url)
        # aiohttp's own `trust_env` would look this up in a thread for every request.
        self._proxy = None if proxy_bypass(root.hostname or "") else getproxies().get(root.scheme)
        self._session = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())

    @property
    def read_timeout(self) -> float:
        return self._timeout_seconds

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(  # type: ignore[override]  # the other time-outs come by keyword
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        **other_timeouts: Any,
    ) -> tuple[int, bytes]:
        seconds = read_timeout if isinstance(read_timeout, int | float) else self._timeout_seconds
        timeout = aiohttp.ClientTimeout(
            sock_connect=self._timeout_seconds, sock_read=seconds, total=10 * seconds
        )
        try:
            async with self._session.request(
                method, url, data=_form(request_data), timeout=timeout, proxy=self._proxy
            ) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None  # its text would hold the token


def _form(request_data: RequestData | None) -> aiohttp.FormData | None:
    if request_data is None:
        return None
    form = aiohttp.FormData(request_data.json_parameters)
    for field, (name, contents, media_type) in request_data.multipart_data.items():
        form.add_field(field, contents, filename=name, content_type=media_type)
    return form
