""" "Cooked it": record the dish, and propose what to take out of the pantry."""

from dataclasses import replace

from bot.conversation import requests
from bot.conversation.handlers.level import feedback_buttons
from bot.conversation.handlers.recipe import chosen_recipe, reading_of
from bot.conversation.reply import Button, Reply, bold
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.wording import listed, shortened
from data.kitchen import Cooked
from engine.pantry.deduction import Deduction, deduct, deductions

_MOST_UNMEASURED = 3


def _described(each: Deduction) -> str:
    was = " + ".join(map(str, each.before.amounts))
    left = " + ".join(map(str, each.after.amounts)) if each.after else "none"
    return f"{each.before.name} {was} → {left}"


@handle.register
def mark_cooked(request: requests.MarkCooked, turn: Turn) -> Reply | Outcome:
    kitchen = turn.kitchen
    reading, shown_servings = chosen_recipe(turn, request.recipe_id)
    recipe, servings = reading.recipe, request.servings or shown_servings
    cooked = Cooked(kitchen.today, recipe.id, recipe.title)
    if cooked in kitchen.history:
        return Reply.of(f"I already have {recipe.title} down for today.")
    reply = Reply.of("Recorded ", bold(recipe.title), ". Tap below to tell me how it went.")
    found, unmeasured = deductions(kitchen, reading, servings)
    if found:
        reply.line(f"Take this out of your pantry? {listed(map(_described, found))}.")
        reply.row(
            Button("Deduct", requests.Deduct(recipe.id, servings)),
            Button("Leave it", requests.Say("Your pantry is as it was.")),
        )
    for item in unmeasured[:_MOST_UNMEASURED]:
        reply.row(
            Button(f"Used up the {shortened(item.name, 30)}", requests.RemoveFoods(item.name))
        )
    reply.row(*feedback_buttons(recipe.id))
    if (
        not kitchen.history
        and turn.person.is_on_telegram
        and not turn.store.subscriptions.of(turn.person.id)
    ):
        reply.line("I can also send you a plan of dinners every week.")
        reply.row(Button("Send me a weekly plan", requests.Subscribe()))
    return Outcome(reply, replace(kitchen, history=kitchen.history | {cooked}))


@handle.register
def deduct_from_pantry(request: requests.Deduct, turn: Turn) -> Reply | Outcome:
    found, _ = deductions(turn.kitchen, reading_of(turn, request.recipe_id), request.servings)
    if not found:
        return Reply.of("There is nothing left to deduct.")
    return Outcome(
        Reply.of(f"Deducted: {listed(map(_described, found))}."), deduct(turn.kitchen, found)
    )
