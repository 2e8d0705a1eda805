from bot.conversation import requests
from bot.conversation.handlers.cook import add_dishes
from bot.conversation.reply import Button, Reply, bold, numbered
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.wording import due_words, shortened, with_amount
from data.kitchen import Wish
from engine.pantry.freshness import is_past_use_by, needing_attention
from engine.query.candidates import Suggestion, suggest

_MOST_LISTED = 12
_MOST_DISHES = 3


@handle.register
def show_expiring(request: requests.ShowExpiring, turn: Turn) -> Reply | Outcome:
    kitchen, today = turn.kitchen, turn.kitchen.today
    has_reminder = "reminder" in turn.store.subscriptions.of(turn.person.id)
    reminder = Button(
        "Stop the reminder" if has_reminder else "Remind me", requests.SetReminder(not has_reminder)
    )
    found = needing_attention(kitchen)
    if not found:
        return Reply.of("Nothing is due soon. To give me a date, say: milk use by Friday").row(
            reminder
        )
    reply = Reply.of(bold("To use up"))
    for item, due in found[:_MOST_LISTED]:
        unsafe = is_past_use_by(item, today)
        facts = f"{with_amount(item)}: {due_words(due, today)}"
        reply.line(f"⚠️ {facts}, so not counted" if unsafe else facts)
    if len(found) > _MOST_LISTED:
        reply.line(f"…and {len(found) - _MOST_LISTED} more.")
    usable = [item.counts_as for item, _ in found if not is_past_use_by(item, today)]
    dishes: dict[str, Suggestion] = {}
    for place in range(_MOST_DISHES) if usable else ():
        wish = Wish(required=(usable[place % len(usable)],), except_ids=tuple(dishes))
        dishes |= {dish.id: dish for dish in suggest(turn.library, kitchen, wish, 1)}
    if dishes:
        add_dishes(reply.line(bold("You could make")), turn, list(dishes.values()))
    reply.row(*numbered(map(requests.OpenRecipe, dishes)))
    for item in [item for item, _ in found if is_past_use_by(item, today)][:_MOST_DISHES]:
        reply.row(Button(f"Binned the {shortened(item.name, 30)}", requests.RemoveFoods(item.name)))
    return Outcome(reply.row(reminder), subject=request)
