"""The week's plan of dinners."""

from dataclasses import replace
from datetime import date, timedelta

from bot.conversation import requests
from bot.conversation.handlers.cook import add_dishes
from bot.conversation.handlers.pantry import empty_pantry
from bot.conversation.handlers.recipe import reading_of, usual_servings
from bot.conversation.handlers.shopping import to_buy
from bot.conversation.handlers.taste import with_dislikes
from bot.conversation.reply import Button, Reply, bold, numbered
from bot.conversation.requests import Request
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.wording import carbon, listed, with_amount
from data.errors import LarderError
from data.kitchen import Kitchen, PantryItem, Plan
from engine.diet.gate import Gate
from engine.pantry.freshness import is_past_use_by
from engine.planning.schedule import local_time
from engine.planning.week import days_of, plan_week, swap_dinner
from engine.query.candidates import assess

MOST_DINNERS = 7
_TOO_LATE_FOR_TONIGHT_HOUR = 17


def _on(day: date, kitchen: Kitchen) -> Kitchen:
    """Food that will be past its use-by date on that day is not there."""
    pantry = {key: item for key, item in kitchen.pantry.items() if not is_past_use_by(item, day)}
    return replace(kitchen, pantry=pantry)


def _shopping(turn: Turn, kitchen: Kitchen, day_of: dict[str, date]) -> list[PantryItem]:
    readings = {day: reading_of(turn, recipe_id) for recipe_id, day in day_of.items()}
    dishes = {day: (reading, usual_servings(turn, reading)) for day, reading in readings.items()}
    too_late = [item for day, dish in dishes.items() for item in to_buy([dish], _on(day, kitchen))]
    return list(
        {item.key: item for item in (*too_late, *to_buy([*dishes.values()], kitchen))}.values()
    )


def _shown(turn: Turn, kitchen: Kitchen, plan: Plan, reply: Reply) -> Outcome:
    first = plan.first_day
    day_of = dict(zip(plan.recipe_ids, days_of(first, len(plan.recipe_ids)), strict=True))
    dishes = [
        d for id_, day in day_of.items() for d in assess(turn.library, _on(day, kitchen), [id_])
    ]
    reply.line(bold(f"Your dinners from {first:%A} {first.day} {first:%B}"))
    labels = [f"{day_of[dish.id]:%a} · " for dish in dishes]
    add_dishes(reply, turn, [replace(dish, uses=dish.uses_up) for dish in dishes], labels)
    items = _shopping(
        turn, kitchen, {d.id: day_of[d.id] for d in dishes if day_of[d.id] >= kitchen.today}
    )
    reply.line(bold("To buy: "), f"{listed(map(with_amount, items))}." if items else "nothing.")
    counted = [dish.kg_co2e_per_serving for dish in dishes if dish.kg_co2e_per_serving is not None]
    left_out = f", not counting {len(dishes) - len(counted)} unknown" * (len(counted) < len(dishes))
    reply.line(
        bold("Carbon: "), f"{carbon(sum(counted))} a person{left_out}." if counted else "unknown."
    )
    reply.row(*numbered(requests.OpenRecipe(dish.id) for dish in dishes))
    swaps = [(f"Swap {day_of[d.id]:%a}", plan.recipe_ids.index(d.id) + 1, d.id) for d in dishes]
    reply.grid([Button(label, requests.SwapDinner(number, id_)) for label, number, id_ in swaps], 4)
    if items:
        reply.row(Button("Add to my list", requests.AddToList(items=tuple(items))))
    return Outcome(reply, replace(kitchen, plan=plan), subject=requests.ShowPlan())


@handle.register
def plan_the_week(request: requests.PlanWeek, turn: Turn) -> Reply | Outcome:
    kitchen = turn.kitchen
    count = kitchen.dinners_a_week if request.dinners is None else request.dinners
    if not 1 <= count <= MOST_DINNERS:
        raise LarderError(f"I plan 1 to {MOST_DINNERS} dinners at a time.")
    is_late = local_time(turn.now, kitchen.zone).hour >= _TOO_LATE_FOR_TONIGHT_HOUR
    plan = plan_week(turn.library, kitchen, kitchen.today + timedelta(is_late), count)
    if not plan.recipe_ids:
        return Reply.of("I found no dinners that fit your diet. /diet shows it.")
    reply = Reply() if kitchen.pantry else empty_pantry()
    if len(plan.recipe_ids) < count:
        reply.line(f"I found only {len(plan.recipe_ids)} that are different enough.")
    # A later "undo" should take back what the cook did, and not a plan that came unasked.
    return replace(_shown(turn, kitchen, plan, reply), can_be_undone=turn.message.delivery is None)


@handle.register
def show_plan(request: requests.ShowPlan, turn: Turn) -> Outcome | Request:
    kitchen, plan = turn.kitchen, turn.kitchen.plan
    place = (kitchen.today - plan.first_day).days if plan else 0
    if plan is None or place >= len(plan.recipe_ids):
        return requests.Cook() if request.only_tonight else requests.PlanWeek()
    if not request.only_tonight:
        return _shown(turn, kitchen, plan, Reply())
    reading = turn.library.reading(kitchen, plan.recipe_ids[place]) if place >= 0 else None
    is_still_good = reading and Gate(kitchen.diet).verdict(reading).may_be_suggested
    return requests.OpenRecipe(plan.recipe_ids[place]) if is_still_good else requests.Cook()


@handle.register
def swap(request: requests.SwapDinner, turn: Turn) -> Outcome | Request:
    plan, reply = turn.kitchen.plan, Reply(in_place=request.recipe_id is not None)
    if plan is None:
        raise LarderError("There is no plan to change yet. /week makes one.")
    if not 1 <= request.number <= len(plan.recipe_ids):
        raise LarderError(f"The plan has no dinner number {request.number}.")
    if request.recipe_id not in (None, plan.recipe_ids[request.number - 1]):
        return requests.StaleButton()
    kitchen = with_dislikes(turn.kitchen, request.disliking, reply)
    swapped = swap_dinner(turn.library, kitchen, plan, request.number - 1)
    if swapped is None:
        return Outcome(
            Reply(reply.lines).line("I have no other dinner that fits that day."), kitchen
        )
    return _shown(turn, kitchen, swapped, reply)
