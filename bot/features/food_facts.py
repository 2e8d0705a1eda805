"""What the food table says of a food: how long it keeps, and what a cup of it weighs."""

import re
from fractions import Fraction

from bot.dialogue.feature import Feature
from bot.dialogue.references import foods_meant
from bot.dialogue.reply import Reply, italic
from bot.dialogue.requests import Request, Say
from bot.dialogue.turn import Turn
from bot.language.clause import Clause
from bot.language.foods import Named, entry_named
from bot.language.vocabulary import any_of
from bot.views.keeping import keeping_times, spoilage_warning
from bot.views.warnings import warnings
from bot.views.wording import due_words, listed, quoted, shortened
from data.kitchen import Kitchen
from data.lines.amounts import Amount, convert, write_number
from data.lines.inflection import counted, fold
from data.lines.lists import Entry
from data.lines.units import UNIT_BY_SPELLING, UNITS
from engine.diet.gate import Gate
from engine.pantry.freshness import due_date
from engine.pantry.portions import nearest
from engine.pantry.stock import find_item
from models.intents.sentence import Role

feature = Feature()
_COOKED = r"\b(?:cooked|left ?overs?|boiled|roast(?:ed)?|fried|baked|grilled|steamed|mashed)"
# The table's times are for sound food that was stored properly.
_NOT_SOUND = (
    r"left (?:\w+ ){0,3}out|overnight|all night|counter|car|room temp\w*|smell\w*|slim\w+|mou?ld\w*"
)
_AN_AGE = r"since|ago|old|(?:been|sat|sitting|open|for) (?:\w+ ){0,4}(?:days?|weeks?|months?)"
_HEAT = r"fahrenheit|celsius|centigrade|gas|fan|degrees|\d+ ?°? ?[cf]"
_NOTHING = " of anything"  # "a cup" is read as an amount only when a name follows it
_place = any_of("fridge|freezer|frozen|opened|open|after opening")


class HowLongItKeeps(Request):
    """Also whether it can still be eaten."""

    entries: tuple[Named, ...]
    has_its_age: bool = False  # then the pantry's estimate may be too kind


class ConvertAmount(Request):
    entry: Named
    unit: str


@feature.reads("keeping")
def read_keeping(clause: Clause, turn: Turn) -> Request:
    if clause.says(_NOT_SOUND):
        clause.use()
        return Say("I can't judge that yet. If in doubt, throw it out.")
    if clause.has(Role.DISH) or (turn.state.view == "recipe" and not clause.has(Role.THING)):
        clause.use()
        return Say("I can't say how long a cooked dish keeps yet.")
    entries = foods_meant(clause, turn)
    clause.take_all(_place)
    entries = tuple(map(_as_cooked, entries)) if clause.says(_COOKED) else entries
    return HowLongItKeeps(entries, has_its_age=clause.says(_AN_AGE))


def _as_cooked(entry: Entry) -> Entry:
    is_cooked = re.search(_COOKED, entry.ingredient.text.lower())
    return entry if is_cooked else entry_named(f"cooked {entry.name}")


def _unit(phrase: str) -> str | None:
    unit = UNIT_BY_SPELLING.get(fold(phrase.replace("fluid ounce", "floz")))
    return unit.name if unit and unit.is_measure else None


@feature.reads("convert")
def read_conversion(clause: Clause, turn: Turn) -> Request:
    """The amount and its food may be apart: "how many grams of sugar in a cup"."""
    things = clause.take_text(Role.THING)
    unit = clause.take(_unit, anywhere=not clause.has(Role.DETAIL))
    if unit is None or not things or clause.says(_HEAT):
        clause.use()
        return Say("I can't convert that yet. I do weights and volumes: “200 g sugar in cups”.")
    things.sort(key=lambda text: not entry_named(text + _NOTHING).ingredient.amount)
    has_a_food = any(word.food for word in clause.words)
    return ConvertAmount(entry_named(" ".join(things) + _NOTHING * (not has_a_food)), unit)


def _is_listed_only_raw(entry: Entry) -> bool:
    """The table's figures for a raw food say nothing about it once cooked."""
    is_cooked = re.search(_COOKED, entry.ingredient.text.lower())
    return bool(is_cooked and entry.food and not re.search(_COOKED, entry.food.name))


@feature.handles
def how_long_it_keeps(request: HowLongItKeeps, turn: Turn) -> Reply:
    """ "Can I eat the pesto?" must not be answered by its date alone."""
    reply, gate = Reply(), Gate(turn.kitchen.diet)
    for entry in request.entries:
        for line in (
            *warnings(gate.verdict_on(entry.ingredient)),
            *_keeping(entry, turn.kitchen, request.has_its_age),
        ):
            reply.line(line)
    return reply


def _keeping(entry: Entry, kitchen: Kitchen, has_its_age: bool) -> list[str]:
    name, item = shortened(entry.name, 60), find_item(kitchen.pantry, entry)
    if item and (warning := spoilage_warning(item, kitchen.today)):
        return [warning]
    if _is_listed_only_raw(entry):
        return [f"I can't say how long {name} keeps once cooked."]
    lines = []
    if item and (due := due_date(item)) and not (has_its_age and due.kind == "estimate"):
        lines.append(f"Your {item.name}: {due_words(due, kitchen.today)}.")
    if entry.food and (times := keeping_times(entry.food.shelf_life)):
        lines.append(f"Usual keeping time for {entry.food.name}: about {listed(times, 'or')}.")
    return lines or [f"I can't say how long {name} keeps. Go by its label."]


@feature.handles
def convert_amount(request: ConvertAmount, turn: Turn) -> Reply:
    entry, unit = request.entry, request.unit
    line = entry.ingredient.text.removesuffix(_NOTHING)
    cannot = Reply.of(f"I can't convert {quoted(line)}: I don't know its weight or its density.")
    if (amount := entry.ingredient.amount) is None:
        return cannot
    food = None if _is_listed_only_raw(entry) or not entry.ingredient.understood else entry.food
    quantity = convert(amount, unit, food)
    grams = entry.ingredient.grams
    if quantity is None and grams and food and (amount.unit or "each") in food.piece_grams:
        quantity = convert(Amount(Fraction(grams), "g"), unit, food)
    if quantity is None:
        return cannot
    name = f" {entry.name}" if food else ""
    reply = Reply.of(f"{amount}{name} is about {_figure(quantity, unit)}.")
    for measure in sorted({unit, amount.unit or ""} & {"cup", "pint"}):
        reply.line(italic(f"That is a US {measure}, taken as {UNITS[measure].size} ml."))
    return reply


def _figure(quantity: Fraction, unit: str) -> str:
    number = f"{float(quantity):.0f}" if quantity >= 10 else f"{float(quantity):.2g}"
    if unit in ("cup", "tbsp", "tsp") and Fraction(1, 4) <= quantity < 10:
        number = write_number(nearest(quantity, Fraction(1, 8 if quantity < 1 else 4)), unit)
    has_a_plural = unit in ("cup", "pint", "quart", "gallon")
    return counted(number, unit) if has_a_plural and quantity > 0.95 else f"{number} {unit}"
