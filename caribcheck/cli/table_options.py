"""Parses the options that configure how a table of claims is read."""

from collections.abc import Sequence

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.verdicts import VERDICTS
from caribcheck.transforms.extract.imports.claim_files import ROLES, ImportOptions


def parse_table_options(
    columns: Sequence[str] | None, verdicts: Sequence[str] | None, day_first: bool | None, sheet: str | None = None
) -> ImportOptions:
    column_pairs = [pair.partition("=")[::2] for pair in columns or ()]
    verdict_pairs = [pair.lower().rpartition("=")[::2] for pair in verdicts or ()]
    _validate_pairs("--column takes ROLE=HEADER, where ROLE", column_pairs, ROLES)
    _validate_pairs("--verdict takes RATING=VERDICT, where VERDICT", [pair[::-1] for pair in verdict_pairs], VERDICTS)
    return ImportOptions(dict(column_pairs), dict(verdict_pairs), day_first, sheet)


def _validate_pairs(usage: str, pairs: Sequence[Sequence[str]], choices: Sequence[str]) -> None:
    if any(choice not in choices or not value.strip() for choice, value in pairs):
        raise CaribcheckError(f"{usage} is one of {', '.join(choices)}")
