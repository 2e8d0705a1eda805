from functools import partial

from bot.conversation import requests
from bot.conversation.reply import Reply
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.wording import assuming, diet_summary, listed, with_amount

_PARTS = {
    "dislikes": "dislikes",
    "favourites": "favourites",
    "never": "dishes never to suggest",
    "notes": "notes",
    "skill": "level",
    "zone": "time zone",
    "units": "units",
    "servings": "servings",
    "dinners_a_week": "number of dinners in a plan",
}


@handle.register
def undo(request: requests.Undo, turn: Turn) -> Reply | Outcome:
    found = turn.exchanges.change(request.token)
    if found is None:
        return Reply.of(
            "That is already undone, or too old." if request.token else "There is nothing to undo."
        )
    token, change = found
    forget = partial(turn.exchanges.forget_change, token)
    if not change.reversed().fits(turn.kitchen):
        reply = Reply.of("Some of that has changed again since, so I left it as it is.")
        # Otherwise a bare "undo" would be stuck for ever behind a housemate's change.
        return Outcome(reply, writes=[] if request.token else [forget])
    kitchen, before, after = change.reversed().applied_to(turn.kitchen), change.before, change.after
    reply = Reply.of("Undone.")
    for place, was, became in (
        ("", before.pantry, after.pantry),
        ("List: ", before.shopping, after.shopping),
    ):
        if gone := [item.name for key, item in became.items() if key not in was]:
            reply.line(f"{place}Took out {listed(gone, most=20)}.")
        if was:
            reply.line(f"{place}Back to {listed(map(with_amount, was.values()), most=20)}.")
    if before.staples != after.staples:
        reply.line(assuming(kitchen.staples))
    if before.diet != after.diet:
        reply.line(diet_summary(kitchen.diet))
    if before.plan != after.plan:
        reply.line(
            "Back to the earlier plan of dinners."
            if before.plan
            else "Took back the plan of dinners."
        )
    if cooked := sorted(each.title for each in after.history):
        reply.line(f"Took {listed(cooked, most=5)} out of your history.")
    if parts := [
        name for part, name in _PARTS.items() if getattr(before, part) != getattr(after, part)
    ]:
        reply.line(f"Took back the change to your {listed(parts)}.")
    return Outcome(reply, kitchen, can_be_undone=False, writes=[forget])
