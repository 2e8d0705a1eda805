"""/list and /buy."""

from dataclasses import replace

from bot.conversation import requests
from bot.conversation.handlers.pantry import empty_pantry
from bot.conversation.handlers.recipe import chosen_recipe, reading_of, usual_servings
from bot.conversation.reply import Button, Reply, bold
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.wording import by_aisle, listed, shortened, with_amount
from data.foods.food_table import food_table
from data.kitchen import Kitchen, PantryItem
from data.lines.lists import read_list
from data.lines.reader import line_reader
from engine.catalogue.reading.reading import Reading
from engine.pantry.stock import find_item, item_of, merged, stocked
from engine.pantry.supply import food_name, supply_of
from engine.planning.groceries import groceries
from engine.planning.week import best_purchases
from engine.query.candidates import assess

_SHOW = Button("Show the list", requests.ShowList())
_BUTTONS_A_PAGE = 30


def to_buy(dishes: list[tuple[Reading, int]], kitchen: Kitchen) -> list[PantryItem]:
    wanted = (
        each for each in groceries(dishes, supply_of(kitchen), kitchen.diet) if not each.is_optional
    )
    return [
        PantryItem(g.key, g.name, g.key if g.key in food_table() else None, g.amounts)
        for g in wanted
    ]


def add_aisles(reply: Reply, items: list[PantryItem]) -> None:
    for aisle, found in by_aisle(items).items():
        reply.line(bold(f"{aisle}: "), ", ".join(map(with_amount, found)))


def _list(kitchen: Kitchen, reply: Reply, page: int) -> Reply:
    if not kitchen.shopping:
        return reply.line("Your shopping list is empty. Add to it with: /list add milk")
    reply.line(bold(f"Shopping list ({len(kitchen.shopping)})"), ". Tap what you have bought.")
    add_aisles(reply, list(kitchen.shopping.values()))
    items = [item for found in by_aisle(kitchen.shopping.values()).values() for item in found]
    page = min(page, (len(items) - 1) // _BUTTONS_A_PAGE)
    shown = items[page * _BUTTONS_A_PAGE :][:_BUTTONS_A_PAGE]
    reply.grid(
        [
            Button(shortened(item.name, 30), requests.TickOff((item.key,), page=page))
            for item in shown
        ],
        2,
    )
    if items[-1] != shown[-1]:
        reply.row(Button("More", requests.ShowList(page + 1)))
    return reply.row(
        Button("Got everything", requests.TickOff()), Button("Clear", requests.RemoveFromList())
    )


@handle.register
def show_list(request: requests.ShowList, turn: Turn) -> Reply:
    return _list(turn.kitchen, Reply(), request.page)


@handle.register
def add_to_list(request: requests.AddToList, turn: Turn) -> Reply | Outcome:
    kitchen = turn.kitchen
    readings = [reading_of(turn, recipe_id) for recipe_id in request.recipe_ids]
    dishes = [(reading, request.servings or usual_servings(turn, reading)) for reading in readings]
    dishes += [chosen_recipe(turn, None)] if request.for_open_recipe else []
    typed = list(map(item_of, read_list(line_reader(), request.text)))
    extras = [*to_buy(dishes, kitchen), *request.items, *typed]
    if not extras:
        return Reply.of(
            "Nothing is missing for that." if dishes else "Name what to add: /list add milk"
        )
    shopping = merged(kitchen.shopping, extras)
    names = [with_amount(shopping[key]) for key in dict.fromkeys(item.key for item in extras)]
    reply = Reply.of(f"On your list: {listed(names)}.")
    if in_stock := [
        with_amount(kitchen.pantry[item.key]) for item in typed if item.key in kitchen.pantry
    ]:
        reply.line(f"Your pantry has {listed(in_stock)}.")
    return Outcome(reply.row(_SHOW), replace(kitchen, shopping=shopping))


def _named(kitchen: Kitchen, text: str, reply: Reply) -> set[str]:
    found = [
        (entry, find_item(kitchen.shopping, entry)) for entry in read_list(line_reader(), text)
    ]
    if absent := [shortened(entry.name, 60) for entry, item in found if item is None]:
        reply.line(f"Your list has no {listed(absent, 'or')}.")
    return {item.key for _, item in found if item}


@handle.register
def remove_from_list(request: requests.RemoveFromList, turn: Turn) -> Outcome:
    shopping, reply = turn.kitchen.shopping, Reply()
    keys = _named(turn.kitchen, request.text, reply) if request.text else set(shopping)
    if keys or not reply.lines:
        names = listed((item.name for key, item in shopping.items() if key in keys), most=20)
        reply.line(
            f"Took {names} off your list." if keys else "There was nothing to take off your list."
        )
    return Outcome(
        reply, replace(turn.kitchen, shopping={k: i for k, i in shopping.items() if k not in keys})
    )


@handle.register
def tick_off(request: requests.TickOff, turn: Turn) -> Outcome:
    kitchen, reply = turn.kitchen, Reply(in_place=bool(request.keys))
    keys = set(request.keys) or kitchen.shopping.keys() - _named(kitchen, request.except_for, reply)
    bought = [item for key, item in kitchen.shopping.items() if key in keys]
    foods = [i for i in bought if not i.food_id or food_table()[i.food_id].kind != "nonfood"]
    if foods:
        reply.line(f"Into your pantry: {listed(map(with_amount, foods))}.")
    if others := [item.name for item in bought if item not in foods]:
        reply.line(f"Ticked off {listed(others)}.")
    left = {key: item for key, item in kitchen.shopping.items() if key not in keys}
    kitchen = stocked(replace(kitchen, shopping=left), foods)
    return Outcome(_list(kitchen, reply, request.page), kitchen)


@handle.register
def what_to_buy(request: requests.WhatToBuy, turn: Turn) -> Reply:
    if not turn.kitchen.pantry:
        return empty_pantry()
    purchases = best_purchases(turn.library, turn.kitchen)
    if not purchases:
        return Reply.of("No small purchase would open up more dinners than you have already.")
    total = sum(len(each.unlocks) for each in purchases)
    reply = Reply.of(bold(f"These would give you {total} more dinner{'s' * (total != 1)}"))
    for key, unlocks in purchases:
        titles = [
            shortened(dish.title, 40) for dish in assess(turn.library, turn.kitchen, unlocks[:2])
        ]
        more = [f"{len(unlocks) - 2} more"] if len(unlocks) > 2 else []
        reply.line(bold(food_name(key)), f": {listed([*titles, *more]) or 'needed with the next'}")
    names = ", ".join(food_name(each.key) for each in purchases)
    return reply.row(Button("Add them to my list", requests.AddToList(names)))
