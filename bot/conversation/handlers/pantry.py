"""Looking at the pantry, clearing it, and its staples."""

from dataclasses import replace

from bot.conversation import requests
from bot.conversation.handlers.general import EXAMPLE_LIST
from bot.conversation.reply import Button, Reply, bold, italic
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.keeping import spoilage_warning
from bot.conversation.views.wording import (
    assuming,
    by_aisle,
    due_words,
    listed,
    quoted,
    shortened,
    staple_names,
    with_amount,
)
from data.kitchen import Kitchen
from data.lines.inflection import folded_words
from data.lines.lists import Entry, read_list
from data.lines.reader import line_reader
from engine.pantry.freshness import due_date, needing_attention
from engine.pantry.stock import find_item, relatives_in
from engine.pantry.supply import covered_by, food_name

COOK = Button("What can I cook?", requests.Cook())
_MOST_STAPLES = 100
_MOST_ASKED_ABOUT = 30


def empty_pantry() -> Reply:
    return Reply.of(f"Your pantry is empty. Send me a list, such as: {EXAMPLE_LIST}")


@handle.register
def show_pantry(request: requests.ShowPantry, turn: Turn) -> Reply:
    kitchen = turn.kitchen
    if not kitchen.pantry:
        return empty_pantry().line(italic(assuming(kitchen.staples)))
    reply = Reply.of(bold(f"Your pantry ({len(kitchen.pantry)})"))
    due = {
        item.key: (item, when)
        for item, when in needing_attention(kitchen)
        if when.kind != "estimate"
    }
    for item, when in due.values():
        sign = "⚠️" if when.day < kitchen.today else "⏳"
        reply.line(f"{sign} {with_amount(item)}: {due_words(when, kitchen.today)}")
    for aisle, items in by_aisle(i for i in kitchen.pantry.values() if i.key not in due).items():
        reply.line(bold(f"{aisle}: "), ", ".join(map(with_amount, items)))
    reply.line(italic(assuming(kitchen.staples)))
    return reply.row(COOK, Button("Staples", requests.EditStaples()))


@handle.register
def do_i_have(request: requests.DoIHave, turn: Turn) -> Reply:
    entries = read_list(line_reader(), request.foods)[:_MOST_ASKED_ABOUT]
    reply = Reply()
    for entry in entries:
        reply.line(_answer(entry, turn.kitchen))
    return reply if entries else Reply.of("Which food? /pantry shows them all.")


def _answer(entry: Entry, kitchen: Kitchen) -> str:
    name, grams = shortened(entry.name, 60), entry.ingredient.grams
    if item := find_item(kitchen.pantry, entry):
        if warning := spoilage_warning(item, kitchen.today):
            return f"{warning} Your pantry still lists {with_amount(item)}."
        due, amount = due_date(item), entry.ingredient.amount
        notes = [due_words(due, kitchen.today)] if due and due.kind != "estimate" else []
        if amount and grams and amount.unit != "g":
            notes.append(f"{amount} is about {grams:.0f} g")
        if amount and not item.amounts:
            notes.append("I don't know how much you have")
        return f"Yes: {'; '.join([with_amount(item), *notes])}."
    if entry.key in covered_by(kitchen.staples):
        return f"I assume that you have {name}."
    words = {*folded_words(name), *folded_words(food_name(entry.key))}
    namesakes = [
        i for i in kitchen.pantry.values() if words & set(folded_words(food_name(i.counts_as)))
    ]
    near = dict.fromkeys(
        food_name(i.counts_as) for i in (*relatives_in(kitchen, entry.key), *namesakes)
    )
    return f"No {name}{f', though you have {listed(near, most=3)}' * bool(near)}."


@handle.register
def clear_pantry(request: requests.ClearPantry, turn: Turn) -> Reply | Outcome:
    names = [item.name for item in turn.kitchen.pantry.values()]
    if not names:
        return Reply.of("Your pantry is already empty.")
    if request.confirmed:
        reply = Reply.of(f"Cleared your pantry of {listed(names, most=8)}.")
        return Outcome(reply, replace(turn.kitchen, pantry={}))
    return Reply.of(f"Clear your pantry of {listed(names, most=8)}?").row(
        Button("Yes, clear it", requests.ClearPantry(confirmed=True)),
        Button("Keep it", requests.Say("Kept. Nothing has changed.")),
    )


@handle.register
def edit_staples(request: requests.EditStaples, turn: Turn) -> Reply | Outcome:
    added, removed = (read_list(line_reader(), text) for text in (request.add, request.remove))
    staples = turn.kitchen.staples | {entry.key for entry in added}
    staples -= {entry.key for entry in removed}
    if len(staples) > _MOST_STAPLES:
        return Reply.of(f"I can assume {_MOST_STAPLES} staples at most, so nothing has changed.")
    names = staple_names(staples)
    reply = Reply.of(
        f"I assume that you always have {listed(names)}." if names else "I assume no staples."
    )
    if unknown := [quoted(entry.name) for entry in added if entry.food is None]:
        reply.line(f"I don't know {listed(unknown)}: kept as you typed it.")
    if not added and not removed:
        reply.line("Change that with /staples add flour or /staples remove oil.")
    return Outcome(reply, replace(turn.kitchen, staples=staples))
