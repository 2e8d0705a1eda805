import re

from hypothesis import given
from hypothesis import strategies as st

from bot.dialogue.reply import Reply, Span
from bot.telegram.markup import render
from tests.support.html_rules import visible_text

_PIECES = st.sampled_from(["<b>", "</i>", "&", "&lt;", '"', "😀", "word ", "a, ", "é", "\n"])
_TEXTS = st.builds(
    lambda pieces, times: "".join(pieces) * times,
    st.lists(_PIECES, max_size=6),
    st.sampled_from([1, 1, 900]),
)
_SPANS = st.builds(
    Span,
    _TEXTS,
    st.sampled_from(["plain", "bold", "italic", "link"]),
    st.just('https://a.example/?"<&'),
)


@given(st.lists(st.lists(_SPANS, max_size=4), max_size=8), st.sampled_from([1, 1, 1, 30]))
def test_any_reply_is_valid_html_within_the_limits_and_loses_no_text(lines, times):
    reply = Reply(lines * (times if len(Reply(lines).text) < 500 else 1))
    shown = "".join(map(visible_text, render(reply)))
    assert re.sub(r"\s", "", shown) == re.sub(r"\s", "", reply.text)
