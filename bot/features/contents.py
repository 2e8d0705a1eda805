"""What a dish or a food has in it. A dish is always answered for from the whole of its recipe."""

from functools import partial

from bot.dialogue.feature import Feature
from bot.dialogue.references import (
    dish_called,
    dish_meant,
    hits_for,
    is_a_dish,
    on_show,
    take_titles,
)
from bot.dialogue.reply import Button, Reply, bold, italic
from bot.dialogue.requests import NO_DIET, Cook, OpenRecipe, Request, Say, Several
from bot.dialogue.turn import Outcome, Turn
from bot.language.clause import Clause
from bot.language.diets import take_rules
from bot.language.foods import Named, entry_named
from bot.language.vocabulary import any_of, like
from bot.views.card import nutrients_line
from bot.views.keeping import spoilage_warning
from bot.views.warnings import NOT_FROM_A_PHOTO, warnings
from bot.views.wording import allergen_name, listed, quoted
from data.errors import LarderError
from data.foods.food import ALLERGENS, NOT_VEGAN, NOT_VEGETARIAN, Nutrients
from data.kitchen import Diet
from data.lines.lists import Entry
from engine.diet.gate import Gate, Verdict
from engine.pantry.stock import find_item
from engine.pantry.supply import food_name
from models.intents.sentence import Role

feature = Feature()
_EVERY_ALLERGEN = Diet(allergens=ALLERGENS)
_NOT_MADE_UP = ("egg", "vegetable", "aromatic", "fruit", "nut", "herb")
_CHECK_LABELS = italic("Brands differ, so check the labels.")
_WHAT_I_KNOW = "I know allergens, diets and single foods."
_nutrient = any_of("calorie|kcal|protein|fat|carb|salt|sodium")
_any_allergen = any_of("allergen")


class CheckDish(Request):
    """Against the diet that was asked about, or else the kitchen's."""

    dish: OpenRecipe
    asked: Diet = NO_DIET
    is_alone: bool = True


class CheckFood(Request):
    food: Named
    asked: Diet = NO_DIET


class DishNutrition(Request):
    dish: OpenRecipe


class FoodNutrition(Request):
    food: Named


def _plain_food(name: str) -> Entry | None:
    """Only if every word of the name belongs to one food: "beef wellington" is not beef."""
    entry = entry_named(name)
    return entry if entry.food and entry.ingredient.understood else None


def _means_a_dish(name: str, turn: Turn) -> bool:
    is_open = turn.state.view == "recipe" and on_show(name, turn) == [turn.state.dish]
    return is_open or is_a_dish(name, turn)


@feature.reads("suits")
def read_question(clause: Clause, turn: Turn) -> Request:
    for run in clause.runs(Role.THING):  # "is pesto ok? ghee?"
        if clause.has(Role.DISH) and clause.plain(range(run[0])).endswith("?"):
            clause.roles[run[0] : run[-1] + 1] = [Role.DISH] * len(run)
    names, state = take_titles(clause, turn), turn.state
    if not names and state.view == "photo":
        clause.use()
        return Say(NOT_FROM_A_PHOTO)
    clause.take_all(like(r"can \w+ (?:eat|have)"))  # whoever it is
    wants_all = clause.take_all(_any_allergen)
    asked, unknown = take_rules(clause, Role.THING, Role.UNWANTED)
    asked = asked or (_EVERY_ALLERGEN if wants_all else NO_DIET)
    if names or clause.has(Role.DETAIL):
        checks = [check for name in names for check in _checks(name, asked, turn)]
    elif len(state.foods) == 1 and state.view != "recipe" and not clause.says("menu|these|those"):
        checks = _checks(state.foods[0].name, asked, turn)
    else:
        dishes = state.courses if clause.says("menu") else state.dishes_on_show()
        checks = [CheckDish(dish, asked, is_alone=len(dishes) == 1) for dish in dishes]
        checks += [Say(_CHECK_LABELS.text)] if len(dishes) > 1 else []
    clause.foods = [check.food for check in checks if isinstance(check, CheckFood)]
    check_it = partial(CheckDish, asked=asked)
    request = Several(tuple(checks)) if checks else dish_meant(clause, turn, check_it)
    if beyond := [*unknown, *clause.unread]:  # an answer to the rest would read as an all-clear
        words = listed(map(quoted, beyond), "or")
        raise LarderError(f"I can't tell about {words} yet. {_WHAT_I_KNOW}")
    return request


def _checks(name: str, asked: Diet, turn: Turn) -> list[Request]:
    """Pesto is both a jar and a recipe, and gets both answers."""
    entry, hits = _plain_food(name), hits_for(name, turn)
    checks: list[Request] = []
    if _means_a_dish(name, turn) or (not entry and hits and hits[0].has_every_word):
        checks.append(dish_called(name, turn, partial(CheckDish, asked=asked)))
    if entry and entry.food and (not checks or entry.food.kind in ("sauce", "sweet")):
        checks.append(CheckFood(entry, asked))
    return checks or [Say(f"I have no recipe for {quoted(name)}, so I can't tell. Read its label.")]


def _in_force(turn: Turn) -> Diet:
    listing = turn.state.listing
    return turn.kitchen.diet | (listing.wish.diet if isinstance(listing, Cook) else NO_DIET)


def _add_findings(reply: Reply, verdict: Verdict, diet: Diet, nothing: str) -> None:
    for warning in warnings(verdict, was_asked=True):
        reply.line(warning)
    broken = frozenset(objection.rule for objection in verdict.objections)
    clear = diet - Diet(broken, broken, broken)
    names = [*map(allergen_name, sorted(clear.allergens)), *sorted(map(food_name, clear.avoided))]
    for style in sorted(clear.styles):
        names.append(style[3:] if style.startswith("no ") else f"anything that is not {style}")
    if diet == _EVERY_ALLERGEN:
        names = [] if broken else ["any of the 14 allergens"]
    if names and not any(objection.kind == "unread" for objection in verdict.objections):
        reply.line(f"{nothing} {listed(names, 'or')}.")


@feature.handles
def check_dish(request: CheckDish, turn: Turn) -> Outcome:
    reading = turn.reading(request.dish.recipe_id)
    diet = request.asked or _in_force(turn) | request.dish.diet
    remark = "" if diet else ": you have no rule saved, so here are its allergens."
    reply = Reply.of(bold(reading.recipe.title), remark)
    diet = diet or _EVERY_ALLERGEN
    _add_findings(reply, Gate(diet).verdict(reading), diet, "No line of my recipe lists")
    for warning in warnings(Gate(turn.kitchen.diet - diet).verdict(reading)):
        reply.line(warning)
    if not request.is_alone:
        return Outcome(reply)
    reply.line(_CHECK_LABELS).row(Button("Show the recipe", request.dish))
    return Outcome(reply, state=turn.state.opening(request.dish))


@feature.handles
def check_food(request: CheckFood, turn: Turn) -> Reply:
    food, line, reply = request.food.food, request.food.ingredient, Reply()
    assert food
    item = find_item(turn.kitchen.pantry, request.food)
    if item and (spoiled := spoilage_warning(item, turn.kitchen.today)):
        reply.line(spoiled)
    diet = request.asked or _in_force(turn) or _EVERY_ALLERGEN
    verdict = Gate(diet).verdict_on(line)
    reply.line(bold(food.name.capitalize()), ", as usually sold")
    unsure = diet.avoided - {objection.rule for objection in verdict.objections}
    if unsure and food.kind not in _NOT_MADE_UP:
        reply.line(f"I can't tell whether it has {listed(map(food_name, sorted(unsure)), 'or')}.")
        diet -= Diet(avoided=unsure)
    _add_findings(reply, verdict, diet, "I would not expect")
    if animal := line.contains & (NOT_VEGAN if diet.styles else NOT_VEGETARIAN):
        reply.line(f"It has {listed(sorted(animal))}.")
    return reply.line(_CHECK_LABELS)


@feature.reads("nutrition")
def read_nutrition(clause: Clause, turn: Turn) -> Request:
    requests = []
    clause.take_all(_nutrient)
    for name in clause.take_text(Role.DISH) + clause.take_text(Role.THING):
        food = None if _means_a_dish(name, turn) else _plain_food(name)
        requests.append(FoodNutrition(food) if food else dish_called(name, turn, DishNutrition))
    return Several(tuple(requests)) if requests else dish_meant(clause, turn, DishNutrition)


@feature.handles
def dish_nutrition(request: DishNutrition, turn: Turn) -> Outcome:
    reading = turn.reading(request.dish.recipe_id)
    figures = nutrients_line(reading.footprint.nutrients_per_serving)
    figures = figures if reading.footprint.is_complete else "too few of its lines can be weighed."
    reply = Reply.of(bold(reading.recipe.title), f", a serving: {figures}")
    return Outcome(reply, state=turn.state.opening(request.dish))


@feature.handles
def food_nutrition(request: FoodNutrition, turn: Turn) -> Reply:
    food, grams = request.food.food, request.food.ingredient.edible_grams or 100
    if food is None or food.nutrients_per_100g is None:
        return Reply.of(f"I have no figures for {quoted(request.food.name)}.")
    figures = nutrients_line(Nutrients(*(each * grams / 100 for each in food.nutrients_per_100g)))
    return Reply.of(bold(food.name.capitalize()), f", {grams:.0f} g as sold: {figures}")
