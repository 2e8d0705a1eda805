"""From a message to the request that it makes."""

import re

from bot.conversation import requests
from bot.conversation.handlers.own_recipes import LINK
from bot.conversation.language.commands import read_command
from bot.conversation.language.places import find_zone, zone_at
from bot.conversation.language.sentences.reader import read_sentence
from bot.conversation.payloads import Payload
from bot.conversation.requests import Request, Say, StaleButton, decode
from bot.conversation.turn import Turn
from data.errors import LarderError
from data.products.barcodes import looks_like_barcode
from data.recipes.formats.prose import recipe_from_text

MAX_MESSAGE_LENGTH = 20_000
_LONGEST_CAPTION = 1024
_HALF_OF_THE_DAY = re.compile(r"\b(?:(am|morning)|pm|evening)\b(?! in\b)", re.IGNORECASE)


def understand(turn: Turn) -> Request:
    message = turn.message
    if message.delivery:
        return requests.PlanWeek() if message.delivery == "weekly" else requests.ShowExpiring()
    if message.payload is not None:
        return _behind_button(turn, message.payload)
    if message.is_edit:
        return Say("I don't apply edits, so nothing has changed. Use Undo, then send it again.")
    if message.position:
        asked = turn.awaiting()
        return requests.SetZone(zone_at(*message.position), getattr(asked, "then", None))
    if message.attachment and message.attachment.is_an_image:
        return requests.LookAtPhoto(message.attachment, message.text[:_LONGEST_CAPTION])
    if message.attachment and message.attachment.kind == "file":
        return requests.SaveRecipe()
    text = message.text.strip()
    if message.attachment or not text:
        return Say("I read text, photos and recipe files, but not that. /help shows what I can do.")
    if len(text) > MAX_MESSAGE_LENGTH:
        return Say(f"That is over {MAX_MESSAGE_LENGTH:,} characters. Send it in parts.")
    try:
        return read_command(text) if text.startswith("/") else _plain_text(turn, text)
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


def _plain_text(turn: Turn, text: str) -> Request:
    asked = turn.awaiting()
    if isinstance(asked, requests.WriteNote):
        return requests.WriteNote(text, asked.recipe_id)
    if isinstance(asked, requests.AskZone) and (zone := find_zone(text)):
        return requests.SetZone(zone, _with_half_of_the_day(asked.then, text))
    if "\n" in text and recipe_from_text(text):
        return requests.SaveRecipe(
            text, asked.recipe_id if isinstance(asked, requests.CorrectOwnRecipe) else None
        )
    if looks_like_barcode(text):
        return requests.LookUpBarcode(text)
    if LINK.search(text):
        return requests.SaveRecipe(text)
    return read_sentence(text, turn)


def _with_half_of_the_day(then: object, answer: str) -> object:
    """ "London, and I meant am" corrects the hour that Larder proposed."""
    request, half = (
        decode(then) if then else None,
        _HALF_OF_THE_DAY.search(answer.replace("i am", "")),
    )
    if isinstance(request, requests.Subscribe) and request.time_is_a_guess and half and half[1]:
        return requests.encode(
            requests.Subscribe(request.weekday, (request.minute_of_day or 0) % (12 * 60))
        )
    return then
