from collections.abc import Sequence
from dataclasses import replace

from bot.conversation import requests
from bot.conversation.handlers.pantry import empty_pantry
from bot.conversation.language.wishes import read_wish, wish_summary
from bot.conversation.reply import Button, Reply, bold, italic, numbered
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.difficulty import label_for
from bot.conversation.views.flavours import swap_summary, widening_note
from bot.conversation.views.warnings import warnings
from bot.conversation.views.wording import (
    assuming,
    carbon,
    dotted,
    duration,
    listed,
    quoted,
    shortened,
)
from data.kitchen import Diet, Wish
from engine.cuisines.widening import count_fitting, cuisine_label_of, widened
from engine.diet.gate import Gate
from engine.pantry.freshness import is_past_use_by
from engine.query.candidates import PAGE_SIZE, Suggestion, assess, suggest
from engine.query.names import search

_HEADINGS = ("You can cook these now", "One thing short", "A few things short")
_QUICK_MINUTES = 30
_LAST_PAGE = 19


@handle.register
def cook_with(request: requests.CookWith, turn: Turn) -> Reply | requests.Request:
    wish, unknown = read_wish(request.text, turn.kitchen)
    if not unknown:
        return requests.Cook(wish)
    hits = search(turn.library.shelves(turn.kitchen), request.text, 1)
    if hits and hits[0].has_every_word:
        return requests.FindRecipe(request.text)
    if wish != Wish():
        return requests.Cook(wish)
    return Reply.of(
        f"I don't know {listed(map(quoted, unknown), most=3)}. Try a food, such as /cook chicken."
    )


@handle.register
def cook(request: requests.Cook, turn: Turn) -> Reply | Outcome:
    kitchen, wish, page = turn.kitchen, request.wish, request.page
    if not kitchen.pantry and not wish.required and not wish.cuisines:
        return empty_pantry()
    wish = widened(turn.library, kitchen, wish, turn.services.settings.home)
    suggestions = suggest(turn.library, kitchen, wish, skip=page * PAGE_SIZE)
    limits = wish_summary(wish, kitchen.diet)
    if not suggestions:
        reply = Reply.of(
            "That is all I have" if page else "I found nothing to cook",
            f" ({limits})." if limits else ".",
        )
        return Outcome(reply.line("Add more foods, or ask with fewer limits."), subject=request)
    reply = Reply()
    if wish.nearby_cuisines:
        reply.line(widening_note(wish, count_fitting(turn.library, kitchen, request.wish)))
    diet = kitchen.diet | wish.diet
    heading = None
    for number, suggestion in enumerate(suggestions, 1):
        if heading != (heading := _HEADINGS[min(len(suggestion.missing), len(_HEADINGS) - 1)]):
            reply.line(bold(heading))
        level = suggestion.difficulty and label_for(suggestion.difficulty, kitchen.skill)
        add_suggestion(
            reply,
            number,
            replace(suggestion, difficulty=level),
            cuisine_prefix(suggestion, wish, turn),
        )
        if diet.styles:  # the gate lets through a dish whose style rests on a packet's label
            add_warnings(reply, turn, diet, suggestion.id)
    if expired := [i.name for i in kitchen.pantry.values() if is_past_use_by(i, kitchen.today)]:
        reply.line(f"⚠️ Not counting {listed(expired, most=4)}: past the use-by date.")
    reply.line(
        italic(f"{limits[:1].upper()}{limits[1:]}. " * bool(limits) + assuming(kitchen.staples))
    )
    reply.row(*numbered(requests.OpenRecipe(suggestion.id) for suggestion in suggestions))
    return Outcome(reply.row(*_next_steps(request, suggestions)), subject=request)


def cuisine_prefix(dish: Suggestion, wish: Wish, turn: Turn) -> str:
    """Only in a list that mixes cuisines that were asked for."""
    is_mixed = len(wish.cuisines) > 1 or wish.nearby_cuisines
    return f"{cuisine_label_of(turn.library, turn.kitchen, dish.id)}: " if is_mixed else ""


def add_dishes(
    reply: Reply, turn: Turn, dishes: Sequence[Suggestion], labels: Sequence[str] = ()
) -> None:
    """Dishes that were chosen earlier or by name, so that the diet may object to them."""
    for number, dish in enumerate(dishes, 1):
        add_suggestion(reply, number, dish, labels[number - 1] if labels else "")
        add_warnings(reply, turn, turn.kitchen.diet, dish.id)


def add_warnings(reply: Reply, turn: Turn, diet: Diet, recipe_id: str) -> None:
    reading = turn.library.reading(turn.kitchen, recipe_id) if diet else None
    for warning in warnings(Gate(diet).verdict(reading)) if reading else ():
        reply.line(f"   {warning}")


def add_suggestion(reply: Reply, number: int, suggestion: Suggestion, label: str = "") -> None:
    kg_co2e = suggestion.kg_co2e_per_serving
    facts = dotted(
        duration(suggestion.minutes) if suggestion.minutes else None,
        suggestion.difficulty,
        "carbon unknown" if kg_co2e is None else carbon(kg_co2e),
    )
    reply.line(f"{number}. {label}", bold(shortened(suggestion.title, 70)), f" · {facts}")
    due = [f"{name} (due soon)" for name in suggestion.uses_up]
    names = [*due, *(name for name in suggestion.uses if name not in suggestion.uses_up)]
    uses = f"uses {listed(names, most=5)}" if names else None
    needs = f"needs {listed(suggestion.missing, most=4)}" if suggestion.missing else None
    if uses or needs:
        reply.line(f"   {'; '.join(filter(None, (uses, needs)))}")
    if suggestion.swaps:
        reply.line(f"   ⇄ {'; '.join(map(swap_summary, suggestion.swaps))}")


def _next_steps(request: requests.Cook, shown: list[Suggestion]) -> list[Button]:
    wish: Wish = request.wish
    buttons = []
    minutes = _QUICK_MINUTES if (wish.most_minutes or 999) > _QUICK_MINUTES else _QUICK_MINUTES // 2
    if minutes < (wish.most_minutes or 999):
        buttons.append(Button("Quicker", requests.Cook(replace(wish, most_minutes=minutes))))
    if wish.order != "greenest":
        buttons.append(Button("Greener", requests.Cook(replace(wish, order="greenest"))))
    if len(shown) == PAGE_SIZE and request.page < _LAST_PAGE:
        buttons.append(Button("More", requests.Cook(wish, request.page + 1)))
    return [
        *buttons,
        Button("Why?", requests.Explain(tuple(suggestion.id for suggestion in shown))),
    ]


@handle.register
def explain(request: requests.Explain, turn: Turn) -> Reply:
    weights = turn.library.weights
    reply = Reply.of(bold("Why these?"))
    listing = turn.last(requests.Cook)
    diet = listing.wish.diet if listing else None
    for suggestion in assess(turn.library, turn.kitchen, list(request.recipe_ids), diet):
        parts, is_counted = suggestion.parts, suggestion.kg_co2e_per_serving is not None
        reply.line(bold(shortened(suggestion.title, 70)), f" scores {parts.score:.2f}")
        reply.line(
            "   "
            + dotted(
                f"similarity {parts.similarity:.2f}",
                f"coverage {parts.coverage:.0%}",
                f"style {parts.affinity:.2f}",
                f"sustainability {parts.sustainability:.2f}" if is_counted else "carbon unknown",
            )
        )
    return reply.line(
        italic(
            f"Score = {weights.similarity:g} × similarity to your pantry + {weights.coverage:g} × "
            f"the share of it that you have + {weights.affinity:g} × its style of dish + "
            f"{weights.sustainability:g} × sustainability. Then I favour full meals that you can "
            "cook now and that use more of your food, and I skip near-copies."
        )
    )
