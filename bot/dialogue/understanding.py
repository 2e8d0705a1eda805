"""From a message to its clauses, or straight to the request that a tap or a file makes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.dialogue.commands import read_command
from bot.dialogue.feature import Recogniser
from bot.dialogue.payloads import Payload
from bot.dialogue.references import is_a_dish
from bot.dialogue.requests import FindRecipe, Request, Say, StaleButton, decode
from bot.dialogue.turn import Turn
from bot.language.clause import SURE_TO_SHOW, SURE_TO_WRITE, Clause
from bot.language.diets import ALLERGY_WORDS
from bot.language.parse import NAMES, parse
from bot.language.vocabulary import is_a_food, key_of
from data.errors import LimitError

Part = Clause | Request
MAX_MESSAGE_LENGTH = 20_000
ALLERGY_IN_PASSING = "allergy_in_passing"
_RULES = ("diet", "guest_diet", "dislike")
_ABOUT_RULES = (*_RULES, "lift", "suits", "show_diet", "correct", "also")
# What is reported takes effect before what is asked: "what can I cook? I have leeks".
_REPORTS = (*_RULES, "add", "have", "remove", "servings", "units")
_ABOUT_THE_LAST = ("yes", "no", "undo", "correct")
_AGREEING = (
    r"^(?:yes|yeah|yep|yup|yea|ya|sure|aye)\b(?!.*\b(?:but|only|just|except|not|no|actually)\b).*"
)
_NEVER_AN_ANSWER = (*_RULES, "undo", "no", "help")
_COULD_BE_AN_ANSWER = (
    NAMES,
    "also",
    "correct",
    "remark",
    "off_topic",
    "yes",
    "refine",
    "recipe",
    "pick",
)
_LONGEST_ANSWER = 8
_LONGEST_TITLE = 60
_NO_SENTENCES = Say(
    "I can't read sentences until my language model is downloaded, so nothing has changed. "
    "Commands, buttons and lists of foods work: /help shows them."
)


def understand(turn: Turn, recognisers: Sequence[Recogniser]) -> Sequence[Part]:
    message, text = turn.message, turn.message.text.strip()
    if message.payload is not None:
        return [_behind_button(turn, message.payload)]
    if message.is_edit:
        return [Say("I don't apply edits, so nothing has changed. Use Undo, then send it again.")]
    if len(text) > MAX_MESSAGE_LENGTH:
        raise LimitError(f"That is over {MAX_MESSAGE_LENGTH:,} characters. Send it in parts.")
    if request := next(filter(None, (recognise(turn) for recognise in recognisers)), None):
        return [request]
    if text.startswith("/") and not message.attachment:
        return [read_command(text, turn.router.commands)]
    if message.attachment or not text:
        return [
            Say("I read text, photos and recipe files, but not that. /help shows what I can do.")
        ]
    return [request] if (request := _typed_button(turn, text)) else _sentence(turn, text)


def _behind_button(turn: Turn, text: str) -> Request:
    payload = Payload.parse(text)
    exchange = turn.exchanges.get(payload.token) if payload else None
    if payload is None or exchange is None:
        return StaleButton()
    try:
        return decode(exchange.buttons[payload.row][payload.column][1])
    except IndexError:
        return StaleButton()


def _typed_button(turn: Turn, text: str) -> Request | None:
    """A button's label is also its name. On the shopping list, a food's name is just a food."""
    name = key_of(text.lower().strip(" .!?"))
    is_shopping = turn.state.view == "shopping" and turn.state.age == 1 and is_a_food(text)
    exchange = None if is_shopping else turn.exchanges.latest()
    for label, stored in (each for row in (exchange.buttons if exchange else ()) for each in row):
        if key_of(label.lower().rstrip("?")) == name:
            return decode(stored)
    return None


def _sentence(turn: Turn, text: str) -> Sequence[Part]:
    question = turn.state.question
    awaited = question.awaits if question else ""
    if not awaited and text.isdecimal():
        return [Clause.untagged("pick", text)]
    is_a_name = (
        not awaited and len(text) < _LONGEST_TITLE and not re.search(r"[,;\n\d]|recipe", text)
    )
    if is_a_name and not is_a_food(text) and " " in text and is_a_dish(text, turn):
        return [FindRecipe(text.strip(".!?"))]
    clauses = parse(text, turn.services.tagger, turn.state.latest_view)
    if clauses and len(clauses) == 1 and clauses[0].intent == awaited != "note":
        clauses[0].certainty = 1
    elif awaited and _is_an_answer(clauses or [], awaited):
        return [Clause.untagged(awaited, text)]
    if clauses is None:
        return [_NO_SENTENCES]
    if question and question.yes and clauses[0].intent != "yes" and clauses[0].says(_AGREEING):
        # What follows a "yes" mostly repeats the question.
        clauses = [
            Clause.untagged("yes", ""),
            *(c for c in clauses if c.certainty >= SURE_TO_WRITE or c is not clauses[0]),
        ]
    if not any(c.intent in _ABOUT_RULES and c.certainty >= SURE_TO_SHOW for c in clauses):
        mentions = [clause for clause in clauses if clause.says(ALLERGY_WORDS)][:1]
        clauses += [
            replace(each.afresh(), intent=ALLERGY_IN_PASSING, certainty=1) for each in mentions
        ]
    # A report whose "it" leans on an earlier request must stay behind it.
    return sorted(
        clauses,
        key=lambda c: (
            c.intent not in _ABOUT_THE_LAST,
            not (c.intent in _REPORTS and any(c.roles)),
        ),
    )


def _is_an_answer(clauses: list[Clause], awaited: str) -> bool:
    """A note may say anything, so only a question or a rule is taken for something else."""
    if awaited == "note":
        return not any(c.intent in _NEVER_AN_ANSWER or c.text.endswith("?") for c in clauses)
    is_short = sum(len(clause.words) for clause in clauses) <= _LONGEST_ANSWER
    could_be = (awaited, *_COULD_BE_AN_ANSWER)
    return is_short and all(c.intent in could_be or c.certainty < SURE_TO_WRITE for c in clauses)
