"""Tests which copies of withdrawn content a tombstone covers, on archives of model-written pages and tables."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from datetime import UTC, datetime
from html import escape
from io import BytesIO

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.atomic_io import write_json
from caribcheck.core.records.reviews import Reviews, add_review_batch, load_current_reviews, load_reviews
from caribcheck.core.records.schema import compute_claim_id
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.warc import Download, read_body, read_responses, serialize_record
from caribcheck.crawlers.warc_editing import rewrite_warc
from caribcheck.pipeline.erasure.archive_edits import plan_archive_edits
from caribcheck.pipeline.withdrawal import actions
from caribcheck.pipeline.withdrawal.contents import WorkspaceContents, parse_import
from caribcheck.pipeline.withdrawal.tombstones import count_withdrawn_rows, fingerprint_tombstones
from caribcheck.transforms.extract.imports.claim_files import ImportOptions
from caribcheck.transforms.withdrawal.fingerprints import RowContent, fingerprint_row, list_row_keys
from caribcheck.transforms.withdrawal.matcher import TombstoneMatcher
from caribcheck.transforms.withdrawal.pages import build_page_redactor
from tests.support.harness import REPO_ROOT

TITLE = "Señor Quill's bakery in Kingston is fined"
STORY = (
    "Inspectors fined the bakery on Orange Street after finding mice in its flour store.",
    "The owner said that he would appeal against the penalty before the end of the month.",
    "Customers queued outside on Tuesday morning as if nothing at all had happened.",
)
OTHER_STORY = (
    "A second shop was closed for selling bread that weighed less than its label said.",
    "Officials promised to visit every market in the parish before the holidays begin.",
)
FOOTER = "Subscribe today to read every story from our newsroom without any advertising."
URL, PAGE_TARGET = "https://news.test/story-1", "page news.test/story-1"
GARLIC, BRIDGE, FERRY = "Garlic cures dengue in Barbados", "The Demerara bridge has fallen", "The ferry is free in May"


@pytest.fixture
def workspace(tmp_path):
    shutil.copy(REPO_ROOT / "params.yaml", tmp_path)
    (tmp_path / "sources.yaml").touch()
    return Workspace(tmp_path)


def render_page(title, paragraphs, day=1, claims=(), aside=""):
    review = {"@type": "ClaimReview", "reviewRating": {"alternateName": "False"}}
    reviews = [review | {"claimReviewed": claim, "description": f"No proof of {claim[:11]}"} for claim in claims]
    return (
        f'<html><head><meta charset="utf-8"><title>{escape(title)}</title><meta property="og:type" content="article">'
        f'<meta property="article:published_time" content="2021-03-{day:02}T12:00:00Z">'
        f'<script type="application/ld+json">{json.dumps(reviews)}</script></head><body><article><h1>{escape(title)}'
        f"</h1>{''.join(f'<p>{text}</p>' for text in (*paragraphs, FOOTER))}</article><nav>{aside}</nav></body></html>"
    ).encode()


def add_pages(workspace, pages):
    records = (
        serialize_record(Download(url, {"Content-Type": "text/html"}, body), "", "") for url, body in pages.items()
    )
    (workspace / "spool").write_bytes(b"".join(records))
    return Archive(workspace).add_crawled_file("site", workspace / "spool")


def add_table(workspace, content, name="table.csv"):
    content = content.encode() if isinstance(content, str) else content
    return Archive(workspace).add_claims(content, name, False, asdict(ImportOptions()), repr(content)).import_id


def withdraw_target(workspace, target):
    """Writes a tombstone as version 0.4.0 did, and completes it as the next run does."""
    batch = {"format": 1, "decisions": {}, "tombstones": {target: "asked"}}
    write_json(workspace / f"data/reviews/000001-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.json", batch)
    fingerprint_tombstones(workspace)
    return load_reviews(workspace)


def list_withdrawn_urls(workspace):
    matcher = TombstoneMatcher(load_reviews(workspace))
    return {page.urls[0] for _, page in WorkspaceContents(workspace).iter_pages() if matcher.is_page_withdrawn(page)}


def test_tombstone_covers_copies_of_a_story_but_not_other_stories(workspace):
    neighbours = {f"https://news.test/other-{n}": render_page(f"Market news number {n}", OTHER_STORY) for n in (1, 2)}
    add_pages(workspace, {URL: render_page(TITLE, STORY), **neighbours})
    reviews = withdraw_target(workspace, PAGE_TARGET)
    assert "bakery" not in json.dumps(reviews.coverage)
    copies = {
        "https://news.test/2021/moved": render_page(TITLE, STORY, day=9),
        "https://news.test/retitled": render_page("Mice are found in a flour store", STORY, day=9),
        "https://news.test/edited": render_page(TITLE.upper(), (*STORY[:2], *OTHER_STORY), day=9),
        "https://news.test/rewritten": render_page(TITLE, OTHER_STORY),
        "https://new-domain.test/story": render_page(TITLE, STORY[::-1], day=9),
    }
    other_stories = {
        "https://outlet.test/same-headline": render_page(TITLE, OTHER_STORY),
        "https://news.test/recurring-headline": render_page(TITLE, OTHER_STORY, day=20),
        "https://news.test/stock-paragraphs": render_page("A florist loses her licence", STORY[1:]),
        "https://outlet.test/quotation": render_page("Shops react to the inspections", (STORY[0], *OTHER_STORY)),
    }
    add_pages(workspace, copies | other_stories)
    assert list_withdrawn_urls(workspace) == {URL, *copies}


@pytest.mark.parametrize(
    ("content", "expected_count"),
    [
        (f"claim,rating,url\n{FERRY},False,\n{BRIDGE},True,https://c.test/2\n{GARLIC},False,https://c.test/1\n", 2),
        (f"afirmación;veredicto\n{GARLIC.upper()}!;Falso\n{FERRY};Falso\n", 1),
        (f'{{"claim": "{GARLIC}"}}\n{{"claim": "{BRIDGE}"}}\n', 2),
        (f"claim,rating,url\n{GARLIC},False,https://c.test/1\n{BRIDGE},False,https://c.test/2\n", 1),
    ],
    ids=["superset", "without links", "without ratings", "corrected rating"],
)
def test_import_tombstone_covers_later_imports_but_not_the_publisher(workspace, content, expected_count):
    add_pages(workspace, {"https://c.test/1": render_page("A check", OTHER_STORY, claims=[GARLIC])})
    first_id = add_table(
        workspace, f"claim,rating,url\n{GARLIC},False,https://c.test/1\n{BRIDGE},True,https://c.test/2\n"
    )
    withdraw_target(workspace, f"import {first_id}")
    second_id = add_table(workspace, content)
    row_count, hint = count_withdrawn_rows(workspace, [second_id])[second_id]
    assert row_count == expected_count and f"withdraw --undo {second_id}" in hint
    assert not list_withdrawn_urls(workspace)
    assert not plan_archive_edits(WorkspaceContents(workspace), load_reviews(workspace)).records
    add_review_batch(workspace, tombstones={f"import {first_id}": None})
    assert load_reviews(workspace) == Reviews()


@pytest.fixture
def update_tombstones(workspace, monkeypatch):
    """`workspace` is not a Git repository, so the commit is skipped."""
    monkeypatch.setattr(actions, "commit_reviews", lambda *_: None)
    return lambda target, reason: actions.update_tombstones(workspace, [target], reason)


@pytest.mark.parametrize("is_withdrawn_first", [False, True])
def test_later_versions_of_a_corrected_import_keep_its_rows(workspace, update_tombstones, is_withdrawn_first):
    wrong_id = add_table(workspace, f"claim,rating\n{GARLIC},False\n{BRIDGE},True\n")
    if is_withdrawn_first:
        update_tombstones(wrong_id, "wrong verdict")
    corrected_id = add_table(workspace, corrected := f"claim,rating\n{GARLIC},False\n{BRIDGE},False\n")
    update_tombstones(*((corrected_id, None) if is_withdrawn_first else (wrong_id, "wrong verdict")))
    longer_id = add_table(workspace, f"{corrected}{FERRY},False\n")
    stale_id = add_table(workspace, f"claim,rating\n{BRIDGE},True\n{FERRY},False\n")
    counts = count_withdrawn_rows(workspace, [corrected_id, longer_id, stale_id])
    assert [entry.row_count for entry in counts.values()] == [0, 0, 1]


def test_withdrawal_applies_to_answers_while_a_run_holds_the_lock(workspace, update_tombstones):
    add_pages(workspace, {URL: render_page(TITLE, STORY)})
    with ThreadPoolExecutor(1) as executor, workspace.acquire_lock():
        future, deadline = executor.submit(update_tombstones, URL, "asked"), time.monotonic() + 60
        while not (load_current_reviews(workspace).tombstones or future.done()) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert load_current_reviews(workspace).tombstones == {PAGE_TARGET: "asked"}
        assert load_reviews(workspace) == Reviews()
    assert future.result() == {PAGE_TARGET: "asked"}
    assert load_reviews(workspace).coverage[PAGE_TARGET].fingerprints
    update_tombstones(URL, None)
    assert load_current_reviews(workspace) == Reviews()


def test_erasure_drops_pages_and_cuts_teasers_and_single_claims(workspace, tmp_path):
    teaser = f'<a href="/story-1">{escape(TITLE).replace("ñ", "&ntilde;")}</a> {STORY[0]}'
    checks_page = render_page("The week in rumours", OTHER_STORY, claims=[f"¿{GARLIC}?", BRIDGE])
    file = add_pages(
        workspace,
        {
            URL: render_page(TITLE, STORY),
            "https://news.test/other": render_page("Market news", OTHER_STORY, aside=teaser),
            "https://c.test/week": checks_page,
        },
    )
    withdraw_target(workspace, PAGE_TARGET)
    add_review_batch(workspace, tombstones={f"row {compute_claim_id('https://c.test/week', f'¿{GARLIC}?')}": "asked"})
    fingerprint_tombstones(workspace)
    reviews = load_reviews(workspace)
    old_rows = [row for _, page in WorkspaceContents(workspace).iter_pages() for row in page.rows]
    edits = plan_archive_edits(WorkspaceContents(workspace), reviews)
    rewrite_warc(file, tmp_path / "new", edits.records[file])
    (tmp_path / "new").replace(file)
    bodies = b"".join(read_body(file, response.offset) for response in read_responses(file))
    assert not edits.failures and not any(word in bodies for word in (b"Quill", b"mice", b"Garlic"))
    assert [row for _, page in WorkspaceContents(workspace).iter_pages() for row in page.rows] == old_rows[1::2]

    erased = Reviews(
        {}, reviews.tombstones, {key: entry._replace(is_erased=True) for key, entry in reviews.coverage.items()}
    )
    moved_page = Download("https://news.test/moved", {}, render_page(TITLE, STORY))
    assert build_page_redactor(reviews)(moved_page, None) == moved_page
    assert build_page_redactor(erased)(moved_page, None) is None
    body = build_page_redactor(erased)(Download("https://c.test/week", {}, checks_page), None).body
    assert BRIDGE.encode() in body and b"Garlic" not in body


def test_erasure_keeps_an_explanation_that_other_pages_share(workspace):
    # `render_page` derives the explanation from the start of the claim.
    pages = {
        "https://c.test/week": render_page("The week in rumours", STORY, claims=[GARLIC, BRIDGE]),
        "https://c.test/flu": render_page("A remedy for flu", OTHER_STORY, claims=["Garlic cures flu in Grenada"]),
    }
    file = add_pages(workspace, pages)
    reviews = withdraw_target(workspace, f"row {compute_claim_id('https://c.test/week', GARLIC)}")
    edits = plan_archive_edits(WorkspaceContents(workspace), reviews)
    (body,) = edits.records[file].values()
    assert not edits.failures and edits.texts == {GARLIC} and GARLIC.encode() not in body


def test_erasure_from_a_table_stored_by_column_keeps_a_longer_explanation(workspace):
    columns = {"claim": [GARLIC, BRIDGE], "rating": ["False"] * 2, "explanation": ["No proof", "No proof of a fall"]}
    add_table(workspace, json.dumps({name: dict(enumerate(cells)) for name, cells in columns.items()}))
    (entry,) = Archive(workspace).list_imports()
    garlic, _ = parse_import(entry, entry.file.read_bytes())
    edits = plan_archive_edits(WorkspaceContents(workspace), withdraw_target(workspace, f"row {garlic.id}"))
    assert json.loads(edits.files[entry.file])["explanation"] == {"0": "", "1": "No proof of a fall"}


def build_workbook(rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(buffer := BytesIO())
    return buffer.getvalue()


HEADER = ["claim", "rating", "date", "sender", "explanation"]
ROWS = [
    [BRIDGE, "False", "03/04/2021", "Ann", "It still stands"],
    [GARLIC, "False", "25/04/2021", "Zed", "Garlic is only food"],
    [FERRY, "True", "", "Bob", ""],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


@pytest.mark.parametrize(
    "content",
    [
        "".join(",".join(row) + "\r\n" for row in [HEADER, *ROWS]).replace(
            GARLIC, '"Garlic cures\ndengue in Barbados"'
        ),
        "".join("\t".join(row) + "\n" for row in [HEADER, *ROWS]).encode("utf-16"),
        json.dumps({"data": RECORDS}),
        "\n".join(map(json.dumps, RECORDS)),
        build_workbook([HEADER, *ROWS]),
    ],
    ids=["csv", "tsv", "json", "jsonl", "xlsx"],
)
def test_erasure_removes_one_row_of_an_import_and_keeps_the_others(workspace, content):
    add_table(workspace, content)
    (entry,) = Archive(workspace).list_imports()
    bridge, garlic, ferry = parse_import(entry, entry.file.read_bytes())
    edits = plan_archive_edits(WorkspaceContents(workspace), withdraw_target(workspace, f"row {garlic.id}"))
    (new_entry,), new_content = edits.imports, edits.files[entry.file]
    new_claims = parse_import(new_entry, new_content)
    assert [(claim.id, claim.published) for claim in new_claims] == [(bridge.id, bridge.published), (ferry.id, None)]
    if new_content.startswith(b"PK"):
        new_content = repr(list(openpyxl.load_workbook(BytesIO(new_content)).active.values)).encode()
    assert b"Ann" in new_content and b"Zed" not in new_content and b"Garlic" not in new_content


@given(st.from_regex(r"[a-zé]{1,8}( [a-z0-9]{1,8}){0,5}", fullmatch=True), st.sampled_from([None, URL]), st.booleans())
def test_fingerprints_ignore_case_spacing_and_links(text, url, is_import_target):
    stored_hashes = fingerprint_row(RowContent("a", text, url, "first", "False"), is_import_target)
    copy = RowContent("b", f"“{text.upper().replace(' ', '  ')}.”", None, "second", "Falso")
    assert set(stored_hashes) & set(list_row_keys(copy))
    assert not set(stored_hashes) & set(list_row_keys(copy._replace(text=f"not {text}")))
