"""Tests which changes to a release of older rules are explained. The rows are model-written."""

import pytest

from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import ReviewReason
from caribcheck.transforms.extract.reasons import PLACEHOLDER_REASON, SUPERSEDED_REASON, UNRELATED_REASON
from caribcheck.transforms.validate import stage
from caribcheck.transforms.validate.upgrade import RULES_VERSION
from tests.support.synthetic_items import HOAX, OUTLET, make_item, make_pool

FERRY, STRIKE = "Ferry service resumes in Tobago", "Nurses in Barbados end their strike"
NOTICES = [f"Site under maintenance, request {number}" for number in range(3)]
IMPORTED = {"origin": "import", "import_id": "checks.tsv", "url": None}
REJECTIONS = {"soft 404": ["https://news.test/junk"], SUPERSEDED_REASON: ["https://news.test/0"]}
KEPT_ITEM = make_item("Cuba repairs its power grid", "kept", rating="True", **IMPORTED)


@pytest.fixture
def validate_pools(tmp_path, monkeypatch):
    """Returns a function that gives the result under the current rules, and that of an upgrade."""
    monkeypatch.setattr(stage, "run_suites", lambda *_: [])
    return lambda old_pool, new_pool: [
        stage.validate_claims(new_pool, old_pool, Reviews(), False, None, tmp_path, rules, REJECTIONS)
        for rules in (RULES_VERSION, 1)
    ]


def make_stories(texts, edition):
    return [make_item(text, str(page), id=f"{page:016}", edition=edition, **OUTLET) for page, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("old_items", "new_items", "explanation"),
    [
        (make_stories([f"{FERRY} - Home"], "a"), make_stories([FERRY], "a"), "with a text that is parsed differently"),
        (make_stories(NOTICES, "b"), make_stories([HOAX, FERRY, STRIKE], "a"), "restored from a placeholder page"),
        (make_stories([FERRY, FERRY], "a"), make_stories([FERRY], "a"), "merged into a copy"),
        (make_stories([FERRY], "a"), [make_item(HOAX, "0", rating="False", edition="a")], "replaced by the page's"),
        ([make_item(NOTICES[0], "junk", **OUTLET)], [], "dropped as no article"),
        ([make_item("Source: the ministry", rating="", **IMPORTED)], [], "dropped as a footnote"),
        (
            [make_item(f"{HOAX}\tFalse {FERRY}", rating="True", **IMPORTED)],
            [make_item(HOAX, rating="False", **IMPORTED), make_item(FERRY, rating="True", **IMPORTED)],
            "split into rows",
        ),
        # A lost data set, import or story; a flipped label; a copy with the opposite label; junk.
        ([make_item(HOAX, rating="False", origin="dataset", source="set")], [], None),
        ([make_item(HOAX, rating="False", **IMPORTED)], [], None),
        (make_stories([FERRY], "a"), [], None),
        ([make_item(HOAX, rating="False")], [make_item(HOAX, rating="True")], None),
        ([make_item(HOAX, "1", rating="False")], [make_item(HOAX, "2", rating="True")], None),
        (make_stories([HOAX, FERRY, STRIKE], "a"), make_stories(NOTICES, "b"), None),
    ],
)
def test_upgrade_explains_only_known_changes(tmp_path, validate_pools, old_items, new_items, explanation):
    pools = (make_pool(tmp_path, KEPT_ITEM, *items) for items in (old_items, new_items))
    ordinary_result, upgrade_result = validate_pools(*pools)
    assert ordinary_result.has_drifted and upgrade_result.has_drifted == (explanation is None)
    notes = [note for note in upgrade_result.stats.notes if note.endswith("(upgrade)")]
    assert [note.startswith(explanation) for note in notes] == [True] * bool(explanation)


def test_upgrade_restores_stories_from_different_junk_pages(tmp_path, validate_pools, monkeypatch):
    old_pool = make_pool(tmp_path, *make_stories(["Subscribers only", "Sign in please", "Domain for sale"], "b"))
    new_pool = make_pool(tmp_path, *make_stories([HOAX, FERRY, STRIKE], "a"))
    monkeypatch.setitem(REJECTIONS, UNRELATED_REASON, old_pool["url"].tolist())
    assert [result.has_drifted for result in validate_pools(old_pool, new_pool)] == [True, False]


@pytest.mark.parametrize(("row_count", "has_drifted"), [(5, False), (6, True)])
def test_any_run_may_drop_a_few_rows_that_turn_out_to_be_junk(
    tmp_path, validate_pools, monkeypatch, row_count, has_drifted
):
    old_pool = make_pool(tmp_path, KEPT_ITEM, *make_stories(NOTICES[:1] * row_count, "a"))
    monkeypatch.setitem(REJECTIONS, PLACEHOLDER_REASON, old_pool["url"].dropna().tolist())
    results = validate_pools(old_pool, make_pool(tmp_path, KEPT_ITEM))
    assert [result.has_drifted for result in results] == [has_drifted, False]


def test_upgrade_may_move_a_label_to_review_but_not_drop_it(tmp_path, validate_pools):
    old_pool = make_pool(tmp_path, make_item(HOAX, rating="False"))
    for reason, expected in ((ReviewReason.DEBUNK, [True, False]), (None, [True, True])):
        new_pool = old_pool.assign(verdict=None, label=None, label_basis=None, why_review=reason)
        assert [result.has_drifted for result in validate_pools(old_pool, new_pool)] == expected


def test_upgrade_may_withhold_translations_but_not_lose_a_translator(tmp_path, validate_pools):
    old_pool = make_pool(tmp_path, *make_stories([f"{FERRY} {number}" for number in range(12)], "a"))
    old_pool = old_pool.assign(translator="a model")
    for kept_count, expected in ((2, [True, False]), (0, [True, True])):
        new_pool = old_pool.assign(text_en=old_pool["text_en"][:kept_count])
        assert [result.has_drifted for result in validate_pools(old_pool, new_pool)] == expected
