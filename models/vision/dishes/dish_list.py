"""The model-written list of world dishes, and the names that each goes by."""

import csv
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class Dish:
    name: str
    aliases: tuple[str, ...] = ()
    cuisine: str | None = None
    looks: str = ""
    ingredients: tuple[str, ...] = ()
    """Ids of the foods that it usually holds, the main ones first."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


def name_key(name: str) -> str:
    """The same for "Moin-Moin" and "moin_moin", or for "Crêpes" and "crepe"."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("&", " and "))
    plain = re.sub(r"[\u0300-\u036f'’]", "", letters)
    return " ".join(word.removesuffix("s") or word for word in re.findall(r"[^\W_]+", plain))


@cache
def world_dishes() -> tuple[Dish, ...]:
    return tuple(
        Dish(
            row["name"],
            tuple(filter(None, row["aliases"].split("|"))),
            row["cuisine"],
            row["looks"],
            tuple(row["ingredients"].split("|")),
        )
        for path in sorted(_FOLDER.glob("table/*.csv"))
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    )


def dish_named(name: str) -> Dish:
    """The listed dish that goes by this name, or else a dish of which only the name is known."""
    return _dishes_by_key().get(name_key(name)) or Dish(name)


def other_sights() -> dict[str, list[str]]:
    """`raw_foods`, as food ids, and `not_food`, as phrases."""
    return tomllib.loads((_FOLDER / "other_sights.toml").read_text(encoding="utf-8"))


@cache
def _dishes_by_key() -> dict[str, Dish]:
    return {name_key(name): dish for dish in world_dishes() for name in dish.names}
