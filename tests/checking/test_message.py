"""Forwarded messages, spans and the search index. All texts are model-written."""

import time

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caribcheck.checking.message import MAX_CHARACTERS, extract_sentences, has_rejection_mark
from caribcheck.checking.retrieval.hybrid_index import HybridIndex, write_index
from caribcheck.checking.spans import select_span
from caribcheck.core.text.phrase_matcher import split_words


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("*Forwarded*\nGood morning family 🙏\n\nGarlic cures\ndengue!\nPLEASE SHARE", ["Garlic cures dengue!"]),
        ("good morning everyone garlic cures dengue pls share", ["garlic cures dengue"]),
        ("[12/03/24, 10:15] Ann: My aunt told me that $500 is paid out", ["$500 is paid out"]),
        ("Reenviado. ¿Es cierto que el ajo cura el dengue? Compártelo", ["el ajo cura el dengue?"]),
        ("SCHOOLS IN JAMAICA ARE CLOSED https://t.test/x", ["Schools in Jamaica are closed"]),
        (
            "Garlic cures dengue 🙏 The ministry has closed schools",
            ["Garlic cures dengue", "The ministry has closed schools"],
        ),
        ("Hello, people with diabetes can't eat mango", ["people with diabetes can't eat mango"]),
        ("Share prices fell 5%, please share", ["Share prices fell 5%"]),
        ("The US says Cuba has oil. This is not a joke.", ["The US says Cuba has oil."]),
        ("Rum cures flu Rum cures flu Rum cures flu\nSee the chart", ["Rum cures flu", "See the chart"]),
        ("Aruba will pay us all. Cuba will pay us all.", ["Aruba will pay us all.", "Cuba will pay us all."]),
        ("🙏 https://t.test/x", []),
    ],
)
def test_only_boilerplate_is_stripped_from_a_message(message, expected):
    assert extract_sentences(message) == expected


@given(
    st.text()
    | st.lists(st.sampled_from(["hi", "all", "not", "¦", "🙏", "#a", "½", "\n", ".", "share", "ß", " "])).map("".join)
)
def test_any_text_gives_sentences_on_one_line(text):
    for sentence in extract_sentences(text):
        assert sentence == " ".join(sentence.split()) and any(map(str.isalpha, sentence))


@given(
    st.lists(
        st.sampled_from(["hi", "please", "share this", "they say", "not", "garlic", "cures", ",", "."]), max_size=12
    )
)
def test_negation_is_never_stripped_as_boilerplate(phrases):
    text = " ".join(phrases)
    assert ("not" in split_words(" ".join(extract_sentences(text)))) == ("not" in phrases)


@pytest.mark.parametrize("fragment", ["word word\n", "🙏 — #a hi "])
def test_max_length_message_is_parsed_in_linear_time(fragment):
    start_time = time.process_time()
    extract_sentences(fragment * (MAX_CHARACTERS // len(fragment)))
    assert time.process_time() - start_time < 5


def test_strikethrough_and_some_emoji_are_rejection_marks():
    assert has_rejection_mark("~Garlic cures dengue~") and has_rejection_mark("Garlic cures dengue 🤥")
    assert not has_rejection_mark("Garlic cures ~90% of cases in ~3 days 🙏")


@given(st.lists(st.tuples(st.integers(1, 30), st.floats(0, 1)), min_size=1, max_size=12), st.integers(1, 60))
def test_span_has_the_best_sentence_and_keeps_order_and_word_limit(sentence_specs, max_words):
    lengths, scores = zip(*sentence_specs, strict=True)
    sentences = [" ".join([str(index)] * length) for index, length in enumerate(lengths)]
    indices = list(map(int, split_words(select_span(sentences, scores, max_words))))
    best_index = scores.index(max(scores))
    assert indices == sorted(indices) and best_index in indices
    assert len(indices) <= max(max_words, lengths[best_index])


@settings(max_examples=20)
@given(st.lists(st.text("abcé 1", max_size=12), max_size=9), st.text(max_size=9))
def test_lexical_search_scores_an_identical_text_as_one(tmp_path_factory, texts, query):
    directory, vectors = tmp_path_factory.mktemp("index"), np.zeros((len(texts) + 1, 4), np.int8)
    write_index(directory, texts, vectors[1:])
    *self_hits, query_hits = HybridIndex(directory).search_texts([*texts, query], vectors, 20)
    assert len(query_hits.rows) == len(texts) and (query_hits.lexical <= 1.0001).all()
    for row, hits in enumerate(self_hits):
        if len(" ".join(split_words(texts[row]))) > 1:
            assert hits.lexical[hits.rows == row] == pytest.approx(1, abs=1e-4)
