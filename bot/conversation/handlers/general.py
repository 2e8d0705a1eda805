from bot.conversation import requests
from bot.conversation.commands import COMMANDS
from bot.conversation.handlers.sharing import offer_to_join
from bot.conversation.reply import Button, Reply, bold
from bot.conversation.requests import Request, decode
from bot.conversation.turn import Turn, handle
from bot.conversation.wording import quoted
from data.lines.inflection import folded_words
from data.lines.lists import is_plain_list, read_list
from data.lines.reader import line_reader
from engine.ranking.search import search

EXAMPLE_LIST = "eggs, rice, 2 onions, 500 g chicken"
# The requests whose replies are numbered lists.
LISTS = (
    "Cook",
    "FindRecipe",
    "ShowRelated",
    "ShowMenu",
    "ShowPlan",
    "ShowExpiring",
    "ShowFavourites",
    "ShowHistory",
    "ListOwnRecipes",
)
_LONGEST_NAME_WORDS = 8


@handle.register
def start(request: requests.Start, turn: Turn) -> Reply:
    if question := offer_to_join(turn, request.code):
        return question
    return (
        Reply.of(
            "I'm ",
            bold("Larder"),
            ". I remember what is in your kitchen and tell you what to cook.",
        )
        .line(f"Send me a list of what you have, such as: {EXAMPLE_LIST}")
        .line("Then ask /cook. Set any allergies with /diet; /help has the rest.")
    )


@handle.register
def show_help(request: requests.Help, turn: Turn) -> Reply:
    reply = Reply.of(f"Send a list of foods to add them: {EXAMPLE_LIST}").line()
    for command in COMMANDS:
        reply.line(f"/{command.name} {command.example}".strip(), f" — {command.description}")
    return reply


@handle.register
def say(request: requests.Say, turn: Turn) -> Reply:
    return Reply.of(request.text)


@handle.register
def stale_button(request: requests.StaleButton, turn: Turn) -> Reply:
    return Reply.of("That button has expired or was already used, so nothing has changed.")


@handle.register
def pick(request: requests.Pick, turn: Turn) -> Request:
    exchange = turn.exchanges.latest_about(*LISTS)
    if exchange is None:
        return requests.Say("There is no list to pick from yet. Try /cook.")
    for label, stored in (button for row in exchange.buttons for button in row):
        if label.lower() == request.label:
            return decode(stored)
    if request.label == "more":
        return requests.Say("There are no more on that list.")
    return requests.Say(f"The last list has no number {request.label}.")


@handle.register
def unclear(request: requests.Unclear, turn: Turn) -> Reply | Request:
    """Add only what is plainly a list: a question or a negation must never add food."""
    text, reader = request.text, line_reader()
    entries = read_list(reader, text)
    words = folded_words(text)
    may_be_name = len(words) <= _LONGEST_NAME_WORDS and "," not in text and "\n" not in text
    hits = search(turn.library.shelves(turn.kitchen), text, 1) if may_be_name else []
    is_food = len(entries) == 1 and (
        entries[0].ingredient.amount
        or tuple(folded_words(entries[0].name)) in reader.scanner.by_name
    )
    is_list = is_plain_list(text, entries)
    if (
        hits
        and not (is_list and is_food)
        and (hits[0].is_exact or (hits[0].has_every_word and not is_list))
    ):
        return requests.FindRecipe(text)
    if is_list:
        return requests.AddFoods(text)
    reply = Reply.of("I didn't follow that, so nothing has changed. /help shows what I can do.")
    guesses = entries[0].guesses if len(entries) == 1 else ()
    reply.row(*(Button(f"Add {guess}", requests.AddFoods(guess)) for guess in guesses))
    if entries and all(entry.is_only_a_name for entry in entries):
        reply.row(Button(f"Add {quoted(text)} to my pantry", requests.AddFoods(text)))
    return reply
