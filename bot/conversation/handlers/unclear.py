"""Typed picks, questions back, and messages that were not understood."""

from dataclasses import replace

from bot.conversation import requests
from bot.conversation.language.sentences.dishes import last_list
from bot.conversation.language.sentences.names import read_names
from bot.conversation.reply import Button, Reply
from bot.conversation.requests import Ask, Both, Request
from bot.conversation.turn import Outcome, Turn, handle, outcome_of
from bot.conversation.views.wording import quoted
from data.lines.lists import read_list
from data.lines.reader import line_reader


@handle.register
def pick(request: requests.Pick, turn: Turn) -> Request:
    buttons = last_list(turn)
    if buttons is None:
        return requests.Say("There is no list to pick from yet. Try /cook.")
    if request.label in buttons:
        return buttons[request.label]
    if request.label == "more":
        return requests.Say("There are no more on that list.")
    return requests.Say(f"The last list has no number {request.label}.")


@handle.register
def ask(request: Ask, turn: Turn) -> Reply:
    return Reply.of(request.text).grid([Button(*choice) for choice in request.choices], 2)


@handle.register
async def both(request: Both, turn: Turn) -> Outcome:
    first = await outcome_of(request.first, turn)
    second = await outcome_of(request.second, replace(turn, kitchen=first.kitchen or turn.kitchen))
    # A list's numbers must be its first row of buttons.
    rows = first.reply.buttons
    if second.subject:  # only the button that lifts a guest's rule is worth room under a list
        rows = [row for row in rows if isinstance(row[0].request, requests.EditDiet)]
    buttons = second.reply.buttons + rows
    return replace(
        second,
        reply=Reply(first.reply.lines + second.reply.lines, buttons, second.reply.files),
        kitchen=second.kitchen or first.kitchen,
        writes=[*first.writes, *second.writes],
    )


@handle.register
def unclear(request: requests.Unclear, turn: Turn) -> Reply | Request:
    text = request.text
    if named := read_names(text, turn):
        return named
    entries = read_list(line_reader(), text)
    reply = Reply.of("I didn't follow that, so nothing has changed. /help shows what I can do.")
    guesses = entries[0].guesses if len(entries) == 1 else ()
    reply.row(*(Button(f"Add {guess}", requests.AddFoods(guess)) for guess in guesses))
    if entries and all(entry.is_only_a_name for entry in entries):
        return reply.row(Button(f"Add {quoted(text)} to my pantry", requests.AddFoods(text)))
    return reply.row(Button("What can I cook?", requests.Cook()), Button("Help", requests.Help()))
