"""Download the two openly licensed collections."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import aiohttp
from pydantic_settings import BaseSettings, SettingsConfigDict

from data.errors import LarderError, LimitError
from data.recipes.limits import MB, megabytes

COLLECTIONS = ("wikibooks", "public-domain")
MAX_DOWNLOAD_BYTES = 500 * MB
_TIMEOUT = aiohttp.ClientTimeout(total=3600, connect=30, sock_read=60)
Progress = Callable[[int, int | None], None]  # bytes so far, and in all if the server says


class _Addresses(BaseSettings):
    """Each is pinned to one revision, so that it cannot change shape."""

    model_config = SettingsConfigDict(
        env_prefix="LARDER_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    wikibooks_url: str = (
        "https://huggingface.co/datasets/gossminn/wikibooks-cookbook/resolve/"
        "49fb73ea07d2a1380c15197db5589934937457ed/recipes_parsed.mini.json"
    )
    public_domain_url: str = (
        "https://github.com/ronaldl29/public-domain-recipes/archive/"
        "61b488ee25afd3abacc7aec408752f3987a9f8b3.tar.gz"
    )


def download(collection: str, path: Path, progress: Progress) -> None:
    addresses = _Addresses()
    url = addresses.wikibooks_url if collection == "wikibooks" else addresses.public_domain_url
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
