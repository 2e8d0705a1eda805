"""What goes with a food, and what can take its place."""

from bot.conversation.reply import Button, Reply, bold, italic
from bot.conversation.requests import Cook, FindSwap, Pair
from bot.conversation.turn import Turn, handle
from bot.conversation.views.flavours import GROUP_NAMES, capitalised, food_names, swap_directions
from bot.conversation.views.warnings import warnings
from bot.conversation.views.wording import listed, quoted
from data.errors import LarderError
from data.foods.food import Food
from data.foods.food_table import food_table
from data.kitchen import Kitchen, Wish
from data.lines.inflection import folded_words
from data.lines.lists import read_list
from data.lines.reader import line_reader
from engine.cuisines.partners import Partners, partners_of
from engine.cuisines.portraits import permitted_groups
from engine.diet.gate import Gate, Verdict
from engine.pantry.supply import food_name, supply_of
from engine.pantry.swaps import kinds_with_swaps, options_for, swap_using
from models.cuisines.bundle import cuisine_models

_MOST_GROUPS = 3
_MOST_OPTIONS = 4
_MOST_KINDS = 6
_GROUP_CALLED = {tuple(folded_words(name)): kind for kind, name in GROUP_NAMES.items()}


def _one_food(text: str) -> Food:
    entries = read_list(line_reader(), text)
    if len(entries) > 1 and all(entry.food for entry in entries):
        raise LarderError(f"Ask about one food at a time, such as {quoted(entries[0].name)}.")
    foods = [entry.food for entry in entries if entry.food]
    if len(foods) != 1:
        raise LarderError(f"I don't know {quoted(text)} as a food.")
    return foods[0]


def _diet_warnings(food: Food, gate: Gate) -> list[str]:
    objections = gate.objections(food.name, food.contains, food.may_contain, [food.id])
    return warnings(Verdict(tuple(objections)))


@handle.register
def pair(request: Pair, turn: Turn) -> Reply:
    if not request.text:
        return Reply.of("Which food? For example: /pair chocolate")
    pairings, gate = cuisine_models(turn.services.settings.home).pairings, Gate(turn.kitchen.diet)
    group = _GROUP_CALLED.get(tuple(folded_words(request.text)), "")
    if group in pairings.groups and not (group in food_table() and pairings.known_as(group)):
        kinds = permitted_groups(pairings.groups_with(group), gate)[:_MOST_GROUPS]
        names = listed(GROUP_NAMES[kind] for kind in kinds)
        return Reply.of(bold(f"Good with {GROUP_NAMES[group]}: "), f"{names}.")
    food = _one_food(request.text)
    if partners := partners_of(food.id, turn.kitchen, pairings):
        reply = _list_partners(food, partners)
    else:
        reply = Reply.of(f"The recipes that I learned from show no special match for {food.name}.")
    if objections := _diet_warnings(food, gate):
        return reply.line(objections[0])
    return reply.row(Button(f"Cook with {food.name}", Cook(Wish(required=(food.id,)))))


def _list_partners(food: Food, partners: Partners) -> Reply:
    reply = Reply.of(bold(f"Good with {food.name}"))
    for heading, names in (
        ("In your pantry", listed(partners.in_pantry)),
        ("Other matches" if partners.in_pantry else "Best matches", food_names(partners.closest)),
        ("Everyday partners", food_names(partners.everyday)),
    ):
        if names:
            reply.line(bold(f"{heading}: "), names)
    if partners.known_as != food.id:
        reply.line(italic(f"I went by recipes with {food_name(partners.known_as)}."))
    if partners.rests_on_few:
        reply.line(italic(f"This rests on only {partners.recipe_count} recipes."))
    return reply


@handle.register
def find_swap(request: FindSwap, turn: Turn) -> Reply:
    if not request.text:
        return Reply.of("Which food? For example: /swap buttermilk")
    food, kitchen = _one_food(request.text), turn.kitchen
    if request.candidate:
        return _about_candidate(_one_food(request.candidate), food, kitchen)
    reply = _add_options(Reply(), food, kitchen)
    if not reply.lines:
        reply.line(f"I know no good swap for {food.name}.")
    item = supply_of(kitchen).items.get(food.id)
    if item and Gate(kitchen.diet).allows_food(item.counts_as):
        reply.line(italic(f"Your pantry has {item.name}."))
    return reply


def _about_candidate(candidate: Food, food: Food, kitchen: Kitchen) -> Reply:
    if objections := _diet_warnings(candidate, Gate(kitchen.diet)):
        return _add_options(
            Reply.of(bold("Not with your diet.")).line(objections[0]), food, kitchen
        )
    if swap := swap_using(candidate.id, food.id, kitchen):
        verdict = bold("Yes" if swap.suits_most_dishes else "In some dishes")
        reply = Reply.of(verdict, f": use {food_names(swap.use)} for {food_name(swap.food)}.")
        return reply.line(swap_directions(swap))
    if food.id in food_table().satisfied_by(candidate.id):
        return Reply.of(bold("Yes"), f": {candidate.name} will do for {food.name}.")
    reply = Reply.of(f"I know no way to use {candidate.name} for {food.name}.")
    return _add_options(reply, food, kitchen)


def _add_options(reply: Reply, food: Food, kitchen: Kitchen) -> Reply:
    options = options_for(food.id, kitchen)
    usable = [option for option in options if option.is_allowed][:_MOST_OPTIONS]
    if usable:
        reply.line(bold(f"Instead of {food_name(usable[0].swap.food)}"))
    elif options:
        reply.line(f"Your diet rules out every swap that I know for {food.name}.")
    elif kinds := kinds_with_swaps(food.id)[:_MOST_KINDS]:
        reply.line(f"Swaps depend on the kind of {food.name}. Which one?")
        reply.grid([Button(name, FindSwap(name)) for name in map(food_name, kinds)], 2)
    for option in usable:
        have = " (you have it)" if len(option.names) == 1 else " (you have these)"
        name = bold(capitalised(" + ".join(option.names)))
        reply.line("✓ " if option.is_in_pantry else "• ", name, have * option.is_in_pantry)
        reply.line(f"   {swap_directions(option.swap)}")
    if usable and not all(option.is_allowed for option in options):
        reply.line(italic("I left out swaps that your diet rules out."))
    return reply
