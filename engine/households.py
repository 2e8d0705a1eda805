"""Joining and leaving a shared kitchen. Call these inside a transaction."""

from dataclasses import replace

from data.changes import Change
from data.kitchen import Diet, Person
from data.store.store import Store


def _add_rules(store: Store, kitchen_id: int, rules: Diet) -> None:
    kitchen = store.kitchens.get(kitchen_id)
    store.kitchens.apply(Change.between(kitchen, replace(kitchen, diet=kitchen.diet | rules)))


def join_kitchen(store: Store, person: Person, kitchen_id: int) -> None:
    """Their diet comes with them. Their own pantry waits for them, untouched."""
    leave_kitchen(store, person)
    _add_rules(store, kitchen_id, store.kitchens.get(person.own_kitchen_id).diet)
    store.own_recipes.copy(person.id, person.own_kitchen_id, kitchen_id)
    store.people.move(person.id, kitchen_id)


def leave_kitchen(store: Store, person: Person) -> None:
    """Any allergy could be theirs, so all go with them, as do the recipes that they saved."""
    if person.kitchen_id == person.own_kitchen_id:
        return
    shared = store.kitchens.get(person.kitchen_id).diet
    _add_rules(store, person.own_kitchen_id, replace(shared, styles=frozenset()))
    store.own_recipes.copy(person.id, person.kitchen_id, person.own_kitchen_id)
    store.people.move(person.id, person.own_kitchen_id)
    store.invitations.cancel_for_kitchen(person.kitchen_id)
    store.kitchens.delete_unless_used(person.kitchen_id)
