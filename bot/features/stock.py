"""Changes to the pantry. Each says what became of every food that was named."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from bot.dialogue.feature import Feature
from bot.dialogue.reply import Button, Reply
from bot.dialogue.requests import KEEP, ChangePantry, adding, removing
from bot.dialogue.turn import Outcome, Turn
from bot.language.foods import entry_named
from bot.views.keeping import dates_of
from bot.views.lists import COOK
from bot.views.wording import listed, quoted, shortened, with_amount
from data.kitchen import Dates, Kitchen, PantryItem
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
    kitchen, reply = replace(turn.kitchen, pantry=kept), Reply()
    doubtful = () if request.keeps_unknown else request.items
    unknown = (item for item in doubtful if not item.entry.ingredient.mentioned)
    left_out = tuple(item for item in unknown if not stock.find_item(kept, item.entry))
    items = [item for item in request.items if item not in left_out]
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
    if left_out:
        names = listed(quoted(item.entry.name) for item in left_out)
        question = f"I don't know {names}. Add it as you typed it?"
        guesses = (Button(f"Add {g}", adding(entry_named(g))) for g in left_out[0].entry.guesses)
        as_typed = ChangePantry("add", left_out)
        reply.ask(question, "Add as typed", as_typed, *guesses, Button("No", KEEP))
    return Outcome(reply.row(COOK) if kitchen.pantry else reply, kitchen)


def _say(reply: Reply, sentence: str, names: Iterable[str]) -> None:
    if found := list(names):
        reply.line(sentence.format(listed(found)))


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
    stocked = stock.stocked(kitchen, list(map(stock.item_of, foods)), dates)
    items = list({entry.key: stocked.pantry[entry.key] for entry in foods}.values())
    _say_what_changed(kitchen, items, reply)
    for item in items if dates != Dates() else ():
        reply.line(dates_of(item, kitchen.today))
    unknown = [entry for entry in foods if entry.food is None]
    _say(reply, "I read {}.", (f"{typed} as {word}" for e in foods for typed, word in e.repairs))
    _say(reply, "I took {}.", filter(None, map(_taken_as, foods)))
    _say(reply, "I don't know {}: kept as you typed it.", (quoted(e.name) for e in unknown))
    _say(reply, "Skipped {}: not food.", not_food)
    _say(reply, "Skipped {}: the amount is zero.", none_of)
    _ask_about(ambiguous, [entry for entry in unknown if entry.guesses], reply)
    return stocked


def _say_what_changed(before: Kitchen, items: list[PantryItem], reply: Reply) -> None:
    old = {item.key: before.pantry[item.key] for item in items if item.key in before.pantry}
    expired = [old.pop(key).name for key in list(old) if is_past_use_by(old[key], before.today)]
    had = [item for item in items if item.key in old]
    unchanged = [item for item in had if item.amounts == old[item.key].amounts]
    ticked = [before.shopping[item.key].name for item in items if item.key in before.shopping]
    _say(reply, "Added {}.", (with_amount(item) for item in items if item not in had))
    _say(reply, "You now have {}.", (with_amount(item) for item in had if item not in unchanged))
    _say(reply, "You already had {}.", map(with_amount, unchanged))
    _say(reply, "That replaces the {} past the use-by date.", expired)
    _say(reply, "Ticked {} off your list.", ticked)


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
    _say(reply, "You now have {}.", map(with_amount, items.values()))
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
        meanings = {guess: adding(*read_list(line_reader(), guess)) for guess in entry.guesses}
        choices = {guess: replace(add, instead_of=mistake) for guess, add in meanings.items()}
        reply.row(*(Button(shortened(guess, 40), add) for guess, add in choices.items()))


def _take_out(kitchen: Kitchen, entries: list[Entry], reply: Reply) -> Kitchen:
    kitchen, removals = stock.remove_entries(kitchen, entries)
    _say(reply, "Removed {}.", removals.gone)
    _say(reply, "That leaves {}.", map(with_amount, removals.left))
    _say(reply, "I'll stop assuming {} until you add it again.", removals.no_longer_assumed)
    _say(reply, "Kept {}: I can't tell how much is left.", map(with_amount, removals.unchanged))
    _say(reply, "Your pantry has no {}.", (shortened(entry.name, 60) for entry in removals.absent))
    absent = [entry.ingredient.key for entry in removals.absent[:_MOST_QUESTIONS]]
    similar = [item for key in absent for item in stock.relatives_in(kitchen, key)]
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
            if stock.item_of(entry).amounts not in ((), item.amounts):
                reply.line(f"That is for all the {with_amount(item)}: I left the amount as it was.")
        else:
            kitchen = _put_away(kitchen, [entry], dates, reply)
    return kitchen
