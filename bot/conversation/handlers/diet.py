from dataclasses import replace

from bot.conversation import requests
from bot.conversation.reply import Button, Reply, italic
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.keeping import spoilage_warning
from bot.conversation.views.warnings import warnings
from bot.conversation.views.wording import allergen_name, diet_rules, diet_summary, listed, quoted
from data.foods.food import ALLERGENS, NOT_VEGETARIAN
from data.kitchen import Diet
from data.lines.ingredient import Ingredient, unknown_key
from data.lines.lists import read_list
from data.lines.reader import line_reader
from engine.diet.gate import STYLES, Gate, Verdict
from engine.pantry.stock import find_item
from engine.pantry.supply import food_name

_MOST_AVOIDED = 60
_MOST_CHECKED = 10
_FOR_EVERYONE = "This kitchen is shared: its rules hold for everyone, and may be someone else's."
_KEEP = requests.Say("Kept. Nothing has changed.")


def _toggle(label: str, rule: Diet, diet: Diet) -> Button:
    if rule - diet:
        return Button(label, requests.EditDiet(add=rule, in_place=True))
    return Button(f"✓ {label}", requests.EditDiet(remove=rule, in_place=True))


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


@handle.register
def show_diet(request: requests.ShowDiet, turn: Turn) -> Reply:
    return _panel(turn.kitchen.diet, in_place=request.in_place)


@handle.register
def edit_diet(request: requests.EditDiet, turn: Turn) -> Reply | Outcome:
    before = turn.kitchen.diet
    diet = (before | request.add) - request.remove
    if len(diet.avoided) > _MOST_AVOIDED:
        return Reply.of(f"I can avoid {_MOST_AVOIDED} foods at most, so nothing has changed.")
    if (lifted := before - diet) and turn.is_shared and not request.confirmed:
        question = f"Drop this for everyone: {listed(diet_rules(lifted))}?"
        drop = Button("Yes, drop it", replace(request, confirmed=True))
        return Reply.of(_FOR_EVERYONE).line(question).row(drop, Button("Keep it", _KEEP))
    if request.in_place:
        reply = _panel(diet, in_place=True)
    else:
        reply = Reply.of("Saved. " if diet != before else "", diet_summary(diet))
        reply.row(
            Button("Change", requests.ShowDiet()), Button("What can I cook?", requests.Cook())
        )
    if request.is_for_a_guest and (added := diet - before):
        reply.line(
            f"For your guest, every suggestion keeps to {listed(diet_rules(added))} until you "
            "lift that with the button below or /diet."
        )
        reply.row(Button("My guest has left", requests.EditDiet(remove=added)))
    if diet.allergens - before.allergens:
        reply.line(italic("I go by ingredient lists, and brands differ: always check the labels."))
    if unknown := request.not_understood:
        names = listed(map(quoted, unknown), most=5)
        reply.line(f"I don't know {names} as a diet or a food, so that is not saved.")
        if not request.remove:
            anyway = Diet(avoided=frozenset(map(unknown_key, unknown)))
            reply.row(Button("Avoid anything of that name", requests.EditDiet(add=anyway)))
    return Outcome(reply, replace(turn.kitchen, diet=diet))


@handle.register
def clear_diet(request: requests.ClearDiet, turn: Turn) -> Reply | requests.Request:
    diet = turn.kitchen.diet
    if request.confirmed or not diet.allergens:
        return requests.EditDiet(remove=diet, confirmed=request.confirmed)
    reply = Reply.of(_FOR_EVERYONE) if turn.is_shared else Reply()
    return reply.line(f"Drop all of these, allergies included: {', '.join(diet_rules(diet))}?").row(
        Button("Yes, drop them", requests.ClearDiet(confirmed=True)), Button("Keep them", _KEEP)
    )


@handle.register
def does_it_suit(request: requests.DoesItSuit, turn: Turn) -> Reply:
    last_list = turn.last(requests.Cook)
    diet = request.diet or turn.kitchen.diet | (last_list.wish.diet if last_list else Diet())
    reply = Reply()
    if request.recipe_id and (dish := turn.library.reading(turn.kitchen, request.recipe_id)):
        clear = f"No line of it goes against: {listed(diet_rules(diet))}."
        reply.line(dish.recipe.title)
        for text in warnings(Gate(diet).verdict(dish)) or [clear if diet else diet_summary(diet)]:
            reply.line(text)
    for entry in read_list(line_reader(), request.foods)[:_MOST_CHECKED]:
        line, item = entry.ingredient, find_item(turn.kitchen.pantry, entry)
        if item and (spoiled := spoilage_warning(item, turn.kitchen.today)):
            reply.line(spoiled)
        food_ids = [food.id for food in line.mentioned]
        objections = Gate(diet).objections(entry.name, line.contains, line.may_contain, food_ids)
        for warning in warnings(Verdict(tuple(objections))):
            reply.line(
                warning, f" ({_usual_contents(line)})" * any(o.kind == "style" for o in objections)
            )
        if not line.understood:
            reply.line(f"I don't know {quoted(entry.name)}, so I cannot tell.")
        elif not objections:
            rules = (
                f"nothing against {listed(diet_rules(diet), 'or')}"
                if diet
                else _usual_contents(line)
            )
            reply.line(f"{entry.name.capitalize()}: {rules}.")
            if diet and not request.diet and line.contains & NOT_VEGETARIAN:
                reply.line(f"It is not vegetarian: it {_usual_contents(line)}.")
    return reply.line(italic("Brands differ, so check the label."))


def _usual_contents(line: Ingredient) -> str:
    flags = {"usually has": line.contains, "may have": line.may_contain - line.contains}
    found = (
        f"{how} {listed(map(allergen_name, sorted(each)))}" for how, each in flags.items() if each
    )
    return "; ".join(found) or "usually has no animal product and none of the 14 allergens"
