"""`caribcheck rumours`, with the real encoder. The posts, the people and the fact-checks are model-written."""

import csv
import itertools
import json
from datetime import date, timedelta

import lxml.html
import pytest
from typer.testing import CliRunner

from caribcheck.cli.app import app
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import ROW_PREFIX, add_review_batch
from caribcheck.core.workspace import Workspace
from caribcheck.rumours.stance.matching import prefilter_texts
from tests.support.candidates import release_rows
from tests.support.harness import WorkspaceHarness
from tests.support.synthetic_pool import PRESUMED_REAL, make_claim

pytestmark = pytest.mark.slow
RUMOUR = "Drinking bush tea cures dengue"
POOL = [
    make_claim(1, RUMOUR),
    make_claim(2, "Bush tea does not cure dengue, ministry warns", territories=["BB"], **PRESUMED_REAL),
    make_claim(3, "The harbour will close for a month", **PRESUMED_REAL),
    make_claim(4, "Drinking bush tea cures dengue in two days", url="javascript:alert(1)", label_basis="dataset"),
]
OPENINGS = ("", "Listen, ", "Friends, ", "Good morning, ", "Remember, ", "Family, ")
ENDINGS = ("", " quickly", " in children", " this year", " at home")
AFFIXES = list(itertools.product(OPENINGS, ENDINGS))


def run_rumours(harness, *arguments):
    result = CliRunner().invoke(app, ["-C", str(harness.root), "rumours", *map(str, arguments)], catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()] if "--json" in arguments else result.stdout


def parse_summary(page):
    return {section.findtext("h2"): section.findtext("strong") for section in page.xpath("//section")}


def parse_table(page, table_id):
    return {row[0].text: [cell.text for cell in row[1:]] for row in page.xpath(f"//table[@id='{table_id}']/tr[td]")}


def get_report_path(harness):
    (path,) = harness.root.glob("reports/rumours/*.html")
    return path


@pytest.fixture(scope="module")
def released_harness(tmp_path_factory):
    harness = WorkspaceHarness.create_workspace(tmp_path_factory.mktemp("rumours") / "workspace")
    release_rows(harness.root, POOL)
    return harness


@pytest.fixture
def clean_harness(released_harness):
    for report in released_harness.root.glob("reports/rumours/*.html"):
        report.unlink()
    return released_harness


def test_export_gets_a_result_per_post_and_an_anonymized_report(clean_harness, tmp_path):
    def get_date(age_days):
        return date(2021, 6, 30) - timedelta(age_days)

    rows = [(get_date(20), "Zebedee Quill", "The cricket starts at noon", ""), ("", "", "", "Cuba")]
    rows += [
        (get_date(1), "ann_q", f"{prefix}drinking bush tea cures dengue{suffix}.", "Jamaica")
        for prefix, suffix in AFFIXES
    ] * 2
    rows += [
        (get_date(9), "bo_k", f"{prefix}bush tea does not cure dengue{suffix}.", "Barbados")
        for prefix, suffix in AFFIXES
    ]
    sensitive_text = (
        "RT @hidden_one: Zebedee Quill, bush tea cures dengue <img src=x> 876-555-0123 https://x.com/hidden_two"
    )
    rows += [("", "cy", sensitive_text, ""), (get_date(0), "di", "El té de hierbas no cura el dengue", "Cuba")]
    with (posts_file := tmp_path / "Chat with Hidden Three.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("date", "author", "text", "location"), *rows])

    results = run_rumours(clean_harness, RUMOUR, "--file", posts_file, "--json")
    expected = [None, None, *["believe"] * 60, *["deny"] * 30, "believe", "deny"]
    assert [(post["matches"], post["stance"]) for post in results] == [(bool(stance), stance) for stance in expected]
    assert {post["label_basis"] for post in results} == {"model"} and results[2]["territories"] == ["JM"]

    html = get_report_path(clean_harness).read_text("utf-8")
    for private_text in ("zebedee", "ann_q", "bo_k", "hidden_", "hidden three", "555-0123", "<img src=x"):
        assert private_text not in html.lower() and (
            private_text[0] == "<" or private_text not in json.dumps(results).lower()
        )
    page = lxml.html.fromstring(html)
    assert list(parse_summary(page).values()) == ["Growing", "Jamaica", "More believe it than deny it", "False"]
    assert parse_table(page, "territories")["Barbados"][:7] == ["30", "0", "30", "0", "30", "0", "0"]
    assert parse_table(page, "periods")["29 Jun 2021"] == ["60", "0", "0", "0"]
    assert parse_table(page, "belief")["All posts"][0] == "30" and "no translation: 1 of 92" in html
    assert page.xpath("//a/@href") == [POOL[0]["url"]]
    assert all(url.startswith("data:") for url in page.xpath("//@src"))
    assert "reports/rumours" not in clean_harness.run_git("status", "--short", "--untracked-files=all")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [("Bush tea cures dengue!\nThe cricket starts at noon\n", "None of them has a date"), ("", "0 of the 0 posts")],
)
def test_plain_text_needs_no_dates_and_no_release(harness, tmp_path, lines, expected):
    (tmp_path / "posts.txt").write_text(lines)
    assert expected in run_rumours(harness, RUMOUR, "--file", tmp_path / "posts.txt")
    assert parse_summary(lxml.html.parse(get_report_path(harness)))["Has it been checked?"] == "Unverified"
    with pytest.raises(CaribcheckError, match="no release yet"):
        run_rumours(harness, RUMOUR)
    (harness.root / "data/pool.dvc").touch()
    with pytest.raises(CaribcheckError, match="dvc pull"):
        run_rumours(harness, RUMOUR)
    with pytest.raises(CaribcheckError, match="--file requires a claim"):
        run_rumours(harness, "--file", tmp_path / "posts.txt")


def test_pool_search_is_restricted_to_the_claims_territory(clean_harness):
    (result,) = run_rumours(clean_harness, "Bush tea cures dengue in Barbados", "--json")
    assert [post["id"] for post in result["posts"]] == [POOL[1]["id"]]


def test_prefilter_keeps_similar_long_and_unsupported_language_rows(clean_harness):
    unrelated_text = "The harbour will close for a month. "
    texts = ["El té de monte cura el dengue", unrelated_text, unrelated_text * 10, "Pò a pral fèmen pou yon mwa"]
    mask = prefilter_texts(RUMOUR, texts, ["es", "en", "en", "ht"], Workspace(clean_harness.root))
    assert mask.tolist() == [True, False, True, True]


def test_labelled_posts_train_a_classifier_independent_of_the_claim_text(harness, tmp_path):
    texts = {
        "Believe": "the leaf works wonders",
        "deny": "that remedy is a hoax",
        "unrelated": "cricket starts at noon",
    }
    rows = [(f"{prefix}{text}{suffix}", stance) for stance, text in texts.items() for prefix, suffix in AFFIXES]
    labels_file, posts_file = tmp_path / "gold.csv", tmp_path / "posts.txt"
    posts_file.write_text("@ann_q the leaf works\nWhat a hoax, that remedy\nCricket at noon\n")

    def run_with_labels(*extra_rows):
        with labels_file.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("text", "stance"), *extra_rows, *rows])
        return run_rumours(harness, RUMOUR, "--file", posts_file, "--labelled", labels_file, "--json")

    results = run_with_labels(("Not labelled yet", ""))
    assert [(post["stance"], post["label_basis"]) for post in results] == [
        (stance, "model") for stance in ("believe", "deny", None)
    ]
    assert "ann_q" not in get_report_path(harness).read_text("utf-8")
    with pytest.raises(CaribcheckError, match="line 2: invalid stance 'maybe'"):
        run_with_labels(("The leaf", "maybe"))
    with pytest.raises(CaribcheckError, match="add --file"):
        run_rumours(harness, RUMOUR, "--labelled", labels_file)


def test_configured_rumours_are_tracked_when_no_claim_is_given(clean_harness):
    assert run_rumours(clean_harness, "--json") == []
    add_review_batch(Workspace(clean_harness.root), tombstones={ROW_PREFIX + POOL[3]["id"]: "asked for"})
    (result,) = run_rumours(clean_harness.set_params(rumours=[RUMOUR, RUMOUR]), "--json")
    assert [(post["id"], post["stance"]) for post in result["posts"]] == [
        (POOL[0]["id"], "believe"),
        (POOL[1]["id"], "deny"),
    ]
    assert (result["verdict"], result["searched"], result["territories"]) == ("false", 3, {"BB": 1, "JM": 1})
    assert result["report"] == str(get_report_path(clean_harness))

    get_report_path(clean_harness).unlink()
    with pytest.raises(CaribcheckError):
        run_rumours(clean_harness.set_params(rumours=["?", RUMOUR]))
    assert (
        parse_summary(lxml.html.parse(get_report_path(clean_harness)))["Do people believe it?"] == "Only posts can tell"
    )
