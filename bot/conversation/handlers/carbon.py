import re

from bot.conversation import requests
from bot.conversation.handlers.recipe import find, is_the_one, offer_hits, reading_of
from bot.conversation.reply import Button, Reply, bold, italic
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.card import counted
from bot.conversation.views.warnings import warnings
from bot.conversation.views.wording import carbon, shortened
from engine.catalogue.reading.reading import Reading
from engine.diet.gate import Gate
from engine.greener import best_swap

_VERSUS = re.compile(r"\s+(?:vs\.?|v|versus|against|compared (?:to|with))\s+", re.IGNORECASE)
_MOST_COMPARED = 3
_MOST_CONTRIBUTORS = 5
_LEAST_SHOWN_KG = 0.005


@handle.register
def show_carbon(request: requests.ShowCarbon, turn: Turn) -> Reply | Outcome:
    if request.recipe_id:
        recipe_ids = [request.recipe_id]
    elif request.query:
        names = _VERSUS.split(request.query)[:_MOST_COMPARED]
        found = [find(turn, name) for name in names]
        if len(found) == 1 and not is_the_one(found[0]):
            return offer_hits(
                turn, names[0], found[0], lambda id_: requests.ShowCarbon(recipe_id=id_)
            )
        recipe_ids = [hits[0].id for hits in found]
    elif opened := turn.last(requests.OpenRecipe):
        recipe_ids = [opened.recipe_id]
    else:
        return Reply.of("Which dish? For example: /carbon chilli con carne")
    reply = Reply()
    for reading in (reading_of(turn, recipe_id) for recipe_id in recipe_ids):
        _add_breakdown(
            reply, reading, Gate(turn.kitchen.diet), _MOST_CONTRIBUTORS // len(recipe_ids)
        )
        reply.line()
        title = shortened(reading.recipe.title, 40)
        reply.row(Button(f"Open {title}", requests.OpenRecipe(reading.recipe.id)))
    return reply.line(
        italic("Source: Agribalyse (ADEME and INRAE). ≈ marks a similar food's factor.")
    )


def _add_breakdown(reply: Reply, reading: Reading, gate: Gate, most: int) -> None:
    footprint = reading.footprint
    total = footprint.counted_kg_co2e_per_serving
    for warning in warnings(gate.verdict(reading)):
        reply.line(bold(warning))
    figure = f"{carbon(total)} a serving" if footprint.is_complete else "the figure is incomplete"
    reply.line(bold(reading.recipe.title), f": {figure}")
    for food, grams, kg_co2e, _ in footprint.portions[:most]:
        each = kg_co2e / footprint.servings
        if each >= _LEAST_SHOWN_KG:
            share = f" ({each / total:.0%})" if footprint.is_complete else ""
            about = "≈ " * food.carbon_is_stand_in
            reply.line(
                f"{food.name}, {grams / footprint.servings:.0f} g: {about}{each:.2f} kg{share}"
            )
    estimated = "an estimated " * footprint.servings_are_estimated
    reply.line(f"For {estimated}{footprint.servings}; {counted(footprint)}.")
    if swap := best_swap(footprint, gate):
        saving = carbon(swap.kg_co2e_saved_per_serving)
        reply.line(
            bold("Best swap: "),
            f"{swap.replacement.name} for the {swap.food.name} saves {saving} a serving.",
        )
    elif footprint.is_complete:
        reply.line("No single swap that I know would save much.")
