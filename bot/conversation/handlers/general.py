from bot.conversation import requests
from bot.conversation.handlers.sharing import offer_to_join
from bot.conversation.language.commands import COMMANDS
from bot.conversation.reply import Reply, bold
from bot.conversation.turn import Turn, handle

EXAMPLE_LIST = "eggs, rice, 2 onions, 500 g chicken"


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
