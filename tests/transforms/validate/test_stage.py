"""Tests quarantine, the failure of each expectation, and explained and unexplained drift."""

from datetime import UTC, datetime
from functools import partial

import pandas as pd
import pytest

from caribcheck.core.records.diff import diff_records, format_changes
from caribcheck.core.records.reviews import Decision, Reviews
from caribcheck.core.records.schema import POOL_COLUMNS, write_records
from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.stages.validate import load_bodies
from caribcheck.transforms.validate.drift import find_unexplained_changes
from caribcheck.transforms.validate.expectations import build_row_suite
from caribcheck.transforms.validate.leakage import compute_leakage_metrics
from caribcheck.transforms.validate.stage import validate_claims
from caribcheck.transforms.validate.suites import Suite, run_suites
from tests.support.synthetic_items import HOAX, OUTLET, make_item, make_pool


def test_invalid_rows_are_quarantined_and_invalid_pool_is_rejected(tmp_path):
    future_item = make_item("Fares rise again", published=datetime(2099, 1, 1, tzinfo=UTC))
    claims = make_pool(
        tmp_path, make_item(HOAX), make_item("Hi"), make_item("word " * 500), make_item("1234 - 5678"), future_item
    )
    result = validate_claims(claims, claims[:0], Reviews(), False, None, tmp_path / "docs")
    assert result.pool["text"].tolist() == [HOAX] and not result.errors
    assert result.stats.rejected == dict.fromkeys(["too short", "too long", "no words", "impossible date"], 1)
    assert result.quarantine.set_index("reason").loc["impossible date", "id"] == future_item.id
    (error,) = validate_claims(claims, claims[:0], Reviews(), True, "a reason", tmp_path / "failed").errors
    assert "sample and real rows are not mixed" in error and (tmp_path / "failed/index.html").exists()


def test_empty_pool_is_accepted_only_if_every_released_row_is_withdrawn(tmp_path):
    pool = make_pool(tmp_path, make_item(HOAX), make_item("Fares rise again"))
    error_counts = [
        len(validate_claims(pool[:0], pool, Reviews({}, tombstones), False, None, tmp_path).errors)
        for tombstones in (dict.fromkeys("row " + pool["id"][:count], "asked") for count in range(3))
    ]
    assert error_counts == [1, 1, 0]


@pytest.mark.slow
def test_each_row_expectation_can_fail(tmp_path):
    valid_pool = make_pool(tmp_path, *(make_item(HOAX, page, rating="False") for page in "12"))[list(POOL_COLUMNS)]
    valid_pool["split"] = "test"
    faults = {
        "unique(id)": {"id": "0" * 16},
        "regex(id)": {"id": ["a", "b"]},
        "regex(language)": {"language": "English"},
        "regex(url)": {"url": "ftp://news.test/"},
        "label follows from its basis": {"label": 0},
        "fact-check has a link": {"url": None},
        "date is possible": {"published": datetime(1970, 1, 1, tzinfo=UTC)},
        "territories are Caribbean": {"territories": [["US"], ["JM"]]},
        "English text is English or translated": {"language": "es"},
        "translation is not the original or empty": {"translator": "a model"},
        "cluster is in one split": {"split": ["train", "test"], "text": ["One claim", "Another claim"]},
        "split group is in one split": {"split": ["train", "test"], "cluster": ["a", "b"], "text": ["One", "Two"]},
        "normalized text is in one split": {"split": ["train", "test"], "cluster": ["a", "b"]},
        "no row moves to a less held-out split": {"split": "train"},
        "sample and real rows are not mixed": {"url": "https://news.example/1"},
    }
    faults |= {f"in_set({name})": {name: "odd"} for name in ("verdict", "label_basis", "split", "origin")}
    required_columns = ("id", "text", "language", "source", "territories", "cluster", "split", "origin", "redistribute")
    faults |= {f"not_be_null({name})": {name: None} for name in required_columns}
    # Each fault is a pair of rows. All share one run of the suite, because a run takes seconds.
    tables = [
        build_row_suite(valid_pool.assign(**fault), valid_pool, False).table.astype(object) for fault in faults.values()
    ]
    expectations = list(build_row_suite(valid_pool, valid_pool, False).expectations)
    table = pd.concat(tables, ignore_index=True).assign(stray=1)
    failures = run_suites(
        {"faulty": Suite(table, expectations), "good": build_row_suite(valid_pool, valid_pool, False)}, tmp_path
    )
    assert len(failures) == len(expectations) == len(faults) + 1 and all(failure.is_blocking for failure in failures)
    for rule, fault_table in zip(faults, tables, strict=True):
        assert sum(rule in failure.message for failure in failures) == 1, rule
        assert rule not in fault_table or not fault_table[rule].all(), rule


ID = "1" * 16
CHECK = {"id": ID, "rating": "False", "edition": "first"}
ARTICLE = {"id": ID, "edition": "first", **OUTLET}
IMPORTED = CHECK | {"origin": "import"}
OTHER_ITEM = make_item("Ferry service resumes in Tobago", "2", edition="other", **OUTLET)


@pytest.mark.parametrize(
    ("old_item", "new_item", "reviews", "change"),
    [
        (make_item(HOAX, **CHECK), None, Reviews(), "removed"),
        (make_item(HOAX, **CHECK), None, Reviews(tombstones={f"row {ID}": "asked"}), None),
        (make_item(HOAX, **CHECK), None, Reviews(tombstones={"page news.test/1": "asked"}), None),
        (make_item(HOAX, **CHECK, import_id="f"), None, Reviews(tombstones={"import f": "a mistake"}), None),
        # The publisher changes the rating, or the claim and thus its id. Then a parser change does the same.
        (make_item(HOAX, **CHECK), make_item(HOAX, **CHECK | {"rating": "True", "edition": "second"}), Reviews(), None),
        (make_item(HOAX, **CHECK), make_item(f"{HOAX} too", rating="False", edition="second"), Reviews(), None),
        (make_item(HOAX, **CHECK), make_item(HOAX, **CHECK | {"rating": "True"}), Reviews(), "relabelled"),
        (make_item(HOAX, **CHECK), make_item(f"{HOAX} too", rating="False", edition="first"), Reviews(), "removed"),
        (make_item(HOAX, **ARTICLE), make_item(HOAX, id=ID, edition="first"), Reviews(), "relabelled"),
        (
            make_item(HOAX, **ARTICLE),
            make_item(HOAX, **ARTICLE | {"edition": "second"}, section="Opinion"),
            Reviews(),
            None,
        ),
        (make_item(HOAX, id=ID, edition="first"), make_item(HOAX, **ARTICLE), Reviews(), None),
        # A parser changes the text, or only its punctuation. Then a later import makes a public row private.
        (make_item(HOAX, **ARTICLE), make_item(f"{HOAX} Share this", **ARTICLE), Reviews(), "edited"),
        (make_item(HOAX, **ARTICLE), make_item(f"{HOAX}.", **ARTICLE), Reviews(), None),
        (make_item(HOAX, **IMPORTED), make_item(HOAX, **IMPORTED, redistribute=False), Reviews(), None),
        (make_item("Fares rise", **ARTICLE, home=("BB",)), make_item("Fares rise", **ARTICLE), Reviews(), "removed"),
    ],
)
def test_only_unexplained_changes_count_as_drift(tmp_path, old_item, new_item, reviews, change):
    old_pool, new_pool = (
        make_pool(tmp_path, old_item, OTHER_ITEM),
        make_pool(tmp_path, *filter(None, [new_item, OTHER_ITEM]), reviews=reviews),
    )
    assert find_unexplained_changes(old_pool, new_pool, new_pool, reviews)["change"].tolist() == [change] * bool(change)


HEADLINES = [
    "Ferry service resumes in Tobago",
    "Jamaica opens a new hospital wing",
    "Nurses in Barbados end their strike",
    "Cuba repairs its eastern power grid",
]
NOTICES = [f"Site under maintenance (request {request_id})" for request_id in ("7f3a", "91bc", "abcd", "e410")]


def make_edition(tmp_path, texts, edition):
    items = (make_item(text, str(page), id=f"{page:016}", edition=edition, **OUTLET) for page, text in enumerate(texts))
    return make_pool(tmp_path, *items).assign(territories=[["JM"]] * len(texts))


def test_rewritten_headlines_are_no_drift_if_their_bodies_describe_both_versions(tmp_path):
    new_texts = ["Islanders sail again", "Minister cuts ribbon at clinic", "Wards reopen after deal", HEADLINES[3]]
    old_pool, new_pool = make_edition(tmp_path, HEADLINES, "first"), make_edition(tmp_path, new_texts, "second")
    workspace = Workspace(tmp_path)
    for suffixes, replaced_count in ((new_texts, 0), ([""] * 4, 3)):
        bodies = [f"{headline}. {suffix}" for headline, suffix in zip(HEADLINES, suffixes, strict=True)]
        articles = pd.DataFrame({"url": new_pool["url"], "body": bodies})
        write_records(articles, workspace.get_records_path("extract", "articles"))
        drift = find_unexplained_changes(old_pool, new_pool, new_pool, Reviews(), partial(load_bodies, workspace))
        assert drift["change"].tolist() == ["replaced"] * replaced_count


@pytest.mark.parametrize(
    ("new_texts", "replaced_count"),
    [
        (NOTICES, 4),
        (NOTICES[:2] + HEADLINES[2:], 2),
        (["Best online casino bonus", "This domain is for sale", "Verify that you are human", HEADLINES[3]], 3),
        ([f"Update: {headline} today" for headline in HEADLINES], 0),
        (["Islanders sail again after a month", "Minister cuts ribbon at clinic", *HEADLINES[2:]], 0),
    ],
)
def test_replaced_text_is_drift_and_edited_text_is_not(tmp_path, new_texts, replaced_count):
    old_pool, new_pool = make_edition(tmp_path, HEADLINES, "first"), make_edition(tmp_path, new_texts, "second")
    drift = find_unexplained_changes(old_pool, new_pool, new_pool, Reviews())
    assert drift["change"].tolist() == ["replaced"] * replaced_count
    expected = [["edited", old, new] for old, new in zip(HEADLINES, new_texts, strict=True) if old != new]
    assert (
        format_changes(diff_records(old_pool, new_pool))[["change", "old_text", "text"]].to_numpy().tolist() == expected
    )


def test_new_near_duplicates_across_splits_block(tmp_path):
    pool = make_edition(tmp_path, HEADLINES + [f"OMG {headline}" for headline in HEADLINES], "first")
    leaky_pool = pool.assign(split=["train"] * 4 + ["test"] * 4)
    (metric,) = compute_leakage_metrics(leaky_pool, pool[:0])
    assert metric.is_blocking and metric.value == 4 > metric.max_value
    for rows, previous_rows in ((pool, pool[:0]), (leaky_pool, leaky_pool)):
        assert [metric.value for metric in compute_leakage_metrics(rows, previous_rows)] == [0]


def test_data_docs_and_errors_have_no_private_values(tmp_path):
    claims = make_pool(tmp_path, make_item(f"{HOAX} secret", rating="False", source="secret"))
    claims = claims.assign(url="ftp://secret.test/", rating="secret", text_en="secret", translator="secret")
    result = validate_claims(claims, claims[:0], Reviews(), True, None, tmp_path / "docs")
    pages = [file.read_text() for file in (tmp_path / "docs").rglob("*.html")]
    assert any("regex(url)" in error for error in result.errors) and any("(masked)" in page for page in pages)
    assert not any("secret" in text for text in (*pages, *result.errors, str(result.stats.to_json())))


def test_review_decision_and_its_removal_explain_changes(tmp_path):
    undecided_pool = make_pool(tmp_path, make_item(HOAX, **CHECK))
    reviews = Reviews({ID: Decision("true", HOAX, undecided_pool["seen"].item())})
    decided_pool = make_pool(tmp_path, make_item(HOAX, **CHECK), reviews=reviews)
    assert decided_pool["label"].item() == 0
    assert (
        find_unexplained_changes(undecided_pool, decided_pool, decided_pool, reviews).empty
        and find_unexplained_changes(decided_pool, undecided_pool, undecided_pool, Reviews()).empty
    )


@pytest.mark.slow
def test_loss_and_relabelling_block_until_accepted_and_growth_only_warns(tmp_path):
    old_pool = make_pool(tmp_path, make_item(HOAX, **ARTICLE), OTHER_ITEM).assign(translator="a model")
    new_items = [make_item(f"Cae el puente número {number}", str(number), source="otro") for number in range(3, 8)]
    new_pool = make_pool(tmp_path, make_item(HOAX, id=ID, edition="first"), *new_items)
    new_pool = new_pool.assign(language="es", text_en=None)
    blocked_result = validate_claims(new_pool, old_pool, Reviews(), False, None, tmp_path)
    assert blocked_result.errors == [
        "rows lost without explanation: 1",
        "rows relabelled without explanation: 1",
        "translations lost: 1",
    ]
    assert [warning.rpartition(" ")[2] for warning in blocked_result.stats.warnings] == ["200%", "83%", "100%", "100%"]
    accepted_result = validate_claims(new_pool, old_pool, Reviews(), False, "on purpose", tmp_path)
    assert not accepted_result.errors and set(blocked_result.errors) < set(accepted_result.stats.warnings)
