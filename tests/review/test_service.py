"""Single review decisions, concurrent with other reviewers and with pipeline runs."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import Decision, add_review_batch, load_reviews
from caribcheck.core.records.schema import ReviewReason, write_records
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.review.pending import flush_pending_decisions, read_pending_decisions
from caribcheck.review.queue import ORPHANED
from caribcheck.review.rows import RequestError
from caribcheck.review.service import (
    DecisionConflictError,
    Entry,
    RowNotFoundError,
    enqueue_decision,
    get_case,
    get_next_row_id,
    get_queue_page,
    record_decision,
)
from tests.support.synthetic_items import HOAX, OUTLET, make_item, make_pool

DENIAL, CLAIM = "Ministry denies plan to close schools in Jamaica", "Schools in Jamaica will close"
ITEMS = [
    make_item(DENIAL, "1", **OUTLET),
    make_item(HOAX, "2", rating="Three coconuts"),
    make_item(HOAX, "3", rating="False"),
    make_item("Fares rise in Aruba", "4", **OUTLET),
]
FIRST_ID, SECOND_ID, DUPLICATE_ID, LABELLED_ID = (item.id for item in ITEMS)


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    return make_pool(tmp_path_factory.mktemp("pool"), *ITEMS)


@pytest.fixture
def workspace(tmp_path, pool):
    write_records(pool, tmp_path / POOL_CLAIMS)
    return Workspace(tmp_path)


def test_decision_dequeues_row_and_undo_requeues_it(workspace):
    queue = get_queue_page(workspace)
    assert [case.id for case in queue.cases] == [FIRST_ID, SECOND_ID]
    assert queue.reasons == {ReviewReason.DEBUNK: 1, ReviewReason.RATING: 1}
    assert [row.id for row in queue.cases[1].duplicates] == [DUPLICATE_ID]
    assert [get_next_row_id(workspace, row_id) for row_id in (FIRST_ID, SECOND_ID, LABELLED_ID)] == [
        SECOND_ID,
        FIRST_ID,
        FIRST_ID,
    ]

    decision = enqueue_decision(workspace, Entry(key=queue.cases[0].key, decision="Falso", claim=CLAIM))
    assert (decision.verdict, decision.claim) == ("false", CLAIM) and get_case(workspace, FIRST_ID).decided == decision
    assert get_queue_page(workspace).total == 1 and get_next_row_id(workspace, SECOND_ID) is None
    flush_pending_decisions(workspace)
    assert enqueue_decision(workspace, Entry(key=FIRST_ID, decision="undo", replaces=decision.revision)) is None
    assert get_queue_page(workspace, per_page=1, page=2).cases[0].id == SECOND_ID
    flush_pending_decisions(workspace)
    assert not load_reviews(workspace).decisions and not read_pending_decisions(workspace)


def test_single_decision_is_validated_like_sheet_row(workspace):
    with pytest.raises(RequestError, match="may not be the claim"):
        enqueue_decision(workspace, Entry(key=FIRST_ID, decision="false"))
    with pytest.raises(RowNotFoundError):
        get_case(workspace, "a" * 16)
    assert not read_pending_decisions(workspace)


def test_concurrent_decisions_accept_one_and_reject_the_rest(workspace):
    def submit_decision(row_id, note):
        try:
            return enqueue_decision(workspace, Entry(key=row_id, decision="true", note=note))
        except DecisionConflictError:
            return None

    with ThreadPoolExecutor(8) as executor:
        *concurrent_results, other_decision = executor.map(submit_decision, [SECOND_ID] * 7 + [LABELLED_ID], "abcdefgh")
    (accepted_decision,) = filter(None, concurrent_results)
    # Resubmitting the same decision, as with a double click, is not a conflict.
    assert submit_decision(SECOND_ID, accepted_decision.note) == accepted_decision
    flush_pending_decisions(workspace)
    assert submit_decision(SECOND_ID, "late") is None
    assert {row_id: decision.note for row_id, decision in load_reviews(workspace).decisions.items()} == {
        SECOND_ID: accepted_decision.note,
        LABELLED_ID: other_decision.note,
    }
    assert (
        enqueue_decision(workspace, Entry(key=SECOND_ID, decision="false", replaces=accepted_decision.revision)).verdict
        == "false"
    )


def test_orphans_can_be_undone_and_withdrawn_rows_are_not_shown(workspace):
    add_review_batch(
        workspace, {"a" * 16: Decision("false", CLAIM, "0" * 8 + "-00000000" * 2)}, {f"row {DUPLICATE_ID}": "asked"}
    )
    orphan, _, second_case = get_queue_page(workspace).cases
    assert (orphan.why, orphan.text, orphan.row, second_case.duplicates) == (ORPHANED, CLAIM, None, [])
    enqueue_decision(workspace, Entry(key=orphan.key, decision="undo", replaces=orphan.decided.revision))
    assert get_queue_page(workspace).total == 2
    with pytest.raises(RowNotFoundError):
        get_case(workspace, DUPLICATE_ID)


def test_queue_is_readable_while_run_rewrites_records(workspace):
    workspace.get_stage_dir("dedupe").mkdir(parents=True)
    workspace.get_records_path("dedupe").write_bytes((workspace / POOL_CLAIMS).read_bytes()[:200])
    assert get_queue_page(workspace).total == 2


def test_reviews_must_be_pulled_first_and_can_be_read_during_a_push(workspace):
    (workspace / "data/reviews.dvc").write_text("outs: [{nfiles: 1}]")
    with pytest.raises(CaribcheckError, match="dvc pull"):
        enqueue_decision(workspace, Entry(key=SECOND_ID, decision="true"))
    add_review_batch(workspace, tombstones={f"row {FIRST_ID}": "asked"})
    (workspace / "data/reviews.dvc").write_text("")
    assert get_queue_page(workspace).total == 1


def test_decision_on_a_withdrawn_row_is_not_shown(workspace):
    enqueue_decision(workspace, Entry(key=FIRST_ID, decision="false", claim=CLAIM))
    add_review_batch(workspace, tombstones={f"row {FIRST_ID}": "asked"})
    with pytest.raises(CaribcheckError, match="there is no row"):
        get_case(workspace, FIRST_ID)


def test_record_decision_also_commits_pending_decisions(harness, pool):
    write_records(pool, harness.root / POOL_CLAIMS)
    workspace = Workspace(harness.root)
    enqueue_decision(workspace, Entry(key=SECOND_ID, decision="none"))
    assert record_decision(workspace, FIRST_ID, "false", claim=CLAIM).claim == CLAIM
    assert set(load_reviews(workspace).decisions) == {FIRST_ID, SECOND_ID}
    assert harness.run_git("log", "-1", "--format=%s") == "Record reviewers' decisions"
    assert harness.run_git("status", "--porcelain", "data") == ""
    assert any(CLAIM in file.read_text() for file in harness.root.glob("storage/private/files/md5/*/*"))
