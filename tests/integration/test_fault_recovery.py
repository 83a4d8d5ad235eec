"""Tests the recovery of the archive from truncated files and failed writes."""

import os
import resource
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.spool import Spool
from caribcheck.crawlers.warc import Download, measure_complete_records, read_responses, serialize_record
from tests.support.faults import truncate_file

RECORDS = [
    serialize_record(Download(f"https://news.test/{repeat_count}", {}, b"A story. " * repeat_count), "", "")
    for repeat_count in (1, 900, 30)
]
ENDS = [0, *accumulate(map(len, RECORDS))]


@given(st.integers(0, ENDS[-1]))
def test_truncated_warc_keeps_complete_records(tmp_path_factory, offset):
    (file := tmp_path_factory.getbasetemp() / "cut.warc.gz").write_bytes(b"".join(RECORDS)[:offset])
    os.truncate(file, valid_length := measure_complete_records(file))
    assert valid_length == max(end for end in ENDS if end <= offset)
    assert len(list(read_responses(file))) == ENDS.index(valid_length)


def test_failed_append_leaves_no_partial_record(tmp_path):
    spool = Spool(tmp_path / "site.spool", Archive(Workspace(tmp_path)), "site")
    spool.append_record(RECORDS[0])
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (ENDS[1] + 50, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            spool.append_record(RECORDS[1])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    spool.append_record(RECORDS[2])
    assert spool.move_to_archive().read_bytes() == RECORDS[0] + RECORDS[2]


@pytest.mark.slow
def test_lost_pages_are_refetched_after_leaving_the_listing(harness, site_factory):
    site = site_factory(article_count=20)
    harness.set_sources(site=site.build_source("feed")).run_crawl()
    initial_numbers = harness.list_article_numbers()
    truncate_file(next(harness.root.glob("data/raw/crawl/site/*")))
    assert (
        "was truncated or corrupt" in harness.run_cli("run", "--only", "fingerprint").stderr
        and harness.list_article_numbers() != initial_numbers
    )
    site.article_count += 60
    harness.run_crawl()
    assert [number for number in harness.list_article_numbers() if number <= 20] == initial_numbers
