"""The queue, decisions, disputes and tombstones."""

import hashlib
import json
from datetime import UTC, datetime

import openpyxl
import pandas as pd
import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import Decision, Reviews, add_review_batch, load_reviews
from caribcheck.core.records.schema import ReviewReason
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.workspace import Workspace
from caribcheck.review.queue import ORPHANED, build_queue
from caribcheck.review.sheet import read_decisions
from caribcheck.review.withdraw import resolve_tombstone
from caribcheck.tables.writer import write_spreadsheet
from caribcheck.transforms.dedupe.disputes import mark_disputes
from tests.support.disk_search import find_on_disk
from tests.support.fake_site import FakeResponse, render_article
from tests.support.synthetic_items import HOAX, OUTLET, make_claims, make_item, make_pool

ID = "1234567890123e45"  # A spreadsheet program would read it as a number.
DENIAL = "Ministry denies plan to close schools in Jamaica"
CLAIM = "Schools in Jamaica will close"


def get_label_fields(claims):
    row = claims.iloc[0][["text", "verdict", "label", "label_basis", "why_review"]]
    return tuple(None if pd.isna(value) else value for value in row)


def test_queue_is_sorted_by_priority(tmp_path):
    items = [
        make_item("Ministry in Aruba denies a curfew", "1", published=datetime(2024, 2, 1, tzinfo=UTC), **OUTLET),
        make_item(DENIAL, "2", published=datetime(2023, 2, 1, tzinfo=UTC), **OUTLET),
        make_item(HOAX, "3", rating="Three coconuts"),
        make_item("Does bush tea in Tobago cure dengue?", "4", **OUTLET),
        make_item("Ministry in Norway denies a curfew", "5", **OUTLET),
    ]
    claims = make_pool(tmp_path, *items, make_item("Fares rise in Aruba", **OUTLET))
    reviews = Reviews({ID: Decision("false", "A claim that is gone", "0-0-0")})
    rows = build_queue(claims, reviews, include_all=False)
    assert rows["text"].tolist() == ["A claim that is gone", *(item.text for item in items)]
    assert rows["why"][0] == ORPHANED and len(build_queue(claims, reviews, include_all=True)) == len(rows) + 1


@pytest.mark.parametrize("file_name", ["sheet.xlsx", "sheet.csv"])
def test_sheet_round_trips(tmp_path, file_name):
    claims = make_pool(tmp_path, make_item(DENIAL, id=ID, **OUTLET), make_item("=1+1 is two in Cuba", rating="Odd"))
    rows = build_queue(claims, Reviews(), include_all=False).assign(decision=["Falso", "VRAI"], claim=[CLAIM, None])
    write_spreadsheet(rows, tmp_path / file_name)
    decisions = read_decisions(tmp_path / file_name, claims, Reviews())
    assert [decision[:2] for decision in decisions.values()] == [("false", CLAIM), ("true", "=1+1 is two in Cuba")]
    assert read_decisions(tmp_path / file_name, claims, Reviews(decisions)) == {}
    assert build_queue(claims, Reviews(decisions), include_all=False).empty


@pytest.mark.parametrize(
    ("text", "lines", "expected_message"),
    [
        (DENIAL, [f"{ID};false;"], "line 2: its text may not be the claim"),
        ("Does tea cure dengue?", [f"{ID};true;"], "may not be the claim"),
        ("No, the water is fine", [f"{ID};true;"], "contains a verdict"),
        (DENIAL, [f"{ID};false;FAKE NEWS: {CLAIM}"], "contains a verdict"),
        ("Garlic does not cure dengue", [f"{ID};FAUX;Garlic does not cure dengue."], "may not be the claim"),
        ("FAKE NEWS! Doubles will be banned", [f"{ID};true;"], "contains a verdict"),
        (DENIAL, [f"{ID};1;{CLAIM}"], "the decision '1' is not one of true"),
        (DENIAL, [f"{ID};;{CLAIM}"], "a claim but no decision"),
        (DENIAL, ["1.23457E+57;none;"], "not a row's key"),
        (DENIAL, [f"{'a' * 16};none;"], f"row {'a' * 16} no longer exists"),
        (DENIAL, [f"{ID};none;", f"{ID};true;"], "line 3: an earlier line"),
    ],
)
def test_invalid_decision_is_rejected_with_line_number(tmp_path, text, lines, expected_message):
    (tmp_path / "sheet.csv").write_text("\n".join(["ID;Decision;Claim", *lines]))
    with pytest.raises(CaribcheckError, match=expected_message):
        read_decisions(tmp_path / "sheet.csv", make_pool(tmp_path, make_item(text, id=ID, **OUTLET)), Reviews())


def test_stale_sheet_cannot_replace_decided_claim_with_debunk(tmp_path):
    claims = make_pool(tmp_path, make_item(DENIAL, id=ID, **OUTLET))
    write_spreadsheet(build_queue(claims, Reviews(), include_all=False).assign(decision="false"), tmp_path / "old.csv")
    reviews = Reviews({ID: Decision("false", CLAIM, claims["seen"].item())})
    with pytest.raises(CaribcheckError, match="may not be the claim"):
        read_decisions(
            tmp_path / "old.csv", make_pool(tmp_path, make_item(DENIAL, id=ID, **OUTLET), reviews=reviews), reviews
        )


def test_withdrawal_by_id_persists_when_claim_is_reworded():
    single_item, *page_items = (
        make_item(HOAX, "1", rating="False"),
        make_item(HOAX, "2", rating="False"),
        make_item(CLAIM, "2", rating="False"),
    )
    tombstones = {
        resolve_tombstone(item.id, lambda: make_claims(single_item, *page_items), {}, Reviews()): "asked"
        for item in (single_item, page_items[0])
    }
    reviews = Reviews(tombstones=tombstones)
    assert make_claims(make_item(f"{HOAX}.", "1", rating="False"), *page_items, reviews=reviews)["id"].tolist() == [
        page_items[1].id
    ]
    assert resolve_tombstone(single_item.id, None, {}, reviews) in tombstones


def test_decision_is_reopened_only_by_correction():
    def build_claims(text, page_hash, reviews=None, **fields):
        return make_claims(make_item(text, id=ID, edition=page_hash, **OUTLET, **fields), reviews=reviews)

    reviews = Reviews({ID: Decision("false", CLAIM, build_claims(DENIAL, "first")["seen"].item())})
    expected = (CLAIM, "false", 1, "reviewer", None)
    assert (
        get_label_fields(build_claims(f"{DENIAL} | Daily News", "first", reviews))
        == get_label_fields(build_claims(DENIAL, "second", reviews))
        == expected
    )
    assert get_label_fields(build_claims("Schools close", "second", reviews)) == (
        "Schools close",
        None,
        None,
        None,
        ReviewReason.REOPENED,
    )
    assert get_label_fields(build_claims(CLAIM, "second", reviews, rating="True")) == (
        CLAIM,
        "true",
        0,
        "fact_checker",
        ReviewReason.REOPENED,
    )


def test_language_and_territories_are_detected_for_reviewer_claim():
    content_hash = make_claims(make_item(DENIAL, id=ID))["seen"].item()
    reviews = Reviews({ID: Decision("false", "Todas las escuelas de Cuba cerrarán mañana", content_hash)})
    row = make_claims(make_item(DENIAL, id=ID), reviews=reviews).iloc[0]
    assert (row["language"], row["territories"]) == ("es", ["CU", "JM"])


def test_conflicting_verdicts_are_marked_for_review(tmp_path):
    claim_text = "Fares in Aruba double in May"
    items = [make_item(HOAX, "1", rating="True"), make_item(HOAX, "2", rating="Misleading")]
    items += [
        make_item(claim_text, "3", rating="False"),
        make_item(claim_text, "4", rating="Misleading"),
        make_item(claim_text, "5", **OUTLET),
    ]
    claims = (
        mark_disputes(make_pool(tmp_path, *items), stats := StageStats())
        .set_index("id")
        .loc[[item.id for item in items]]
    )
    assert claims["why_review"].fillna("").tolist() == [
        ReviewReason.DISPUTED,
        ReviewReason.DISPUTED,
        "",
        "",
        ReviewReason.CONTRADICTED,
    ]
    assert claims["label"].fillna(-1).tolist() == [0, -1, 1, -1, -1]
    assert stats.notes["claims on which fact-checkers disagree"] == 1


def test_later_batches_override_and_newer_format_is_rejected(tmp_path):
    workspace, decision = Workspace(tmp_path), Decision("true", CLAIM, "0-0-0")
    add_review_batch(workspace, {"a": decision, "b": decision}, {"row a": "asked", "row b": "asked"})
    add_review_batch(workspace, {"a": None, "b": decision._replace(verdict=None)}, {"row a": None})
    assert load_reviews(workspace) == Reviews({"b": decision._replace(verdict=None)}, {"row b": "asked"})
    (tmp_path / "data/reviews/000003.json").write_text('{"format": 3}')
    with pytest.raises(CaribcheckError, match="newer version"):
        load_reviews(workspace)


@pytest.mark.slow
def test_review_withdraw_accept_diff_and_purge(harness, site_factory, tmp_path):
    site = site_factory(article_count=5)
    site.faults[site.get_path(1)] = FakeResponse(render_article(DENIAL))
    harness.set_sources(site=site.build_source("feed", presume_real=True, languages="en"))
    (tmp_path / "mistake.csv").write_text(f"claim,verdict\n{HOAX},true\n")
    harness.run_cli("import", tmp_path / "mistake.csv", "--redistribute")
    harness.run_cli("run", "--until", "release")
    withdrawn_bytes = (harness.root / "data/corpus/claims.parquet").read_bytes()

    (export_result,) = harness.run_json("review", cwd=tmp_path)
    assert export_result == {"path": "review.xlsx", "rows": 1, "waiting": {ReviewReason.DEBUNK: 1}}
    workbook = openpyxl.load_workbook(tmp_path / "review.xlsx")
    workbook.active["C2"], workbook.active["D2"] = False, CLAIM
    workbook.save(tmp_path / "review.xlsx")
    assert "already exists" in harness.expect_error("review", "--export", tmp_path / "review.xlsx")
    assert harness.run_json("review", "--import", tmp_path / "review.xlsx")[0]["decisions"] == 1
    assert "is not a claim's id" in harness.expect_error("withdraw", f"{site.url}/news/typo", "--reason", "asked")
    harness.run_cli("withdraw", site.url + site.get_path(2), "mistake.csv", "--reason", "asked to")
    (reimport_result,) = harness.run_json("import", tmp_path / "mistake.csv", "--redistribute")
    assert (reimport_result["withdrawn"], reimport_result["changed"]) == (True, False)
    assert harness.run_git("status", "--porcelain") == "" and CLAIM not in harness.run_git("log", "--patch")

    # The withdrawn page is recrawled, one article gains a verdict, and the outlet's other articles lose their label.
    site.corrected = {2: "True", 3: "False"}
    harness.set_sources(site=site.build_source("feed", kind="fact_checker", languages="en"))
    assert "rows relabelled without explanation: 2. " in harness.expect_error("run", "--until", "release")
    assert harness.run_git("tag") == "corpus-v1" and len(pd.read_csv(harness.root / "reports/drift.csv")) == 2
    assert (
        "drift was accepted" in harness.run_cli("run", "--until", "release", "--accept-drift", "not an outlet").stdout
    )
    assert (
        json.loads(harness.run_git("show", "corpus-v2:data/corpus/release.json"))["accepted_drift"] == "not an outlet"
    )
    changes = {
        (change["change"], change["text"], change["new_label_basis"])
        for change in harness.run_json("diff", "1", "corpus-v2")
    }
    assert changes == {
        # The two withdrawn rows have no text.
        *(("removed", text, None) for text in (None, site.get_title(3))),
        *(("relabelled", site.get_title(index), None) for index in (4, 5)),
        ("relabelled", CLAIM, "reviewer"),
        ("added", site.get_title(3), "fact_checker"),
    }
    assert "1 added, 3 removed, 3 relabelled" in harness.run_cli("diff", "v1").stdout

    # The purge procedure of docs/how-to/engineer.md.
    assert find_on_disk(harness.root, HOAX) and find_on_disk(harness.root, site.get_title(2))
    user_table = harness.read_table("data/corpus/claims.parquet").head(1).to_parquet()
    user_table_md5 = hashlib.md5(user_table).hexdigest()
    (cached_table := harness.root / ".dvc/cache/files/md5" / user_table_md5[:2] / user_table_md5[2:]).parent.mkdir(
        exist_ok=True
    )
    cached_table.write_bytes(user_table)
    (harness.root / "mine.parquet.dvc").write_text(
        f"outs:\n- md5: {user_table_md5}\n  hash: md5\n  path: mine.parquet\n"
    )
    harness.run_git("add", "--force", "mine.parquet.dvc")
    (purge_result,) = harness.run_json("purge", "corpus-v1")
    assert cached_table.exists()
    assert (len(purge_result["erased"]), purge_result["moved_tags"]) == (2, ["corpus-v2"])
    site.corrected[2] = "False"
    crawl_result = harness.run_cli("crawl")
    assert "1 withdrawn" in crawl_result.stdout and "truncated" not in crawl_result.stderr
    assert find_on_disk(harness.root, HOAX, site.get_title(2)) == []
    assert not harness.run_json("prune")[0]["lost"]
    stored_objects = [file.read_bytes() for file in harness.root.glob("**/files/md5/*/*")]
    assert (
        withdrawn_bytes not in stored_objects
        and stored_objects.count((harness.root / "data/corpus/claims.parquet").read_bytes()) == 2
    )
    assert harness.run_json("diff", "corpus-v2", "--pool") == []
