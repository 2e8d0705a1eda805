"""What the food table says of a food: how long it keeps, and what a cup of it weighs."""

import re
from fractions import Fraction

from bot.conversation import requests
from bot.conversation.reply import Reply, italic
from bot.conversation.turn import Turn, handle
from bot.conversation.views.keeping import keeping_times, spoilage_warning
from bot.conversation.views.warnings import warnings
from bot.conversation.views.wording import due_words, listed, quoted, shortened
from data.kitchen import Diet, Kitchen
from data.lines.amounts import Amount, convert
from data.lines.lists import Entry, read_list
from data.lines.reader import line_reader
from data.lines.units import UNITS
from engine.diet.gate import Gate, Verdict
from engine.pantry.freshness import due_date
from engine.pantry.stock import find_item

_MOST_ASKED_ABOUT = 10
_LONGEST_LINE = 100
_COOKED = re.compile(
    r"\b(?:cooked|left ?overs?|boiled|roast(?:ed)?|fried|baked|grilled|steamed|mashed)\b", re.I
)


def _is_listed_only_raw(entry: Entry) -> bool:
    """The table's figures for a raw food say nothing about it once cooked."""
    is_cooked = _COOKED.search(entry.ingredient.text)
    return bool(is_cooked and entry.food and not _COOKED.search(entry.food.name))


@handle.register
def how_long_it_keeps(request: requests.HowLongItKeeps, turn: Turn) -> Reply:
    reply = Reply()
    for asked in read_list(line_reader(), request.foods)[:_MOST_ASKED_ABOUT]:
        entry = asked
        if request.once_cooked and not _COOKED.search(asked.ingredient.text):
            entry = read_list(line_reader(), f"cooked {asked.name}")[0]
        for line in (*_diet_warnings(entry, turn.kitchen.diet), *_keeping(entry, turn.kitchen)):
            reply.line(line)
    return reply if reply.lines else Reply.of("Which food? /expiring shows what is due.")


def _diet_warnings(entry: Entry, diet: Diet) -> list[str]:
    """ "Can I eat the pesto?" must not be answered by its date alone."""
    line = entry.ingredient
    food_ids = [food.id for food in line.mentioned]
    objections = Gate(diet).objections(entry.name, line.contains, line.may_contain, food_ids)
    return list(warnings(Verdict(tuple(objections))))


def _keeping(entry: Entry, kitchen: Kitchen) -> list[str]:
    name, item = shortened(entry.name, 60), find_item(kitchen.pantry, entry)
    if item and (warning := spoilage_warning(item, kitchen.today)):
        return [warning]
    if _is_listed_only_raw(entry):
        return [f"I can't say how long {name} keeps once cooked."]
    lines = []
    if item and (due := due_date(item)):
        lines.append(f"Your {item.name}: {due_words(due, kitchen.today)}.")
    if entry.food and (times := keeping_times(entry.food.shelf_life)):
        lines.append(f"Usual keeping time for {entry.food.name}: about {listed(times, 'or')}.")
    return lines or [f"I can't say how long {name} keeps. Go by its label."]


def _as_one_entry(line: str) -> Entry | None:
    """ "A cup" is read as an amount only when a name follows it."""
    reader = line_reader()
    has_a_food = bool(reader.scanner.scan(line).mentions)
    entries = read_list(reader, line if has_a_food else f"{line} of anything")
    return entries[0] if len(entries) == 1 else None


@handle.register
def convert_amount(request: requests.ConvertAmount, turn: Turn) -> Reply:
    line, unit = request.line[:_LONGEST_LINE], request.unit
    entry = _as_one_entry(line)
    cannot = Reply.of(f"I can't convert {quoted(line)}: I don't know its weight or its density.")
    if entry is None or (amount := entry.ingredient.amount) is None:
        return cannot
    food = None if _is_listed_only_raw(entry) or not entry.ingredient.understood else entry.food
    quantity = convert(amount, unit, food)
    grams = entry.ingredient.grams
    if quantity is None and grams and food and (amount.unit or "each") in food.piece_grams:
        quantity = convert(Amount(Fraction(grams), "g"), unit, food)
    if quantity is None:
        return cannot
    number = f"{float(quantity):.0f}" if quantity >= 10 else f"{float(quantity):.2g}"
    plural = "s" * (unit in ("cup", "pint", "quart", "gallon") and number != "1")
    reply = Reply.of(f"{amount}{f' {entry.name}' * bool(food)} is about {number} {unit}{plural}.")
    for name in sorted({unit, amount.unit or ""} & {"cup", "pint"}):
        reply.line(italic(f"That is a US {name}, taken as {UNITS[name].size} ml."))
    return reply
