"""Sentences about what to cook, and about one dish: named, numbered or open."""

from dataclasses import replace

from bot.conversation import requests
from bot.conversation.language.counts import LAST, find_count, find_place
from bot.conversation.language.sentences.names import best_hit, dish_named, dish_names
from bot.conversation.language.sentences.patterns import says
from bot.conversation.language.wishes import kinds_of_dish, refined, wanted_and_not, wish_in
from bot.conversation.requests import FindRelated, Request, decode
from bot.conversation.turn import Turn
from data.kitchen import Wish
from engine.query.names import search
from models.intents.sentence import Sentence

# The requests whose replies are numbered lists.
LISTS = (
    "Cook",
    "FindRecipe",
    "ShowRelated",
    "ShowMenu",
    "ShowPlan",
    "ShowExpiring",
    "ShowFavourites",
    "ShowHistory",
    "ListOwnRecipes",
)
_MOST_OF_A_KIND = 200
_MULTIPLES = {"double": 2, "twice": 2, "triple": 3, "quadruple": 4, "half": 0.5, "halve": 0.5}


def last_list(turn: Turn) -> dict[str, Request] | None:
    """Its buttons' requests by label, in lower case. "last" is the highest number."""
    exchange = turn.exchanges.latest_about(*LISTS)
    if exchange is None:
        return None
    buttons = {label.lower(): decode(stored) for row in exchange.buttons for label, stored in row}
    numbers = [label for label in buttons if label.isdecimal()]
    return buttons | {"last": buttons[numbers[-1]]} if numbers else buttons


def _label(place: int) -> str:
    return "last" if place == LAST else str(place)


def read_pick(sentence: Sentence, turn: Turn) -> Request | None:
    place = find_place(sentence) or find_count(sentence)
    return None if place is None else requests.Pick(_label(place))


def _numbered_recipe(sentence: Sentence, turn: Turn) -> str | None:
    place = find_place(sentence)
    picked = (last_list(turn) or {}).get(_label(place)) if place else None
    return picked.recipe_id if isinstance(picked, requests.OpenRecipe) else None


def _recipe_meant(sentence: Sentence, turn: Turn) -> str | None:
    """The id of the one numbered or named, or None for the open one."""
    if (recipe_id := _numbered_recipe(sentence, turn)) or says(sentence, "it"):
        return recipe_id
    hit = dish_named(sentence, turn)
    return hit.id if hit else None


def _of_kinds(words: Sentence, turn: Turn) -> tuple[str, ...]:
    shelves = turn.library.shelves(turn.kitchen)
    hits = (hit for kind in kinds_of_dish(words) for hit in search(shelves, kind, _MOST_OF_A_KIND))
    return tuple(hit.id for hit in hits if hit.has_every_word)


def read_cook(sentence: Sentence, turn: Turn) -> Request:
    wish, _ = wish_in(sentence, turn.kitchen)
    wanted, unwanted = wanted_and_not(sentence)
    wish = replace(wish, only_ids=_of_kinds(wanted, turn), except_ids=_of_kinds(unwanted, turn))
    is_refining = says(sentence, "refining") and not says(sentence, "fresh_request")
    if is_refining and (last := turn.last(requests.Cook)):
        limit = last.wish.most_minutes
        if limit and says(sentence, "quicker") and not says(sentence, "minutes"):
            wish = replace(wish, most_minutes=min(wish.most_minutes or limit, limit * 2 // 3))
        return requests.Cook(refined(last.wish, wish))
    if wish == Wish() and turn.kitchen.plan and says(sentence, "tonights_dinner"):
        return requests.ShowPlan(only_tonight=True)
    return requests.Cook(wish)


def read_recipe(sentence: Sentence, turn: Turn) -> Request | None:
    names = dish_names(sentence)
    name = next((name for name in names if best_hit(turn, name)), None)
    if name is None and says(sentence, "asks_how"):
        name = max(names, key=len, default=None)
    if name is None:
        return None
    servings = says(sentence, "for_servings")
    return requests.FindRecipe(name, find_count(sentence.around(servings)[1]) if servings else None)


def read_scale(sentence: Sentence, turn: Turn) -> Request | None:
    count = find_count(sentence)
    if count and says(sentence, "times"):
        return requests.Rescale(times=count)
    times = next((_MULTIPLES[word] for word in sentence.words if word in _MULTIPLES), None)
    if times and count in (None, 1):
        return requests.Rescale(times=times)
    count = 1 if count is None and says(sentence, "alone") else count
    return None if count is None else requests.Rescale(count)


def read_cooked(sentence: Sentence, turn: Turn) -> Request | None:
    if says(sentence, "not_yet") or says(sentence, "question"):
        return None
    recipe_id = _recipe_meant(sentence, turn)
    names_another = recipe_id is None and sentence.foods and not says(sentence, "it")
    return None if names_another else requests.MarkCooked(recipe_id)


def read_favourite(sentence: Sentence, turn: Turn) -> Request:
    is_withdrawn = says(sentence, "withdrawn")
    return requests.MarkRecipe(
        "neither" if is_withdrawn else "favourite", _recipe_meant(sentence, turn)
    )


def read_never(sentence: Sentence, turn: Turn) -> Request:
    return requests.MarkRecipe("never", _recipe_meant(sentence, turn))


def read_carbon(sentence: Sentence, turn: Turn) -> Request:
    if recipe_id := _numbered_recipe(sentence, turn):
        return requests.ShowCarbon(recipe_id=recipe_id)
    if says(sentence, "comparing") and len(names := dish_names(sentence)) > 1:
        return requests.ShowCarbon(" vs ".join(names))
    subject = sentence.around(found)[0] if (found := says(sentence, "aside")) else sentence
    if hit := dish_named(subject, turn):
        return requests.ShowCarbon(recipe_id=hit.id)
    return requests.ShowCarbon(" ".join(subject.strange_words) if not says(subject, "it") else "")


def read_related(direction: int, sentence: Sentence, turn: Turn) -> Request:
    found = says(sentence, "related_to")
    hit = dish_named(sentence.around(found)[2], turn) if found else None
    return FindRelated(direction, hit.title if hit else "")
