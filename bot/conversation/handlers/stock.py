"""Changes to the pantry. Each says what became of every food that was named."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.conversation import requests
from bot.conversation.handlers.general import EXAMPLE_LIST
from bot.conversation.handlers.pantry import COOK
from bot.conversation.language.dated_lists import dated_steps
from bot.conversation.reply import Button, Reply
from bot.conversation.requests import Request, Step
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.wording import due_words, listed, quoted, shortened, with_amount
from data.kitchen import Dates, Kitchen, PantryItem
from data.lines.inflection import folded_words
from data.lines.lists import Entry, read_list
from data.lines.reader import line_reader
from engine.pantry import stock
from engine.pantry.freshness import due_date, is_past_use_by

_MOST_QUESTIONS = 3
_ON_TOP = re.compile(r"\b(?:more|another|extra(?![ -](?:virgin|large|firm|lean)))\b", re.IGNORECASE)


@handle.register
def add_foods(request: requests.AddFoods, turn: Turn) -> Outcome:
    kept = {key: item for key, item in turn.kitchen.pantry.items() if key != request.instead_of}
    steps = [replace(s, is_total=request.is_total) for s in dated_steps(request.text, turn.kitchen)]
    return _carry_out(steps, replace(turn.kitchen, pantry=kept))


@handle.register
def remove_foods(request: requests.RemoveFoods, turn: Turn) -> Request:
    return requests.ChangePantry((Step("remove", request.text),))


@handle.register
def change_pantry(request: requests.ChangePantry, turn: Turn) -> Outcome:
    return _carry_out(request.steps, turn.kitchen)


def _carry_out(steps: Sequence[Step], kitchen: Kitchen) -> Outcome:
    reply = Reply()
    for step in steps:
        entries = read_list(line_reader(), step.foods)
        match step.action:
            case "add" if step.is_total:
                kitchen = _take_stock(kitchen, entries, step.dates, reply)
            case "add":
                kitchen = _put_away(kitchen, entries, step.dates, reply)
            case "remove":
                kitchen = _take_out(kitchen, entries, reply)
            case _:
                kitchen = _amend(kitchen, entries, step, reply)
    if not reply.lines:
        return Outcome(Reply.of(f"Name the foods, such as: /pantry add {EXAMPLE_LIST}"))
    return Outcome(reply.row(COOK) if kitchen.pantry else reply, kitchen)


def _say(reply: Reply, opening: str, names: Sequence[str], ending: str = ".") -> None:
    if names:
        reply.line(f"{opening} {listed(names)}{ending}")


def _put_away(kitchen: Kitchen, entries: list[Entry], dates: Dates, reply: Reply) -> Kitchen:
    foods, not_food, ambiguous, none_of = [], [], [], []
    for entry in entries:
        if entry.food and entry.food.kind == "nonfood":
            not_food.append(entry.name)
        elif entry.guesses and entry.food:
            ambiguous.append(entry)
        elif entry.ingredient.quantity == 0:
            none_of.append(entry.name)
        else:
            foods.append(entry)
    before = kitchen
    kitchen = stock.stocked(kitchen, list(map(stock.item_of, foods)), dates)
    items = list({entry.key: kitchen.pantry[entry.key] for entry in foods}.values())
    old = {i.key: before.pantry[i.key] for i in items if i.key in before.pantry}
    expired = [old.pop(key).name for key in list(old) if is_past_use_by(old[key], kitchen.today)]
    unknown = [entry for entry in foods if entry.food is None]
    _say(reply, "Added", [with_amount(item) for item in items if item.key not in old])
    _say(
        reply,
        "You now have",
        [with_amount(i) for i in items if old.get(i.key, i).amounts != i.amounts],
    )
    _say(
        reply,
        "You already had",
        [with_amount(i) for i in items if i.key in old and old[i.key].amounts == i.amounts],
    )
    _say(reply, "That replaces the", expired, " past the use-by date.")
    _say(
        reply,
        "Ticked",
        [before.shopping[i.key].name for i in items if i.key in before.shopping],
        " off your list.",
    )
    for item in items if dates != Dates() else ():
        reply.line(_dates_of(item, kitchen))
    _say(
        reply, "I read", [f"{typed} as {word}" for entry in foods for typed, word in entry.repairs]
    )
    _say(reply, "I took", list(filter(None, map(_taken_as, foods))))
    _say(
        reply, "I don't know", [quoted(entry.name) for entry in unknown], ": kept as you typed it."
    )
    _say(reply, "Skipped", not_food, ": not food.")
    _say(reply, "Skipped", none_of, ": the amount is zero.")
    _ask_about(ambiguous, [entry for entry in unknown if entry.guesses], reply)
    return kitchen


def _take_stock(kitchen: Kitchen, entries: list[Entry], dates: Dates, reply: Reply) -> Kitchen:
    """A stated amount replaces the old one. It is the same food, so it keeps its dates."""
    counted, others = [], []
    for entry in entries:
        is_a_count = entry.ingredient.quantity and not _ON_TOP.search(entry.ingredient.text)
        if is_a_count and entry.key in kitchen.pantry:
            counted.append(stock.item_of(entry))
        elif entry.ingredient.quantity == 0 and entry.key in kitchen.pantry:
            kitchen = _take_out(kitchen, read_list(line_reader(), entry.name), reply)
        else:
            others.append(entry)
    items = {
        key: stock.dated(replace(kitchen.pantry[key], amounts=total.amounts), dates)
        for key, total in stock.merged({}, counted).items()
        if key in kitchen.pantry
    }
    _say(reply, "You now have", list(map(with_amount, items.values())))
    return _put_away(replace(kitchen, pantry=kitchen.pantry | items), others, dates, reply)


def _dates_of(item: PantryItem, kitchen: Kitchen) -> str:
    due = due_date(item)
    facts = ["frozen"] * bool(item.dates.frozen) + ["opened"] * bool(item.dates.opened)
    facts += [due_words(due, kitchen.today)] if due else []
    return f"{item.name[:1].upper()}{item.name[1:]}: {'; '.join(facts) or 'noted'}."


def _taken_as(entry: Entry) -> str | None:
    """Says what a name was linked to, where the cook could not tell from the name itself."""
    food = entry.food
    is_plain = food and set(folded_words(food.name)) <= set(folded_words(entry.name))
    if food is None or (is_plain and entry.ingredient.understood):
        return None
    return f"{entry.name} as {food.name}"


def _ask_about(ambiguous: list[Entry], unknown: list[Entry], reply: Reply) -> None:
    if ambiguous:
        reply.line(f"Which do you mean by {listed(quoted(entry.name) for entry in ambiguous)}?")
    elif unknown:
        reply.line("Did you mean this instead?")
    for entry in (ambiguous or unknown)[:_MOST_QUESTIONS]:
        mistake = None if ambiguous else entry.key
        reply.row(*(Button(shortened(g, 40), requests.AddFoods(g, mistake)) for g in entry.guesses))


def _take_out(kitchen: Kitchen, entries: list[Entry], reply: Reply) -> Kitchen:
    kitchen, removals = stock.remove_entries(kitchen, entries)
    _say(reply, "Removed", removals.gone)
    _say(reply, "That leaves", list(map(with_amount, removals.left)))
    _say(reply, "I'll stop assuming", removals.no_longer_assumed, " until you add it again.")
    _say(
        reply,
        "Kept",
        list(map(with_amount, removals.unchanged)),
        ": I can't tell how much is left.",
    )
    _say(reply, "Your pantry has no", [shortened(entry.name, 60) for entry in removals.absent])
    asked = removals.absent[:_MOST_QUESTIONS]
    similar = [
        item for entry in asked for item in stock.relatives_in(kitchen, entry.ingredient.key)
    ]
    for item in (*removals.unchanged, *similar)[:_MOST_QUESTIONS]:
        reply.row(Button(f"Remove {shortened(item.name, 40)}", requests.RemoveFoods(item.name)))
    return kitchen


def _amend(kitchen: Kitchen, entries: list[Entry], step: Step, reply: Reply) -> Kitchen:
    """Change the amount or dates of what is there. Saying so of a food means that one has it."""
    for entry in entries:
        item = stock.find_item(kitchen.pantry, entry)
        if item is None:
            kitchen = _put_away(kitchen, [entry], step.dates, reply)
            continue
        if step.action == "set":
            item = replace(item, amounts=stock.item_of(entry).amounts)
            reply.line(f"That leaves {with_amount(item)}.")
        else:
            # Thawed food keeps as long as fresh food bought today.
            thawed = replace(item, dates=Dates(bought=kitchen.today))
            item = stock.dated(thawed if step.action == "thaw" else item, step.dates)
            reply.line(_dates_of(item, kitchen))
        kitchen = replace(kitchen, pantry=kitchen.pantry | {item.key: item})
    return kitchen
