import time

from tests.support.bot_api import DROP
from tests.support.html_rules import RejectedError
from tests.support.process import until
from tests.support.service import running


async def test_a_flood_wait_is_obeyed_and_keeps_replies_in_order(home, api):
    async with running(home, api):
        api.faults["sendMessage"].append(RejectedError("Too Many Requests", 429, retry_after=1))
        started = time.perf_counter()
        api.push(api.message(1, "rice"), api.message(1, "eggs"))
        first, second = await api.reply(1), await api.reply(1)
    assert (first.text, second.text) == ("Added rice.", "Added eggs.")
    assert first.at - started >= 1


async def test_outages_and_conflicts_are_waited_out(home, api, caplog):
    conflict = RejectedError("Conflict: terminated by other getUpdates request", 409)
    api.faults["getMe"].append(DROP)
    api.faults["getUpdates"].extend([conflict, DROP])
    api.faults["sendMessage"].extend([RejectedError("Bad Gateway", 502), DROP])
    async with running(home, api):
        assert "Added rice" in await api.ask(1, "rice")
    assert "run only one instance" in caplog.text


async def test_a_timeout_is_tried_again(home, api, monkeypatch):
    monkeypatch.setattr("bot.telegram.client._TIMEOUT_SECONDS", 0.5)
    api.faults["sendMessage"].append(1.5)
    async with running(home, api):
        assert "Added rice" in await api.ask(1, "rice")
    assert not api.faults["sendMessage"]


async def test_a_blocked_chat_holds_up_nobody(home, api):
    api.blocked.add(1)
    async with running(home, api) as services:
        api.push(api.message(1, "rice"))
        assert "Added eggs" in await api.ask(2, "eggs")
        await until(lambda: not services.store.outbox.pending())


async def test_an_edit_that_telegram_refuses_is_sent_anew(home, api):
    async with running(home, api):
        card = await api.ask(1, "/recipe shakshuka")
        api.faults["editMessageText"].append(RejectedError("message to edit not found"))
        scaled = await api.press(1, card, "For 8")
    assert scaled.method == "sendMessage" and "Serves 8" in scaled


async def test_odd_updates_change_nothing(home, api):
    async with running(home, api):
        api.push(
            {"update_id": 1, "message": {"chat": "?", "from": 5}}, {"update_id": 2, "novelty": {}}
        )
        assert "don't apply edits" in await api.ask(1, "almond milk", kind="edited_message")
        assert "text" in await api.ask(1, voice={"file_id": "x", "duration": 2})
        api.push(api.tap(1, "made:0:0"))
        assert "expired" in await api.reply(1)
        assert "empty" in await api.ask(1, "/pantry")


async def test_a_long_reply_is_split_and_text_stays_text(home, api):
    names = [f"zq{'abcdefghij'[n // 10]}{'abcdefghij'[n % 10]}{'x' * 40} <b" for n in range(100)]
    async with running(home, api):
        for half in (names[:50], names[50:]):
            await api.ask(1, "/pantry add " + ", ".join(half))
        api.push(api.message(1, "/pantry"))
        await until(lambda: "Staples" in api.sent[1][-1].buttons)
    start = max(place for place, sent in enumerate(api.sent[1]) if "Your pantry (100)" in sent)
    parts = api.sent[1][start:]
    assert len(parts) > 1
    assert all(any(name in part for part in parts) for name in names)


async def test_the_owner_invites_lists_and_removes(home, api):
    async with running(home, api, access="invite") as services:
        await services.store.commit(lambda: services.store.people.admit(1, "Owner", "owner"))
        start = "/start " + (await api.ask(1, "/invite")).text.split()[0].partition("=")[2]
        await api.ask(1, start)
        assert "Larder" in await api.ask(2, start)
        assert "private" in await api.ask(3, start)
        await api.ask(2, "rice")
        assert "Only the owner" in await api.ask(2, "/invite")
        assert "Only the owner" in await api.ask(2, "/people")
        question = await api.press(1, await api.ask(1, "/people"), "Remove Cook <2>")
        assert "Removed" in await api.press(1, question, "Yes, remove")
        assert "private" in await api.ask(2, "/pantry")


async def test_guests_are_strangers_again_once_access_is_closed(home, api):
    async with running(home, api):
        await api.ask(1, "rice")
    async with running(home, api, access="invite"):
        assert "private" in await api.ask(1, "/pantry")
