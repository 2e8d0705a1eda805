"""Sentences about allergies, diets and dislikes. A rule is only ever lifted by a tap."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from bot.conversation import requests
from bot.conversation.language.diet_words import read_diet
from bot.conversation.language.sentences.clauses import Clause, split_clauses
from bot.conversation.language.sentences.names import best_hit
from bot.conversation.language.sentences.patterns import cue, says
from bot.conversation.language.wishes import diet_named
from bot.conversation.requests import Ask, Request
from bot.conversation.turn import Turn
from bot.conversation.views.wording import diet_rules, listed
from data.kitchen import Diet, Wish
from models.intents.sentence import FOOD, Sentence

_NEARBY_WORDS = 12
_KEEP = ("Leave my diet as it is", requests.Say("Nothing has changed."))


@dataclass
class _Run:
    """Clauses on one topic. An aside, such as "she loves pasta", asks for nothing."""

    topic: Literal["allergy", "other", "aside", "unsettled"]
    words: Sentence


def split_off_allergy(sentence: Sentence) -> tuple[Sentence, Sentence]:
    """The clauses that state an allergy, and the others that have something of their own to say."""
    runs = [_Run("unsettled", sentence[:0])]
    for clause in split_clauses(sentence):
        words, last = _with_its_mark(sentence, clause.sentence), runs[-1]
        is_query = says(words, "question") and not says(clause.sentence, "states_a_diet")
        if is_query and (whom := says(words, "for_someone")) and says(words, "cooking_for"):
            request = words.around(whom)[0]
            runs += [_Run("other", request), _Run("allergy", words[len(request.words) :])]
        elif says(words, "allergy") and not is_query:
            if _leans_on(last, clause):
                last.topic = "allergy"
            runs.append(_Run("allergy", words))
        elif says(words, "also_avoided") and not is_query and not says(last.words, "lacking"):
            runs.append(_Run("allergy", words))
        elif is_query or says(words, "another_matter"):
            runs.append(_Run("other", words))
        elif says(words, "fond_of") and not says(words, "negation"):
            runs.append(_Run("aside", words))
        elif last.topic == "aside" and says(words, "restricts"):
            runs.append(_Run("allergy", words))
        else:
            last.words += words
    allergy = sum((run.words for run in runs if run.topic == "allergy"), sentence[:0])
    others = (run.words for run in runs if run.topic in ("other", "unsettled"))
    return allergy, sum(others, sentence[:0])


def _leans_on(last: _Run, allergy: Clause) -> bool:
    """Whether the words before an allergy's clause name its allergens too."""
    names_none = not allergy.has_food and not says(allergy.sentence, "diet_word")
    if last.topic == "aside":
        return names_none  # "I love prawns but I'm allergic"
    if last.topic == "unsettled":
        is_a_list_apart = allergy.join in (".", "!") and says(last.words, "only_names")
        return names_none or not is_a_list_apart
    # "We have egg, milk and nut allergies"
    is_one_list = allergy.join in ("and", ",") and says(allergy.sentence, "shares_its_noun")
    return bool(is_one_list and says(last.words, "having"))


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
            kept += _with_its_mark(sentence, clause.sentence)
    diet = diet_in(kept)
    if lifted and not diet:
        return _ask_to_lift(diet_in(lifted), turn)
    unknown = _unknown_allergens(kept) if says(kept, "allergy") else ()
    if not diet and not unknown:
        return requests.ShowDiet()
    if says(kept, "guest") and (says(kept, "allergy") or diet.allergens):
        # A rule for one request would lapse unseen at the next, with the guest still to feed.
        return requests.EditDiet(add=diet, not_understood=unknown, is_for_a_guest=True)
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
    """Unknown words that stand where an allergen would: not "Tom" in "Tom has a nut allergy"."""
    strange = {word for word in sentence.strange_words if not cue("diet_word").fullmatch(word)}
    found = says(sentence, "allergy")
    cue_at = len(sentence.around(found)[0].words) if found else 0
    unknown: list[str] = []
    end = 0
    for is_strange, run in groupby(sentence.words, strange.__contains__):
        words = [*run]
        start, end = end, end + len(words)
        if not is_strange or "'" in sentence[start:end].typed:
            continue
        before = sentence[max(start - _NEARBY_WORDS, 0) : start]
        after = sentence[end : end + _NEARBY_WORDS]
        follows_the_cue = start > cue_at and says(before, "before_an_allergen")
        if says(after, "after_an_allergen") or (
            follows_the_cue and not says(after, "after_a_person")
        ):
            unknown += (word for word in words if not cue("allergy").fullmatch(word))
    return tuple(unknown)


def _ask_to_lift(named: Diet, turn: Turn) -> Request:
    saved = turn.kitchen.diet
    rules = saved - (saved - named)
    if not rules:
        return Ask(
            "I have no such rule saved, so nothing has changed.",
            (("My diet", requests.ShowDiet()),),
        )
    if turn.is_shared:
        return requests.EditDiet(remove=rules)  # which asks, and says whom else it affects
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
    for end in range(min(len(sentence.words), 8), 1, -1):
        hit = best_hit(turn, sentence[1:end].typed)
        if hit and hit.is_exact:  # one word of a dish's name says nothing of the rest
            return requests.DoesItSuit("", diet_in(sentence[end:]), hit.id)
    for at, word in enumerate(sentence.words):
        is_rule = says(sentence[:at], "before_a_rule") or says(sentence[at + 1 :], "after_a_rule")
        if word == FOOD and not is_rule:
            asked += sentence[at : at + 1]
        else:
            rule += sentence[at : at + 1]
    foods = asked.foods or " ".join(sentence.strange_words)
    return requests.DoesItSuit(foods, diet_in(rule)) if foods else None
