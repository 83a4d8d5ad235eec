"""The belief tagger and the belief score. The sentences are model-written."""

import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.experiments.studies.rumours import build_belief_views
from caribcheck.rumours.belief.scores import MIN_SAMPLE_SIZE, compute_belief_by_period, compute_belief_scores
from caribcheck.rumours.belief.tagger import TAGS, count_tags, tag_texts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The vaccine causes infertility", "causes/CB"),
        ("The vaccine doesn't cause infertility.", "cause/CB"),
        ("the water isnt safe", "is/CB"),
        ("The vaccine may cause infertility.", "cause/NCB"),
        ("The vaccine probably causes infertility", "causes/NCB"),
        ("I think the port closed.", "think/CB closed/NCB"),
        ("Is it true that the vaccine causes infertility?", "is/NA causes/NA"),
        ("did they close the port", "close/NA"),
        ("I hope they close the port.", "hope/CB close/NA"),
        ("If they closed the port, we lost the food.", "closed/NA lost/CB"),
        ("Dr. Lee says the water is unsafe but we drank it.", "says/CB is/ROB drank/CB"),
        ("The water is unsafe, officials said.", "is/ROB said/CB"),
        ("People think the water is unsafe", "think/CB is/ROB"),
        ("They spread the rumour that the port closed", "spread/CB closed/ROB"),
        ("Is the port open? They closed the airport. https://news.test/is-closed", "is/NA closed/CB"),
        ("", ""),
    ],
)
def test_each_predicate_gets_its_tag(text, expected):
    assert " ".join(f"{predicate.word}/{predicate.tag}" for predicate in tag_texts([text])[0]) == expected


def test_a_denial_is_as_committed_as_the_statement():
    statement_tags, denial_tags = tag_texts(["The port is closed", "The port is not closed"])
    assert statement_tags[-1].commitment == denial_tags[-1].commitment > 0.5


@given(st.lists(st.text(" ,.?!'-:@#ab") | st.text() | st.just("He said, if I think not?"), max_size=4))
def test_tags_are_independent_of_the_batch(texts):
    assert count_tags(texts).shape == (len(texts), len(TAGS))
    assert tag_texts(texts) == [tag_texts([text])[0] for text in texts]


@pytest.mark.slow
def test_tagging_needs_no_parser():
    script = "import sys; from caribcheck.rumours.belief.tagger import tag_texts; tag_texts(['It is'])\n"
    script += "print('spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"


@pytest.mark.slow
def test_commitment_beats_the_majority_baseline_on_held_out_news(real_data):
    from scripts.fit.datasets.belief import tag_rated_predicates

    table = tag_rated_predicates("UW", "dev")
    assert (table["sure"] == table["committed"]).mean() > table["committed"].mean() + 0.04


def make_posts(committed_count, hedged_count):
    return [f"They closed port {index}." for index in range(committed_count)] + [
        f"They may close port {index}." for index in range(hedged_count)
    ]


def test_the_score_is_the_believers_count_over_the_deniers():
    sample_size, scores = compute_belief_scores(make_posts(30, 10), make_posts(10, 30))
    assert sample_size == 40 and list(scores) == ["CB", "NCB"]
    assert (scores["CB"].ratio, scores["CB"].believers, scores["CB"].deniers) == (3, 30, 10)
    assert 1 < scores["CB"].low < 3 < scores["CB"].high and scores["NCB"].low < 1 / 3 < scores["NCB"].high < 1


def test_samples_have_equal_size_and_ignore_input_order():
    believer_posts, denier_posts = make_posts(200, 200), make_posts(25, 25)
    result = compute_belief_scores(believer_posts, denier_posts)
    assert result.n == 50 and result.scores["CB"].believers + result.scores["NCB"].believers == 50
    assert result.scores["CB"].low < 1 < result.scores["CB"].high
    assert (
        result
        == compute_belief_scores(believer_posts[::-1], denier_posts[::-1])
        != compute_belief_scores(believer_posts, denier_posts, seed=1)
    )
    assert compute_belief_scores(believer_posts, believer_posts, max_size=30).n == 30


def test_small_samples_have_no_score_and_duplicates_count_once():
    assert compute_belief_scores(make_posts(50, 50), make_posts(MIN_SAMPLE_SIZE - 1, 0)) == (MIN_SAMPLE_SIZE - 1, {})
    assert compute_belief_scores(make_posts(50, 50), make_posts(2, 1) * 100) == (3, {})
    assert compute_belief_scores([], []) == (0, {})


def test_each_period_has_its_own_score():
    groups = [("2020-03-01", "believe", make_posts(30, 10)), ("2020-03-02", "deny", make_posts(10, 30))]
    groups += [("2020-09-01", "believe", make_posts(10, 30)), ("2020-09-30", "deny", make_posts(20, 20))]
    groups += [
        ("2020-12-01", "believe", make_posts(40, 0)),
        ("2020-12-01", "question", make_posts(40, 0)),
        (None, "deny", ["No"]),
    ]
    rows = [(pd.Timestamp(day, tz="UTC"), stance, f"RT @a: {text}") for day, stance, texts in groups for text in texts]
    (view,) = build_belief_views(pd.DataFrame(rows, columns=["published", "stance", "text"]).assign(rumour="ports"))
    actual = [(period, size, score.partition(" (")[0]) for period, size, score, *_ in view.table[2:]]
    assert actual == [("Mar 2020", "40", "3.00"), ("Sep 2020", "40", "0.50"), ("Dec 2020", "0", "too few")]
    assert view.chart.startswith("data:image/svg+xml")


def test_burst_with_a_long_tail_is_scored_by_day():
    rows = [(day, stance, text) for day in (0, 1) for stance in ("believe", "deny") for text in make_posts(20, 0)]
    rows += [(30 * month, "believe", "They closed it") for month in range(1, 20)]
    frame = pd.DataFrame(rows, columns=["published", "stance", "text"])
    frame["published"] = pd.to_datetime(frame["published"], unit="D", origin="2020-03-03").dt.tz_localize("UTC")
    assert list(compute_belief_by_period(frame)) == ["All posts", "03 Mar 2020", "04 Mar 2020"]
