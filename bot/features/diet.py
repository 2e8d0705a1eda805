"""The kitchen's allergies and diets."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.dialogue.commands import Command
from bot.dialogue.feature import Feature, Intent
from bot.dialogue.reply import Button, Reply, bold, italic
from bot.dialogue.requests import KEEP, Cook, Dislike, EditDiet, Request, Say, Several, ShowDiet
from bot.dialogue.turn import MissingSlotError, Outcome, Turn
from bot.dialogue.understanding import ALLERGY_IN_PASSING
from bot.language.clause import Clause
from bot.language.diets import ALLERGY_WORDS, combined, refusing, rule, take_stated_rules
from bot.language.foods import day_in, entry_named
from bot.language.numbers import days
from bot.views.lists import COOK
from bot.views.wording import allergen_name, diet_rules, diet_summary, listed, quoted
from data.errors import LarderError
from data.foods.food import ALLERGENS
from data.foods.food_table import food_table
from data.kitchen import Diet
from data.lines.ingredient import unknown_key
from engine.diet.gate import STYLES
from engine.pantry.supply import food_name
from models.intents.sentence import Role

_VERBS = {"remove delete drop allow stop not": "lift", "clear off none reset empty": "clear_diet"}
_HELP = "Allergies, diets and foods to avoid"
feature = Feature([Command("diet", "vegetarian, no peanuts", _HELP, "diet", "show_diet", _VERBS)])
_MOST_AVOIDED = 60
_FOR_EVERYONE = "This kitchen is shared: its rules hold for everyone, and may be someone else's."
_DENIAL = "(?:not|no longer|non) (?:an? )?(?:allergic|intolerant|vegan|vegetarian|veg)"
_ENJOYS = re.compile(r"(?<!not )\b(?:loves?|likes|can (?:still )?(?:have|eat))$")
_IS_FINE = re.compile(r"(?:is|are) (?:all )?(?:ok|okay|fine|no problem)\b")
_WHAT_TO_COOK = "what (?:can|could|should|shall) (?:i|we) (?:cook|make)"
_VEGAN = Diet(frozenset({"vegan"}))


class ClearDiet(Request):
    confirmed: bool = False


feature.means(show_diet=ShowDiet())


@feature.reads("diet", "guest_diet")
def read_rules(clause: Clause, turn: Turn) -> Request | Intent:
    if clause.says(_DENIAL):
        if not clause.is_tagged or not clause.says("but|no|avoid|without|never"):
            return "lift"
        clause.doubt()
    _unmark_what_is_enjoyed(clause)
    rules, unknown = take_stated_rules(clause)
    if is_for_a_guest := clause.intent == "guest_diet":
        clause.take_all(lambda phrase: day_in(turn.kitchen)(phrase) or days(phrase))
    if not any(clause.roles):  # "I love eggs, but I'm allergic to them"
        named = [word.food.name for word in clause.words if word.food]
        foods = list(map(entry_named, named)) or turn.state.foods * clause.says("it|them|that")
        is_an_allergy = clause.says(ALLERGY_WORDS)
        rules = combined([refusing(food, is_an_allergy=is_an_allergy) for food in foods])
        clause.doubt()
    clause.foods = []  # a later "it" is not about what is ruled out
    if rules or unknown:
        edit = EditDiet(rules, not_understood=unknown, is_for_a_guest=is_for_a_guest)
        return Several((edit, Cook())) if clause.says(_WHAT_TO_COOK) else edit
    if what := listed(map(quoted, clause.unread)):
        refusal = f"I can't keep a rule for {what} yet, so nothing is saved."
        raise LarderError(f"{refusal} I can avoid named foods.")
    raise MissingSlotError("Which food or diet is it? Nothing is saved yet.")


def _unmark_what_is_enjoyed(clause: Clause) -> None:
    """In "allergic to sesame, she loves pasta", the pasta is no rule."""
    runs = clause.runs(Role.THING)
    leads = (clause.plain(range(before[-1] + 1, run[0])) for before, run in pairwise(runs))
    is_enjoyed = False
    for lead, run in zip(leads, runs[1:], strict=True):
        is_enjoyed = bool(_ENJOYS.search(lead)) or (is_enjoyed and lead in ("and", ","))
        if is_enjoyed or _IS_FINE.match(clause.plain(range(run[-1] + 1, len(clause.words)))):
            clause.use(run)


@feature.reads(ALLERGY_IN_PASSING)
def read_allergy_in_passing(clause: Clause, turn: Turn) -> Request | None:
    """An allergy that is mentioned within some other request must not go by unsaved."""
    named = combined([each.value for each in clause.take_all(rule, anywhere=True)])
    clause.use()
    if rules := Diet(allergens=named.allergens) - turn.kitchen.diet:
        question = f"Shall I save {listed(diet_rules(rules))} as an allergy?"
        return Say(question, (("Save it", EditDiet(rules)),))
    if turn.kitchen.diet:
        return None
    clause.intent = "diet"
    raise MissingSlotError("⚠️ I have no allergy saved for you. What is it to?")


@feature.reads("lift", "clear_diet")
def read_lifting(clause: Clause, turn: Turn) -> Request:
    if clause.intent == "clear_diet" and not clause.words:
        return ClearDiet()
    diet, guests = turn.kitchen.diet, turn.state.guests_rules
    rules, unknown = take_stated_rules(clause)
    rules |= Diet(avoided=frozenset(map(unknown_key, unknown)))
    if (saved := rules & diet) and not clause.is_tagged and not clause.says("allergic"):
        return EditDiet(remove=saved)
    if guests & diet and clause.says("guests?|visitors?") and not saved - guests:
        return EditDiet(remove=guests)
    if lifted := saved if rules else diet & guests:
        scope = " for everyone" if turn.is_shared else ""
        drop = ("Yes, drop it", EditDiet(remove=lifted, confirmed=True))
        return Say(f"Drop this{scope}: {listed(diet_rules(lifted))}?", (drop,))
    disliked = [entry_named(food_name(key)) for key in turn.kitchen.dislikes]
    if liked := tuple(entry for entry in disliked if rules & refusing(entry)):
        return Dislike(liked, is_withdrawn=True)
    if diet and not rules:
        return ShowDiet()
    unmatched = f"I have no rule of just that name, so nothing has changed. {diet_summary(diet)}"
    return Say(unmatched, (("Change", ShowDiet()),) if diet else ())


def _toggle(label: str, rule: Diet, diet: Diet) -> Button:
    if rule - diet:
        return Button(label, EditDiet(add=rule, in_place=True))
    return Button(f"✓ {label}", EditDiet(remove=rule, in_place=True))


def _panel(diet: Diet, *, in_place: bool) -> Reply:
    reply = Reply(in_place=in_place).line(diet_summary(diet))
    reply.line("Tap a diet or an allergy, or name any food to avoid: /diet no mushrooms")
    styles = {style.capitalize(): Diet(styles=frozenset({style})) for style in STYLES}
    foods = {}
    for allergen in sorted(ALLERGENS):
        foods[allergen_name(allergen).capitalize()] = Diet(allergens=frozenset({allergen}))
    for key in sorted(diet.avoided):
        foods[f"No {food_name(key)}"] = Diet(avoided=frozenset({key}))
    for rules in (styles, foods):
        reply.grid([_toggle(label, rule, diet) for label, rule in rules.items()], 3)
    return reply


@feature.handles
def show_diet(request: ShowDiet, turn: Turn) -> Reply:
    return _panel(turn.kitchen.diet, in_place=request.in_place)


@feature.handles
def edit_diet(request: EditDiet, turn: Turn) -> Reply | Outcome:
    before, reply, foods = turn.kitchen.diet, Reply(), food_table()
    after = (before | request.add) - request.remove
    if len(after.avoided) > _MOST_AVOIDED:
        return Reply.of(f"I can avoid {_MOST_AVOIDED} foods at most, so nothing has changed.")
    if (lifted := before - after) and turn.is_shared and not request.confirmed:
        question = f"Drop this for everyone: {listed(diet_rules(lifted))}?"
        confirmed = replace(request, confirmed=True)
        return Reply.of(_FOR_EVERYONE).ask(question, "Yes, drop it", confirmed)
    if unknown := request.not_understood:
        names = listed(map(quoted, unknown), most=5)
        anyway = EditDiet(Diet(avoided=frozenset(map(unknown_key, unknown))))
        reply.line(bold(f"⚠️ I don't know {names} as a diet or a food, so that is not saved."))
        reply.row(Button("Avoid anything of that name", anyway))
    if request.in_place:
        reply = _panel(after, in_place=True)
    else:
        reply.line("Saved. " if after != before else "", diet_summary(after))
        reply.row(COOK, Button("Change", ShowDiet()))
    # A rule that the household takes on is no longer only a guest's.
    guests = turn.state.guests_rules - request.remove
    guests = guests | (after - before) if request.is_for_a_guest else guests - request.add
    if request.is_for_a_guest and guests:
        promise = f"For your guest, every suggestion keeps to {listed(diet_rules(guests))}"
        reply.line(f"{promise} until you lift that with the button below or /diet.")
        reply.row(Button("My guest has left", EditDiet(remove=guests)))
    if after.allergens - before.allergens:
        reply.line(italic("I go by ingredient lists, and brands differ: always check the labels."))
    grouped = {part for key in request.add.avoided & foods.keys() for part in foods[key].contains}
    if wider := Diet(allergens=(after - before).allergens & grouped):
        reply.line(
            f"That allergy often covers more than one kind, so I saved {listed(diet_rules(wider))}."
        )
        reply.row(Button("Only what I named", EditDiet(remove=wider)))
    if before & _VEGAN and request.add.styles & {"vegetarian", "pescatarian"}:
        reply.row(Button("No longer vegan", EditDiet(remove=_VEGAN)))
    state = replace(turn.state, guests_rules=guests)
    return Outcome(reply, replace(turn.kitchen, diet=after), state=state)


@feature.handles
def clear_diet(request: ClearDiet, turn: Turn) -> Reply | Request:
    rules = turn.kitchen.diet
    if request.confirmed or not rules.allergens:
        return EditDiet(remove=rules, confirmed=request.confirmed)
    reply = Reply.of(_FOR_EVERYONE) if turn.is_shared else Reply()
    question = f"Drop all of these, allergies included: {', '.join(diet_rules(rules))}?"
    keep = Button("Keep them", KEEP)
    return reply.ask(question, "Yes, drop them", ClearDiet(confirmed=True), keep)
