"""Changes to the pantry. Each says what became of every food that was named."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.dialogue.feature import Feature
from bot.dialogue.reply import Button, Reply
from bot.dialogue.requests import (
    KEEP,
    ChangePantry,
    adding,
    removing,
)
from bot.dialogue.turn import Outcome, Turn
from bot.language.foods import entry_named
from bot.views.keeping import dates_of
from bot.views.lists import COOK
from bot.views.wording import listed, quoted, shortened, with_amount
from data.kitchen import Dates, Kitchen
from data.lines.inflection import folded_words
from data.lines.lists import Entry, read_list
from data.lines.reader import line_reader
from engine.pantry import stock
from engine.pantry.freshness import is_past_use_by

feature = Feature()
_MOST_QUESTIONS = 3


@feature.handles
def change_pantry(request: ChangePantry, turn: Turn) -> Outcome:
    kept = {key: item for key, item in turn.kitchen.pantry.items() if key != request.instead_of}
    kitchen, reply, items = replace(turn.kitchen, pantry=kept), Reply(), request.items
    if not request.keeps_unknown:
        strange = [
            i for i in items if not (i.entry.ingredient.mentioned or stock.find_item(kept, i.entry))
        ]
        items = tuple(item for item in items if item not in strange)
    for dates, group in groupby(sorted(items, key=lambda i: i.dates != Dates()), lambda i: i.dates):
        entries = [item.entry for item in group]
        match request.action:
            case "add":
                kitchen = _put_away(kitchen, entries, dates, reply)
            case "count":
                kitchen = _take_stock(kitchen, entries, dates, reply)
            case "remove":
                kitchen = _take_out(kitchen, entries, reply)
            case _:
                kitchen = _redate(kitchen, entries, dates, request.action == "thaw", reply)
    if left_out := tuple(item for item in request.items if item not in items):
        names = listed(quoted(item.entry.name) for item in left_out)
        guesses = (Button(f"Add {g}", adding(entry_named(g))) for g in left_out[0].entry.guesses)
        reply.ask(
            f"I don't know {names}. Add it as you typed it?",
            "Add as typed",
            ChangePantry("add", left_out),
            *guesses,
            Button("No", KEEP),
        )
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
        reply.line(dates_of(item, kitchen.today))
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
        item = stock.find_item(kitchen.pantry, entry)
        if item and entry.ingredient.quantity:
            counted.append(replace(stock.item_of(entry), key=item.key))
        elif item and entry.ingredient.quantity == 0:
            kitchen = _take_out(kitchen, [entry_named(entry.name)], reply)
        else:
            others.append(entry)
    items = {
        key: stock.dated(replace(kitchen.pantry[key], amounts=total.amounts), dates)
        for key, total in stock.merged({}, counted).items()
        if key in kitchen.pantry
    }
    _say(reply, "You now have", list(map(with_amount, items.values())))
    return _put_away(replace(kitchen, pantry=kitchen.pantry | items), others, dates, reply)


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
        meanings = {g: adding(*read_list(line_reader(), g)) for g in entry.guesses}
        reply.row(
            *(Button(shortened(g, 40), replace(r, instead_of=mistake)) for g, r in meanings.items())
        )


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
        reply.row(Button(f"Remove {shortened(item.name, 40)}", removing(entry_named(item.name))))
    return kitchen


def _redate(
    kitchen: Kitchen, entries: list[Entry], dates: Dates, is_thawed: bool, reply: Reply
) -> Kitchen:
    """Giving a food a date means that one has it."""
    for entry in entries:
        if item := stock.find_item(kitchen.pantry, entry):
            # Thawed food keeps as long as fresh food bought that day.
            item = replace(item, dates=dates) if is_thawed else stock.dated(item, dates)
            kitchen = replace(kitchen, pantry=kitchen.pantry | {item.key: item})
            reply.line(dates_of(item, kitchen.today))
        else:
            kitchen = _put_away(kitchen, [entry], dates, reply)
    return kitchen
