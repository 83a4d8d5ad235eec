"""Converts imported claim files into items, one per claim across all files."""

import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.row_cache import Row, RowCache, hash_rows
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.parallel import map_parallel
from caribcheck.core.records.schema import Item
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.text.urls import extract_url, format_section, get_host, is_sample_url
from caribcheck.crawlers.archive import Import
from caribcheck.crawlers.registry import find_source_for_url
from caribcheck.crawlers.source import Source
from caribcheck.nlp.dates import parse_date
from caribcheck.nlp.territories import get_territory_codes
from caribcheck.transforms.extract.imports.claim_files import ImportedClaim, ImportOptions, read_claim_file
from caribcheck.transforms.extract.imports.identity import ID_VERSION
from caribcheck.transforms.extract.imports.precedence import ImportedRow, resolve_imported_rows

_LANGUAGES = {
    "en": "en|eng|english|ingles|anglais",
    "es": "es|spa|spanish|espanol|espagnol",
    "fr": "fr|fra|fre|french|frances|francais",
    "nl": "nl|nld|dutch|nederlands|neerlandes|neerlandais",
    "ht": "ht|hat|haitian|kreyol|criollo haitiano|creole haitien",
    "pap": "pap|papiament[ou]",
    "jam": "jam|jamaican|patois|patwa",
    "gcf": "gcf|antillean",
}


def merge_imported_items(
    files: Sequence[Import],
    page_items: Sequence[Item],
    warc_times: Mapping[str | None, str],
    sources: Mapping[str, Source],
    sample_mode: bool,
    stats: StageStats,
    row_cache: RowCache,
    config_key: str,
    is_withdrawn: Callable[[Item], bool] = lambda item: False,
) -> list[Item]:
    """Returns `page_items`, which come from WARCs, merged with the rows of the claim `files`.

    `warc_times` has the time of each imported WARC by import id. `config_key` encodes `sources` and `sample_mode`.
    """
    warc_items = [item for item in page_items if item.origin == "import" and not is_withdrawn(item)]
    rows = [ImportedRow(item, warc_times.get(item.import_id, "")) for item in warc_items]
    for row in _read_files(files, sources, sample_mode, stats, row_cache, config_key):
        if is_withdrawn(row.item):
            stats.reject_items("withdrawn", row.location)
        else:
            rows.append(row)
    resolved_rows = resolve_imported_rows(sorted(rows, key=lambda row: row.imported), stats)
    file_items = [row.item for row in resolved_rows if row.location]
    stats.kept += len(file_items)
    stats.add_note("rows of imported files", len(file_items))
    # All copies of a claim in the winning WARC remain, so that the dedupe stage finds those that disagree.
    visibility = {(item.id, item.import_id): item.redistribute for item, _, location in resolved_rows if not location}
    return [
        *(item for item in page_items if item.origin != "import"),
        *(
            replace(item, redistribute=visibility[key])
            for item in warc_items
            if (key := (item.id, item.import_id)) in visibility
        ),
        *file_items,
    ]


def _read_files(
    files: Sequence[Import],
    sources: Mapping[str, Source],
    sample_mode: bool,
    stats: StageStats,
    row_cache: RowCache,
    config_key: str,
) -> Iterator[ImportedRow]:
    get_source = cache(lambda host: find_source_for_url(f"https://{host}/", sources.values()))

    def parse_file(index: int) -> list[Row]:
        return [(json.dumps(list(_iter_rows(files[index], get_source, sample_mode))),)]

    keys = hash_rows((file._replace(file=Path(file.file.name)), zlib.crc32(file.file.read_bytes())) for file in files)
    version = f"{hash_module_code(__name__)} {config_key}"
    results = row_cache.get_or_compute_rows("reading-imports", keys, partial(map_parallel, parse_file), version)
    # A claim keeps the id that an earlier version gave it, because decisions and tombstones refer to that id.
    earlier_ids: dict[str, str] = {}
    for file, (rows,) in sorted(zip(files, results, strict=True), key=lambda pair: pair[0].id_version):
        for location, result in json.loads(rows):
            if isinstance(result, str):
                stats.reject_items(result, location)
                continue
            fields, current_id = result
            if file.id_version < ID_VERSION:
                earlier_ids.setdefault(current_id, fields["id"])
            else:
                fields["id"] = earlier_ids.get(current_id, current_id)
            yield ImportedRow(Item.from_json(fields), file.imported, location)


def has_sample_mismatch(claim: ImportedClaim, sample_mode: bool) -> bool:
    """Returns whether `claim` is a sample row in a real workspace or the reverse, judged by its URL."""
    return is_sample_url(claim.url or "") != sample_mode


def _iter_rows(
    file: Import, get_source: Callable[[str], Source | None], sample_mode: bool
) -> Iterator[tuple[str, Any]]:
    """Yields each row's location, with its item as JSON and its `current_id`, or with its rejection reason."""
    imported_at = parse_date(file.imported) or datetime.now(UTC)
    try:
        content, options = file.file.read_bytes(), ImportOptions(**file.options)
        claim_file = read_claim_file(content, file.name, options, imported_at, id_version=file.id_version)
    except CaribcheckError as error:
        # The file was valid when imported. Its rejection by a stricter parser must not abort the other files.
        yield str(error), "file that can no longer be read"
        return
    yield from ((f"{file.name}, {problem.location}", problem.reason) for problem in claim_file.rejected_rows)
    for claim in claim_file.claims:
        location = f"{file.name}, {claim.location}"
        if has_sample_mismatch(claim, sample_mode):
            yield location, "real row in a sample workspace" if sample_mode else "sample row"
        else:
            item = _build_item(claim, file, get_source(get_host(claim.url)) if claim.url else None)
            yield location, (item.to_json(), claim.current_id)


def _build_item(claim: ImportedClaim, file: Import, source: Source | None) -> Item:
    home_territories = tuple(sorted(get_territory_codes().intersection(re.findall(r"\w+", claim.country))))
    if source and claim.url and not claim.country:
        home_territories = source.get_home_territories(claim.url)
    # Never use the file name, which is private, or a private file's source cell next to a URL: it may name a person.
    source_cell = claim.source if file.redistribute or not claim.url else ""
    url = extract_url(source_cell) if source_cell else claim.url
    source_name = get_host(url).removeprefix("www.") if url else source_cell or "import"
    return Item(
        id=claim.id,
        text=claim.text,
        kind="rated_headline" if claim.may_be_headline else "rated" if claim.is_rated else "headline",
        source=source.name if source and not source_cell else source_name,
        origin="import",
        redistribute=file.redistribute,
        import_id=file.import_id,
        url=claim.url,
        published=claim.published,
        rating=claim.rating,
        presume_real=claim.is_presumed_real and bool(source and source.presume_real),
        section="" if claim.is_rated else format_section(claim.url, ""),
        expected_language=_parse_language(claim.language),
        home=home_territories,
        places=claim.country,
        publisher=claim.publisher or None,
        year=claim.year,
        explanation=claim.explanation,
    )


@lru_cache(maxsize=1000)
def _parse_language(cell: str) -> str | None:
    return next((code for code, names in _LANGUAGES.items() if re.match(rf"({names})\b", normalize_phrase(cell))), None)
