"""Groups claims by label (false or real) for the `topics` command."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.core.records.schema import LABEL_BY_VERDICT, LABEL_NAMES, is_caribbean
from caribcheck.core.records.verdicts import get_verdict
from caribcheck.core.text.normalize import clean_text
from caribcheck.tables import headers, reader
from caribcheck.transforms.extract.imports.claim_files import ImportOptions, read_claim_file

_UNLABELLED = "unlabelled"
CLASS_NAMES = {*LABEL_NAMES.values(), _UNLABELLED}
_MAX_ARTICLE_LENGTH = 200_000
# Maps a class name to its texts.
TextsByClass = Mapping[str, Sequence[str]]


def group_claim_rows(rows: pd.DataFrame, use_pool: bool) -> TextsByClass:
    """Groups the Caribbean `rows`, or all if `use_pool`. Uses translations, or topics would separate the languages."""
    rows = rows if use_pool else rows[is_caribbean(rows)]
    return _group_by_label(rows["text_en"].fillna(rows["text"]).tolist(), rows["label"].fillna(-1).tolist())


def group_file_claims(path: Path, options: ImportOptions) -> TextsByClass:
    content, file_name = reader.read_input_bytes(path), reader.get_display_name(path)
    if not options.columns and not _is_table(path, content, file_name):
        return {_UNLABELLED: [clean_text(line) for line in reader.parse_texts(content, path)]}
    claim_file = read_claim_file(content, file_name, options, datetime.now(UTC), _MAX_ARTICLE_LENGTH)
    for reason, count in Counter(rejection.reason for rejection in claim_file.rejected_rows).items():
        log.info("%s: skipped %d rows: %s", file_name, count, reason)
    log.info(
        "%s: read %s", file_name, ", ".join(f"{header!r} as the {role}" for role, header in claim_file.columns.items())
    )
    verdicts = ("true" if claim.is_presumed_real else get_verdict(claim.rating or "") for claim in claim_file.claims)
    labels = [LABEL_BY_VERDICT.get(verdict or "", -1) for verdict in verdicts]
    return _group_by_label([claim.text for claim in claim_file.claims], labels)


def _is_table(path: Path, content: bytes, file_name: str) -> bool:
    try:
        table = reader.parse_table(content, file_name, {"text": headers.TEXT_HEADERS})
    except headers.MissingHeaderError:
        # ClaimReview markup has no columns.
        return b'claimreview"' in content.lower()
    # In plain text, a word such as "News" after the first line is not a header.
    is_plain_text = table.format == "delimited" and path.suffix.lower() in ("", ".txt")
    return table.format != "chat" and (not is_plain_text or all(row.line == 2 for row in table.rows[:1]))


def _group_by_label(texts: Sequence[str], labels: Sequence[int]) -> TextsByClass:
    """Groups `texts` by class name. Unlabelled texts are included only if no text has a label."""
    classes = defaultdict(list)
    for text, label in zip(texts, labels, strict=True):
        classes[LABEL_NAMES.get(label, _UNLABELLED)].append(text)
    if not classes:
        raise CaribcheckError("the input contains no claims for topic modelling")
    if set(classes) == {_UNLABELLED}:
        return classes
    if _UNLABELLED in classes:
        log.info("Skipped %s claims that are labelled neither false nor real", f"{len(classes[_UNLABELLED]):,}")
    return {name: classes[name] for name in LABEL_NAMES.values()}
