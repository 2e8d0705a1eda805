"""/export and /forget."""

import asyncio

import orjson

from bot.conversation import requests
from bot.conversation.reply import Button, File, Reply
from bot.conversation.turn import Outcome, Turn, handle
from data.store.personal_data import erase, pantry_csv, personal_data


@handle.register
def export(request: requests.Export, turn: Turn) -> Reply:
    everything = orjson.dumps(personal_data(turn.store, turn.person.id), option=orjson.OPT_INDENT_2)
    reply = Reply.of("That is everything I have stored on you, and your pantry as a spreadsheet.")
    reply.files += [File("larder.json", everything), File("pantry.csv", pantry_csv(turn.kitchen))]
    return reply


@handle.register
def forget(request: requests.Forget, turn: Turn) -> Reply | Outcome:
    store, person = turn.store, turn.person
    is_shared = len(store.people.in_kitchen(turn.kitchen.id)) > 1
    kept = " The kitchen that you share stays with the others." * is_shared
    if not request.confirmed:
        reply = Reply.of(
            f"Do you mean just the pantry, or all your data? Deleting all cannot be undone.{kept}"
        )
        reply.row(
            Button("Just the pantry", requests.ClearPantry()),
            Button("Export first", requests.Export()),
        )
        return reply.row(
            Button("Delete all my data", requests.Forget(confirmed=True)),
            Button("Keep it", requests.Say("Kept. Nothing has changed.")),
        )
    reply = Reply.of(f"I have deleted everything about you.{kept}")
    if person.role == "owner":
        reply.line("Only your Telegram id is left, because you own this bot.")
    elif person.is_on_telegram and turn.services.settings.access == "invite":
        reply.line("To come back, you will need a new invitation.")

    def erase_and_scrub() -> None:
        erase(store, person)
        asyncio.get_running_loop().call_soon(store.scrub)  # once this has been committed

    return Outcome(reply, writes=[erase_and_scrub])
