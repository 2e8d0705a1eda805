from dataclasses import replace
from typing import get_args

from bot.conversation import requests
from bot.conversation.handlers.week import MOST_DINNERS
from bot.conversation.reply import Button, Reply, bold
from bot.conversation.requests import ChangeSettings, Request
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.wording import assuming, diet_summary
from data.errors import LarderError
from data.kitchen import Kitchen, Units

_MOST_SERVINGS = 50


def _choice(label: str, is_chosen: bool, request: Request) -> Button:
    return Button(f"✓ {label}" if is_chosen else label, request)


def _panel(kitchen: Kitchen, reply: Reply) -> Reply:
    reply.line(bold("Settings"))
    reply.line(f"Units: {kitchen.units}")
    reply.line(f"Servings: {kitchen.servings or 'as each recipe says'}")
    reply.line(f"Dinners in a plan: {kitchen.dinners_a_week}")
    reply.line(f"Time zone: {kitchen.zone or 'not set'}")
    reply.line(diet_summary(kitchen.diet)).line(assuming(kitchen.staples))
    units = get_args(Units)
    reply.row(
        *(_choice(u[0].upper() + u[1:], u == kitchen.units, ChangeSettings(units=u)) for u in units)
    )
    reply.row(
        *(
            _choice(
                f"For {n}" if n else "Any", n == (kitchen.servings or 0), ChangeSettings(servings=n)
            )
            for n in (0, 1, 2, 4, 6)
        )
    )
    reply.row(
        *(
            _choice(f"{n} dinners", n == kitchen.dinners_a_week, ChangeSettings(dinners_a_week=n))
            for n in (3, 5, 7)
        )
    )
    return reply.row(
        Button("Time zone", requests.AskZone()),
        Button("Diet", requests.ShowDiet()),
        Button("Staples", requests.EditStaples()),
    )


@handle.register
def show_settings(request: requests.ShowSettings, turn: Turn) -> Reply:
    return _panel(turn.kitchen, Reply())


@handle.register
def change_settings(request: ChangeSettings, turn: Turn) -> Outcome:
    kitchen = turn.kitchen
    servings = kitchen.servings if request.servings is None else request.servings or None
    dinners = kitchen.dinners_a_week if request.dinners_a_week is None else request.dinners_a_week
    if (servings or 0) > _MOST_SERVINGS or not 1 <= dinners <= MOST_DINNERS:
        raise LarderError(
            f"Servings go up to {_MOST_SERVINGS}, and dinners from 1 to {MOST_DINNERS}."
        )
    kitchen = replace(
        kitchen, units=request.units or kitchen.units, servings=servings, dinners_a_week=dinners
    )
    return Outcome(_panel(kitchen, Reply(in_place=True)), kitchen)
