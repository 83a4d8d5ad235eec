"""Plans the edits that remove withdrawn content from the archive without changing any other row."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from caribcheck.core.records.reviews import Reviews
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.text.urls import find_link, get_page_key
from caribcheck.crawlers.archive import Capture, Import
from caribcheck.crawlers.warc import MAX_PAGE_BYTES
from caribcheck.nlp.explanations import truncate_text
from caribcheck.pipeline.withdrawal.contents import WorkspaceContents, parse_import, to_row_content
from caribcheck.transforms.extract.html.markup import clean_markup
from caribcheck.transforms.extract.imports.claim_files import ImportedClaim
from caribcheck.transforms.extract.page import read_page
from caribcheck.transforms.withdrawal.fingerprints import hash_sentences
from caribcheck.transforms.withdrawal.matcher import PageContent, TombstoneMatcher
from caribcheck.transforms.withdrawal.pages import redact_body
from caribcheck.transforms.withdrawal.tables import iter_filtered_copies


@dataclass
class ArchiveEdits:
    # For a WARC file: the new body of each record by offset, or None to drop the record.
    records: defaultdict[Path, dict[int, bytes | None]] = field(default_factory=lambda: defaultdict(dict))
    # The new content of other files.
    files: dict[Path, bytes] = field(default_factory=dict)
    # The imports whose new content needs other options.
    imports: list[Import] = field(default_factory=list)
    # The withdrawn claims, headlines and lead sentences.
    texts: set[str] = field(default_factory=set)
    # All sentences of the withdrawn articles, some of which other articles share.
    sentences: set[str] = field(default_factory=set)
    # Messages about withdrawn content that cannot be removed.
    failures: list[str] = field(default_factory=list)


def plan_archive_edits(contents: WorkspaceContents, reviews: Reviews) -> ArchiveEdits:
    edits, matcher, withdrawn_ids = ArchiveEdits(), TombstoneMatcher(reviews), reviews.get_withdrawn_imports()
    _plan_page_edits(contents, matcher, withdrawn_ids, edits)
    for entry in contents.archive.list_imports():
        if entry.is_claim_file:
            _plan_table_edit(entry, matcher, edits)
        if entry.import_id in withdrawn_ids and entry.file.stat().st_size:
            # An empty file keeps the import's id and name valid, and the archive's file count.
            edits.records.pop(entry.file, None)
            edits.files[entry.file] = b""
    return edits


def _plan_page_edits(
    contents: WorkspaceContents, matcher: TombstoneMatcher, withdrawn_ids: set[str], edits: ArchiveEdits
) -> None:
    """Drops withdrawn pages, then cuts their text from the site's other pages, which link to them with teasers."""
    phrases_by_site: defaultdict[str, set[str]] = defaultdict(set)
    # A site may give many claims one explanation, such as "There is no evidence for this", which is not erased.
    explanations_by_site: defaultdict[str, set[str]] = defaultdict(set)
    kept_explanation_hashes: set[int] = set()
    for capture, page in contents.iter_pages():
        if not matcher.is_page_withdrawn(page):
            rows = list(filter(matcher.find_row_targets, page.rows))
            phrases = {row.text for row in rows}
            if not rows:
                kept_explanation_hashes.update(
                    hash((page.article.site, text)) for text in page.list_explanations(page.rows)
                )
            elif capture.import_id not in withdrawn_ids:
                explanations_by_site[page.article.site].update(page.list_explanations(rows))
        else:
            edits.records[capture.file][capture.response.offset] = None
            sentences = hash_sentences(page.article.body)
            edits.sentences.update(sentences.values())
            phrases = {text for key, text in sentences.items() if matcher.is_lead_sentence(key)}
            phrases |= {row.text for row in page.rows}
            phrases |= {page.article.title} if page.rows else set()
        edits.texts |= phrases
        # The publisher's own pages are not withdrawn with an import of them.
        if capture.import_id not in withdrawn_ids:
            phrases_by_site[page.article.site] |= phrases - {""}
    for site, explanations in explanations_by_site.items():
        phrases = {text for text in explanations if hash((site, text)) not in kept_explanation_hashes}
        phrases_by_site[site] |= phrases
        edits.texts |= phrases
    for capture, page in contents.iter_pages() if any(phrases_by_site.values()) else ():
        is_dropped = capture.response.offset in edits.records.get(capture.file, ())
        if (
            (phrases := phrases_by_site[page.article.site])
            and not is_dropped
            and capture.response.size <= MAX_PAGE_BYTES
        ):
            parse_body, body = partial(_parse_body, contents, capture, page.urls[0]), capture.read_body()
            # Longest first, since one phrase may contain another.
            new_body = redact_body(body, sorted(phrases, key=lambda text: (-len(text), text)), parse_body, matcher)
            if new_body != body:
                edits.records[capture.file][capture.response.offset] = new_body
            if any(map(matcher.find_row_targets, (page if new_body == body else parse_body(new_body)).rows)):
                edits.failures.append(f"{page.urls[0]} has other claims that would change: withdraw the whole page")


def _parse_body(contents: WorkspaceContents, capture: Capture, url: str, body: bytes) -> PageContent:
    source = contents.page_cache.resolve_capture(capture, url).source
    return PageContent.from_page(read_page(body, url, capture.response.content_type, source), url, capture.import_id)


def _plan_table_edit(entry: Import, matcher: TombstoneMatcher, edits: ArchiveEdits) -> None:
    content = entry.file.read_bytes()
    erased_claims, kept_claims = list[ImportedClaim](), list[ImportedClaim]()
    for claim in parse_import(entry, content):
        (erased_claims if matcher.find_row_targets(to_row_content(claim, entry)) else kept_claims).append(claim)
    edits.texts.update(claim.text for claim in erased_claims)
    if not erased_claims:
        return
    if not kept_claims:
        edits.files[entry.file] = b""
        return
    erased_texts, kept_texts = (
        {normalize_phrase(claim.text) for claim in rows} for rows in (erased_claims, kept_claims)
    )
    erased_explanations = {claim.explanation for claim in erased_claims} - {claim.explanation for claim in kept_claims}
    erased_pages = {get_page_key(claim.url) for claim in erased_claims if claim.url}

    def is_erased(cells: Sequence[str]) -> bool:
        # A table that is stored by column loses only the cells that match.
        if len(cells) == 1 and truncate_text(clean_markup(cells[0])) in erased_explanations:
            return True
        texts = erased_texts.intersection(normalize_phrase(clean_markup(cell)) for cell in cells)
        # Only the link distinguishes two rows with one text.
        links = filter(None, map(find_link, cells if texts else ()))
        return bool(texts - kept_texts) or any(get_page_key(link) in erased_pages for link in links)

    # An erased row may have been the only one that showed the order of day and month.
    day_orders = dict.fromkeys((entry.options.get("day_first"), True, False))
    new_entries = [entry._replace(options={**entry.options, "day_first": day_first}) for day_first in day_orders]
    for new_content in iter_filtered_copies(content, entry.name, is_erased):
        for new_entry in new_entries:
            if _strip_locations(parse_import(new_entry, new_content)) == _strip_locations(kept_claims):
                edits.files[entry.file] = new_content
                edits.imports += [new_entry] * (new_entry is not new_entries[0])
                return
    hint = f"import a copy without them, then withdraw {entry.import_id}"
    edits.failures.append(f"the import {entry.name} would be read differently without its withdrawn rows: {hint}")


def _strip_locations(claims: Sequence[ImportedClaim]) -> list[ImportedClaim]:
    return [replace(claim, location="") for claim in claims]
