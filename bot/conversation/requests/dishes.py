"""Requests about dishes. With no `recipe_id`, one is about the recipe last opened."""

from dataclasses import field
from typing import Literal

from bot.conversation.message import Attachment
from bot.conversation.requests.base import Request
from data.kitchen import Wish


class Cook(Request):
    wish: Wish = field(default_factory=Wish)
    page: int = 0


class CookWith(Request):
    """/cook and the words after it."""

    text: str


class Explain(Request):
    recipe_ids: tuple[str, ...]


class FindRecipe(Request):
    query: str
    servings: int | None = None
    as_list: bool = False


class OpenRecipe(Request):
    recipe_id: str
    servings: int | None = None
    in_place: bool = False


class ShowCarbon(Request):
    """Of the recipe with this id, or else this name, or else the one last opened."""

    query: str = ""
    recipe_id: str | None = None


class MarkCooked(Request):
    recipe_id: str | None = None
    servings: int | None = None


class Deduct(Request):
    recipe_id: str
    servings: int


class Rescale(Request):
    servings: int | None = None
    times: float = 1


class MarkRecipe(Request):
    is_repeatable = True
    mark: Literal["favourite", "never", "neither"]
    recipe_id: str | None = None


class WriteNote(Request):
    text: str = ""  # with none, Larder asks for it
    recipe_id: str | None = None


class ShowFavourites(Request):
    page: int = 0


class ShowHistory(Request):
    page: int = 0


class SaveRecipe(Request):
    """From a link, pasted text or the message's attachment."""

    is_slow = True
    text: str = ""
    instead_of: str | None = None  # the id of a recipe that this corrects


class LookAtPhoto(Request):
    is_slow = True
    photo: Attachment
    caption: str = ""


class ListOwnRecipes(Request):
    page: int = 0


class CorrectOwnRecipe(Request):
    recipe_id: str


class DeleteOwnRecipe(Request):
    recipe_id: str
    confirmed: bool = False
