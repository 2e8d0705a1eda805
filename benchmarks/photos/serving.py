"""Index and serve in a fresh process, then print its resident memory in MB."""

import asyncio
import sys
from pathlib import Path
from typing import Literal, cast

import psutil

from engine.photos import PhotoEngine, PhotoSettings, RecipeRecord


async def serve(backbone: Literal["siglip2", "resnet50"], photo: Path) -> None:
    engine = PhotoEngine(PhotoSettings(photo.parent, backbone, "cpu"))
    await engine.identify(photo.read_bytes(), wait=True)
    await engine.set_recipes([RecipeRecord(str(at), f"Apple pie {at}", photo) for at in range(20)])
    await engine.finish_indexing()
    for recognition in await asyncio.gather(*map(engine.identify, [photo.read_bytes()] * 24)):
        await engine.nearest(recognition)
    print(psutil.Process().memory_info().rss // 10**6)
    await engine.close()


if __name__ == "__main__":
    asyncio.run(serve(cast(Literal["siglip2", "resnet50"], sys.argv[1]), Path(sys.argv[2])))
