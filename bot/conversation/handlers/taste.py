"""Favourites, notes, dislikes and history."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.conversation import requests
from bot.conversation.handlers.cook import add_dishes, add_warnings
from bot.conversation.handlers.recipe import chosen_recipe
from bot.conversation.reply import Button, Reply, bold, numbered
from bot.conversation.requests import Request
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.wording import day_name, listed, quoted, shortened
from data.errors import LimitError
from data.kitchen import Kitchen
from data.lines.lists import read_list
from data.lines.reader import line_reader
from engine.pantry.supply import food_name
from engine.query.candidates import assess

PAGE_SIZE = 8
_LONGEST_NOTE = 1000
_MOST_DISLIKES = 100


def page_of(recipe_ids: Sequence[str], page: int) -> list[str]:
    return list(recipe_ids[page * PAGE_SIZE : (page + 1) * PAGE_SIZE])


def add_page_buttons(
    reply: Reply, shown: Sequence[str], total: int, page: int, turn_to: Callable[[int], Request]
) -> None:
    reply.row(*numbered(map(requests.OpenRecipe, shown)))
    if total > (page + 1) * PAGE_SIZE:
        reply.row(Button("More", turn_to(page + 1)))


@handle.register
def mark_recipe(request: requests.MarkRecipe, turn: Turn) -> Outcome:
    recipe, kitchen = chosen_recipe(turn, request.recipe_id)[0].recipe, turn.kitchen
    favourites, never = kitchen.favourites - {recipe.id}, kitchen.never - {recipe.id}
    match request.mark:
        case "favourite":
            favourites, words = favourites | {recipe.id}, "is a favourite. /favourites lists them."
        case "never":
            never, words = never | {recipe.id}, "will never be suggested again."
        case "neither":
            words = "is an ordinary recipe again."
    return Outcome(
        Reply.of(bold(recipe.title), f" {words}"),
        replace(kitchen, favourites=favourites, never=never),
    )


@handle.register
def write_note(request: requests.WriteNote, turn: Turn) -> Outcome:
    recipe, text = chosen_recipe(turn, request.recipe_id)[0].recipe, request.text
    if not text:
        reply = Reply.of("Send your note on ", bold(recipe.title), ", or a dash to delete it.")
        return Outcome(reply, subject=requests.WriteNote(recipe_id=recipe.id))
    if len(text) > _LONGEST_NOTE:
        raise LimitError(f"A note can have {_LONGEST_NOTE:,} characters at most.")
    notes = {id_: note for id_, note in turn.kitchen.notes.items() if id_ != recipe.id}
    if text in "-–—":
        return Outcome(
            Reply.of("Deleted the note.").row(_open(recipe.id)), replace(turn.kitchen, notes=notes)
        )
    reply = Reply.of("Noted on ", bold(recipe.title), f": {text}").row(_open(recipe.id))
    return Outcome(reply, replace(turn.kitchen, notes=notes | {recipe.id: text}))


def _open(recipe_id: str) -> Button:
    return Button("Open the recipe", requests.OpenRecipe(recipe_id))


def with_dislikes(
    kitchen: Kitchen, foods: str, reply: Reply, *, is_withdrawn: bool = False
) -> Kitchen:
    entries = read_list(line_reader(), foods)
    keys = {entry.food.id for entry in entries if entry.food}
    dislikes = kitchen.dislikes - keys if is_withdrawn else kitchen.dislikes | keys
    if len(dislikes) > _MOST_DISLIKES:
        raise LimitError(f"I can remember {_MOST_DISLIKES} dislikes at most.")
    names = listed(sorted(map(food_name, keys)))
    if keys:
        reply.line(
            f"I'll suggest {names} again."
            if is_withdrawn
            else f"I'll leave out {names}, as a dislike and not an allergy."
        )
    if unknown := [quoted(entry.name) for entry in entries if entry.food is None]:
        reply.line(f"I don't know {listed(unknown, most=5)}, so that is not saved.")
    return replace(kitchen, dislikes=dislikes)


@handle.register
def dislike(request: requests.Dislike, turn: Turn) -> Outcome:
    reply = Reply()
    kitchen = with_dislikes(turn.kitchen, request.foods, reply, is_withdrawn=request.is_withdrawn)
    return Outcome(reply if reply.lines else Reply.of("Which food?"), kitchen)


@handle.register
def show_favourites(request: requests.ShowFavourites, turn: Turn) -> Outcome:
    kitchen = turn.kitchen
    dishes = assess(turn.library, kitchen, [*kitchen.favourites, *kitchen.never])
    dishes.sort(key=lambda dish: (len(dish.missing), dish.title))
    banned = [dish for dish in dishes if dish.id in kitchen.never]
    by_id = {dish.id: dish for dish in dishes if dish.id in kitchen.favourites}
    shown = page_of(list(by_id), request.page)
    reply = Reply.of(
        bold("Your favourites")
        if shown
        else "You have no favourites yet. Each recipe has a button."
    )
    add_dishes(reply, turn, [by_id[id_] for id_ in shown])
    add_page_buttons(reply, shown, len(by_id), request.page, requests.ShowFavourites)
    if banned:
        reply.line(
            bold("Never suggested: "),
            listed((shortened(dish.title, 40) for dish in banned), most=10),
        )
    if kitchen.dislikes:
        names = sorted(map(food_name, kitchen.dislikes))
        reply.line(bold("Disliked: "), listed(names))
        reply.grid(
            [
                Button(f"Allow {name}", requests.Dislike(name, is_withdrawn=True))
                for name in names[:12]
            ],
            2,
        )
    return Outcome(reply, subject=request)


@handle.register
def show_history(request: requests.ShowHistory, turn: Turn) -> Reply | Outcome:
    kitchen, start = turn.kitchen, request.page * PAGE_SIZE
    history = sorted(kitchen.history, key=lambda each: (each.day, each.title), reverse=True)
    if not history:
        return Reply.of("Nothing yet. Tap “Cooked it” on a recipe, and it will be here.")
    reply, shown = Reply.of(bold("What you have cooked")), history[start : start + PAGE_SIZE]
    for number, each in enumerate(shown, 1):
        reply.line(f"{number}. {shortened(each.title, 70)} · {day_name(each.day, kitchen.today)}")
        add_warnings(reply, turn, kitchen.diet, each.recipe_id)
    add_page_buttons(
        reply, [each.recipe_id for each in shown], len(history), request.page, requests.ShowHistory
    )
    return Outcome(reply, subject=request)
