"""Questions about swaps, pairings and cuisines."""

from bot.conversation.language.flavour_words import take_cuisines
from bot.conversation.language.sentences.names import dish_names
from bot.conversation.language.sentences.patterns import says
from bot.conversation.requests import AskCuisine, FindSwap, Pair, Request, ShowCuisine
from bot.conversation.turn import Turn
from models.intents.sentence import Sentence


def read_swap_question(sentence: Sentence, turn: Turn) -> Request | None:
    """The food that is lacking comes first, except in "yogurt instead of buttermilk"."""
    names = sentence.foods.split(", ") if sentence.foods else sentence.strange_words
    if not names or not says(sentence, "swapping"):
        return None
    if len(names) == 1:
        return FindSwap(names[0])
    is_candidate_first = says(sentence, "instead_of") and not says(sentence, "lacking_first")
    return FindSwap(names[1], names[0]) if is_candidate_first else FindSwap(names[0], names[1])


def read_pairing(sentence: Sentence, turn: Turn) -> Request:
    found = says(sentence, "paired_with")
    subject = sentence.around(found)[2] if found else sentence
    return Pair(subject.foods or sentence.foods or " ".join(dish_names(subject)[:1] * bool(found)))


def read_cuisine_question(sentence: Sentence, turn: Turn) -> Request:
    names = take_cuisines(sentence.typed)[0] or sentence.strange_words
    if not names:
        return AskCuisine(sentence.foods)
    return ShowCuisine(names[0], neighbours_first=bool(says(sentence, "alike")))
