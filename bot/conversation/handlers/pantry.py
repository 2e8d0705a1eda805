from dataclasses import replace
from functools import partial

from bot.conversation import requests
from bot.conversation.handlers.general import EXAMPLE_LIST
from bot.conversation.reply import Button, Reply, bold, italic
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.wording import (
    assuming,
    diet_summary,
    listed,
    quoted,
    shortened,
    staple_names,
    with_amount,
)
from data.foods.food import AISLES
from data.foods.food_table import food_table
from data.kitchen import Kitchen
from data.lines.inflection import folded_words
from data.lines.lists import Entry, read_list
from data.lines.reader import line_reader
from engine import pantry

COOK = Button("What can I cook?", requests.Cook())
_MOST_QUESTIONS = 3
_MOST_STAPLES = 100


def empty_pantry() -> Reply:
    return Reply.of(f"Your pantry is empty. Send me a list, such as: {EXAMPLE_LIST}")


@handle.register
def show_pantry(request: requests.ShowPantry, turn: Turn) -> Reply:
    items = turn.kitchen.pantry.values()
    if not items:
        return empty_pantry().line(italic(assuming(turn.kitchen.staples)))
    by_aisle: dict[str, list[str]] = {aisle: [] for aisle in (*AISLES, "other")}
    for item in sorted(items, key=lambda item: item.name.casefold()):
        food = food_table().get(item.counts_as)
        by_aisle[food.aisle if food else "other"].append(with_amount(item))
    reply = Reply.of(bold(f"Your pantry ({len(items)})"))
    for aisle, names in by_aisle.items():
        if names:
            reply.line(bold(f"{aisle.capitalize()}: "), ", ".join(names))
    reply.line(italic(assuming(turn.kitchen.staples)))
    return reply.row(COOK, Button("Staples", requests.EditStaples()))


@handle.register
def add_foods(request: requests.AddFoods, turn: Turn) -> Reply | Outcome:
    entries = read_list(line_reader(), request.text)
    if not entries:
        return Reply.of(f"Tell me what to add, such as: /pantry add {EXAMPLE_LIST}")
    kept = {key: item for key, item in turn.kitchen.pantry.items() if key != request.instead_of}
    reply = Reply()
    kitchen = put_away(replace(turn.kitchen, pantry=kept), entries, reply)
    return Outcome(reply.row(COOK) if kitchen.pantry else reply, kitchen)


def put_away(kitchen: Kitchen, entries: list[Entry], reply: Reply) -> Kitchen:
    """Add the entries, and say in `reply` what became of each."""
    not_food = [e for e in entries if e.ingredient.food and e.ingredient.food.kind == "nonfood"]
    ambiguous = [e for e in entries if e.guesses and e.ingredient.food]
    none_of = [e for e in entries if e.ingredient.quantity == 0]
    foods = [entry for entry in entries if entry not in (*not_food, *ambiguous, *none_of)]
    before = kitchen.pantry
    kitchen, additions = pantry.add_entries(kitchen, foods)
    items = {addition.item.key: addition.item for addition in additions}
    new = [with_amount(item) for key, item in items.items() if key not in before]
    more = [with_amount(item) for key, item in items.items() if before.get(key, item) != item]
    same = [with_amount(item) for key, item in items.items() if before.get(key) == item]
    unknown = [entry for entry in foods if entry.food is None]
    repairs = [f"{typed} as {word}" for e in foods for typed, word in e.repairs]
    for opening, names, ending in (
        ("Added ", new, "."),
        ("You now have ", more, "."),
        ("You already had ", same, "."),
        ("I read ", repairs, "."),
        ("I took ", list(filter(None, map(_taken_as, foods))), "."),
        ("I don't know ", [quoted(entry.name) for entry in unknown], ": kept as you typed it."),
        ("Skipped ", [entry.name for entry in not_food], ": not food."),
        ("Skipped ", [entry.name for entry in none_of], ": the amount is zero."),
    ):
        if names:
            reply.line(opening, listed(names), ending)
    _ask_about(ambiguous, [entry for entry in unknown if entry.guesses], reply)
    return kitchen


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


@handle.register
def remove_foods(request: requests.RemoveFoods, turn: Turn) -> Reply | Outcome:
    entries = read_list(line_reader(), request.text)
    if not entries:
        return Reply.of("Tell me what to remove, such as: /pantry remove milk, 2 eggs")
    reply = Reply()
    return Outcome(reply, take_out(turn.kitchen, entries, reply))


def take_out(kitchen: Kitchen, entries: list[Entry], reply: Reply) -> Kitchen:
    """Remove the entries, and say in `reply` what became of each."""
    kitchen, removals = pantry.remove_entries(kitchen, entries)
    for opening, names, ending in (
        ("Removed ", removals.gone, "."),
        ("That leaves ", list(map(with_amount, removals.left)), "."),
        ("I'll stop assuming ", removals.no_longer_assumed, " until you add it again."),
        ("Kept ", list(map(with_amount, removals.unchanged)), ": I can't tell how much is left."),
        ("Your pantry has no ", [shortened(entry.name, 60) for entry in removals.absent], "."),
    ):
        if names:
            reply.line(opening, listed(names), ending)
    similar = [
        item for e in removals.absent for item in pantry.relatives_in(kitchen, e.ingredient.key)
    ]
    for item in (*removals.unchanged, *similar)[:_MOST_QUESTIONS]:
        reply.row(Button(f"Remove {shortened(item.name, 40)}", requests.RemoveFoods(item.name)))
    return kitchen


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
    staples = turn.kitchen.staples | {entry.ingredient.key for entry in added}
    staples -= {entry.ingredient.key for entry in removed}
    if len(staples) > _MOST_STAPLES:
        return Reply.of(f"I can assume {_MOST_STAPLES} staples at most, so nothing has changed.")
    names = staple_names(staples)
    reply = Reply.of(
        f"I assume that you always have {listed(names)}." if names else "I assume no staples."
    )
    if unknown := [quoted(entry.name) for entry in added if entry.ingredient.food is None]:
        reply.line(f"I don't know {listed(unknown)}: kept as you typed it.")
    if not added and not removed:
        reply.line("Change that with /staples add flour or /staples remove oil.")
    return Outcome(reply, replace(turn.kitchen, staples=staples))


@handle.register
def undo(request: requests.Undo, turn: Turn) -> Reply | Outcome:
    found = turn.exchanges.change(request.token)
    if found is None:
        return Reply.of(
            "That is already undone, or too old." if request.token else "There is nothing to undo."
        )
    token, change = found
    kitchen = change.undone(turn.kitchen)
    if kitchen is None:
        return Reply.of(
            "Some of that has changed again since, so I left it. Undo the later change first."
        )
    before, after = change.before, change.after
    reply = Reply.of("Undone.")
    if gone := [item.name for key, item in after.pantry.items() if key not in before.pantry]:
        reply.line(f"Took out {listed(gone, most=20)}.")
    if before.pantry:
        reply.line(f"Back to {listed(map(with_amount, before.pantry.values()), most=20)}.")
    if before.staples != after.staples:
        reply.line(assuming(kitchen.staples))
    if before.diet != after.diet:
        reply.line(diet_summary(kitchen.diet))
    forget = partial(turn.exchanges.forget_change, token)
    return Outcome(reply, kitchen, can_be_undone=False, writes=[forget])
