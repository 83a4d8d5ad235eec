import gzip
import io
import json
import zipfile
import zlib

import brotli
import pytest
from backports import zstd
from hypothesis import given
from hypothesis import strategies as st
from warcio.archiveiterator import ArchiveIterator

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive, is_warc, validate_warc
from caribcheck.crawlers.spool import Spool
from caribcheck.crawlers.warc import CLAIM_FRAGMENT, MAX_PAGE_BYTES, read_body, read_responses
from caribcheck.crawlers.wayback_urls import parse_wayback_url
from tests.support.warc_records import RECORDS, build_record


@given(st.binary())
def test_any_body_round_trips(tmp_path_factory, body):
    path = tmp_path_factory.getbasetemp() / "one.warc.gz"
    path.write_bytes(RECORDS[0] + build_record("https://news.test/é", body))
    _, last_response = read_responses(path)
    assert (last_response.url, read_body(path, last_response.offset)) == ("https://news.test/é", body)
    assert b"Set-Cookie" not in gzip.decompress(RECORDS[0])


@pytest.mark.parametrize("encode_record", [bytes, gzip.decompress])
def test_truncated_warc_is_rejected(tmp_path, encode_record):
    first_record, second_record = map(encode_record, RECORDS[:2])
    # The last bytes of a record are only its terminator.
    for length in range(1, len(second_record) - 12):
        (tmp_path / "cut").write_bytes(first_record + second_record[:length])
        with pytest.raises(CaribcheckError):
            list(read_responses(tmp_path / "cut"))


@given(st.integers(0, len(b"".join(RECORDS))))
def test_truncated_spool_keeps_complete_records(tmp_path_factory, length):
    root = tmp_path_factory.mktemp("spool")
    archive = Archive(Workspace(root))
    (root / "spool").write_bytes(b"".join(RECORDS)[:length])
    Spool(root / "spool", archive, "news")
    complete_count = sum(len(b"".join(RECORDS[: count + 1])) <= length for count in range(3))
    assert b"".join(file.read_bytes() for file in archive.list_crawled_files("news")) == b"".join(
        RECORDS[:complete_count]
    )


def write_response(path, headers, body, url="https://news.test/1"):
    block = f"HTTP/1.1 200 OK\r\n{headers}\r\n\r\n".encode() + body
    fields = f"WARC-Type: response\r\nWARC-Target-URI: {url}\r\nContent-Length: {len(block)}"
    path.write_bytes(f"WARC/1.0\r\n{fields}\r\n\r\n".encode() + block + b"\r\n\r\n")
    return path


ENCODERS = {
    "br": lambda body: brotli.compress(body, quality=1),
    "zstd": zstd.compress,
    "x-gzip": gzip.compress,
    "deflate": zlib.compress,
    "gzip, ZSTD": lambda body: zstd.compress(gzip.compress(body)),
}


@pytest.mark.parametrize("encoding", ENCODERS)
def test_content_encoding_is_decoded_up_to_the_size_limit(tmp_path, encoding):
    body, header, path = b"<p>A story.</p>" * 50, f"Content-Encoding: {encoding}", tmp_path / "page.warc"
    encoded = ENCODERS[encoding](body)
    chunked = b"%x\r\n%b\r\n0\r\n\r\n" % (len(encoded), encoded)
    # The last was stored decoded, under its original header.
    for headers, content in ((header, encoded), (f"{header}\r\nTransfer-Encoding: chunked", chunked), (header, body)):
        assert read_body(write_response(path, headers, content), 0) == body
    (response,) = read_responses(write_response(path, header, ENCODERS[encoding](bytes(2 * MAX_PAGE_BYTES))))
    assert response.size == MAX_PAGE_BYTES + 1


def test_api_record_is_a_resource_and_raises_the_archive_format(tmp_path):
    url, archive = f"https://news.test/1{CLAIM_FRAGMENT}a", Archive(Workspace(tmp_path))
    (tmp_path / "new").write_bytes(record := build_record(url, b"{}"))
    stored_record = next(ArchiveIterator(io.BytesIO(record), check_digests="raise"))
    assert (stored_record.rec_type, stored_record.raw_stream.read()) == ("resource", b"{}")
    for file in (write_response(tmp_path / "old", "Content-Type: application/json", b"{}", url), tmp_path / "new"):
        archive.add_crawled_file("news", file)
    captures = [(page.response.url, page.response.content_type, page.read_body()) for page in archive.iter_captures()]
    assert captures == [(url, "application/json", b"{}")] * 2
    assert json.loads((tmp_path / "data/raw/format.json").read_text()) == {"format": 2}


def write_wacz(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in (members | {"datapackage.json": b"{}"}).items():
            package.writestr(name, content)
    return path


@pytest.mark.parametrize("last_record", [RECORDS[2], gzip.decompress(RECORDS[2])], ids=["gzip", "mixed"])
def test_wacz_is_imported_as_one_warc(tmp_path, last_record):
    members = {"archive/a.warc.gz": RECORDS[0] + RECORDS[1], "archive/b.warc": last_record}
    path, archive = write_wacz(tmp_path / "crawl.zip", members), Archive(Workspace(tmp_path))
    assert is_warc(path) and validate_warc(path, False) == 3
    assert [archive.add_warc(path, False).is_new for _ in range(2)] == [True, False]
    assert [page.response.url for page in archive.iter_captures()] == [f"https://news.test/{n}" for n in range(3)]


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({}, "no WARC file"),
        ({"archive/a.warc.gz": RECORDS[0][:200]}, "crawl.wacz is truncated"),
        ({"archive/a.warc": bytes(10**6)}, "expands to more than"),
    ],
)
def test_invalid_wacz_is_rejected(tmp_path, members, message):
    with pytest.raises(CaribcheckError, match=message):
        validate_warc(write_wacz(tmp_path / "crawl.wacz", members), False)


@pytest.mark.parametrize(
    "url",
    [
        "https://web.archive.org/web/20210406120000/http://news.test/a?b=c",
        "http://web.archive.org/web/20210406120000if_/http:/news.test/a?b=c",
        "web.archive.org/web/2021/news.test/a?b=c",
        "https://web.archive.org/web/http://news.test/a?b=c",
        "https://web.archive.org/web/20210406/http%3A%2F%2Fnews.test%2Fa%3Fb%3Dc",
        "https://web.archive.org/web/2022/https://web.archive.org/web/2021id_/http://news.test/a?b=c",
        "https://wayback.archive-it.org/4887/20210406120000/http://news.test/a?b=c",
        "https://library.test/wayback/20210406120000mp_/http://news.test/a?b=c",
    ],
)
def test_wayback_url_gives_original_url(url):
    assert parse_wayback_url(url).original_url == "http://news.test/a?b=c"


@pytest.mark.parametrize(
    "url", ["https://news.test/web/20210406120000/a.html", "https://news.test/?to=/20210406120000/http://a.test/"]
)
def test_other_url_is_unchanged(url):
    assert parse_wayback_url(url) == (url, None)


@pytest.mark.slow
def test_import_is_atomic_and_idempotent(harness, tmp_path):
    files = {
        "good.warc.gz": b"".join(RECORDS),
        "cut.warc.gz": RECORDS[0][:200],
        "table.csv": b"claim,verdict\n",
        "empty": b"",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for invalid_name in ("cut.warc.gz", "table.csv", "empty", "absent.warc"):
        assert invalid_name in harness.expect_error("import", tmp_path / "good.warc.gz", tmp_path / invalid_name)
    assert not list(harness.root.glob("data/raw/*"))
    assert [harness.run_json("import", tmp_path / "good.warc.gz")[0]["added"] for _ in range(2)] == [True, False]
    assert len(list(harness.root.glob("data/raw/imports/*.warc.gz"))) == 1
