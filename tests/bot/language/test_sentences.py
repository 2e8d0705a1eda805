import time
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.app import conversation
from data.foods.food_table import food_table

SHARING_A_CHAT = settings(max_examples=60, suppress_health_check=list(HealthCheck))
FOODS = st.lists(st.sampled_from(["ham", "2 leeks", "tofu", "egusi"]), min_size=1, max_size=3)
REPORTS = ("bought {}", "got {}", "i have {}", "add {}", "{}", "picked up {} today")
QUESTIONS = ("{}?", "did you say i {}", "what if i {}", "i wish i {}", "if i {} i will say")
DENIALS = ("didnt get {}", "never bought {}", "no {}", "dont add {}", "i will buy {}")
DENIALS += ("forgot the {}", "my sister bought {}", "couldnt find {}", "we have no {}")


@pytest.fixture
def stocked(chat):
    chat.say("6 eggs, milk, rice, 500 g chicken")
    return chat


@SHARING_A_CHAT
@given(FOODS, st.sampled_from(REPORTS), st.sampled_from(QUESTIONS), st.sampled_from(DENIALS))
def test_a_question_or_negation_never_adds_food(chat, foods, report, question, denial):
    chat.say(question.format(report.format(", ".join(foods))))
    chat.say(denial.format(" and ".join(foods)))
    assert not chat.pantry


WORDS = "no not got used 2 milk nuts , ? allergic to by friday list for the every at 99 half of ²"


@SHARING_A_CHAT
@given(st.text(max_size=40) | st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join))
def test_every_message_gets_a_reply(chat, text):
    assert chat.say(text).text


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("used 2 eggs bought ham", {"egg": "4", "ham": ""}),
        ("milk and rice are finished", {"milk": None, "rice": None}),
        ("used half the chicken", {"chicken": "250 g"}),
        ("only 2 eggs left", {"egg": "2"}),
        ("the milk looked odd so i binned it", {"milk": None}),
        ("got kale instead of leeks", {"kale": ""}),
        ("swapped the milk for tofu", {"milk": None, "tofu": ""}),
        ("used some of the milk", {}),
        ("bought ham but left it on the bus", {}),
        ("my friend went out and bought ham", {}),
        ("the milk is not finished", {}),
        ("dont have time to cook the chicken", {}),
        ("had rice for lunch", {}),
        ("no more rice dishes", {}),
        ("in town, do we have ham and rice", {}),
        ("+ ham - rice", {"ham": "", "rice": None}),
    ],
)
def test_changes_have_one_undo(stocked, text, changes):
    before = stocked.pantry
    stocked.say(text)
    assert stocked.pantry == {k: v for k, v in (before | changes).items() if v is not None}
    if changes:
        stocked.say("undo")
        assert stocked.pantry == before


def test_an_unknown_item_is_not_dropped_silently(chat):
    assert "zorblat" in chat.say("bought leeks, zorblat and ham")
    assert set(chat.pantry) == {"leek", "ham"}


def test_a_bare_name_is_a_dish_or_a_food(chat):
    assert "Method" in chat.say("egg fried rice")
    chat.say("extra virgin olive oil")
    assert len(chat.pantry) == 1


def test_dates(chat):
    chat.say("bought spinach 3 days ago")
    chat.say("prawns in the freezer, use by 1 Aug")
    spinach, prawns = chat.kitchen.pantry.values()
    assert (spinach.dates.bought, prawns.dates.use_by) == (date(2027, 3, 19), date(2027, 8, 1))


@pytest.mark.parametrize(
    "text",
    [
        "got a sesame allergy",
        "im alergic to sesame, what can i cook?",
        "bought ham and my son is allergic to sesame",
        "not allergic to milk but allergic to sesame",
    ],
)
def test_an_allergy_is_saved_and_never_stocked(chat, text):
    chat.say(text)
    assert chat.kitchen.diet.allergens == {"sesame"} and set(chat.pantry) <= {"ham"}


def test_an_allergy_is_lifted_only_by_a_tap(chat):
    chat.say("im not allergic to eggs")
    assert not chat.kitchen.diet
    chat.say("allergic to eggs")
    chat.say("im not allergic to eggs")
    assert chat.kitchen.diet.allergens == {"egg"}
    chat.tap("Yes, drop it")
    assert not chat.kitchen.diet


def test_limits_add_up_until_a_fresh_request(stocked):
    stocked.say("/cook something easy in half an hour, im shattered")
    stocked.say("no oven")
    wish = stocked.say("only the vegetarian ones").requests[0].wish
    assert (wish.only_easy, wish.most_minutes, wish.without_equipment) == (True, 30, ("oven",))
    assert wish.diet.styles == {"vegetarian"}
    assert stocked.say("what can i cook").requests[0].wish.most_minutes is None


@pytest.mark.parametrize("piece", ["used 2 eggs and ", "no ", "allergic to nuts, ", "add milk to "])
def test_long_messages_are_quick(stocked, piece):
    stocked.say(piece)
    started = time.process_time()
    stocked.say(piece * (4000 // len(piece)))
    assert time.process_time() - started < 1


def test_a_long_list_loses_nothing(chat):
    foods = [food for food in food_table().values() if food.kind in ("vegetable", "fruit")][:300]
    chat.say("bought " + ", ".join(food.name for food in foods))
    assert [food.name for food in foods if food.name not in chat.last] == []


def test_every_intent_has_a_reader(chat):
    assert set(chat.household.services.tagger.intents) <= conversation.readers.keys()


def test_a_report_before_a_question_is_acted_on_first(chat):
    chat.say("milk, eggs, potatoes, onion, butter")
    assert "Leek and potato soup" in chat.say("bought leeks, what can I make")
    assert "leek" in chat.pantry
    shown = chat.say("used the last of the milk what can i cook?")
    assert "milk" not in chat.pantry and "You can cook these now" in shown
    assert "needs rice" not in chat.say("I have rice and 2 carrots, what can I cook?")
    assert chat.pantry["carrot"] == "2"
    assert "uses" in chat.say("all i have is bread and cheese, any ideas?")
    assert "bread" in chat.pantry
    assert "Instead of butter" in chat.say("out of butter, what can I use instead?")


@pytest.mark.parametrize(
    "text",
    [
        "if I bought ham, what could I make?",
        "my sister bought fish, what should she cook",
        "didnt buy lamb, what else can i make",
        "have i bought ham? what can i make",
    ],
)
def test_a_question_after_no_report_changes_nothing(chat, text):
    chat.say(text)
    assert chat.pantry == {}
