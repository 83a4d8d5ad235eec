"""Copies a WARC file without some of its records, or with other bodies. Other records are copied byte for byte."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

from warcio.archiveiterator import WARCIterator
from warcio.warcwriter import WARCWriter

from caribcheck.crawlers.warc import GZIP_MAGIC

_BODY_HEADERS = ("content-encoding", "content-length", "transfer-encoding", "warc-block-digest", "warc-payload-digest")


def rewrite_warc(source: Path, target: Path, bodies: Mapping[int, bytes | None]) -> None:
    """`bodies` has the new decoded body of a record by its offset, or None to drop it with its related records."""
    with source.open("rb") as stream, target.open("wb") as output:
        writer = WARCWriter(output, gzip=stream.peek(2).startswith(GZIP_MAGIC), warc_version="1.1")
        records = _list_records(stream)
        dropped_uris = {uri for offset, uri, _ in records if offset in bodies and bodies[offset] is None}
        end_offsets = [*(offset for offset, _, _ in records[1:]), source.stat().st_size]
        for (offset, uri, is_document), end_offset in zip(records, end_offsets, strict=True):
            stream.seek(offset)
            if (body := bodies.get(offset)) is not None:
                writer.write_record(_replace_body(writer, next(WARCIterator(stream)), body))
            elif offset not in bodies and (is_document or uri not in dropped_uris):
                output.write(stream.read(end_offset - offset))
        # The file stays, because a missing one is reported as lost. An empty file is not a valid WARC.
        if not output.tell():
            writer.write_record(writer.create_warcinfo_record(source.name, {"description": "erased"}))


def _list_records(stream: BinaryIO) -> list[tuple[int, str, bool]]:
    """Returns each record's offset and URI, and whether it is a document rather than a request or metadata."""
    records = WARCIterator(stream)
    return [
        (records.get_record_offset(), record.rec_headers.get_header("WARC-Target-URI", ""), is_document)
        for record in records
        for is_document in [record.rec_type in ("response", "resource")]
    ]


def _replace_body(writer: WARCWriter, record: Any, body: bytes) -> Any:
    for headers in filter(None, (record.rec_headers, record.http_headers)):
        headers.headers = [(name, value) for name, value in headers.headers if name.lower() not in _BODY_HEADERS]
    if record.http_headers:
        record.http_headers.add_header("Content-Length", str(len(body)))
    options = {"warc_headers": record.rec_headers, "http_headers": record.http_headers}
    uri = record.rec_headers.get_header("WARC-Target-URI")
    return writer.create_warc_record(uri, record.rec_type, BytesIO(body), len(body), record.content_type, **options)
