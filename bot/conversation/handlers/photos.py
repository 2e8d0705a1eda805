"""A photo: a barcode, a dish, a raw food, or none of those."""

import asyncio
import re
from typing import TYPE_CHECKING

from bot.conversation import requests
from bot.conversation.attachments import contents_of
from bot.conversation.handlers.cook import add_dishes
from bot.conversation.reply import Button, Reply, bold, italic, numbered
from bot.conversation.requests import Request
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.warnings import warnings
from bot.conversation.views.wording import listed, shortened
from data.errors import LarderError
from data.foods.food_table import food_table
from data.products.barcodes import barcodes_in
from engine.diet.gate import Gate, Verdict
from engine.pantry.supply import food_name, supply_of
from engine.query.candidates import assess

if TYPE_CHECKING:
    from engine.photos import Guess, Recognition

_ASKS_WHAT_IS_IN_IT = re.compile(
    r"allerg|intoleran|\bsafe|contain|free\b|nuts?\b|gluten|wheat|dairy|milk|lactose|\beggs?\b"
    r"|sesame|\bsoya?\b|shellfish|mustard|celery|vegan|vegetarian|veggie|halal|pork"
    r"|\b(?:can|ok for)\b.*\b(?:eat|have|her|him)\b"
    r"|\b(?:any|there)\b.*\bin (?:this|it|that|here)\b",
    re.IGNORECASE,
)
_NO_ALLERGENS = (
    "⚠️ A photo cannot show allergens or hidden ingredients. Ask the cook, or read the label."
)
_NOT_FOOD = (
    "I see no dish in that photo. I recognise cooked dishes, single raw foods and barcodes. "
    "For a fridge or a shelf, type a list."
)
_BARCODE_PIXELS = 1280
_RECIPES = 3
_CHOICES = 3
_LEAST_WORTH_NAMING = 0.05
_LEAST_WORTH_A_GUESS = 0.1
_MOST_INGREDIENTS = 10


def _barcodes(contents: bytes) -> list[str]:
    from data.photos import read_photo  # image libraries load with the first photo

    return barcodes_in(read_photo(contents, side=_BARCODE_PIXELS))


@handle.register
async def look_at_photo(request: requests.LookAtPhoto, turn: Turn) -> Reply | Outcome | Request:
    reply = (
        Reply.of(bold(_NO_ALLERGENS)) if _ASKS_WHAT_IS_IN_IT.search(request.caption) else Reply()
    )
    contents = await contents_of(turn, request.photo)
    if barcodes := await asyncio.to_thread(_barcodes, contents):
        return requests.LookUpBarcode(barcodes[0])
    finder = turn.services.photos
    if finder is None:
        return reply.line("Dish recognition is turned off here, and I see no barcode in that.")
    try:
        seen = await finder.engine.identify(contents)
    except LarderError as error:
        return reply.line(str(error))
    if not seen.is_food:
        return reply.line(_NOT_FOOD)
    if seen.raw_food:
        name = food_name(seen.raw_food)
        reply.line("That looks like ", bold(name), ".")
        return reply.row(
            Button(f"Add {name}", requests.AddFoods(name)),
            Button("Cook with it", requests.CookWith(name)),
        )
    if seen.dishes[0].probability < _LEAST_WORTH_A_GUESS:
        return reply.line(bold("I'm not sure."), " I don't recognise that. Tell me its name.")
    guesses = _add_guesses(reply, seen)
    _add_ingredients(reply, seen, turn)
    dishes = assess(
        turn.library, turn.kitchen, await finder.recipes_for(seen, turn.kitchen, _RECIPES)
    )
    if dishes:
        add_dishes(reply.line(bold("Recipes that make it or look like it")), turn, dishes)
    if reason := finder.engine.status.fallback_reason:
        reply.line(italic(f"The GPU failed ({shortened(reason, 80)}), so I used the CPU."))
    reply.row(*numbered(requests.OpenRecipe(dish.id) for dish in dishes))
    reply.row(
        *(
            Button(f"It's {shortened(each.name, 24)}", requests.FindRecipe(each.name))
            for each in guesses
        )
    )
    return Outcome(reply, subject=requests.FindRecipe(seen.dishes[0].name))


def _add_guesses(reply: Reply, seen: "Recognition") -> list["Guess"]:
    """Returns those to offer as buttons."""
    best, *others = seen.dishes[:_CHOICES]
    others = [guess for guess in others if guess.probability >= _LEAST_WORTH_NAMING]
    if seen.verdict == "dish":
        reply.line(
            "That looks like ", bold(best.name), f" ({min(best.probability, 0.99):.0%} sure)."
        )
        return others
    chances = (f"{guess.name} ({guess.probability:.0%})" for guess in (best, *others))
    reply.line(bold("I'm not sure."), f" It might be {listed(chances, 'or')}.")
    return [best, *others]


def _add_ingredients(reply: Reply, seen: "Recognition", turn: Turn) -> None:
    foods = [
        food_table()[key] for key in seen.ingredients[:_MOST_INGREDIENTS] if key in food_table()
    ]
    if not foods:
        return
    supply, gate = supply_of(turn.kitchen), Gate(turn.kitchen.diet)
    have = [food.name for food in foods if supply.has(food.id)]
    reply.line(f"Usually in it: {listed(food.name for food in foods)}.")
    reply.line(f"You have {listed(have) or 'none of those'}.")
    # A guess from a photo is never certain, so these read "may contain".
    found = [o for f in foods for o in gate.objections(f.name, frozenset(), f.may_contain, [f.id])]
    for warning in warnings(Verdict(tuple(found))):
        reply.line(warning)
