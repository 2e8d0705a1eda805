"""Read the limits of one request, as in "/cook chicken, no mushrooms, under 20 minutes"."""

import re
from dataclasses import replace

from bot.conversation.diet_words import read_diet
from bot.conversation.wording import diet_rules, duration, listed
from data.kitchen import Diet, Kitchen
from data.lines.inflection import fold
from data.lines.lists import read_list
from data.lines.reader import line_reader
from data.recipes.fields import read_minutes
from data.recipes.recipe import COURSES, Course
from engine.pantry import food_name
from engine.suggestions import Wish

_QUICK_MINUTES = 30
_TIME = re.compile(
    r"(?:\b(?:under|in|within|less than|max|at most) |< ?){0,2}"
    r"(\d{1,3}\s*-?(?:m|mins?|minutes?|h|hrs?|hours?))\b"
)
_QUICK = re.compile(r"\b(?:quick|fast|speedy)(?:e?r|e?st|ly)?\b")
_GREENEST = re.compile(r"\b(?:greene(?:st|r)|(?:low(?:est)?[ -])?carbon|eco|sustainable)\b|^green$")
_STYLE = re.compile(r"\b(?:vegetarian|veggie|vegan|pesc[ae]tarian|meatless|\w+[ -]free)\b")
_WITHOUT = re.compile(r"\b(?:no|not|without|except|anything but)\b(.*?)(?=\bwith\b|\busing\b|$)")
_COURSE = re.compile(
    rf"\b(?:for )?({'|'.join(COURSES)}|pudding)s?\b".replace("|bread", "").replace("|sauce", "")
)
_FILLER = re.compile(
    r"\b(?:something|anything|with|using|the|my|some|please|for|dinner|tonight|me|sort|by)\b"
)


def read_wish(text: str, kitchen: Kitchen) -> tuple[Wish, list[str]]:
    """The wish, and the words in it that are not known."""
    text = " ".join(text.lower().replace("\n", ", ").split())
    wish = Wish()
    unknown: list[str] = []

    def take(pattern: re.Pattern[str]) -> list[str]:
        nonlocal text
        found, text = pattern.findall(text), pattern.sub(",", text)
        return found

    is_quick = take(_QUICK)
    if times := take(_TIME):
        wish = replace(wish, most_minutes=read_minutes(times[0].replace("-", "")))
    elif is_quick:
        wish = replace(wish, most_minutes=_QUICK_MINUTES)
    if take(_GREENEST):
        wish = replace(wish, order="greenest")
    for phrase in (*take(_STYLE), *take(_WITHOUT)):
        diet, not_known = read_diet(phrase)
        wish = replace(wish, diet=wish.diet | diet)
        unknown += not_known
    if tuple(map(fold, text.split())) not in line_reader().scanner.by_name:
        courses: list[Course] = [
            c for word in take(_COURSE) for c in COURSES if c == word.replace("pudding", "dessert")
        ]
        wish = replace(wish, courses=tuple(courses))
    take(_FILLER)
    for entry in read_list(line_reader(), text):
        for each in (
            read_list(line_reader(), entry.guesses[0]) if "," in "".join(entry.guesses) else [entry]
        ):
            key = each.ingredient.key
            if each.ingredient.understood or key in kitchen.pantry:
                wish = replace(wish, required=(*wish.required, key))
            else:
                unknown.append(each.name)
    return wish, unknown


def wish_summary(wish: Wish, saved: Diet) -> str:
    limits = [f"with {listed(map(food_name, wish.required))}"] if wish.required else []
    limits += [listed(wish.courses, "or")] if wish.courses else []
    limits += [f"{duration(wish.most_minutes)} or less"] if wish.most_minutes else []
    limits += [f"no {name}" for name in wish.without_equipment]
    limits += [f"by {listed(wish.with_equipment, 'or')}"] if wish.with_equipment else []
    limits += ["easy"] if wish.only_easy else []
    limits += ["greenest first"] if wish.order == "greenest" else []
    return ", ".join([*limits, *diet_rules(saved | wish.diet)])
