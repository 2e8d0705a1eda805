"""/level, and the question after "Cooked it"."""

from dataclasses import replace
from typing import get_args

from bot.conversation import requests
from bot.conversation.reply import Button, Reply, bold
from bot.conversation.requests import RateEffort, SetLevel, ShowLevel, ShowRelated
from bot.conversation.turn import Outcome, Turn, handle
from engine.difficulty.dish import EASIER, HARDER, Dish
from engine.difficulty.level import (
    LEVELS,
    Feeling,
    after_cooking,
    at_level,
    is_due_a_step_up,
    level_of,
)

_MEANINGS = (
    "I put easy dishes first, and keep menus easy.",
    "I put easy and moderate dishes first, and leave showpieces off menus.",
    "I favour harder dishes, and a menu may have a showpiece.",
)


def feedback_buttons(recipe_id: str) -> list[Button]:
    """Too easy, Right and Too hard. Keep them in a row of their own, which one tap spends."""
    return [Button(each.capitalize(), RateEffort(recipe_id, each)) for each in get_args(Feeling)]


def _level_line(level: int | None, opening: str) -> Reply:
    if level is None:
        return Reply.of("You have no level set, so I suggest dishes of any difficulty.")
    return Reply.of(f"{opening} ", bold(LEVELS[level]), f". {_MEANINGS[level]}")


@handle.register
def show_level(request: ShowLevel, turn: Turn) -> Reply:
    level = level_of(turn.kitchen.skill)
    reply = _level_line(level, "Your level is")
    reply.line("It moves when you tell me how a dish went. You can also choose one:")
    others = [(place, name) for place, name in enumerate(LEVELS) if place != level]
    buttons = [Button(name.capitalize(), SetLevel(place)) for place, name in others]
    return reply.row(*buttons, *([] if level is None else [Button("No level", SetLevel(None))]))


@handle.register
def set_level(request: SetLevel, turn: Turn) -> Outcome:
    reply = _level_line(request.level, "Your level is now")
    reply.row(Button("What can I cook?", requests.Cook()))
    return Outcome(reply, replace(turn.kitchen, skill=at_level(request.level)))


@handle.register
def rate_effort(request: RateEffort, turn: Turn) -> Outcome:
    dish, before = Dish.find(turn.library, turn.kitchen, request.recipe_id), turn.kitchen.skill
    skill = after_cooking(before, dish.level, request.feeling)
    level = level_of(skill)
    has_moved = level != level_of(before)
    reply = _level_line(level, f"Noted. Your level is {'now' if has_moved else 'still'}")
    if request.feeling == "too hard":
        reply.row(Button("An easier version", ShowRelated(EASIER, dish.id)))
    elif is_due_a_step_up(skill):
        reply.line(f"That is {skill.too_easy_run} too easy in a row. Ready for a step up?")
        reply.row(Button("A harder version", ShowRelated(HARDER, dish.id)))
        if level is not None and level + 1 < len(LEVELS):
            reply.row(Button(f"Step up to {LEVELS[level + 1]}", SetLevel(level + 1)))
    return Outcome(reply, replace(turn.kitchen, skill=skill))
