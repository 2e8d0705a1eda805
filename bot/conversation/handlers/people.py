from functools import partial

from bot.access import INVITATION_DAYS, link_to, new_invitation
from bot.conversation import requests
from bot.conversation.reply import Button, Reply, bold
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.wording import shortened
from data.errors import LarderError
from engine.households import leave_kitchen

_PAGE_SIZE = 20


def _require_owner(turn: Turn) -> str:
    """The bot's username, for an owner on Telegram."""
    if turn.services.bot_username is None:
        raise LarderError("That works on Telegram only. `larder invite` prints a link from here.")
    if turn.person.role != "owner":
        raise LarderError("Only the owner of this bot can do that.")
    return turn.services.bot_username


@handle.register
def invite(request: requests.Invite, turn: Turn) -> Outcome:
    invitation = new_invitation("member", turn.now)
    reply = Reply.of(link_to(invitation, _require_owner(turn))).line(
        f"Send this to one person. It works once, for {INVITATION_DAYS} days, "
        "and gives them a pantry of their own."
    )
    return Outcome(reply, writes=[partial(turn.store.invitations.save, invitation)])


@handle.register
def list_people(request: requests.ListPeople, turn: Turn) -> Reply:
    _require_owner(turn)
    everyone = turn.services.store.people.with_role("owner", "member", "guest")
    others = [
        person for person in everyone if person.id != turn.person.id and person.is_on_telegram
    ]
    if not others:
        return Reply.of("Only you use this bot. /invite makes a link for someone else.")
    start = request.page * _PAGE_SIZE
    reply = Reply.of(bold(f"Others who use this bot ({len(others)})"))
    for person in others[start : start + _PAGE_SIZE]:
        reply.line(f"{person.name} ({person.role}, id {person.id})")
        reply.row(Button(f"Remove {shortened(person.name, 30)}", requests.RemovePerson(person.id)))
    if len(others) > start + _PAGE_SIZE:
        reply.row(Button("More", requests.ListPeople(request.page + 1)))
    return reply


@handle.register
def remove_person(request: requests.RemovePerson, turn: Turn) -> Reply | Outcome:
    _require_owner(turn)
    people = turn.services.store.people
    person = people.get(request.person_id)
    if person is None or person.role == "removed":
        return Reply.of("They have already been removed.")
    if not request.confirmed:
        return Reply.of(f"Stop {person.name} from using this bot?").row(
            Button("Yes, remove", requests.RemovePerson(person.id, confirmed=True)),
            Button("Keep", requests.Say("Kept. Nothing has changed.")),
        )
    reply = Reply.of(f"Removed {person.name}. Their pantry is kept, in case you invite them again.")
    return Outcome(
        reply,
        writes=[
            partial(people.set_role, person.id, "removed"),
            partial(leave_kitchen, turn.store, person),
        ],
    )
