from collections.abc import Callable

from bot.conversation import requests
from bot.conversation.reply import Button, Reply, bold, numbered
from bot.conversation.requests import Request, ShowRelated
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.card import recipe_card
from bot.conversation.views.warnings import warnings
from bot.conversation.views.wording import dotted, duration, quoted, shortened
from data.errors import LarderError
from engine.catalogue.reading.reading import Reading
from engine.diet.gate import Gate
from engine.difficulty.dish import EASIER, HARDER, Dish
from engine.planning.groceries import servings_to_make
from engine.query.names import Hit, search

_MOST_HITS = 6
_MOST_SERVINGS = 200
_USUAL_SERVINGS = (1, 2, 4, 6, 8)


def reading_of(turn: Turn, recipe_id: str) -> Reading:
    reading = turn.library.reading(turn.kitchen, recipe_id)
    if reading is None:
        raise LarderError("That recipe is no longer here.")
    return reading


def chosen_recipe(turn: Turn, recipe_id: str | None) -> tuple[Reading, int]:
    """That recipe or else the one last opened, and the servings that it was last shown for."""
    opened = turn.last(requests.OpenRecipe)
    if not (recipe_id := recipe_id or (opened.recipe_id if opened else None)):
        raise LarderError("Which recipe? Open one first, with /cook or /recipe.")
    reading = reading_of(turn, recipe_id)
    servings = opened.servings if opened and opened.recipe_id == recipe_id else None
    return reading, servings or usual_servings(turn, reading)


def usual_servings(turn: Turn, reading: Reading) -> int:
    guests = turn.kitchen.servings
    return servings_to_make(reading, guests) if guests else reading.footprint.servings


def find(turn: Turn, query: str) -> list[Hit]:
    hits = search(turn.library.shelves(turn.kitchen), query, _MOST_HITS)
    if not hits:
        raise LarderError(f"I have no recipe called {quoted(query)}.")
    return hits


def is_the_one(hits: list[Hit]) -> bool:
    return hits[0].is_exact or (len(hits) == 1 and hits[0].has_every_word)


def offer_hits(turn: Turn, query: str, hits: list[Hit], then: Callable[[str], Request]) -> Outcome:
    """A numbered list whose buttons make the request `then(recipe_id)`."""
    is_close = hits[0].has_every_word
    reply = Reply.of(
        bold("Which one?" if is_close else f"I have no {quoted(query)}. These are nearest:")
    )
    gate = Gate(turn.kitchen.diet)
    for number, hit in enumerate(hits, 1):
        reading = reading_of(turn, hit.id)
        recipe = reading.recipe
        minutes = duration(recipe.minutes) if recipe.minutes else None
        difficulty = Dish.find(turn.library, turn.kitchen, hit.id).difficulty
        reply.line(f"{number}. {dotted(shortened(hit.title, 70), minutes, difficulty)}")
        for warning in warnings(gate.verdict(reading))[:2]:
            reply.line(f"   {warning}")
    reply.row(*numbered(then(hit.id) for hit in hits))
    return Outcome(reply, subject=requests.FindRecipe(query))


@handle.register
def find_recipe(request: requests.FindRecipe, turn: Turn) -> Reply | Outcome:
    if not request.query:
        return Reply.of("Which dish? For example: /recipe jollof rice")
    hits = find(turn, request.query)
    if request.as_list or not is_the_one(hits):
        return offer_hits(
            turn, request.query, hits, lambda id_: requests.OpenRecipe(id_, request.servings)
        )
    outcome = open_recipe(requests.OpenRecipe(hits[0].id, request.servings), turn)
    if len(hits) > 1:
        others = requests.FindRecipe(request.query, request.servings, as_list=True)
        outcome.reply.buttons[-1].append(Button("Other versions", others))
    return outcome


@handle.register
def open_recipe(request: requests.OpenRecipe, turn: Turn) -> Outcome:
    if request.servings is not None and not 1 <= request.servings <= _MOST_SERVINGS:
        raise LarderError(f"I can scale a recipe for 1 to {_MOST_SERVINGS} people.")
    reading = reading_of(turn, request.recipe_id)
    servings = request.servings or usual_servings(turn, reading)
    reply = recipe_card(reading, turn.kitchen, servings, turn.library.tagger)
    reply.in_place = request.in_place
    reply.row(
        *(
            Button(f"For {count}", requests.OpenRecipe(request.recipe_id, count, in_place=True))
            for count in _USUAL_SERVINGS
            if count != servings
        )
    )
    recipe_id, kitchen = request.recipe_id, turn.kitchen
    reply.row(Button("Cooked it", requests.MarkCooked(recipe_id, servings)))
    if "✗" in reply.text or "△" in reply.text:
        reply.row(Button("Add missing to my list", requests.AddToList("", (recipe_id,), servings)))
    is_favourite, is_banned = recipe_id in kitchen.favourites, recipe_id in kitchen.never
    reply.row(
        Button(
            "★ Unfavourite" if is_favourite else "Favourite",
            requests.MarkRecipe("neither" if is_favourite else "favourite", recipe_id),
        ),
        Button(
            "Suggest it again" if is_banned else "Never suggest this",
            requests.MarkRecipe("neither" if is_banned else "never", recipe_id),
        ),
        Button("Note", requests.WriteNote(recipe_id=recipe_id)),
    )
    if turn.store.own_recipes.get(kitchen.id, recipe_id):
        reply.row(
            Button("Correct", requests.CorrectOwnRecipe(recipe_id)),
            Button("Delete", requests.DeleteOwnRecipe(recipe_id)),
        )
    reply.row(
        Button("Easier", ShowRelated(EASIER, recipe_id)),
        Button("Harder", ShowRelated(HARDER, recipe_id)),
        Button("Carbon", requests.ShowCarbon(recipe_id=recipe_id)),
    )
    if Gate(turn.kitchen.diet).verdict(reading).answer == "no":
        reply.buttons[-1].append(Button("Something else", requests.Cook()))
    return Outcome(reply, subject=requests.OpenRecipe(request.recipe_id, request.servings))


@handle.register
def rescale(request: requests.Rescale, turn: Turn) -> Request:
    reading, servings = chosen_recipe(turn, None)
    wanted = (
        max(round(servings * request.times), 1) if request.servings is None else request.servings
    )
    return requests.OpenRecipe(reading.recipe.id, wanted)
