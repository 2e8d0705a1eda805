"""Sentences about the shopping list, the week's plan, its delivery and the settings."""

from bot.conversation import requests
from bot.conversation.language.counts import LAST, find_count, find_place
from bot.conversation.language.days import find_minute_of_day, find_span_days, find_weekday
from bot.conversation.language.places import find_zone
from bot.conversation.language.sentences.clauses import find_day
from bot.conversation.language.sentences.names import runs_without
from bot.conversation.language.sentences.patterns import cue, says
from bot.conversation.requests import Ask, Request
from bot.conversation.turn import Turn
from bot.conversation.views.wording import quoted
from models.intents.sentence import FOOD, Sentence

_DAYS_A_WEEK = 7


def _items(sentence: Sentence) -> str:
    """Anything may go on a shopping list, so unknown words count as well as foods."""
    runs = runs_without(sentence, "not_an_item")
    is_listing = says(sentence, "list") or FOOD not in sentence.words
    names = (run.foods or (run.typed if is_listing or run.strange_words else "") for run in runs)
    return ", ".join(filter(None, names))


def read_list_addition(sentence: Sentence, turn: Turn) -> Request | None:
    is_for_recipe = bool(says(sentence, "what_is_missing"))
    is_for_recipe &= bool(says(sentence, "missing")) or FOOD not in sentence.words
    items = _items(sentence)
    if says(sentence, "not_to_buy") or not (items or is_for_recipe):
        return None
    return requests.AddToList(items, for_open_recipe=is_for_recipe)


def read_list_removal(sentence: Sentence, turn: Turn) -> Request | None:
    if says(sentence, "whole_list") and FOOD not in sentence.words:
        return requests.RemoveFromList()
    return requests.RemoveFromList(items) if (items := _items(sentence)) else None


def read_list_bought(sentence: Sentence, turn: Turn) -> Request | None:
    found = says(sentence, "except")
    bought, _, missed = sentence.around(found) if found else (sentence, None, sentence[:0])
    is_vetoed = any(says(bought, veto) for veto in ("negation", "plan", "unreal", "someone_elses"))
    if is_vetoed or says(sentence, "question") or FOOD in bought.words:
        return None
    return requests.TickOff(except_for=missed.foods or _items(missed))


def read_week(sentence: Sentence, turn: Turn) -> Request:
    if says(sentence, "looking"):
        return requests.ShowPlan(only_tonight="tonight" in sentence.words)
    found = says(sentence, "so_many_dinners")
    return requests.PlanWeek(find_count(sentence.around(found)[1]) if found else None)


def _weekday(sentence: Sentence) -> int | None:
    found = says(sentence, "weekday")
    return find_weekday(found[0]) if found else None


def read_dinner_swap(sentence: Sentence, turn: Turn) -> Request | None:
    plan, weekday = turn.kitchen.plan, _weekday(sentence)
    number = find_place(sentence) or find_count(sentence)
    if plan and weekday is not None:
        number = (weekday - plan.first_day.weekday()) % _DAYS_A_WEEK + 1
    elif plan and number == LAST:
        number = len(plan.recipe_ids)
    if plan and number is None:
        return None
    return requests.SwapDinner(
        number or 1, disliking=sentence.foods * bool(says(sentence, "hating"))
    )


def read_delivery(sentence: Sentence, turn: Turn) -> Request:
    is_paused, is_resumed = says(sentence, "paused"), says(sentence, "resumed")
    if is_paused and not (is_resumed and not says(sentence, "until")):
        return requests.PauseWeekly(_days_away(sentence, turn))
    if says(sentence, "switched_off") and not is_resumed:
        return requests.StopWeekly()
    try:
        weekday, clock = _weekday(sentence), find_minute_of_day(sentence.typed)
    except ValueError as error:
        return requests.Say(f"{quoted(str(error))} is not a time. Try: every Sunday at 18:00")
    if weekday is None and clock is None and says(sentence, "looking"):
        return requests.ShowWeekly()
    return requests.Subscribe(weekday, *clock) if clock else requests.Subscribe(weekday)


def _days_away(sentence: Sentence, turn: Turn) -> int | None:
    until = says(sentence, "until")
    day = find_day(sentence.around(until)[2], turn.kitchen) if until else None
    if day:
        return max((day - turn.kitchen.today).days, 0)
    return find_span_days(sentence.masked) or (_DAYS_A_WEEK if says(sentence, "one_week") else None)


def read_reminder(sentence: Sentence, turn: Turn) -> Request:
    return requests.SetReminder(not says(sentence, "reminder_off"))


def read_settings(sentence: Sentence, turn: Turn) -> Request:
    if units := cue("units").search(sentence.masked):
        return requests.ChangeSettings(units="metric" if units[0] in ("metric", "grams") else "US")
    if says(sentence, "by_default") and (count := find_count(sentence)):
        return requests.ChangeSettings(servings=count)
    place = says(sentence, "before_a_place")
    if place and (zone := find_zone(sentence.around(place)[2].typed)):
        return Ask(f"Shall I use {zone} time?", ((f"Use {zone}", requests.SetZone(zone)),))
    return requests.ShowSettings()
