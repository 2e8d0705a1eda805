"""Who may use the bot, and taking one's data out of it."""

import asyncio
from functools import partial

import orjson

from bot.access import INVITATION_DAYS, link_to, new_invitation
from bot.dialogue.commands import Command
from bot.dialogue.feature import Feature
from bot.dialogue.reply import Button, File, Reply, bold
from bot.dialogue.requests import KEEP, ClearPantry, Request
from bot.dialogue.turn import Outcome, Turn
from bot.views.wording import shortened
from data.errors import LarderError
from data.store.personal_data import erase, pantry_csv, personal_data
from engine.households import leave_kitchen

feature = Feature(
    [
        Command("export", "", "Everything that I store on you", "export"),
        Command("forget", "", "Delete all your data", "forget"),
        Command("invite", "", "Let someone use this bot (owner only)", "invite"),
        Command("people", "", "List and remove people (owner only)", "people"),
    ]
)
_PAGE_SIZE = 20


class Export(Request):
    pass


class Forget(Request):
    confirmed: bool = False


class Invite(Request):
    pass


class ListPeople(Request):
    page: int = 0


class RemovePerson(Request):
    person_id: int
    confirmed: bool = False


feature.means(export=Export(), forget=Forget(), invite=Invite(), people=ListPeople())


@feature.handles
def export(request: Export, turn: Turn) -> Reply:
    everything = orjson.dumps(personal_data(turn.store, turn.person.id), option=orjson.OPT_INDENT_2)
    reply = Reply.of("That is everything I have stored on you, and your pantry as a spreadsheet.")
    reply.files += [File("larder.json", everything), File("pantry.csv", pantry_csv(turn.kitchen))]
    return reply


@feature.handles
def forget(request: Forget, turn: Turn) -> Reply | Outcome:
    store, person = turn.store, turn.person
    is_shared = len(store.people.in_kitchen(turn.kitchen.id)) > 1
    kept = " The kitchen that you share stays with the others." if is_shared else ""
    if not request.confirmed:
        question = "Do you mean just the pantry, or all your data?"
        reply = Reply.of(f"{question} Deleting all cannot be undone.{kept}")
        reply.row(Button("Just the pantry", ClearPantry()), Button("Export first", Export()))
        delete = Button("Delete all my data", Forget(confirmed=True))
        return reply.row(delete, Button("Keep it", KEEP))
    reply = Reply.of(f"I have deleted everything about you.{kept}")
    if person.role == "owner":
        reply.line("Only your Telegram id is left, because you own this bot.")
    elif person.is_on_telegram and turn.services.settings.access == "invite":
        reply.line("To come back, you will need a new invitation.")

    def erase_and_scrub() -> None:
        erase(store, person)
        asyncio.get_running_loop().call_soon(store.scrub)  # once this has been committed

    return Outcome(reply, writes=[erase_and_scrub])


def _require_owner(turn: Turn) -> str:
    """The bot's username, for an owner on Telegram."""
    if turn.services.bot_username is None:
        raise LarderError("That works on Telegram only. `larder invite` prints a link from here.")
    if turn.person.role != "owner":
        raise LarderError("Only the owner of this bot can do that.")
    return turn.services.bot_username


@feature.handles
def invite(request: Invite, turn: Turn) -> Outcome:
    invitation = new_invitation("member", turn.now)
    reply = Reply.of(link_to(invitation, _require_owner(turn))).line(
        f"Send this to one person. It works once, for {INVITATION_DAYS} days, "
        "and gives them a pantry of their own."
    )
    return Outcome(reply, writes=[partial(turn.store.invitations.save, invitation)])


@feature.handles
def list_people(request: ListPeople, turn: Turn) -> Reply:
    _require_owner(turn)
    everyone = turn.store.people.with_role("owner", "member", "guest")
    others = [each for each in everyone if each.id != turn.person.id and each.is_on_telegram]
    if not others:
        return Reply.of("Only you use this bot. /invite makes a link for someone else.")
    start = request.page * _PAGE_SIZE
    reply = Reply.of(bold(f"Others who use this bot ({len(others)})"))
    for person in others[start : start + _PAGE_SIZE]:
        reply.line(f"{person.name} ({person.role}, id {person.id})")
        reply.row(Button(f"Remove {shortened(person.name, 30)}", RemovePerson(person.id)))
    if len(others) > start + _PAGE_SIZE:
        reply.row(Button("More", ListPeople(request.page + 1)))
    return reply


@feature.handles
def remove_person(request: RemovePerson, turn: Turn) -> Reply | Outcome:
    _require_owner(turn)
    people = turn.store.people
    person = people.get(request.person_id)
    if person is None or person.role == "removed":
        return Reply.of("They have already been removed.")
    if not request.confirmed:
        yes = Button("Yes, remove", RemovePerson(person.id, confirmed=True))
        return Reply.of(f"Stop {person.name} from using this bot?").row(yes, Button("Keep", KEEP))
    reply = Reply.of(f"Removed {person.name}. Their pantry is kept, in case you invite them again.")
    remove = partial(people.set_role, person.id, "removed")
    return Outcome(reply, writes=[remove, partial(leave_kitchen, turn.store, person)])
