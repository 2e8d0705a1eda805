from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.language.days import read_day, time_of_day
from bot.language.places import find_zone

TODAY = date(2027, 3, 24)


@pytest.mark.parametrize(
    ("text", "month", "day"),
    [("friday", 3, 26), ("in 3 days", 3, 27), ("the 2nd", 4, 2), ("end of august", 8, 31)],
)
def test_days(text, month, day):
    assert read_day(text, TODAY) == date(2027, month, day)


@given(st.dates(date(2020, 1, 1), date(2040, 1, 1)), st.integers(0, 150))
def test_a_coming_day_is_read_back(today, ahead):
    day = today + timedelta(ahead)
    assert read_day(f"{day.day} {day:%B}", today) == day
    assert read_day(f"{day:%d/%m}", today, month_first=False) == day
    assert read_day(f"{day:%m/%d}", today, month_first=True) == day


@given(st.text("0123456789/-. thmayri", max_size=12))
def test_any_text_is_a_near_day_or_none(text):
    day = read_day(text, TODAY)
    assert day is None or abs(day.year - TODAY.year) <= 30


def test_times_and_places():
    assert time_of_day("6") == (18 * 60, True)
    assert time_of_day("7:30 am") == (7 * 60 + 30, False)
    assert [find_zone("we live in Lagos"), find_zone("nowhere")] == ["Africa/Lagos", None]
