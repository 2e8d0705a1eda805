"""Days and times of day, as people type them."""

import re
from contextlib import suppress
from datetime import date, timedelta

from rapidfuzz import process
from rapidfuzz.distance import OSA

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    "january february march april may june july august september october november december".split()  # noqa: SIM905
)
_DAYS_AWAY = {
    "today|tonight|now|asap|morning|afternoon|evening|just now|earlier": 0,
    "tomorrow(?: night| morning)?|soon": 1,
    "(?:the )?day after(?: tomorrow)?": 2,
    "yesterday|last night": -1,
    "(?:the )?day before yesterday": -2,
    "next week": 7,
    "last week": -7,
    "next month": 30,
}
_COUNTS = {
    "a": 1,
    "an": 1,
    "one": 1,
    "two": 2,
    "couple": 2,
    "three": 3,
    "few": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "ten": 10,
}
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_SPAN = re.compile(
    rf"(?:an? )?(\d{{1,3}}|{'|'.join(_COUNTS)}) (?:of |more )?({'|'.join(_DAYS_IN)})s?"
)
_NUMERIC = re.compile(r"(\d{1,4})[/.-](\d{1,2})(?:[/.-](\d{2}|\d{4}))?")
_CLOCK = re.compile(r"(?<![\d:.])(\d{1,2})(?:[:.h]?(\d\d))?\s*(a\.?m|p\.?m)?(?![\d:])")
_PARTS_OF_THE_DAY = {
    "morning": 9,
    "noon": 12,
    "midday": 12,
    "lunchtime": 12,
    "afternoon": 15,
    "evening": 18,
    "night": 20,
    "midnight": 0,
}
# A date this far back is one that has just passed, and not next year's.
_RECENT_DAYS = 30
_EARLIEST_HOUR_MEANT_AS_MORNING = 8
_FURTHEST_YEARS = 30


def _named(word: str, names: tuple[str, ...] | list[str]) -> int | None:
    """By its start or with a typo: "weds", "sept", "wensday"."""
    starts = [
        at
        for at, name in enumerate(names)
        if len(word) >= 3 and name.startswith(word.removesuffix("s"))
    ]
    near = process.extractOne(
        word, names, scorer=OSA.distance, score_cutoff=2 if len(word) > 6 else len(word) > 4
    )
    return (
        starts[0]
        if starts
        else near[2]
        if near and word != "today" and word[0] == near[0][0]
        else None
    )


def find_weekday(text: str) -> int | None:
    found = (_named(word, WEEKDAYS) for word in re.findall("[a-z]+", text.lower()))
    return next((day for day in found if day is not None), None)


def find_minute_of_day(text: str) -> tuple[int, bool] | None:
    """The time, and whether its half of the day is a guess. Raises ValueError for "25:00"."""
    text = text.lower()
    part = next(
        (hour for word, hour in _PARTS_OF_THE_DAY.items() if re.search(rf"\b{word}", text)), None
    )
    found = _CLOCK.search(text)
    if found is None:
        return None if part is None else (part * 60, False)
    hour, minute = int(found[1]), int(found[2] or 0)
    if hour > 23 or minute > 59:
        raise ValueError(found[0])
    half = found[3][0] if found[3] else None if part is None else "a" if part < 12 else "p"
    is_guess = half is None and found[1][0] != "0" and hour < _EARLIEST_HOUR_MEANT_AS_MORNING
    if hour <= 12 and (half or is_guess):
        hour = hour % 12 + (0 if half == "a" else 12)
    return hour * 60 + minute, is_guess


def find_span_days(text: str) -> int | None:
    found = _SPAN.search(text)
    return (_COUNTS.get(found[1]) or int(found[1])) * _DAYS_IN[found[2]] if found else None


def read_day(
    text: str, today: date, *, is_past: bool = False, month_first: bool | None = None
) -> date | None:
    """The day that all of `text` names. With `month_first` unknown, 02/04 is the nearer reading."""
    text = re.sub(
        r"^(?:(?:is|on|by|of|the|this|in|within|for|about|end of) )+", "", text.lower().strip(" .,")
    )
    for words, days in _DAYS_AWAY.items():
        if re.fullmatch(words, text):
            return today + timedelta(days)
    if _SPAN.fullmatch(re.sub(r" (ago|time|left)$", "", text)):
        return today + timedelta((find_span_days(text) or 0) * (-1 if text.endswith("ago") else 1))
    if named := re.fullmatch(r"(next |last )?([a-z]+)(?: night| morning)?", text):
        weekday = 6 if named[2] in ("weekend", "week") else _named(named[2], WEEKDAYS)
        if weekday is not None:
            ahead = (weekday - today.weekday()) % 7
            is_back = is_past or named[1] == "last "
            return today + timedelta(-(-ahead % 7) if is_back else ahead or 7 * bool(named[1]))
    readings = _calendar_readings(text, today, month_first)
    if is_past:
        return max((day for day in readings if day <= today), default=None)
    coming = [day for day in readings if (today - day).days <= _RECENT_DAYS] or readings
    return min(coming, key=lambda day: abs(day - today), default=None)


def _calendar_readings(text: str, today: date, month_first: bool | None) -> list[date]:
    """Every day that "2 April", "02/04" or "the 26th" could be."""
    options: list[tuple[int | None, int, int]] = []
    if numeric := _NUMERIC.fullmatch(text):
        first, second, third = (int(part) if part else None for part in numeric.groups())
        first, second = first or 0, second or 0
        year = third and (third if third > 99 else 2000 + third)
        if first > 31:
            options = [(first, second, third or 0)]
        else:
            options = [(year, second, first), (year, first, second)]
            if month_first is not None and max(first, second) <= 12:
                options = [options[month_first]]
    elif words := re.fullmatch(
        r"([a-z]+ )?(?:the )?(\d{1,2})(st|nd|rd|th)?(?: of)?( ?[a-z]+)?(?:,? (\d{4}))?", text
    ):
        name = (words[4] or words[1] or "").strip()
        month, year = _named(name, _MONTHS), int(words[5]) if words[5] else None
        if month is not None:
            options = [(year, month + 1, int(words[2]))]
        elif words[3]:
            this_month = today.month if int(words[2]) >= today.day else today.month % 12 + 1
            options = [(None, this_month, int(words[2]))]
    days = []
    for year, month, day in options:
        for each in [year] if year else (today.year - 1, today.year, today.year + 1):
            with suppress(ValueError):
                days.append(date(each, month, day))
    return [day for day in days if abs(day.year - today.year) <= _FURTHEST_YEARS]
