"""/weekly, the use-by reminder, and the time zone that both need."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from bot.conversation import requests
from bot.conversation.language.days import WEEKDAYS
from bot.conversation.reply import Button, Reply, bold
from bot.conversation.requests import Request, decode, encode
from bot.conversation.turn import Outcome, Turn, handle, outcome_of
from data.errors import LarderError
from data.store.subscriptions import Subscription
from engine.planning.schedule import local_time, scheduled

_SUNDAY, _SIX_PM, _NINE_AM = 6, 18 * 60, 9 * 60
_HOURS_OFFERED = (8, 12, 18, 20)
_RESUME = Button("Resume", requests.Subscribe())


def _clock(minute_of_day: int) -> str:
    return f"{minute_of_day // 60:02}:{minute_of_day % 60:02}"


def _next_one(subscription: Subscription) -> str:
    when = local_time(subscription.due_at or 0, subscription.zone)
    return f"{when:%A} {when.day} {when:%B} at {when:%H:%M}"


def _weekly(turn: Turn) -> Subscription | None:
    return turn.store.subscriptions.of(turn.person.id).get("weekly")


def _status(weekly: Subscription) -> Reply:
    if weekly.due_at is None:
        reply = Reply.of("Your weekly plan is paused until you tap Resume or send /weekly resume.")
        return reply.row(_RESUME, Button("Stop", requests.StopWeekly()))
    day = WEEKDAYS[weekly.weekday or 0].capitalize()
    reply = Reply.of("Your next plan comes on ", bold(_next_one(weekly)), ".")
    reply.line(f"Then every {day} at {_clock(weekly.minute_of_day)}, {weekly.zone} time.")
    return reply.row(
        Button("Change", requests.ShowWeekly(choosing=True)),
        Button("Pause", requests.PauseWeekly()),
        Button("Stop", requests.StopWeekly()),
    )


def _saving(turn: Turn, subscription: Subscription, reply: Reply) -> Outcome:
    if not turn.person.is_on_telegram:
        raise LarderError("I can send messages unasked only on Telegram. /week plans a week now.")
    subscription = replace(subscription, thread_id=turn.message.thread_id)
    return Outcome(reply, writes=[partial(turn.store.subscriptions.save, subscription)])


def _asking_for_zone(then: Request | None, opening: str = "") -> Outcome:
    question = (
        "Which time zone are you in? Send a city, a zone such as Europe/London, or your location."
    )
    return Outcome(Reply.of(opening, question), subject=requests.AskZone(then and encode(then)))


@handle.register
def subscribe(request: requests.Subscribe, turn: Turn) -> Outcome:
    zone = turn.kitchen.zone
    weekly = _weekly(turn) or Subscription(turn.person.id, "weekly", zone or "", _SUNDAY, _SIX_PM)
    weekday = weekly.weekday if request.weekday is None else request.weekday
    minute = weekly.minute_of_day if request.minute_of_day is None else request.minute_of_day
    if not weekly.zone:
        proposal = f"{WEEKDAYS[weekday or 0].capitalize()}s at {_clock(minute)}"
        guess = " (I take it you mean the afternoon or evening)" * request.time_is_a_guess
        return _asking_for_zone(request, f"{proposal}{guess}. ")
    weekly = scheduled(replace(weekly, weekday=weekday, minute_of_day=minute), turn.now)
    return _saving(turn, weekly, _status(weekly))


@handle.register
def show_weekly(request: requests.ShowWeekly, turn: Turn) -> Reply:
    weekly = _weekly(turn)
    if weekly and not request.choosing:
        return _status(weekly)
    reply = Reply.of("When should I send your plan? Tap below, or send: /weekly sunday 18:00")
    reply.grid(
        [
            Button(name[:3].capitalize(), requests.Subscribe(day))
            for day, name in enumerate(WEEKDAYS)
        ],
        4,
    )
    return reply.row(
        *(Button(_clock(h * 60), requests.Subscribe(None, h * 60)) for h in _HOURS_OFFERED)
    )


@handle.register
def pause_weekly(request: requests.PauseWeekly, turn: Turn) -> Reply | Outcome:
    weekly = _weekly(turn)
    if weekly is None:
        return Reply.of("You have no weekly plan to pause. /weekly sets one up.")
    if request.days is None:
        weekly = replace(weekly, due_at=None)
        return _saving(turn, weekly, _status(weekly))
    back = datetime.combine(
        turn.kitchen.today + timedelta(request.days), time(), ZoneInfo(weekly.zone)
    )
    weekly = scheduled(weekly, max(back.timestamp(), turn.now))
    reply = Reply.of("Paused. It resumes on ", bold(_next_one(weekly)), ", or when you tap Resume.")
    return _saving(turn, weekly, reply.row(_RESUME))


@handle.register
def stop_weekly(request: requests.StopWeekly, turn: Turn) -> Outcome:
    reply = Reply.of("I'll send no more weekly plans. /weekly starts them again.")
    return Outcome(
        reply, writes=[partial(turn.store.subscriptions.delete, turn.person.id, "weekly")]
    )


@handle.register
def set_reminder(request: requests.SetReminder, turn: Turn) -> Outcome:
    if not request.is_on:
        delete = partial(turn.store.subscriptions.delete, turn.person.id, "reminder")
        return Outcome(Reply.of("I'll send no more reminders."), writes=[delete])
    if turn.kitchen.zone is None:
        return _asking_for_zone(request)
    reminder = scheduled(
        Subscription(turn.person.id, "reminder", turn.kitchen.zone, None, _NINE_AM), turn.now
    )
    reply = Reply.of(
        f"I'll remind you at {_clock(_NINE_AM)} when a date that you gave is today or tomorrow."
    )
    return _saving(turn, reminder, reply)


@handle.register
def ask_zone(request: requests.AskZone, turn: Turn) -> Outcome:
    return _asking_for_zone(request.then and decode(request.then))


@handle.register
async def set_zone(request: requests.SetZone, turn: Turn) -> Outcome:
    now = local_time(turn.now, request.zone)
    kitchen = replace(turn.kitchen, zone=request.zone, today=now.date())
    reply = Reply.of(f"Saved {request.zone}, where it is now {now:%H:%M}.")
    moved = [
        replace(each, zone=request.zone)
        for each in turn.store.subscriptions.of(turn.person.id).values()
    ]
    # A pause that ends on a date must still end then.
    moved = [scheduled(e, max(turn.now, e.due_at - 24 * 3600)) if e.due_at else e for e in moved]
    writes = [partial(turn.store.subscriptions.save, each) for each in moved]
    if request.then is None:
        return Outcome(
            reply.row(Button("Settings", requests.ShowSettings())), kitchen, False, writes
        )
    rest = await outcome_of(decode(request.then), replace(turn, kitchen=kitchen))
    reply = Reply([*reply.lines, *rest.reply.lines], rest.reply.buttons)
    return Outcome(reply, kitchen, can_be_undone=False, writes=[*writes, *rest.writes])
