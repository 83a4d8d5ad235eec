"""Tests what an answer says about a fact-check, without a model. The rows are model-written."""

from dataclasses import replace
from datetime import UTC, date, datetime

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.checking.answer import Answer, Finding
from caribcheck.checking.citation import build_match, describe_rating
from caribcheck.checking.reply import format_citation, format_reply, select_reply_matches
from caribcheck.checking.retrieval.attribution import Attribution
from caribcheck.checking.retrieval.fact_check_index import FactCheck
from caribcheck.cli.commands.check import _format_answer, _format_row
from caribcheck.core.records.content_hashes import compute_content_hash
from caribcheck.core.records.reviews import Decision, Reviews, add_review_batch, load_reviews
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.registry import load_builtin_sources
from caribcheck.web.templating import render_page

URL, MARKUP = "https://www.checks.test/ferry", "<script>alert(1)</script><b>x</b>"
CHECK = FactCheck(
    id="a",
    text="Le ferry a coulé",
    language="fr",
    text_en="The ferry sank",
    rating="Faux",
    verdict="false",
    label_basis="fact_checker",
    source="checks",
    url=URL,
    published=date(2020, 5, 3),
    cluster="a",
    import_id=None,
    publisher="AFP",
    explanation="Non, la photo date de 2015",
)
CONTENT_HASH = compute_content_hash("capture", CHECK.text, "Faux")
NO_REVIEWS = Reviews()


def make_match(relation="same", why=None, differences=(), **fields):
    return build_match(CHECK._replace(**fields), relation=relation, score=0.9, why=why, differences=differences)


def make_answer(verdict, *matches):
    fields = {"text": "The ferry sank", "language": "en", "verdict": verdict, "reason": "A reason.", "matches": matches}
    return Answer(**fields, claims=(Finding(**fields),))


def complete_check(reviews=NO_REVIEWS, sources=(), **fields):
    checks = [CHECK._replace(**fields), CHECK._replace(id="sibling")]
    attribution = Attribution(pd.DataFrame(checks).assign(seen=CONTENT_HASH), reviews, list(sources))
    return FactCheck(**attribution.complete_row(checks[0]._asdict()))


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"rating": "FALSE"}, "AFP rated FALSE on 3 May 2020"),
        ({"published": None, "year": 2020}, "AFP rated Faux (false) in 2020"),
        ({"published": None}, "AFP rated Faux (false) (date unknown)"),
        ({"rating": "False. The ferry was in its dock throughout that night"}, "AFP rated false on 3 May 2020"),
        ({"label_basis": "reviewer", "reviewed": date(2026, 1, 2)}, "a reviewer rated false on 2 January 2026"),
        ({"label_basis": "debunk", "rating": None, "verdict": None}, "AFP debunked on 3 May 2020"),
        (
            {"label_basis": "dataset", "publisher": None, "url": None, "rating": "false"},
            "the source checks labelled false in 2020",
        ),
    ],
)
def test_rating_description(fields, expected):
    assert describe_rating(make_match(**fields)) == expected


@pytest.mark.parametrize(
    ("path", "expected_day", "expected_check_date"),
    [
        ("2020/04/15/ferry", date(2020, 4, 15), date(2020, 4, 15)),
        ("factchecks/2021/may/28/posts/ferry/", date(2021, 5, 28), date(2021, 5, 28)),
        ("2021/04/ferry", None, date(2021, 1, 1)),
        ("2099/04/15/ferry", None, date(2019, 1, 1)),
        ("article/2012/ferry", None, date(2019, 1, 1)),
    ],
)
def test_undated_check_takes_the_date_in_its_link(path, expected_day, expected_check_date):
    check = complete_check(url=f"https://checks.test/{path}", published=None, year=2019)
    assert (check.published, check.check_date) == (expected_day, expected_check_date)


def test_publisher_defaults_to_the_source_title_then_the_host():
    sources = load_builtin_sources().values()
    urls = ("https://factuel.afp.com/a", URL, None)
    publishers = [complete_check(sources=sources, url=url, publisher=None).publisher for url in urls]
    assert publishers == ["AFP Factuel", "checks.test", None]


def test_decision_on_an_old_check_gives_its_own_verdict_and_date(tmp_path):
    add_review_batch(workspace := Workspace(tmp_path), {"a": Decision("true", CHECK.text, CONTENT_HASH)})
    check = complete_check(load_reviews(workspace))
    assert (check.verdict, check.label_basis, check.explanation) == ("true", "reviewer", None)
    assert (datetime.now(UTC).date() - check.check_date).days <= 1 and check.published == CHECK.published


@pytest.mark.parametrize(
    "decision",
    [
        Decision("true", "Le ferry n'a pas coulé", CONTENT_HASH),
        Decision("true", CHECK.text, compute_content_hash("earlier capture", CHECK.text, "Vrai")),
    ],
    ids=["other claim", "corrected since"],
)
def test_decision_that_does_not_describe_the_row_is_ignored(decision):
    assert complete_check(Reviews({"a": decision})) == CHECK


def test_withdrawal_hides_the_explanations_of_its_page():
    assert complete_check(Reviews(tombstones={"row sibling": "asked"})) == CHECK._replace(explanation=None)


def test_likely_match_is_complete_in_every_format():
    likely_match = make_match("likely", "check of a photo or video", ("photo",))
    answer = make_answer("unverified", make_match("related", "place", id="b", text="Le pont a cédé"), likely_match)
    expected_lines = [
        "AFP rated Faux (false) on 3 May 2020: “Le ferry a coulé”",
        "Machine translation from French: “The ferry sank”",
        "Explanation: “Non, la photo date de 2015”",
        "Likely match, not a verdict: check of a photo or video. Not in the message: photo.",
        URL,
    ]
    assert format_reply(answer).splitlines() == ["A reason.", "", *expected_lines]
    assert _format_row(answer).split("\t")[3:] == ["-", " | ".join(["A reason.", *expected_lines])]
    output = "\n".join(_format_answer(answer))
    assert output.index("\n  ".join(expected_lines)) < output.index("Not the same claim: the place differs")
    assert {"differences": ["photo"], "translation": "machine", "year": 2020}.items() <= likely_match.as_json().items()
    page = BeautifulSoup(render_page("check", release={}, text="", answer=answer).body, "lxml")
    (article,) = page.select("main > article")
    assert page.select_one("#answer h2").text == "Unverified, with a likely match" and article.a["href"] == URL
    for text in ("AFP rated Faux (false) on 3 May 2020", "French: The ferry sank", "2015", expected_lines[3]):
        assert text in article.text
    assert page.select_one(".reply").text == format_reply(answer)


def test_missing_translation_is_stated():
    assert "In French; no reliable translation is available." in format_citation(make_match(text_en=None))
    assert [make_match(text_en=None).translation, make_match(language="en").translation] == ["unavailable", None]


def test_reply_shows_both_sides_of_a_dispute():
    matches = [*(make_match(id=str(index)) for index in range(5)), make_match(rating="Vrai", verdict="true")]
    reply = format_reply(make_answer("disputed", *(replace(match, cited=True) for match in matches)))
    assert "Faux (false)" in reply and "Vrai (true)" in reply


@pytest.mark.parametrize("is_cited", [True, False])
def test_reply_cites_the_checks_that_the_reason_names(is_cited):
    unlinked_match = make_match("likely", id="unlinked", label_basis="dataset", url=None)
    best_match = replace(make_match("same" if is_cited else "likely"), cited=is_cited)
    opposite_match = make_match("opposite", id="opposite", verdict="true")
    rival = make_match("likely", id="rival", verdict="true")
    answer = make_answer("false" if is_cited else "unverified", unlinked_match, best_match, opposite_match, rival)
    assert select_reply_matches(answer) == [best_match, rival]


def test_long_claim_without_spaces_is_quoted():
    assert format_citation(make_match(text="水" * 400))[0].endswith(f"“{'水' * 299}…”")


def test_crawled_markup_is_escaped():
    fields = dict.fromkeys(("text", "text_en", "rating", "publisher", "explanation"), MARKUP)
    answer = make_answer("unverified", make_match("likely", "wording", (MARKUP,), url="javascript:alert(1)", **fields))
    page = BeautifulSoup(render_page("check", release={}, text="", answer=answer).body, "lxml")
    assert MARKUP in page.text and not page.select("script, b, [href^=javascript]")


@given(st.text("a \n\r\x1b\u202e\u2028", min_size=1, max_size=20))
def test_crawled_text_adds_no_line_or_control_character(text):
    fields = dict.fromkeys(("text", "text_en", "rating", "publisher", "explanation", "url"), f"a{text}")
    lines = format_citation(make_match(**fields))
    assert len(lines) == 4 and all(line.isprintable() for line in lines)
