"""/menu: its dishes, what to buy and the order of work, as three pages of one message."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from bot.conversation import requests
from bot.conversation.handlers.cook import add_warnings
from bot.conversation.handlers.recipe import reading_of
from bot.conversation.handlers.related import word_for
from bot.conversation.handlers.shopping import to_buy
from bot.conversation.language.difficulty_words import MOST_GUESTS, read_brief
from bot.conversation.language.wishes import wish_summary
from bot.conversation.reply import Button, Reply, bold, italic, numbered
from bot.conversation.requests import (
    BuyForMenu,
    ChangeCourse,
    MenuPage,
    MenuWith,
    PlanMenu,
    ShowMenu,
)
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.difficulty import label_for, why_different
from bot.conversation.views.wording import (
    assuming,
    carbon,
    dotted,
    duration,
    listed,
    quoted,
    shortened,
)
from data.errors import LarderError
from data.kitchen import Kitchen
from data.lines.inflection import counted
from engine.difficulty.dish import EASIER, HARDER, Dish
from engine.difficulty.related import Contrast
from engine.menus.planner import Brief, Planner
from engine.menus.rules import SLOTS, Menu, Slot
from engine.menus.themes import OCCASION_CALLED, is_of_theme
from engine.menus.timetable import MINUTES_A_DAY, Task, timetable
from engine.pantry.stock import merged
from engine.pantry.supply import supply_of
from engine.planning.groceries import Grocery, groceries, servings_to_make
from models.cuisines.names import SCOPES

_MOST_REMEMBERED = 12
_MOST_WORDS_CHECKED = 20
_ASKED_FOR = re.compile(r"\b(?:for|with) (?:(?:the|my|our|some|an?) )?(\w+)")
# fmt: off
_SMALL_TALK = frozenset({
    "a", "an", "the", "for", "of", "at", "in", "on", "to", "and", "or", "but", "with", "some",
    "something", "i", "me", "my", "we", "us", "our", "you", "it", "is", "are", "am", "pm", "can",
    "could", "please", "pls", "plan", "make", "give", "want", "need", "like", "have", "having",
    "cook", "help", "hosting", "coming", "menu", "meal", "dinner", "lunch", "supper", "party",
    "food", "course", "courses", "serve", "serves", "people", "person", "guests", "friends",
    "under", "than", "no", "not", "free", "day", "night",
})
# fmt: on
_PAGES: dict[MenuPage, str] = {
    "dishes": "Menu",
    "groceries": "What to buy",
    "timetable": "Order of work",
}
_CHANGES = {"Swap": 0, "Easier": EASIER, "Harder": HARDER}


@handle.register
def menu_with(request: MenuWith, turn: Turn) -> Reply | Outcome:
    themes = {name: name for name in SCOPES} | OCCASION_CALLED
    brief, unknown = read_brief(request.text, turn.kitchen, themes)
    if unknown:
        return Reply.of(
            f"I don't know {listed(map(quoted, unknown), most=3)}. Try /menu for 8 vegetarian, "
            "/menu christmas or /menu nigerian easy at 8pm."
        )
    planned = plan_menu(PlanMenu(brief), turn)
    ignored = _ignored_words(request.text, turn.kitchen, themes)
    if not turn.message.text.startswith("/"):
        # A sentence is full of words that ask for nothing, so only "for kids" and the like count.
        asked_for = _ASKED_FOR.findall(request.text.lower())
        ignored = [word for word in ignored if word in asked_for]
    if ignored and isinstance(planned, Outcome):
        note = (
            f"I can't plan around {listed(map(quoted, ignored), 'or', most=3)}, so I ignored that."
        )
        planned.reply.lines.insert(0, [italic(note)])
    return planned


def _ignored_words(text: str, kitchen: Kitchen, themes: Mapping[str, str]) -> list[str]:
    """The words without which the brief would be just the same."""
    # With no usual number of guests, "for four" is never mistaken for the default.
    kitchen = replace(kitchen, servings=MOST_GUESTS + 1)
    words = text.lower().split()[:_MOST_WORDS_CHECKED]

    def brief_of(kept: list[str]) -> Brief | None:
        try:
            return read_brief(" ".join(kept), kitchen, themes)[0]
        except LarderError:
            return None

    whole, plain = brief_of(words), brief_of([])
    return [
        word
        for at, word in enumerate(each.strip(".,!?") for each in words)
        if word.isalpha()
        and word not in _SMALL_TALK
        and brief_of([*words[:at], *words[at + 1 :]]) == whole
        # A thing said twice, as in "no peanuts or groundnuts", was heard.
        and brief_of([word]) == plain
    ]


@handle.register
def plan_menu(request: PlanMenu, turn: Turn) -> Reply | Outcome:
    menu = Planner(turn.library, turn.kitchen, request.brief).plan(request.shown)
    if not menu:
        limits = wish_summary(request.brief.wish, turn.kitchen.diet)
        return Reply.of(f"I have no main course that fits ({limits}). Ask with fewer limits.")
    recipe_ids = {slot: menu[slot].id for slot in SLOTS if slot in menu}
    return show_menu(ShowMenu(request.brief, recipe_ids, request.shown), turn)


def _menu_of(request: ShowMenu, turn: Turn) -> Menu:
    ids = request.recipe_ids
    return {slot: Dish.find(turn.library, turn.kitchen, ids[slot]) for slot in SLOTS if slot in ids}


def _remembering(request: ShowMenu, slot: Slot) -> tuple[str, ...]:
    passed_over = request.recipe_ids[slot]
    return (*(id_ for id_ in request.shown if id_ != passed_over), passed_over)[-_MOST_REMEMBERED:]


@handle.register
def change_course(request: ChangeCourse, turn: Turn) -> Outcome:
    state, slot, direction = request.menu, request.slot, request.direction
    menu = _menu_of(state, turn)
    planner = Planner(turn.library, turn.kitchen, state.brief)
    old, new = menu[slot], planner.change(menu, slot, direction, () if direction else state.shown)
    word = word_for(direction) if direction else "other"
    if new is None:
        news = f"I have no {word} {slot} that goes with the rest."
    else:
        recipe_ids = state.recipe_ids | {slot: new.id}
        state = replace(state, recipe_ids=recipe_ids, shown=_remembering(state, slot))
        contrast = Contrast.between(*((new, old) if direction == EASIER else (old, new)))
        why = f": {why_different(contrast, direction)}" if direction and contrast else ""
        news = f"{word.capitalize() if direction else 'New'} {slot}{why}."
    outcome = show_menu(state, turn)
    outcome.reply.lines.insert(0, [italic(news)])
    return outcome


@handle.register
def show_menu(request: ShowMenu, turn: Turn) -> Outcome:
    menu = _menu_of(request, turn)
    pages = {"dishes": _dishes, "groceries": _groceries, "timetable": _timetable}
    reply = pages[request.page](request, menu, turn)
    reply.in_place = turn.message.payload is not None
    others = [page for page in _PAGES if page != request.page]
    reply.row(*(Button(_PAGES[page], replace(request, page=page)) for page in others))
    if request.page != "dishes":
        return Outcome(reply)
    reply.buttons[-1].append(
        Button("Another", PlanMenu(request.brief, _remembering(request, "main")))
    )
    return Outcome(reply, subject=request)


def _dishes(request: ShowMenu, menu: Menu, turn: Turn) -> Reply:
    brief, kitchen = request.brief, turn.kitchen
    heading = " ".join(filter(None, ("easy" * _is_easy(brief, menu), brief.theme.title(), "menu")))
    reply = Reply.of(bold(f"{heading[0].upper()}{heading[1:]} for {brief.guests}"))
    for number, (slot, dish) in enumerate(menu.items(), 1):
        facts = dotted(
            duration(dish.minutes) if dish.minutes else None,
            label_for(dish.difficulty, kitchen.skill),
        )
        title = bold(shortened(dish.title, 70))
        reply.line(f"{number}. {slot.capitalize()}: ", title, f" · {facts}")
        add_warnings(reply, turn, kitchen.diet | brief.wish.diet, dish.id)
    reply.line(_total_carbon(menu, brief.guests))
    notes = [wish_summary(brief.wish, kitchen.diet).capitalize()]
    if empty := [slot for slot in SLOTS if slot not in menu]:
        notes.append(f"I have no {listed(empty, 'or')} that fits")
    if brief.theme and (strays := [s for s in menu if not is_of_theme(menu[s], brief.theme)]):
        notes.append(
            f"I had no {brief.theme.title()} {listed(strays, 'or')} to fit, so I looked wider"
        )
    if any(notes):
        reply.line(italic(" ".join(f"{note}." for note in notes if note)))
    opening = [
        requests.OpenRecipe(dish.id, servings_to_make(reading_of(turn, dish.id), brief.guests))
        for dish in menu.values()
    ]
    reply.row(*numbered(opening))
    for slot in menu:
        changes = _CHANGES.items()
        reply.row(
            *(Button(f"{verb} {slot}", ChangeCourse(request, slot, d)) for verb, d in changes)
        )
    return reply


def _is_easy(brief: Brief, menu: Menu) -> bool:
    return brief.is_easy and all(dish.difficulty == "easy" for dish in menu.values())


def _total_carbon(menu: Menu, guests: int) -> str:
    figures = {slot: dish.kg_co2e_per_serving for slot, dish in menu.items()}
    each = sum(filter(None, figures.values()))
    unknown = [slot for slot, figure in figures.items() if figure is None]
    if len(unknown) == len(menu):
        return "Carbon unknown."
    left_out = f", not counting the {listed(unknown)}" if unknown else ""
    return f"{carbon(each * guests)} in all, {carbon(each)} a head{left_out}."


def _groceries(request: ShowMenu, menu: Menu, turn: Turn) -> Reply:
    guests = request.brief.guests
    readings = {slot: reading_of(turn, dish.id) for slot, dish in menu.items()}
    servings = {slot: servings_to_make(reading, guests) for slot, reading in readings.items()}
    diet = turn.kitchen.diet | request.brief.wish.diet
    dishes = [(readings[slot], servings[slot]) for slot in menu]
    lacking = groceries(dishes, supply_of(turn.kitchen, diet), diet)
    if not lacking:
        return Reply.of(bold("Nothing to buy"), f": you have it all for {guests}.")
    reply = Reply.of(bold(f"To buy for {guests}"))
    needed = [grocery for grocery in lacking if not grocery.is_optional]
    for aisle, found in groupby(needed, lambda grocery: grocery.aisle):
        reply.line(bold(f"{aisle.capitalize()}: "), ", ".join(map(_with_amount, found)))
    if optional := [grocery for grocery in lacking if grocery.is_optional]:
        reply.line(bold("If you like: "), ", ".join(map(_with_amount, optional)))
    reply.row(Button("Add to my list", BuyForMenu(request)))
    whole = [f"The {s} is made whole and serves {n}. " for s, n in servings.items() if n != guests]
    return reply.line(italic("".join(whole) + assuming(turn.kitchen.staples)))


@handle.register
def buy_for_menu(request: BuyForMenu, turn: Turn) -> Outcome:
    kitchen, guests = turn.kitchen, request.menu.brief.guests
    readings = [reading_of(turn, recipe_id) for recipe_id in request.menu.recipe_ids.values()]
    dishes = [(reading, servings_to_make(reading, guests)) for reading in readings]
    items = to_buy(dishes, replace(kitchen, diet=kitchen.diet | request.menu.brief.wish.diet))
    reply = Reply.of(f"I put {counted(len(items), 'thing')} on your list.")
    reply.row(Button("Show the list", requests.ShowList()))
    return Outcome(reply, replace(kitchen, shopping=merged(kitchen.shopping, items)))


def _with_amount(grocery: Grocery) -> str:
    name, amounts = shortened(grocery.name, 40), " + ".join(map(str, grocery.amounts))
    return f"{name} ({amounts})" if amounts else name


def _timetable(request: ShowMenu, menu: Menu, turn: Turn) -> Reply:
    recipes = {slot: reading_of(turn, dish.id).recipe for slot, dish in menu.items()}
    serve_at = request.brief.serve_at
    reply = Reply.of(bold(f"To sit down at {_clock(serve_at)}"))
    for task in timetable(menu, recipes, serve_at):
        reply.line(bold(_clock(task.minute)), f" {_instruction(task, menu)}")
    if guessed := [slot for slot, dish in menu.items() if not dish.minutes]:
        reply.line(italic(f"I estimated the time for the {listed(guessed)} from the steps."))
    return reply.line(italic("For another time, ask for /menu at 8pm."))


def _clock(minute: int) -> str:
    day, clock = divmod(minute, MINUTES_A_DAY)
    before = "" if day >= 0 else "Day before, " if day == -1 else f"{-day} days before, "
    return f"{before}{clock // 60:02}:{clock % 60:02}"


def _instruction(task: Task, menu: Menu) -> str:
    title = shortened(menu[task.slots[0]].title, 50)
    match task.kind:
        case "start":
            return f"Start {title}"
        case "make ahead":
            return f"Make {title} ahead" + f" (oven at {task.celsius} °C)" * bool(task.celsius)
        case "oven":
            return f"Oven to {task.celsius} °C for the {listed(task.slots)}"
        case "serve":
            return f"Serve the {listed(task.slots)}"
