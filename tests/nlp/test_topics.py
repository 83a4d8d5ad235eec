"""Tests topic tagging. The sentences are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.nlp.topics import find_topics


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("Garlic stops COVID-19", "covid health"),
        ("Kowonaviris rive nan vil la", "covid health"),
        ("Brote de dengue tras el HURACAN", "disaster health"),
        ("Verkiezingen uitgesteld", "election"),
        ("Un séisme secoue l'île", "disaster"),
        ("Landslide victory for the club's president", ""),
        ("Computer virus slows the port", ""),
        ("A fluent speaker", ""),
    ],
)
def test_topics_are_detected(text, topics):
    assert find_topics(text) == topics.split()


@given(st.text())
def test_a_keyword_is_found_after_any_text(text):
    topics = find_topics(f"{text} covid")
    assert {"covid", "health"} <= set(topics)
    assert topics == sorted(set(topics))
