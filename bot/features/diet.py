"""The kitchen's allergies and diets."""

from dataclasses import replace

from bot.dialogue.commands import Command
from bot.dialogue.feature import Feature, Intent
from bot.dialogue.reply import Button, Reply, bold, italic
from bot.dialogue.requests import KEEP, Dislike, EditDiet, Request, Say, ShowDiet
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
from data.kitchen import Diet
from data.lines.ingredient import unknown_key
from engine.diet.gate import STYLES
from engine.pantry.supply import food_name

_VERBS = {"remove delete drop allow stop not": "lift", "clear off none reset empty": "clear_diet"}
feature = Feature(
    [
        Command(
            "diet",
            "vegetarian, no peanuts",
            "Allergies, diets and foods to avoid",
            "diet",
            "show_diet",
            _VERBS,
        )
    ]
)
_MOST_AVOIDED = 60
_FOR_EVERYONE = "This kitchen is shared: its rules hold for everyone, and may be someone else's."
_DENIAL = "(?:not|no longer|non) (?:an? )?(?:allergic|intolerant|vegan|vegetarian|veg)"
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
    rules, unknown = take_stated_rules(clause)
    if is_for_a_guest := clause.intent == "guest_diet":
        clause.take_all(lambda phrase: day_in(turn.kitchen)(phrase) or days(phrase))
    if not any(clause.roles):  # "I love eggs, but I'm allergic to them"
        named = [word.food.name for word in clause.words if word.food]
        foods = list(map(entry_named, named)) or turn.state.foods * clause.says("it|them|that")
        rules = combined(
            [refusing(each, is_an_allergy=clause.says(ALLERGY_WORDS)) for each in foods]
        )
        clause.doubt()
    clause.foods = []  # a later "it" is not about what is ruled out
    if rules or unknown:
        return EditDiet(rules, not_understood=unknown, is_for_a_guest=is_for_a_guest)
    if what := listed(map(quoted, clause.unread)):
        raise LarderError(
            f"I can't keep a rule for {what} yet, so nothing is saved. I can avoid named foods."
        )
    raise MissingSlotError("Which food or diet is it? Nothing is saved yet.")


@feature.reads(ALLERGY_IN_PASSING)
def read_allergy_in_passing(clause: Clause, turn: Turn) -> Request | None:
    """An allergy that is mentioned within some other request must not go by unsaved."""
    named = combined([each.value for each in clause.take_all(rule, anywhere=True)])
    clause.use()
    if rules := Diet(allergens=named.allergens) - turn.kitchen.diet:
        return Say(
            f"Shall I save {listed(diet_rules(rules))} as an allergy?",
            (("Save it", EditDiet(rules)),),
        )
    if turn.kitchen.diet:
        return None
    clause.intent = "diet"
    raise MissingSlotError("⚠️ I have no allergy saved for you. What is it to?")


@feature.reads("lift", "clear_diet")
def read_lifting(clause: Clause, turn: Turn) -> Request:
    if clause.intent == "clear_diet" and not clause.words:
        return ClearDiet()
    (rules, unknown), kitchen = take_stated_rules(clause), turn.kitchen
    rules |= Diet(avoided=frozenset(map(unknown_key, unknown)))
    if (saved := rules & kitchen.diet) and not clause.is_tagged and not clause.says("allergic"):
        return EditDiet(remove=saved)
    if (
        turn.state.guests_rules & kitchen.diet
        and clause.says("guests?|visitors?")
        and not saved - turn.state.guests_rules
    ):
        return EditDiet(remove=turn.state.guests_rules)
    if saved := saved or (kitchen.diet & turn.state.guests_rules if not rules else Diet()):
        drop = ("Yes, drop it", EditDiet(remove=saved, confirmed=True))
        return Say(
            f"Drop this{' for everyone' * turn.is_shared}: {listed(diet_rules(saved))}?", (drop,)
        )
    disliked = [entry_named(food_name(key)) for key in kitchen.dislikes]
    if liked := tuple(entry for entry in disliked if rules & refusing(entry)):
        return Dislike(liked, is_withdrawn=True)
    if not rules and kitchen.diet:
        return ShowDiet()
    unmatched = (
        f"I have no rule of just that name, so nothing has changed. {diet_summary(kitchen.diet)}"
    )
    return Say(unmatched, (("Change", ShowDiet()),) if kitchen.diet else ())


def _toggle(label: str, rule: Diet, diet: Diet) -> Button:
    if rule - diet:
        return Button(label, EditDiet(add=rule, in_place=True))
    return Button(f"✓ {label}", EditDiet(remove=rule, in_place=True))


def _panel(diet: Diet, *, in_place: bool) -> Reply:
    reply = Reply(in_place=in_place).line(diet_summary(diet))
    reply.line("Tap a diet or an allergy, or name any food to avoid: /diet no mushrooms")
    rules = {style.capitalize(): Diet(styles=frozenset({style})) for style in STYLES}
    reply.grid([_toggle(label, rule, diet) for label, rule in rules.items()], 3)
    rules = {
        allergen_name(a).capitalize(): Diet(allergens=frozenset({a})) for a in sorted(ALLERGENS)
    }
    rules |= {
        f"No {food_name(key)}": Diet(avoided=frozenset({key})) for key in sorted(diet.avoided)
    }
    return reply.grid([_toggle(label, rule, diet) for label, rule in rules.items()], 3)


@feature.handles
def show_diet(request: ShowDiet, turn: Turn) -> Reply:
    return _panel(turn.kitchen.diet, in_place=request.in_place)


@feature.handles
def edit_diet(request: EditDiet, turn: Turn) -> Reply | Outcome:
    before, reply = turn.kitchen.diet, Reply()
    after = (before | request.add) - request.remove
    if len(after.avoided) > _MOST_AVOIDED:
        return Reply.of(f"I can avoid {_MOST_AVOIDED} foods at most, so nothing has changed.")
    if (lifted := before - after) and turn.is_shared and not request.confirmed:
        question = f"Drop this for everyone: {listed(diet_rules(lifted))}?"
        return Reply.of(_FOR_EVERYONE).ask(
            question, "Yes, drop it", replace(request, confirmed=True)
        )
    if unknown := request.not_understood:
        names = listed(map(quoted, unknown), most=5)
        anyway = EditDiet(Diet(avoided=frozenset(map(unknown_key, unknown))))
        reply.line(bold(f"⚠️ I don't know {names} as a diet or a food, so that is not saved."))
        reply.row(Button("Avoid anything of that name", anyway))
    if request.in_place:
        reply = _panel(after, in_place=True)
    else:
        reply.line("Saved. " * (after != before), diet_summary(after)).row(
            COOK, Button("Change", ShowDiet())
        )
    # A rule that the household takes on is no longer only a guest's.
    guests = turn.state.guests_rules - request.remove
    guests = guests | (after - before) if request.is_for_a_guest else guests - request.add
    if request.is_for_a_guest and guests:
        reply.line(
            f"For your guest, every suggestion keeps to {listed(diet_rules(guests))} until you "
            "lift that with the button below or /diet."
        )
        reply.row(Button("My guest has left", EditDiet(remove=guests)))
    if after.allergens - before.allergens:
        reply.line(italic("I go by ingredient lists, and brands differ: always check the labels."))
    if before & _VEGAN and request.add.styles & {"vegetarian", "pescatarian"}:
        reply.row(Button("No longer vegan", EditDiet(remove=_VEGAN)))
    return Outcome(
        reply, replace(turn.kitchen, diet=after), state=replace(turn.state, guests_rules=guests)
    )


@feature.handles
def clear_diet(request: ClearDiet, turn: Turn) -> Reply | Request:
    rules = turn.kitchen.diet
    if request.confirmed or not rules.allergens:
        return EditDiet(remove=rules, confirmed=request.confirmed)
    reply = Reply.of(_FOR_EVERYONE) if turn.is_shared else Reply()
    question = f"Drop all of these, allergies included: {', '.join(diet_rules(rules))}?"
    return reply.ask(
        question, "Yes, drop them", ClearDiet(confirmed=True), Button("Keep them", KEEP)
    )
