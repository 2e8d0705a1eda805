"""A kitchen's own recipes: saving a link, a paste or a file, and /mine."""

import asyncio
import re
from collections.abc import Sized
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.conversation import requests
from bot.conversation.attachments import contents_of
from bot.conversation.handlers.cook import add_warnings
from bot.conversation.handlers.taste import add_page_buttons, page_of
from bot.conversation.reply import Button, Reply, bold
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.wording import listed, quoted, shortened
from data.errors import LarderError, LimitError
from data.recipes.formats.prose import recipe_from_text
from data.recipes.limits import CHAT_LIMITS
from data.recipes.recipe import Recipe, digest
from data.recipes.sources import Skipped, read_source
from engine.catalogue.reading.reading import read_recipe

MAX_OWN_RECIPES = 2000
LINK = re.compile(r"https?://[^\s<>]+", re.IGNORECASE)
_MOST_SKIPS_NAMED = 5
_HOW_TO_SAVE = (
    "Send me a link, paste a recipe or attach an export, and only your kitchen will see it."
)


async def recipe_in(text: str) -> Recipe:
    """Pasted, or behind a link."""
    if recipe := recipe_from_text(text):
        return recipe
    if (link := LINK.search(text)) is None:
        raise LarderError(
            "I see no recipe there. I need a title, the ingredients a line each, and the steps."
        )
    # Imported here because the page readers take a while to load.
    from data.recipes.formats.web_page import recipe_from_page
    from data.web import fetch_page

    page = await fetch_page(link[0].rstrip(".,)"))
    return await asyncio.to_thread(recipe_from_page, page.text, page.url)


def _recipes_in_file(name: str, contents: bytes) -> list[Recipe | Skipped]:
    with TemporaryDirectory(prefix="larder-") as folder:
        # A reader may take a title from the file's name, which must not lead out of the folder.
        path = Path(folder, re.sub(r"[^\w .-]|^\.", "_", name)[-60:] or "file")
        path.write_bytes(contents)
        return list(read_source(path, CHAT_LIMITS, name=shortened(name, 60) or "That file"))


@handle.register
async def save_recipes(request: requests.SaveRecipe, turn: Turn) -> Outcome:
    store, kitchen, file = turn.store.own_recipes, turn.kitchen, turn.message.attachment
    if request.text or file is None:
        found: list[Recipe | Skipped] = [await recipe_in(request.text)]
    else:
        found = await asyncio.to_thread(_recipes_in_file, file.name, await contents_of(turn, file))
    recipes = {
        each.id: each
        for each in (_made_own(r, request, turn) for r in found if isinstance(r, Recipe))
    }
    stored = {recipe_id: store.get(kitchen.id, recipe_id) for recipe_id in recipes}
    if store.revision(kitchen.id)[0] + list(stored.values()).count(None) > MAX_OWN_RECIPES:
        raise LimitError(
            f"A kitchen keeps {MAX_OWN_RECIPES:,} recipes at most, so I saved none of those."
        )
    prepared = []
    for recipe in (recipe for recipe in recipes.values() if stored[recipe.id] != recipe):
        prepared.append(turn.library.prepare(recipe))
        await asyncio.sleep(0)  # other chats go on meanwhile
    reply = _receipt(
        turn, list(recipes.values()), len(prepared), [s for s in found if isinstance(s, Skipped)]
    )
    subject = requests.OpenRecipe(next(iter(recipes))) if len(recipes) == 1 else None
    return Outcome(
        reply, writes=[partial(store.save, kitchen.id, turn.person.id, prepared)], subject=subject
    )


def _made_own(recipe: Recipe, request: requests.SaveRecipe, turn: Turn) -> Recipe:
    """With an id that no catalogue recipe has. A correction keeps what plain text cannot say."""
    old = turn.store.own_recipes.get(turn.kitchen.id, request.instead_of or "")
    if old is None:
        source = recipe.source or (None if recipe.url else "your own recipes")
        return replace(recipe, id=digest("own", recipe.id), source=source, image=None)
    texts = {
        name: getattr(recipe, name)
        for name in ("title", "ingredients", "steps", "servings", "minutes")
    }
    return replace(old, **texts)


def _receipt(turn: Turn, recipes: list[Recipe], saved: int, skipped: list[Skipped]) -> Reply:
    if len(recipes) == 1:
        (recipe,) = recipes
        counts = f"{_counted(recipe.ingredients, 'ingredient line')} and "
        counts += _counted(recipe.steps, "step")
        reply = Reply.of(
            "Saved " if saved else "You already have ", bold(recipe.title), f", with {counts}."
        )
        if unread := [quoted(line.text) for line in read_recipe(recipe).unread]:
            reply.line(f"I could not fully read {listed(unread, most=3)}.")
        reply.row(
            Button("Open it", requests.OpenRecipe(recipe.id)),
            Button("Correct", requests.CorrectOwnRecipe(recipe.id)),
        )
    else:
        already = f" You already had {len(recipes) - saved}." * (len(recipes) > saved)
        reply = Reply.of(f"Saved {saved} recipes.{already}").row(
            Button("My recipes", requests.ListOwnRecipes())
        )
    for each in skipped[:_MOST_SKIPS_NAMED]:
        reply.line(f"Skipped {shortened(str(each), 200)}")
    if len(skipped) > _MOST_SKIPS_NAMED:
        reply.line(f"…and {len(skipped) - _MOST_SKIPS_NAMED} more.")
    return reply


@handle.register
def list_own_recipes(request: requests.ListOwnRecipes, turn: Turn) -> Reply | Outcome:
    shelves = turn.library.shelves(turn.kitchen)[1:]
    titles = {
        id_: title for shelf in shelves for id_, title in zip(shelf.ids, shelf.titles, strict=True)
    }
    if not titles:
        return Reply.of(f"You have no recipes of your own yet. {_HOW_TO_SAVE}")
    shown = page_of(list(titles), request.page)
    reply = Reply.of(bold(f"Your recipes ({len(titles)})"), ". Open one to correct or delete it.")
    for number, recipe_id in enumerate(shown, 1):
        reply.line(f"{number}. {shortened(titles[recipe_id], 70)}")
        add_warnings(reply, turn, turn.kitchen.diet, recipe_id)
    add_page_buttons(reply, shown, len(titles), request.page, requests.ListOwnRecipes)
    return Outcome(reply, subject=request)


def _own(turn: Turn, recipe_id: str) -> Recipe:
    recipe = turn.store.own_recipes.get(turn.kitchen.id, recipe_id)
    if recipe is None:
        raise LarderError("That recipe is no longer here.")
    return recipe


@handle.register
def correct_own_recipe(request: requests.CorrectOwnRecipe, turn: Turn) -> Outcome:
    """The reply is only the recipe, so that all of it can be copied."""
    recipe = _own(turn, request.recipe_id)
    facts = [f"Serves {recipe.servings}"] * bool(recipe.servings) + [
        f"Time: {recipe.minutes} minutes"
    ] * bool(recipe.minutes)
    steps = (f"{number}. {step}" for number, step in enumerate(recipe.steps, 1))
    reply = Reply()
    for line in (
        recipe.title,
        *facts,
        "",
        "Ingredients",
        *recipe.ingredients,
        "",
        "Method",
        *steps,
    ):
        reply.line(line)
    hint = "Copy that message, change it, and send it back to me next."
    return Outcome(
        reply.row(Button("Copy, change and send this back", requests.Say(hint))), subject=request
    )


@handle.register
def delete_own_recipe(request: requests.DeleteOwnRecipe, turn: Turn) -> Reply | Outcome:
    recipe = _own(turn, request.recipe_id)
    if not request.confirmed:
        return Reply.of("Delete ", bold(recipe.title), "? That cannot be undone.").row(
            Button("Yes, delete it", replace(request, confirmed=True)),
            Button("Keep it", requests.Say("Kept. Nothing has changed.")),
        )
    delete = partial(turn.store.own_recipes.delete, turn.kitchen.id, recipe.id)
    return Outcome(Reply.of("Deleted ", bold(recipe.title), "."), writes=[delete])


def _counted(things: Sized, noun: str) -> str:
    return f"{len(things)} {noun}{'' if len(things) == 1 else 's'}"
