"""The slash commands: what /help and Telegram's menu list, and the request that each makes."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import NamedTuple

from bot.conversation import requests
from bot.conversation.language.days import find_minute_of_day, find_span_days, find_weekday
from bot.conversation.language.diet_words import read_diet
from bot.conversation.language.difficulty_words import read_easier, read_harder, read_level
from bot.conversation.language.flavour_words import read_cuisine, read_swap
from bot.conversation.language.places import find_zone
from bot.conversation.requests import MenuWith, Pair, Request, Say
from bot.conversation.views.wording import quoted

_COMMAND = re.compile(r"/\s?(\w*)(?:@\w+)?[\s:,]*(.*)", re.DOTALL)
_VERB = re.compile(r"(\w*)[\s:,]*(.*)", re.DOTALL)
_FOR_SERVINGS = re.compile(
    r"(.*?)[\s,]+(?:for|serves|x)\s*(\d{1,6})(?: (?:people|servings?))?", re.I
)
_ADD = ("add", "put")
_REMOVE = ("remove", "delete", "rm", "del", "drop", "use", "used")
_CLEAR = ("clear", "empty", "reset", "none")


class Command(NamedTuple):
    name: str
    example: str  # what /help shows after the name
    description: str
    read: Callable[[str], Request]


def _verb_and_rest(text: str) -> tuple[str, str]:
    found = _VERB.fullmatch(text)
    return (found[1].lower(), found[2]) if found else ("", text)


def _pantry(text: str) -> Request:
    verb, rest = _verb_and_rest(text)
    if not text or (verb in ("list", "show") and not rest):
        return requests.ShowPantry()
    if (verb in _CLEAR and rest.lower() in ("", "all")) or (
        verb in _REMOVE and rest.lower() in ("all", "everything")
    ):
        return requests.ClearPantry()
    if verb in _REMOVE or verb in _CLEAR:
        return requests.RemoveFoods(rest)
    if verb in _ADD:
        return requests.AddFoods(rest)
    # "/pantry remvoe milk" must not add milk.
    return requests.Unclear(text)


def _staples(text: str) -> Request:
    verb, rest = _verb_and_rest(text)
    if verb in _REMOVE:
        return requests.EditStaples(remove=rest)
    return requests.EditStaples(add=rest if verb in _ADD else text)


def _recipe(text: str) -> Request:
    found = _FOR_SERVINGS.fullmatch(text[:200])
    return requests.FindRecipe(found[1], int(found[2])) if found else requests.FindRecipe(text)


def _diet(text: str) -> Request:
    verb, rest = _verb_and_rest(text)
    if not text:
        return requests.ShowDiet()
    if verb in (*_CLEAR, "off") and not rest:
        return requests.ClearDiet()
    if verb in ("remove", "delete", "drop", "allow", "off", "stop", "clear"):
        diet, unknown = read_diet(rest)
        return requests.EditDiet(remove=diet, not_understood=unknown)
    diet, unknown = read_diet(text)
    return requests.EditDiet(add=diet, not_understood=unknown)


def _list(text: str) -> Request:
    verb, rest = _verb_and_rest(text)
    if not text or (verb == "show" and not rest):
        return requests.ShowList()
    if verb in _CLEAR or (verb in _REMOVE and rest):
        return requests.RemoveFromList("" if rest.lower() in ("all", "everything") else rest)
    return requests.AddToList(rest if verb in (*_ADD, *_REMOVE) else text)


def _week(text: str) -> Request:
    count = re.search(r"\d{1,3}", text)
    return (
        requests.ShowPlan()
        if text.lower() == "show"
        else requests.PlanWeek(int(count[0]) if count else None)
    )


def read_weekly(text: str) -> Request:
    verb = _verb_and_rest(text)[0]
    if verb in ("stop", "off", "cancel"):
        return requests.StopWeekly()
    if verb == "pause":
        return requests.PauseWeekly(find_span_days(text.lower()))
    try:
        weekday, clock = find_weekday(text), find_minute_of_day(text)
    except ValueError as error:
        return Say(f"{quoted(str(error))} is not a time. Try: /weekly sunday 18:00")
    if weekday is None and clock is None and verb not in ("resume", "on", "start"):
        return requests.ShowWeekly(choosing=bool(text))
    request = requests.Subscribe(weekday, *clock) if clock else requests.Subscribe(weekday)
    zone = find_zone(text) if "/" in text or " in " in text else None
    return requests.SetZone(zone, requests.encode(request)) if zone else request


def _settings(text: str) -> Request:
    words, number = text.lower().split(), re.search(r"\d{1,3}", text)
    if not text:
        return requests.ShowSettings()
    if words[-1] in ("metric", "us", "imperial"):
        return requests.ChangeSettings(units="metric" if words[-1] == "metric" else "US")
    if number and "serv" in text.lower():
        return requests.ChangeSettings(servings=int(number[0]))
    if number and "dinner" in text.lower():
        return requests.ChangeSettings(dinners_a_week=int(number[0]))
    zone = find_zone(text)
    return (
        requests.SetZone(zone)
        if zone
        else Say("Try /settings metric, servings 2, dinners 4 or zone Lagos.")
    )


def _share(text: str) -> Request:
    return requests.LeaveKitchen() if text.lower() == "leave" else requests.Share()


COMMANDS = (
    Command("cook", "chicken", "What to cook, with that food if you name one", requests.CookWith),
    Command("pantry", "add eggs", "See your pantry; add, remove or clear", _pantry),
    Command("recipe", "jollof rice for 6", "Find a recipe by name", _recipe),
    Command("diet", "vegetarian, no peanuts", "Allergies, diets and foods to avoid", _diet),
    Command(
        "carbon", "chilli con carne", "A dish's carbon, and the best swap", requests.ShowCarbon
    ),
    Command("easier", "lasagne", "Related dishes that are easier", read_easier),
    Command("harder", "pancakes", "Related dishes that ask more", read_harder),
    Command("menu", "for 8 vegetarian", "Four courses that one cook can manage", MenuWith),
    Command("level", "", "See or set how ambitious a cook you are", read_level),
    Command("week", "", "Plan this week's dinners now", _week),
    Command("weekly", "sunday 18:00", "Get that plan every week", read_weekly),
    Command("list", "add milk", "Your shopping list", _list),
    Command("buy", "", "The three purchases that unlock most", lambda _: requests.WhatToBuy()),
    Command("expiring", "", "What needs using up", lambda _: requests.ShowExpiring()),
    Command("mine", "", "Recipes that you sent me", lambda _: requests.ListOwnRecipes()),
    Command("favourites", "", "Dishes that you starred", lambda _: requests.ShowFavourites()),
    Command("history", "", "What you have cooked", lambda _: requests.ShowHistory()),
    Command("note", "less salt", "Write a note on the open recipe", requests.WriteNote),
    Command("share", "", "Share your kitchen, or leave one", _share),
    Command("settings", "", "Units, servings and time zone", _settings),
    Command("export", "", "Everything that I store on you", lambda _: requests.Export()),
    Command("forget", "", "Delete all your data", lambda _: requests.Forget()),
    Command("swap", "buttermilk", "What to use instead of a food", read_swap),
    Command("pair", "chocolate", "What goes with a food", Pair),
    Command("cuisine", "greek", "A cuisine, the map, or where your pantry leans", read_cuisine),
    Command("staples", "add flour", "Foods that I assume you always have", _staples),
    Command("undo", "", "Take back the last change", lambda _: requests.Undo()),
    Command("invite", "", "Let someone use this bot (owner only)", lambda _: requests.Invite()),
    Command("people", "", "List and remove people (owner only)", lambda _: requests.ListPeople()),
    Command("help", "", "What I can do", lambda _: requests.Help()),
    Command("start", "", "Say hello", requests.Start),
)
_BY_NAME = {command.name: command for command in COMMANDS}
_BY_NAME["favorites"] = _BY_NAME["favourites"]


def read_command(text: str) -> Request:
    found = _COMMAND.fullmatch(text)
    name, rest = (found[1].lower(), found[2].strip()) if found else ("", "")
    if name in ("add", "remove"):
        return _pantry(f"{name} {rest}")
    if command := _BY_NAME.get(name):
        return command.read(rest)
    near = get_close_matches(name[:32], _BY_NAME, n=1)
    hint = f"Did you mean /{near[0]}?" if near else "/help lists what I can do."
    return Say(f"I don't know the command {quoted('/' + name)}. {hint}")
