"""From a message that is not a command to its request: patterns first, then the classifier."""

from collections.abc import Callable
from functools import partial

from bot.conversation import requests
from bot.conversation.language.sentences.clauses import Sense
from bot.conversation.language.sentences.diets import (
    ask_to_save,
    diet_in,
    read_diet_statement,
    split_off_allergy,
)
from bot.conversation.language.sentences.intents import READERS
from bot.conversation.language.sentences.names import exact_title, read_names
from bot.conversation.language.sentences.pantry_changes import (
    ask_about_foods,
    is_a_loose_list,
    may_change_pantry,
    read_pantry_change,
    read_recount,
)
from bot.conversation.language.sentences.patterns import matching_intents, says
from bot.conversation.language.sentences.questions import read_technique
from bot.conversation.requests import Ask, Both, Request
from bot.conversation.turn import Turn
from data.kitchen import Dates, Diet
from data.lines.lists import is_plain_list, read_list
from data.lines.reader import line_reader
from engine.query.names import search
from models.intents.classifier import intent_classifier
from models.intents.sentence import FOOD, Sentence

# The probability of each intent, likeliest first; empty for no opinion.
Classify = Callable[[Sentence], dict[str, float]]

# A longer message is a list, or else too tangled to take for one request.
_MOST_WORDS = 100
_PANTRY_INTENTS = ("add", "remove", "change", "date")
# Cues say that the pantry changed. The classifier overrules them if it gives that less than this.
_LEAST_SUPPORT = 0.35
_LEAST_SUPPORT_IF_PLAIN = 0.08
_SURE_OF_A_CHANGE = 0.8
_SURE_ENOUGH_TO_SHOW = 0.2
_SURE_ENOUGH_TO_SAVE = 0.4
# These write something, and the rest only show something or ask first.
_SAVING = frozenset(
    {"cooked", "diet", "dislike", "favourite", "never", "undo", "weekly", "reminder", "settings"}
    | {"list_add", "list_bought", "list_remove", "swap_dinner", "week"}
)


def _classified(sentence: Sentence) -> dict[str, float]:
    return intent_classifier().probabilities(sentence)


def read_sentence(text: str, turn: Turn, classify: Classify = _classified) -> Request:
    sentence = Sentence.of(text)
    if says(sentence, "in_this_dish") and (opened := turn.last(requests.OpenRecipe)):
        return requests.DoesItSuit("", diet_in(sentence), opened.recipe_id)
    if says(sentence, "allergy"):
        allergy, rest = split_off_allergy(sentence)
        if allergy:
            statement = read_diet_statement(allergy, turn)
            other = _read(rest, rest.unmasked, turn, classify) if rest else None
            if other is None:
                return statement
            return Both(statement, _after_any_report(other, rest, turn, classify))
    request = _read(sentence, text, turn, classify) or requests.Unclear(text)
    whole = _after_any_report(request, sentence, turn, classify)
    if (
        isinstance(request, requests.Cook)
        and says(sentence, "guest")
        and request.wish.diet.allergens
    ):
        # "My guest is nut free" must outlast this one request.
        rule = Diet(allergens=request.wish.diet.allergens)
        return Both(requests.EditDiet(add=rule, is_for_a_guest=True), whole)
    return whole


def _after_any_report(
    request: Request, sentence: Sentence, turn: Turn, classify: Classify
) -> Request:
    """ "Bought leeks, what can I make?" stocks them first. A question alone changes nothing."""
    found = says(sentence, "then_a_question")
    if not found or may_change_pantry(sentence) or says(sentence, "unreal"):
        return request
    report = sentence.around(found)[0]
    is_plain = says(report, "plain_report") or says(report, "in_stock")
    if len(report.words) > _MOST_WORDS or not is_plain:
        return request
    change = read_pantry_change(report, turn.kitchen, partial(_sense_of, classify))
    if not change or not _is_supported(report, classify(report)):
        return request
    question = sentence[len(report.words) :]
    alone = _read(question, question.unmasked, turn, classify)
    # The report's foods are wished for only if they came in, and if the whole reads as a wish.
    is_a_wish = isinstance(request, requests.Cook) and _only_adds(change)
    if isinstance(alone, requests.Cook) and not is_a_wish and not says(question, "instead"):
        request = alone
    return Both(change, request)


def _read(sentence: Sentence, text: str, turn: Turn, classify: Classify) -> Request | None:
    is_signed = says(sentence, "signed")
    if says(sentence, "only_names") and not is_signed and (named := read_names(text, turn)):
        return named
    if recount := read_recount(sentence, turn.kitchen):
        return recount
    is_short = len(sentence.words) <= _MOST_WORDS
    for intent in matching_intents(sentence) if is_short else ():
        if request := READERS[intent](sentence, turn):
            return request
    if title := exact_title(sentence, turn):
        return requests.FindRecipe(title)
    odds = classify(sentence) if is_short else {}
    change = read_pantry_change(sentence, turn.kitchen, partial(_sense_of, classify))
    if change and _is_a_headed_list(text, change) and odds.get("list_add", 0) < _LEAST_SUPPORT:
        return requests.AddFoods(text, is_total=bool(says(sentence, "heads_a_count")))
    if change and (is_signed or _is_supported(sentence, odds) or is_a_loose_list(sentence)):
        return change
    named = None if change else read_names(text, turn)
    if isinstance(named, requests.FindRecipe) and _may_be_a_dish(sentence, odds):
        return named
    if isinstance(named, requests.AddFoods) and _may_be_a_list(sentence):
        return named
    return _likeliest(sentence, odds, turn) or _doubt(sentence, turn)


def _is_supported(change: Sentence, odds: dict[str, float]) -> bool:
    least = _LEAST_SUPPORT_IF_PLAIN if says(change, "plain_report") else _LEAST_SUPPORT
    # The classifier hears a question in "all we have is rice".
    intents = (*_PANTRY_INTENTS, "have") if says(change, "in_stock") else _PANTRY_INTENTS
    return not odds or sum(odds[intent] for intent in intents) >= least


def _sense_of(classify: Classify, clause: Sentence) -> Sense:
    odds = classify(clause)
    senses: tuple[Sense, ...] = ("add", "remove")
    return next((each for each in senses if odds.get(each, 0) >= _SURE_OF_A_CHANGE), "unsaid")


def _only_adds(change: Request) -> bool:
    steps = getattr(change.first if isinstance(change, Both) else change, "steps", ())
    return all(step.action == "add" and step.dates == Dates() for step in steps)


def _is_a_headed_list(text: str, change: Request) -> bool:
    """The list reader knows more about bullets, brackets and unknown foods than clauses do."""
    is_laid_out = ":" in text or "\n" in text
    return (
        _only_adds(change) and is_laid_out and is_plain_list(text, read_list(line_reader(), text))
    )


def _may_be_a_dish(sentence: Sentence, odds: dict[str, float]) -> bool:
    """ "Sweet" and "next" are in some title, but are not asking for it."""
    is_a_name = sentence.strange_words or FOOD in sentence.words
    return bool(is_a_name) or max(odds.values(), default=0) < _SURE_ENOUGH_TO_SAVE


def _may_be_a_list(sentence: Sentence) -> bool:
    """Foods, known or not, with few other words or none."""
    vetoes = ("negation", "plan", "someone_elses", "removed")
    if not may_change_pantry(sentence) or any(says(sentence, veto) for veto in vetoes):
        return False
    others = [word for word in sentence.words if word.isalpha() and word not in (FOOD, "and")]
    return others == sentence.strange_words or sentence.words.count(FOOD) > max(len(others), 2)


def _likeliest(sentence: Sentence, odds: dict[str, float], turn: Turn) -> Request | None:
    for intent, probability in odds.items():
        least = _SURE_ENOUGH_TO_SAVE if intent in _SAVING else _SURE_ENOUGH_TO_SHOW
        if probability < least or intent == "nothing":
            break
        if intent in READERS and (request := READERS[intent](sentence, turn)):
            return request
    return None


def _doubt(sentence: Sentence, turn: Turn) -> Request | None:
    foods = sentence.foods
    if says(sentence, "allergy") and (diet := diet_in(sentence)):
        return ask_to_save(diet)
    if not foods:
        return None
    if says(sentence, "about_cooking"):
        return read_technique(sentence, turn)
    is_all_names = {*sentence.words} - {FOOD} == {*sentence.strange_words} != set()
    if is_all_names and search(turn.library.shelves(turn.kitchen), sentence.typed, 1):
        return requests.FindRecipe(sentence.typed)  # a dish that the cookbook only comes near
    diet = diet_in(sentence) if says(sentence, "restricts") else Diet()
    avoid = (("Avoid it", requests.EditDiet(add=diet)),) if diet else ()
    if says(sentence, "missed_purchase") and says(sentence, "negation"):
        offer = ("Put it on my shopping list", requests.AddToList(foods))
        return Ask("Noted. I have changed nothing.", (offer, *avoid))
    question = ask_about_foods(foods)
    return Ask(question.text, (*avoid, *question.choices))
