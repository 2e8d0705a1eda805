"""Download the two openly licensed collections."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import aiohttp

from data.errors import LarderError, LimitError
from data.recipes.limits import MB, megabytes

MAX_DOWNLOAD_BYTES = 500 * MB
_TIMEOUT = aiohttp.ClientTimeout(total=3600, connect=30, sock_read=60)
Progress = Callable[[int, int | None], None]  # bytes so far, and in all if the server says


def download(collection: str, url: str, path: Path, progress: Progress) -> None:
    try:
        asyncio.run(_fetch(url, path, progress))
    except (aiohttp.ClientError, OSError) as error:
        cause = str(error) or "timed out"
        if isinstance(error, aiohttp.ClientResponseError):
            cause = f"the server answered {error.status}"
        raise LarderError(
            f"{collection}: cannot download {url}: {cause}. "
            "Try again, or fetch it another way and import the file."
        ) from error


async def _fetch(url: str, path: Path, progress: Progress) -> None:
    async with (
        aiohttp.ClientSession(timeout=_TIMEOUT, trust_env=True, raise_for_status=True) as session,
        session.get(url) as response,
    ):
        with path.open("wb") as file:
            async for chunk in response.content.iter_any():
                file.write(chunk)
                if file.tell() > MAX_DOWNLOAD_BYTES:
                    raise LimitError(f"{url} is past the limit of {megabytes(MAX_DOWNLOAD_BYTES)}.")
                progress(file.tell(), response.content_length)
