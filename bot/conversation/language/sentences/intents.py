"""For each intent, what fills in its request. None means that the sentence lacks a part of it."""

from collections.abc import Callable
from functools import partial

from bot.conversation import requests
from bot.conversation.language.sentences import cuisines, diets, dishes, planning, questions
from bot.conversation.language.sentences.patterns import says
from bot.conversation.requests import MenuWith, Request
from bot.conversation.turn import Turn
from models.intents.sentence import Sentence

Reader = Callable[[Sentence, Turn], Request | None]


def _always(request: Request) -> Reader:
    return lambda sentence, turn: request


def _read_thanks(sentence: Sentence, turn: Turn) -> Request:
    is_grateful = says(sentence, "gratitude")
    return requests.Say("Any time." if is_grateful else "All right. Nothing has changed.")


def _read_undo(sentence: Sentence, turn: Turn) -> Request | None:
    return None if says(sentence, "not_undo") else requests.Undo()


READERS: dict[str, Reader] = {
    "buy": _always(requests.WhatToBuy()),
    "carbon": dishes.read_carbon,
    "clear_pantry": _always(requests.ClearPantry()),
    "convert": questions.read_conversion,
    "cook": dishes.read_cook,
    "cooked": dishes.read_cooked,
    "cuisine": cuisines.read_cuisine_question,
    "diet": diets.read_diet_change,
    "dislike": diets.read_dislike,
    "easier": partial(dishes.read_related, -1),
    "expiring": _always(requests.ShowExpiring()),
    "export": _always(requests.Export()),
    "favourite": dishes.read_favourite,
    "favourites": _always(requests.ShowFavourites()),
    "forget": _always(requests.Forget()),
    "greeting": _always(requests.Say("Hello! Tell me what you have, or ask what to cook.")),
    "harder": partial(dishes.read_related, 1),
    "have": questions.read_have,
    "help": _always(requests.Help()),
    "history": _always(requests.ShowHistory()),
    "keeping": questions.read_keeping,
    "list": _always(requests.ShowList()),
    "list_add": planning.read_list_addition,
    "list_bought": planning.read_list_bought,
    "list_remove": planning.read_list_removal,
    "menu": lambda sentence, turn: MenuWith(sentence.typed),
    "more": _always(requests.Pick("more")),
    "never": dishes.read_never,
    "pair": cuisines.read_pairing,
    "pantry": _always(requests.ShowPantry()),
    "pick": dishes.read_pick,
    "recipe": dishes.read_recipe,
    "reminder": planning.read_reminder,
    "scale": dishes.read_scale,
    "settings": planning.read_settings,
    "share": _always(requests.Share()),
    "show_diet": _always(requests.ShowDiet()),
    "still_good": questions.read_still_good,
    "suits": diets.read_suits,
    "swap": cuisines.read_swap_question,
    "swap_dinner": planning.read_dinner_swap,
    "technique": questions.read_technique,
    "thanks": _read_thanks,
    "undo": _read_undo,
    "week": planning.read_week,
    "weekly": planning.read_delivery,
}
