"""Everything that is stored on one person."""

from typing import Any

from data.kitchen import PantryItem
from data.lines.amounts import Amount
from data.store.store import Store


def _amount(amount: Amount | None) -> dict[str, Any]:
    if amount is None:
        return {"quantity": None, "unit": None}
    quantity = amount.quantity
    number = quantity.numerator if quantity.denominator == 1 else float(quantity)
    return {"quantity": number, "unit": amount.unit} | (
        {"each": _amount(amount.each)} if amount.each else {}
    )


def _item(item: PantryItem) -> dict[str, Any]:
    first, *others = item.amounts or [None]
    further = {"further_amounts": list(map(_amount, others))} if others else {}
    return {"name": item.name, "food": item.food_id} | _amount(first) | further


def personal_data(store: Store, person_id: int) -> dict[str, Any]:
    person = store.people.get(person_id)
    if person is None:
        return {"user": person_id, "stored": False, "pantry": []}
    kitchen = store.kitchens.get(person.kitchen_id)
    return {
        "user": person.id,
        "stored": True,
        "name": person.name,
        "role": person.role,
        "pantry": list(map(_item, kitchen.pantry.values())),
        "staples": sorted(kitchen.staples),
        "diet": {part: sorted(getattr(kitchen.diet, part)) for part in kitchen.diet.__slots__},
        "recent_replies": store.exchanges(person.id, kitchen.id).everything(),
        "unanswered_messages": [
            each.body for each in store.inbox.pending() if each.chat_id == person.id
        ],
        "unsent_replies": [
            each.body for each in store.outbox.pending() if each.chat_id == person.id
        ],
    }
