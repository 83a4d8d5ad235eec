"""Validates imported files, adds them to the archive and reports their contents."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from caribcheck.core.errors import CaribcheckError
from caribcheck.crawlers.archive import Archive, is_warc, validate_warc
from caribcheck.tables.reader import read_input_bytes
from caribcheck.transforms.extract.imports.claim_files import ClaimFile, ImportOptions, read_claim_file
from caribcheck.transforms.extract.imports.items import has_sample_mismatch
from caribcheck.transforms.extract.imports.ratings import lookup_verdict

# Per kind of problem. `--json` lists all of them.
_MAX_LISTED_PROBLEMS = 20
_PUBLIC_NOTICE = "public: the next release publishes the text, links and labels of its Caribbean rows"
_PRIVATE_NOTICE = (
    "private: the next release publishes none of its text, links or labels, even if an earlier import of them did; "
    "--redistribute publishes them"
)


def import_files(
    archive: Archive, paths: Sequence[Path], options: ImportOptions, sample: bool, redistribute: bool
) -> list[dict[str, Any]]:
    """Returns one report per file in `paths`. If any file is rejected, none is added."""
    results = [validate_warc(path, sample) if is_warc(path) else _parse_claims(path, options, sample) for path in paths]
    reports = []
    details: dict[str, Any]
    for path, result in zip(paths, results, strict=True):
        if isinstance(result, int):
            outcome, details = archive.add_warc(path, redistribute), {"responses": result}
        else:
            content, claim_file = result
            name, digest = path.name.encode(errors="replace").decode(), claim_file.compute_digest()
            outcome = archive.add_claims(content, name, redistribute, asdict(options), digest)
            details = _build_report(claim_file)
            if redistribute and not all(claim.rating for claim in claim_file.claims) and _has_private_import(archive):
                details["remarks"].append("a row without a rating stays private if a private import rates it")
        import_id, is_new, has_changed = outcome
        state = {"added": is_new, "changed": has_changed, "redistribute": redistribute}
        reports.append({"path": str(path), "import_id": import_id} | state | details)
    return reports


def _parse_claims(path: Path, options: ImportOptions, sample: bool) -> tuple[bytes, ClaimFile]:
    content = read_input_bytes(path)
    claim_file = read_claim_file(content, str(path), options, datetime.now(UTC))
    if not claim_file.claims:
        detail = "".join(f" ({problem.location}: {problem.reason})" for problem in claim_file.rejected_rows[:1])
        raise CaribcheckError(f"{path} contains no claims{detail}")
    if invalid_claim := next((claim for claim in claim_file.claims if has_sample_mismatch(claim, sample)), None):
        rule = (
            "a sample workspace accepts only rows that link to .example hosts; create a real one with `caribcheck init`"
            if sample
            else f"{invalid_claim.url} is a sample URL, and a real corpus does not accept sample rows"
        )
        raise CaribcheckError(f"{path}, {invalid_claim.location}: {rule}")
    return content, claim_file


def _has_private_import(archive: Archive) -> bool:
    return not all(entry.redistribute for entry in archive.list_imports())


def _build_report(claim_file: ClaimFile) -> dict[str, Any]:
    verdicts = Counter((claim.rating and lookup_verdict(claim.rating)) or "none" for claim in claim_file.claims)
    return {
        "claims": len(claim_file.claims),
        "columns": claim_file.columns,
        "verdicts": dict(verdicts.most_common()),
        "unknown_ratings": claim_file.count_unknown_ratings(),
        "bad_rows": [problem.to_json() for problem in claim_file.rejected_rows],
        "warnings": [problem.to_json() for problem in claim_file.warnings],
        "remarks": [*claim_file.remarks, *_warn_about_missing_urls(claim_file)],
    }


def _warn_about_missing_urls(claim_file: ClaimFile) -> Iterator[str]:
    """Yields a warning if rated claims lack a URL. An unrecognized link column would otherwise go unnoticed."""
    if row_count := sum(not claim.url for claim in claim_file.claims if claim.rating and lookup_verdict(claim.rating)):
        hint = "" if "url" in claim_file.columns else "; --column url=HEADER names a column of links"
        yield f"{row_count:,} rated without a link to the fact-check, so `check` will give no verdict from them{hint}"


def format_import_report(report: dict[str, Any], withdrawal_hint: str) -> str:
    unit = "responses" if "responses" in report else "claims"
    state = "added" if report["added"] else "already in the archive"
    change_notice = "; its options were updated" if report["changed"] else ""
    heading = f"{report['path']}: {report[unit]:,} {unit}, {state} as {report['import_id']}{change_notice}"
    if report["withdrawn"]:
        heading += f"\n  it was withdrawn; restore it with `caribcheck withdraw --undo {report['import_id']}`"
    elif report["withdrawn_rows"]:
        heading += f"\n  {withdrawal_hint}"
    return "\n  ".join(
        [
            heading,
            _PUBLIC_NOTICE if report["redistribute"] else _PRIVATE_NOTICE,
            *(_format_details(report) if unit == "claims" else ()),
        ]
    )


def _format_details(report: dict[str, Any]) -> Iterator[str]:
    yield "columns: " + ", ".join(f"{role} = {header!r}" for role, header in report["columns"].items())
    yield "verdicts: " + ", ".join(f"{count:,} {verdict}" for verdict, count in report["verdicts"].items())
    if ratings := [f"{rating[:60]!r} ({count:,})" for rating, count in report["unknown_ratings"].items()]:
        heading = "unknown ratings, queued for review unless mapped with --verdict RATING=VERDICT"
        yield f"{heading}: {_join_entries(ratings)}"
    for key, outcome in (("bad_rows", "skipped"), ("warnings", "kept without the value")):
        locations_by_reason = defaultdict(list)
        for problem in report[key]:
            value_suffix = f" ({problem['value']!r})" if problem["value"] else ""
            locations_by_reason[problem["reason"]].append(problem["place"] + value_suffix)
        for reason, locations in locations_by_reason.items():
            yield f"{len(locations):,} {outcome}, {reason}: {_join_entries(locations)}"
    yield from report["remarks"]


def _join_entries(entries: list[str]) -> str:
    omitted_count = len(entries) - _MAX_LISTED_PROBLEMS
    suffix = f"; and {omitted_count:,} more, which --json lists" if omitted_count > 0 else ""
    return "; ".join(entries[:_MAX_LISTED_PROBLEMS]) + suffix
