"""Reads and writes WARC files."""

import hashlib
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from isal import isal_zlib
from urllib3.exceptions import DecodeError
from urllib3.response import HTTPResponse
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParserException
from warcio.warcwriter import WARCWriter

from caribcheck.core.errors import CorruptFileError
from caribcheck.core.text.urls import get_page_key
from caribcheck.crawlers.wayback_urls import parse_wayback_url

GZIP_MAGIC = b"\x1f\x8b"
MAX_PAGE_BYTES = 10 * 2**20
# The link that led to a page, and its change token. The crawl state can be rebuilt from these headers.
_LINK_HEADER, _CHANGE_TOKEN_HEADER = "Caribcheck-Link", "Caribcheck-Stamp"
# The body is stored complete and decoded. Cookies are dropped for privacy.
_DROPPED_HEADERS = {"content-encoding", "content-length", "transfer-encoding", "set-cookie"}
# The prefix of the URL fragment that distinguishes the claims of one page, which an API returns separately.
CLAIM_FRAGMENT = "#claim-"


class Download(NamedTuple):
    url: str
    headers: Mapping[str, str]
    body: bytes
    # The capture time in a web archive. If None, the record gets the current time.
    captured: datetime | None = None


class Response(NamedTuple):
    """One response or resource record, without its body."""

    # For a page replayed by a web archive, the original URL.
    url: str
    # The WARC-Date, which comes from the crawler's clock.
    fetched: str
    # None for a resource record, which has no HTTP response.
    status: str | None
    content_type: str
    size: int
    digest: str
    link: str
    change_token: str
    offset: int
    # The Date header, which comes from the server's clock.
    served: str = ""
    # For a page replayed by a web archive, the time at which that archive captured it.
    memento_time: str = ""
    # The replay URL, if the record has one as its target.
    replay_url: str = ""


def hash_body(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()[:32]


def get_record_key(url: str) -> str:
    """Returns the key that all versions of a page or claim record share."""
    return get_page_key(url) + "".join(url.partition(CLAIM_FRAGMENT)[1:])


def read_responses(path: Path) -> Iterator[Response]:
    try:
        with path.open("rb") as stream:
            records = WARCIterator(stream)
            for record in records:
                body = _read_record_body(record)
                offset = records.get_record_offset()  # This reads the record to its end.
                if not record.rec_headers.get_header("Content-Length") or record.raw_stream.tell() < record.length:
                    raise CorruptFileError(f"{path} is truncated: the record at byte {offset} is incomplete")
                if _has_document(record):
                    yield _build_response(record, body, offset)
            # warcio stops silently at a truncation in a record's headers or in its gzip member.
            is_truncated = records.offset < path.stat().st_size
    except (ArchiveLoadFailed, StatusAndHeadersParserException, AttributeError, zlib.error) as error:
        is_single_stream = "non-chunked" in str(error)  # warcio has no class for it. Only the message depends on this.
        cause = "it is a single gzip stream; gunzip it" if is_single_stream else "it is corrupt or not a WARC"
        raise CorruptFileError(f"cannot read {path}: {cause}") from error
    if is_truncated:
        raise CorruptFileError(f"{path} is truncated: its last record is incomplete")


def measure_complete_records(path: Path) -> int:
    """Returns the byte length of the `serialize_record` records in `path` before the first truncated or corrupt one."""
    valid_length = 0
    with path.open("rb") as stream, suppress(zlib.error):
        decompressor = zlib.decompressobj(wbits=31)
        while chunk := stream.read(2**16):
            decompressor.decompress(chunk)
            if decompressor.eof:
                valid_length = stream.seek(-len(decompressor.unused_data), os.SEEK_CUR)
                decompressor = zlib.decompressobj(wbits=31)
    return valid_length


def read_body(path: Path, offset: int) -> bytes:
    with path.open("rb") as stream:
        stream.seek(offset)
        return _read_record_body(next(WARCIterator(stream)))


def serialize_record(page: Download, link_key: str, change_token: str) -> bytes:
    """Returns `page` as a WARC record in one gzip member."""
    fields = {_LINK_HEADER: quote(link_key), _CHANGE_TOKEN_HEADER: change_token}
    if page.captured:
        fields["WARC-Date"] = f"{page.captured:%Y-%m-%dT%H:%M:%SZ}"
    options: dict[str, Any] = {"warc_headers_dict": fields}
    if CLAIM_FRAGMENT in page.url:
        # A claim is one part of an API's response. WARC 1.1 stores content without its protocol response as a resource.
        record_type, options["warc_content_type"] = "resource", "application/json"
    else:
        headers = [(name, value) for name, value in page.headers.items() if name.lower() not in _DROPPED_HEADERS]
        headers.append(("Content-Length", str(len(page.body))))
        record_type, options["http_headers"] = "response", StatusAndHeaders("200 OK", headers, "HTTP/1.1")
    buffer = BytesIO()
    writer = WARCWriter(buffer, gzip=False, warc_version="1.1")
    writer.write_record(writer.create_warc_record(page.url, record_type, BytesIO(page.body), len(page.body), **options))
    # Eight times as fast as zlib, with files an eighth larger. With zlib, compression is 40% of a crawl's work.
    return isal_zlib.compress(buffer.getvalue(), level=2, wbits=31)


def _has_document(record: Any) -> bool:
    """Crawlers also store logs and screenshots as resources, under other URI schemes."""
    if record.rec_type == "resource":
        return bool(record.rec_headers.get_header("WARC-Target-URI", "").startswith(("http://", "https://")))
    return record.rec_type == "response" and bool(record.http_headers)


def _build_response(record: Any, body: bytes, offset: int) -> Response:
    warc_headers, is_resource = record.rec_headers, record.rec_type == "resource"
    content_headers = warc_headers if is_resource else record.http_headers
    target_url = warc_headers.get_header("WARC-Target-URI", "")
    url, captured_at = parse_wayback_url(target_url)
    return Response(
        url=url,
        fetched=warc_headers.get_header("WARC-Date", ""),
        status=None if is_resource else content_headers.get_statuscode(),
        content_type=content_headers.get_header("Content-Type", ""),
        size=len(body),
        digest=hash_body(body),
        link=unquote(warc_headers.get_header(_LINK_HEADER, "")),
        change_token=warc_headers.get_header(_CHANGE_TOKEN_HEADER, ""),
        offset=offset,
        served=content_headers.get_header("Date", ""),
        memento_time=content_headers.get_header("Memento-Datetime", captured_at.isoformat() if captured_at else ""),
        replay_url="" if url == target_url else target_url,
    )


def _read_record_body(record: Any) -> bytes:
    """Returns at most `MAX_PAGE_BYTES` + 1 decoded bytes, which is enough to detect an oversized page."""
    stream, headers = record.raw_stream, record.http_headers
    if headers and "chunked" in headers.get_header("Transfer-Encoding", "").lower():
        stream = ChunkedDataReader(stream)
    body = bytes(stream.read(MAX_PAGE_BYTES + 1))
    if not (headers and (encoding := headers.get_header("Content-Encoding"))) or len(body) > MAX_PAGE_BYTES:
        return body
    # warcio's own decoders lack zstd, and decompress a whole block regardless of the requested size.
    response = HTTPResponse(BytesIO(body), {"Content-Encoding": encoding}, preload_content=False)
    # Some crawlers store the decoded body under the original headers.
    with suppress(DecodeError):
        return response.read(MAX_PAGE_BYTES + 1, decode_content=True) or body
    return body
