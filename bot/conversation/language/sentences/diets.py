"""Sentences about allergies, diets and dislikes. A rule is only ever lifted by a tap."""

from bot.conversation import requests
from bot.conversation.language.diet_words import read_diet
from bot.conversation.language.sentences.clauses import split_clauses
from bot.conversation.language.sentences.names import runs_without
from bot.conversation.language.sentences.patterns import cue, says
from bot.conversation.language.wishes import diet_named
from bot.conversation.requests import Ask, Request
from bot.conversation.turn import Turn
from bot.conversation.views.wording import diet_rules, listed
from data.kitchen import Diet
from engine.suggestions import Wish
from models.intents.sentence import FOOD, Sentence

_KEEP = ("Leave my diet as it is", requests.Say("Nothing has changed."))


def split_off_allergy(sentence: Sentence) -> tuple[Sentence, Sentence]:
    """The clauses that state an allergy, and the others that have something of their own to say."""
    allergy, rest = sentence[:0], sentence[:0]
    is_about_it, waiting = True, sentence[:0]
    for clause in split_clauses(sentence):
        words = _with_its_mark(sentence, clause.sentence)
        is_query = says(words, "question") and not says(clause.sentence, "states_a_diet")
        if says(words, "allergy") and not is_query:
            is_about_it = True
        elif is_query or says(words, "another_matter"):
            is_about_it = False
        if not is_about_it:
            rest, waiting = rest + waiting + words, sentence[:0]
        elif allergy or says(words, "allergy"):
            allergy, waiting = allergy + waiting + words, sentence[:0]
        else:
            waiting += words
    return allergy, rest


def _with_its_mark(sentence: Sentence, clause: Sentence) -> Sentence:
    """The clause, with the token that ends it."""
    end = sentence.tokens.index(clause.tokens[-1]) + 1
    return clause + sentence[end : end + 1]


def diet_in(sentence: Sentence) -> Diet:
    foods = sentence.foods
    if says(sentence, "eats_only"):  # "I only eat fish" rules out nothing that it names
        return Diet(styles=frozenset({"pescatarian"})) if "fish" in foods.lower() else Diet()
    allergic = "allergic to " if says(sentence, "allergy") else ""
    return read_diet(allergic + foods)[0] | diet_named(sentence)


def read_diet_change(sentence: Sentence, turn: Turn) -> Request | None:
    return read_diet_statement(sentence, turn) if says(sentence, "restricts") else None


def read_diet_statement(sentence: Sentence, turn: Turn) -> Request:
    kept, lifted = sentence[:0], sentence[:0]
    is_lifted = False
    for clause in split_clauses(sentence):
        if not says(clause.sentence, "only_foods") or clause.join == "but":
            is_lifted = bool(says(clause.sentence, "diet_withdrawn"))
        if is_lifted:
            lifted += clause.sentence
        else:
            kept += clause.sentence
    diet = diet_in(kept)
    if lifted and not diet:
        return _ask_to_lift(diet_in(lifted), turn.kitchen.diet)
    unknown = _unknown_allergens(kept) if says(kept, "allergy") else ()
    if not diet and not unknown:
        return requests.ShowDiet()
    if diet and (says(kept, "guest") or (says(kept, "this_once") and not says(kept, "allergy"))):
        return ask_to_save(diet)
    return requests.EditDiet(add=diet, not_understood=unknown)


def ask_to_save(diet: Diet) -> Ask:
    return Ask(
        f"Is that for one meal, or shall I save it: {listed(diet_rules(diet))}?",
        (
            ("Just this meal", requests.Cook(Wish(diet=diet))),
            ("Save it", requests.EditDiet(add=diet)),
        ),
    )


def _unknown_allergens(sentence: Sentence) -> tuple[str, ...]:
    runs = runs_without(sentence, "allergy_noise")
    strange = (word for run in runs for word in run.strange_words)
    return tuple(word for word in strange if not cue("diet_word").fullmatch(word))


def _ask_to_lift(named: Diet, saved: Diet) -> Request:
    rules = saved - (saved - named)
    if not rules:
        return Ask(
            "I have no such rule saved, so nothing has changed.",
            (("My diet", requests.ShowDiet()),),
        )
    return Ask(
        f"Shall I drop this from your diet: {listed(diet_rules(rules))}?",
        (("Yes, drop it", requests.EditDiet(remove=rules)), _KEEP),
    )


def read_dislike(sentence: Sentence, turn: Turn) -> Request | None:
    is_withdrawn = bool(says(sentence, "likes_again"))
    clauses = [c.sentence for c in split_clauses(sentence) if not says(c.sentence, "liking")]
    foods = sentence.foods if is_withdrawn else ", ".join(c.foods for c in clauses if c.foods)
    return requests.Dislike(foods, is_withdrawn) if foods else None


def read_suits(sentence: Sentence, turn: Turn) -> Request | None:
    """In "does pesto have nuts" and "with a nut allergy", the nuts are the diet."""
    asked, rule = sentence[:0], sentence[:0]
    for at, word in enumerate(sentence.words):
        is_rule = says(sentence[:at], "before_a_rule") or says(sentence[at + 1 :], "after_a_rule")
        if word == FOOD and not is_rule:
            asked += sentence[at : at + 1]
        else:
            rule += sentence[at : at + 1]
    foods = asked.foods or " ".join(sentence.strange_words)
    return requests.DoesItSuit(foods, diet_in(rule)) if foods else None
