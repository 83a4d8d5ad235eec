"""The steps that remove the markup of messages and posts."""

import pytest

from caribcheck.nlp import cleaning


@pytest.mark.parametrize(
    ("step", "text", "expected"),
    [
        (cleaning.strip_links, "See https://a.test/x, www.a.test or pic.twitter.com/x now", "See or now"),
        (cleaning.strip_line_prefix, "[12/03/24, 10:15] Ann: Fares rise", "Fares rise"),
        (cleaning.strip_line_prefix, "RT @ann: Fares rise", "Fares rise"),
        (cleaning.strip_forward_headers, "[Forwarded from Ann Lee] Fares rise", "Fares rise"),
        (cleaning.expand_tags, "#StaySafe @WHOCaribbean", "Stay Safe WHO Caribbean"),
        (cleaning.strip_symbols, "*Fares* _rise_ 🙏 at 30°", f"Fares rise {cleaning.EMOJI_MARK} at 30°"),
        (cleaning.strip_post_markup, "RT @ann: #Fares &amp; fees rise [link]", "Fares & fees rise"),
    ],
)
def test_each_step_removes_only_its_markup(step, text, expected):
    assert step(text).split() == expected.split()
