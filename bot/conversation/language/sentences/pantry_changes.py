"""What a sentence says was bought, used, thrown out or dated. In doubt, it changes nothing."""

from collections.abc import Callable
from dataclasses import asdict, replace
from fractions import Fraction
from itertools import groupby

from bot.conversation import requests
from bot.conversation.language.counts import value_of
from bot.conversation.language.sentences.clauses import (
    VETOES,
    Clause,
    Sense,
    has_amount,
    is_list_item,
    split_clauses,
    with_sense,
)
from bot.conversation.language.sentences.patterns import cue, says
from bot.conversation.requests import Ask, Both, Request, Step
from bot.conversation.views.wording import quoted, with_amount
from data.kitchen import Dates, Kitchen
from data.lines.lists import read_list
from data.lines.reader import line_reader
from engine.pantry.stock import find_item
from models.intents.sentence import FOOD, Sentence

# What a clause with no cue reports, if anything can tell.
Guess = Callable[[Sentence], Sense]
_LONGEST_UNKNOWN_NAME_WORDS = 3


def may_change_pantry(sentence: Sentence) -> bool:
    is_question = says(sentence, "question") and not says(sentence, "polite_order")
    return not is_question and not says(sentence, "unreal")


def read_pantry_change(sentence: Sentence, kitchen: Kitchen, guess: Guess) -> Request | None:
    if FOOD not in sentence.words or not may_change_pantry(sentence):
        return None
    if says(sentence, "signed"):
        return _signed(sentence)
    if correction := _correction(sentence):
        return correction
    clauses = [with_sense(clause, kitchen) for clause in split_clauses(sentence)]
    clauses = _lists_completed(_guessed(_pronouns_resolved(clauses), guess))
    steps = [step for clause in clauses if (step := _step(clause, kitchen))]
    if not steps:
        return None
    change = requests.ChangePantry(tuple(_merged(steps)))
    unread = [clause.foods or clause.sentence.typed for clause in _unread(clauses)]
    return Both(change, ask_about_foods(", ".join(unread))) if unread else change


def is_a_loose_list(sentence: Sentence) -> bool:
    """Only foods, with amounts or brands: "also some ham and like 3 bananas"."""
    clauses = list(split_clauses(sentence))
    is_a_list = len(clauses) > 1 or sentence.words[:1] in (("also",), ("plus",))
    return (
        is_a_list
        and all(is_list_item(each.sentence) and each.join != "or" for each in clauses)
        and bool(sentence.strange_words or has_amount(sentence))
    )


def read_recount(sentence: Sentence, kitchen: Kitchen) -> Request | None:
    """ "Actually it's 3 onions, not 4"."""
    found = says(sentence, "recount")
    entries = read_list(line_reader(), sentence.foods) if found else []
    if not found or len(entries) != 1 or not entries[0].ingredient.quantity:
        return None
    change = requests.ChangePantry((Step("set", sentence.foods),))
    item = find_item(kitchen.pantry, entries[0])
    if item and item.amounts and found[1] and item.amounts[0].quantity != value_of(found[1]):
        # That number was something bought or used, so the new one may not be the total.
        question = f"Your pantry has {with_amount(item)}. Is {quoted(sentence.foods)} the total?"
        return Ask(question, (("Yes", change), ("No", requests.Say("Nothing has changed."))))
    return change


def ask_about_foods(foods: str) -> Ask:
    return Ask(
        f"I wasn't sure about {quoted(foods)}, so I left that alone. What shall I do with it?",
        (
            ("Add to my pantry", requests.AddFoods(foods)),
            ("Remove from my pantry", requests.RemoveFoods(foods)),
            ("Put on my shopping list", requests.AddToList(foods)),
        ),
    )


def _signed(sentence: Sentence) -> Request:
    """ "+ noodles - pasta". A lone "- pasta" may be a bullet."""
    if "+" not in sentence.words:
        return ask_about_foods(sentence.foods)
    steps, sign = [], "+"
    for at, word in enumerate(sentence.words):
        sign = word if word in ("+", "-") else sign
        if word == FOOD:
            steps.append(Step("add" if sign == "+" else "remove", sentence[at : at + 1].typed))
    return requests.ChangePantry(tuple(steps))


def _correction(sentence: Sentence) -> Request | None:
    """ "Not spinach, it's kale" and "swapped the milk for cream"."""
    foods = [sentence[at : at + 1].typed for at, word in enumerate(sentence.words) if word == FOOD]
    if len(foods) != 2 or says(sentence, "plan") or says(sentence, "someone_elses"):
        return None
    if says(sentence, "new_for_old"):
        foods.reverse()
    elif not (found := says(sentence, "old_for_new")) or says(
        sentence.around(found)[0], "negation"
    ):
        return None
    return requests.ChangePantry((Step("remove", foods[0]), Step("add", foods[1])))


def _pronouns_resolved(clauses: list[Clause]) -> list[Clause]:
    """A clause with no food may be about the last one's: "so I binned it", "use by Friday"."""
    resolved: list[Clause] = []
    for clause in clauses:
        last = resolved[-1] if resolved else None
        if last and last.sense in ("foreign", "planned") and says(clause.sentence, "no_subject"):
            # "My sister went out and bought eggs."
            is_same_breath = clause.join == "and" and not says(clause.sentence, "given")
            clause = replace(clause, sense=last.sense) if is_same_breath else clause
        is_next_item = clause.sense == "unsaid" and says(clause.sentence, "last_item")
        if last and last.has_food and is_next_item and cue("loose_join").fullmatch(clause.join):
            clause = replace(clause, sense="listed")  # "... and a lime from the market"
        if last and last.has_food and not clause.has_food and (both := _joined(last, clause)):
            resolved[-1] = both
        else:
            resolved.append(clause)
    return resolved


def _joined(last: Clause, clause: Clause) -> Clause | None:
    if last.sense in VETOES or (clause.join == ";" and last.sense == "listed"):
        return None
    if clause.sense in ("date", "thaw"):
        typed = {name: day for name, day in asdict(clause.dates).items() if day}
        sense = last.sense if last.sense in ("add", "remove") else clause.sense
        return replace(last, sense=sense, dates=replace(last.dates, **typed))
    is_about_it = says(clause.sentence, "it") or says(clause.sentence, "they")
    if last.sense == "add" and is_about_it and says(clause.sentence, "taken_back"):
        return replace(last, sense="denied")
    if clause.sense == "remove" and (is_about_it or says(clause.sentence, "no_subject")):
        return replace(last, sense="denied" if last.sense == "add" else "remove", dates=Dates())
    if last.sense == "remove" and says(clause.sentence, "still_good"):
        return replace(last, sense="denied")
    return None


def _guessed(clauses: list[Clause], guess: Guess) -> list[Clause]:
    return [
        replace(each, sense=guess(each.sentence))
        if each.sense == "unsaid" and each.has_food
        else each
        for each in clauses
    ]


def _lists_completed(clauses: list[Clause]) -> list[Clause]:
    """Bare foods go with the cue before ("got ham, eggs") or after ("ham and eggs are gone")."""
    runs = [list(run) for _, run in groupby(clauses, lambda clause: clause.sense == "listed")]
    completed: list[Clause] = []
    for at, run in enumerate(runs):
        if run[0].sense == "listed":
            earlier = (each for each in reversed(runs[at - 1] if at else []) if _has_a_say(each))
            leader = _leader(run, next(earlier, None), runs[at + 1][0] if runs[at + 1 :] else None)
            sense, dates = leader.sense, leader.dates
            is_dated_alone = sense == "add" and run[0].join != "and"
            dates = Dates() if is_dated_alone else dates
            run = [replace(c, sense=sense, dates=dates, is_total=leader.is_total) for c in run]
        completed += run
    return completed


def _has_a_say(clause: Clause) -> bool:
    return clause.sense != "unsaid" or clause.has_food


def _leader(run: list[Clause], before: Clause | None, after: Clause | None) -> Clause:
    """The clause whose sense a run of bare foods shares."""
    listing = Clause(run[0].sentence, sense="add")
    is_loose = cue("loose_join").fullmatch
    if before and not is_loose(run[0].join) and run[0].join not in (".", "!"):
        return Clause(run[0].sentence)  # "out of milk but eggs"
    if after and is_loose(after.join) and says(after.sentence, "cue_follows"):
        is_nearer = after.join == "and" and run[0].join != "and"
        if is_nearer or (before is None and (after.sense != "date" or after.join == "and")):
            return after
    if before is None:
        is_remarked_on = after and after.sense != "date" and len(run) == 1  # "milk, yuck"
        return Clause(run[0].sentence) if is_remarked_on else listing
    if before.sense == "remove" and run[0].join in (".", "!"):
        return Clause(run[0].sentence)
    return listing if before.sense == "date" and run[0].join != "and" else before


def _step(clause: Clause, kitchen: Kitchen) -> Step | None:
    match clause.sense:
        case "remove" if clause.has_food and not _is_vague(clause):
            return Step("remove", _halved(clause.sentence.foods, kitchen))
        case "add" | "set" | "date" | "thaw" as action if clause.has_food:
            return Step(action, clause.foods, clause.dates, clause.is_total)
    return None


def _is_vague(clause: Clause) -> bool:
    """ "Used some of the milk" leaves some."""
    return bool(says(clause.sentence, "only_some")) and not has_amount(clause.sentence)


def _halved(foods: str, kitchen: Kitchen) -> str:
    """ "Half the chicken" is half of what there is, and not half a bird."""
    if not cue("half_of_it").match(foods.lower()):
        return foods
    entries = read_list(line_reader(), foods)
    item = find_item(kitchen.pantry, entries[0]) if len(entries) == 1 else None
    if item is None or not item.amounts:
        return foods
    return ", ".join(f"{amount.times(Fraction(1, 2))} {item.name}" for amount in item.amounts)


def _merged(steps: list[Step]) -> list[Step]:
    alike = groupby(steps, lambda step: (step.action, step.dates, step.is_total))
    return [
        Step(action, ", ".join(step.foods for step in run), dates, is_total)
        for (action, dates, is_total), run in alike
    ]


def _unread(clauses: list[Clause]) -> list[Clause]:
    """Those that name a food, or what may be one, and that no step accounts for."""
    return [
        clause
        for clause in clauses
        if (clause.has_food and clause.sense == "remove" and _is_vague(clause))
        or (clause.sense == "unsaid" and (clause.has_food or _may_be_a_name(clause.sentence)))
    ]


def _may_be_a_name(words: Sentence) -> bool:
    return bool(words.strange_words) and len(words.tokens) <= _LONGEST_UNKNOWN_NAME_WORDS
