"""When deliveries fall due. All reckoning is on the person's wall clock."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from data.store.subscriptions import Subscription, Subscriptions

# A delivery that is late goes out on its own day, or this soon after its time.
_GRACE_SECONDS = 2 * 3600


def local_time(moment: float, zone: str | None) -> datetime:
    """On the server's own clock, until a kitchen has a zone."""
    return datetime.fromtimestamp(moment, ZoneInfo(zone) if zone else None)


def _period(subscription: Subscription, day: date) -> str:
    return day.isoformat() if subscription.weekday is None else f"{day:%G-W%V}"


def _days_from(start: date) -> Iterator[date]:
    return (start + timedelta(days) for days in count())


def scheduled(subscription: Subscription, after: float) -> Subscription:
    """Due at its first time after `after`, in a week or day that has not had its delivery.

    A time that the clocks skip comes an hour later, and one that they repeat comes once.
    """
    clock = time(*divmod(subscription.minute_of_day, 60), tzinfo=ZoneInfo(subscription.zone))
    times = (
        datetime.combine(day, clock).timestamp()
        for day in _days_from(local_time(after, subscription.zone).date())
        if subscription.weekday in (None, day.weekday())
        and _period(subscription, day) > subscription.last_period
    )
    return replace(subscription, due_at=next(moment for moment in times if moment > after))


def take_due(subscriptions: Subscriptions, now: float) -> list[Subscription]:
    """Move on all that are due, and return those to deliver. Call it in the deliveries' commit."""
    fresh = []
    for subscription in subscriptions.due(now):
        # After long downtime, today's delivery may be due as well as the stale one.
        midnight = local_time(now, subscription.zone).replace(
            hour=0, minute=0, second=0, microsecond=0
        )
        oldest_fresh = min(midnight.timestamp(), now - _GRACE_SECONDS)
        if (subscription.due_at or 0) < oldest_fresh:
            subscription = scheduled(subscription, oldest_fresh - 1)
        if subscription.due_at and subscription.due_at <= now:
            fresh.append(subscription)
            day = local_time(subscription.due_at, subscription.zone).date()
            subscription = scheduled(
                replace(subscription, last_period=_period(subscription, day)), now
            )
        subscriptions.save(subscription)
    return fresh
