"""From a message to the request that it makes."""

from bot.conversation.commands import read_command
from bot.conversation.payloads import Payload
from bot.conversation.requests import Request, Say, StaleButton, decode
from bot.conversation.sentences import read_sentence
from bot.conversation.turn import Turn
from data.errors import LarderError

MAX_MESSAGE_LENGTH = 20_000


def understand(turn: Turn) -> Request:
    message = turn.message
    text = message.text.strip()
    if message.payload is not None:
        return _behind_button(turn, message.payload)
    if message.is_edit:
        return Say("I don't apply edits, so nothing has changed. Use Undo, then send it again.")
    if message.attachment or not text:
        return Say("I can only read text. Send a list of foods, or /help.")
    if len(text) > MAX_MESSAGE_LENGTH:
        return Say(f"That is over {MAX_MESSAGE_LENGTH:,} characters. Send it in parts.")
    try:
        return read_command(text) if text.startswith("/") else read_sentence(text)
    except LarderError as error:
        return Say(str(error))


def _behind_button(turn: Turn, text: str) -> Request:
    payload = Payload.parse(text)
    exchange = turn.exchanges.get(payload.token) if payload else None
    if payload is None or exchange is None:
        return StaleButton()
    try:
        return decode(exchange.buttons[payload.row][payload.column][1])
    except IndexError:
        return StaleButton()
