"""The append-only archive in data/raw: `crawl/SOURCE/*.warc.gz`, and imported files with metadata in `imports`."""

import hashlib
import heapq
import re
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.item_cache import ItemCache
from caribcheck.core.atomic_io import create_directory, flush_paths, read_json, write_atomically, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.format_versions import record_archive_format
from caribcheck.core.parallel import map_parallel
from caribcheck.core.text.urls import is_sample_url, normalize_url
from caribcheck.core.workspace import RAW, SCRATCH, Workspace
from caribcheck.crawlers.wacz import is_wacz, unpack_to_warc
from caribcheck.crawlers.warc import GZIP_MAGIC, Response, get_record_key, read_body, read_responses

# A crawled file's name has its sequence number in the whole archive, and the time. Format 1 has only the time, which
# sorts before any "n".
_CRAWLED_NAME = re.compile(r"(?:n(?P<sequence>\d+)-)?(?P<time>\d{8}T\d{9})?")
# Distinguishes a stored table or ClaimReview file, which may be JSON, from its JSON metadata file.
_CLAIMS_MARKER = ".claims"
_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json", ".jsonl")


class Import(NamedTuple):
    import_id: str
    file: Path
    # The original file name.
    name: str
    redistribute: bool = False
    imported: str = ""
    # For a claim file: the parsing options, and the digest of its rows.
    options: Mapping[str, Any] = {}
    rows: str = ""
    # The version of the rule that derives row ids. Files imported in archive format 1 have 1.
    id_version: int = 1

    @property
    def is_claim_file(self) -> bool:
        return ".warc" not in self.file.name


class AddResult(NamedTuple):
    import_id: str
    is_new: bool
    # True if the file was already imported with different options.
    has_changed: bool


class Capture(NamedTuple):
    response: Response
    file: Path
    # The source that crawled it; None for an import.
    crawled_by: str | None
    redistribute: bool
    # The time of the import. Empty for a crawl.
    imported: str = ""

    @property
    def is_sequenced(self) -> bool:
        """Whether its position in the archive is independent of the clock."""
        return bool(self.crawled_by and _parse_crawled_name(self.file.name)[0])

    @property
    def import_id(self) -> str | None:
        return None if self.crawled_by else _get_import_id(self.file)

    def read_body(self) -> bytes:
        return read_body(self.file, self.response.offset)


class Archive:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._root = workspace, workspace / RAW
        self._temporary_dir = workspace / SCRATCH
        self._index_cache = ItemCache(workspace.get_cache_path("archive"), hash_module_code("caribcheck.crawlers.warc"))

    def iter_captures(self, excluded_import_ids: Collection[str] = ()) -> Iterator[Capture]:
        """Yields every archived response in archive order, except those of the imports in `excluded_import_ids`."""
        crawled_files = sorted(self._root.glob("crawl/*/*.warc*"), key=lambda file: (file.name, file))
        crawls = ((_parse_crawled_name(file.name)[1], file, file.parent.name, True, "") for file in crawled_files)
        imports = (
            (re.sub("[-:.]", "", entry.imported), entry.file, None, entry.redistribute, entry.imported)
            for entry in self.list_imports(excluded_import_ids)
            if not entry.is_claim_file
        )
        # The clock only interleaves the two sequences. Each keeps its own order.
        entries = [entry[1:] for entry in heapq.merge(crawls, imports, key=lambda entry: entry[0])]
        for entry, index in zip(entries, self._load_indexes([entry[0] for entry in entries]), strict=True):
            yield from (Capture(Response(*fields), *entry) for fields in index)

    def iter_crawled_captures(self, source: str) -> Iterator[Capture]:
        files = self.list_crawled_files(source)
        for file, index in zip(files, self._load_indexes(files), strict=True):
            yield from (Capture(Response(*fields), file, source, True) for fields in index)

    def list_claim_files(self, excluded_import_ids: Collection[str] = ()) -> list[Import]:
        return [entry for entry in self.list_imports(excluded_import_ids) if entry.is_claim_file]

    def list_imports(self, excluded_import_ids: Collection[str] = ()) -> list[Import]:
        """Returns the imports, oldest first. A WARC file copied into data/raw manually counts as an import."""
        crawl_dir = self._root / "crawl"
        warc_files = (file for file in self._root.rglob("*.warc*") if file.parent.parent != crawl_dir)
        files = [*warc_files, *self._root.glob(f"imports/*{_CLAIMS_MARKER}*")]
        entries = (entry for entry in map(_read_import, files) if entry.import_id not in excluded_import_ids)
        return sorted(entries, key=lambda entry: (entry.imported, entry.file))

    def list_crawled_files(self, source: str) -> list[Path]:
        """Returns the WARC files of `source`, oldest first."""
        return sorted((self._root / "crawl" / source).glob("*.warc.gz"))

    def list_latest_captures(self, source: str, max_count: int) -> list[Capture]:
        """Returns the latest capture of up to `count` pages: the first records of the newest files, in crawl order."""
        captures: dict[str, Capture] = {}
        for file in reversed(self.list_crawled_files(source)):
            for response in read_responses(file):
                captures.setdefault(get_record_key(response.url), Capture(response, file, source, True))
                if len(captures) == max_count:
                    return list(captures.values())
        return list(captures.values())

    def add_crawled_file(self, source: str, file: Path) -> Path:
        record_archive_format(self._workspace)
        # Concurrent crawls of different sources may take the same number.
        sequence = 1 + max((_parse_crawled_name(file.name)[0] for file in self._root.glob("crawl/*/n*")), default=0)
        target = self._root / "crawl" / source / f"n{sequence:09}-{datetime.now(UTC):%Y%m%dT%H%M%S%fZ}.warc.gz"
        create_directory(target.parent)
        shutil.move(file, target)
        flush_paths([target.parent])
        return target

    def add_warc(self, path: Path, redistribute: bool) -> AddResult:
        """Adds a WARC file, or the WARC files of a WACZ as one."""
        with unpack_to_warc(path) as warc_path:
            with warc_path.open("rb") as stream:
                suffix = ".warc.gz" if stream.peek(2).startswith(GZIP_MAGIC) else ".warc"
            target = self._root / "imports" / (_hash_file(warc_path) + suffix)
            is_new = not target.exists() or is_corrupt_import(target)
            has_changed = self._update_metadata(target, path.name, redistribute=redistribute) and not is_new
            if is_new:
                with write_atomically(target, self._temporary_dir) as temporary_path:
                    shutil.copyfile(warc_path, temporary_path)
        return AddResult(_get_import_id(target), is_new, has_changed)

    def add_claims(
        self, content: bytes, name: str, redistribute: bool, options: dict[str, Any], rows_digest: str
    ) -> AddResult:
        """Adds a claim file. If `rows_digest` matches an earlier import, as after a re-save, reuses that import."""
        import_id, claim_files = hashlib.sha256(content).hexdigest()[:16], self.list_claim_files()
        settings = {"redistribute": redistribute, "options": options, "rows": rows_digest}
        if duplicate := next((entry for entry in claim_files if entry.import_id == import_id), None):
            if is_corrupt_import(duplicate.file):
                self._write_file(duplicate.file, content)
            return AddResult(import_id, False, self._update_metadata(duplicate.file, name, **settings))
        if duplicate := next((entry for entry in claim_files if entry.rows == rows_digest), None):
            has_changed = self._update_metadata(duplicate.file, name, redistribute=redistribute)
            return AddResult(duplicate.import_id, False, has_changed)
        suffix = Path(name).suffix.lower()
        target = self._root / "imports" / f"{import_id}{_CLAIMS_MARKER}{suffix if suffix in _SUFFIXES else ''}"
        # Write the metadata first: without its options, the file could be parsed incorrectly.
        self._update_metadata(target, name, **settings)
        self._write_file(target, content)
        return AddResult(import_id, True, False)

    def _write_file(self, path: Path, content: bytes) -> None:
        with write_atomically(path, self._temporary_dir) as temporary_path:
            temporary_path.write_bytes(content)

    def _update_metadata(self, file: Path, name: str, **settings: Any) -> bool:
        """Returns True if `settings` changed. Keeps the original name, and makes the import the latest."""
        path = _get_metadata_path(file)
        # Metadata without its file is left by an interrupted import.
        metadata = read_json(path) if file.exists() else {}
        new_metadata = (metadata or {"name": name, "id_version": 2}) | settings
        has_changed = new_metadata != metadata
        if not metadata or self.list_imports()[-1].file != file:
            new_metadata["imported"] = self._get_next_import_time()
        if new_metadata != metadata:
            write_json(path, new_metadata, self._temporary_dir)
        return has_changed

    def _get_next_import_time(self) -> str:
        """Returns a strictly increasing time even if the clock is set back: import order resolves verdict conflicts."""
        last_times = [datetime.fromisoformat(entry.imported) for entry in self.list_imports()[-1:] if entry.imported]
        import_time = max([datetime.now(UTC), *(entry + timedelta(milliseconds=1) for entry in last_times)])
        return import_time.isoformat(timespec="milliseconds")

    def _load_indexes(self, files: Sequence[Path]) -> Iterator[list[Any]]:
        """Yields the cached response index of each file. A change of size or modification time rebuilds it."""
        stats = [(file.relative_to(self._root), file.stat()) for file in files]
        files_by_key = {f"{path} {stat.st_size} {stat.st_mtime_ns}": self._root / path for path, stat in stats}

        def build_indexes(keys: list[str]) -> Iterator[tuple[str, list[Response]]]:
            indexes = map_parallel(lambda key: list(read_responses(files_by_key[key])), keys, "indexing the archive")
            return zip(keys, indexes, strict=True)

        cached_indexes = self._index_cache.get_or_compute(list(files_by_key), build_indexes)
        return (cached_indexes.pop(key) for key in files_by_key)


def _parse_crawled_name(name: str) -> tuple[int, str]:
    """Returns the sequence number, or 0, and the time to the millisecond, or an empty string."""
    match = _CRAWLED_NAME.match(name)
    return (int(match["sequence"] or 0), match["time"] or "") if match else (0, "")


def is_corrupt_import(file: Path) -> bool:
    """Compares the content hash with the file name. Returns False for metadata files and manually added files."""
    is_named_by_hash = re.fullmatch("[0-9a-f]{16}", _get_import_id(file)) and file != _get_metadata_path(file)
    return bool(is_named_by_hash) and _hash_file(file) != _get_import_id(file)


def _hash_file(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:16]


def _read_import(file: Path) -> Import:
    return Import(_get_import_id(file), file, file.name)._replace(**read_json(_get_metadata_path(file)))


def _get_import_id(file: Path) -> str:
    return file.name.split(".")[0]


def _get_metadata_path(file: Path) -> Path:
    return file.with_name(f"{_get_import_id(file)}.json")


def is_warc(path: Path) -> bool:
    """Returns whether `path` is a WARC file or a WACZ."""
    # A pipe can be read only once.
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(5).startswith((GZIP_MAGIC, b"WARC/")) or path.suffix.lower() == ".warc" or is_wacz(path)


def validate_warc(path: Path, is_sample: bool) -> int:
    """Returns the number of responses in `path`. Raises `CaribcheckError` if it cannot be imported."""
    with unpack_to_warc(path) as warc_path:
        urls = [normalize_url(response.url) for response in read_responses(warc_path)]
    if not urls:
        raise CaribcheckError(f"{path} contains no HTTP responses")
    if invalid_url := next((url for url in urls if url and is_sample_url(url) != is_sample), None):
        rule = "a sample workspace accepts no real pages" if is_sample else "a real corpus accepts no sample pages"
        raise CaribcheckError(f"{path} contains {invalid_url}: {rule}")
    return len(urls)
