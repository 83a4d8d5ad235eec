"""Selects and interprets the rating columns of an imported file. Ambiguous values raise an error."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.verdicts import get_verdict
from caribcheck.core.text.normalize import fold_text
from caribcheck.tables.reader import Row, Table
from caribcheck.transforms.extract.html.markup import clean_markup

# Codes have no standard meaning: 1 is a false claim in one data set and a true claim in another.
_CODE = re.compile(r"[-+]?\d+([.,]\d+)?( ?/ ?\d+|%)?|[a-z]|yes|no|si|oui|non|ja|nee|wi")
# Spreadsheets write their Booleans in the user's language.
_BOOLEANS = {"true", "false", "verdadero", "falso", "vrai", "faux", "waar", "onwaar", "verdadeiro", "wahr", "falsch"}
_FALSEHOOD = re.compile("fake|fals|faux|hoax|bulo|[md][ie]sinfo|infox|intox|rumo|rumeur|debunk|desment|myth")

lookup_verdict = lru_cache(maxsize=10_000)(get_verdict)


class RatingReader:
    """Reads the ratings of a table's rows. `verdict_map` is the user's mapping from cell values to verdicts."""

    def __init__(self, table: Table, file_name: str, verdict_map: Mapping[str, str]) -> None:
        self._verdict_map = {_normalize_value(value): verdict for value, verdict in verdict_map.items()}
        # The selected columns, and messages for the user on how they were interpreted.
        self.columns: list[str] = []
        self.remarks: list[str] = []
        errors = []
        for group in (("rating", "verdict"), ("label",), ("flag",)):
            for column in filter(table.columns.__contains__, group):
                cells = Counter(filter(None, (row.cells[column] for row in table.rows)))
                header, values = table.columns[column], {_normalize_value(cell) for cell in cells}
                # In other formats TRUE may be the word "true" that Excel converted. In JSON it is a real Boolean.
                is_json_boolean = column == "label" and table.format == "json" and cells.keys() <= {"TRUE", "FALSE"}
                is_flag = column == "flag" or is_json_boolean or _is_falsehood_flag(header)
                if ambiguous_values := self._find_ambiguous_values(cells, is_flag):
                    errors.append(_build_ambiguity_error(file_name, header, ambiguous_values))
                elif cells:
                    self.columns.append(column)
                    if column == "label" and values <= _BOOLEANS - self._verdict_map.keys():
                        self.remarks.append(
                            f"true in {header!r} is read as a true claim; if it marks a false one, "
                            "import the file again with --verdict true=false --verdict false=true"
                        )
            if self.columns:
                return
        if errors:
            raise errors[0]

    def read_ratings(self, row: Row) -> list[str]:
        """Returns the ratings of `row`, those with a known verdict first."""
        cells = (row.cells[column] for column in self.columns)
        ratings = [self._verdict_map.get(_normalize_value(cell)) or _clean_rating(cell) for cell in cells if cell]
        return sorted(filter(None, ratings), key=lambda rating: lookup_verdict(rating) is None)

    def _find_ambiguous_values(self, cells: Counter[str], is_flag: bool) -> list[str]:
        """Returns the unmapped codes. `is_flag` marks a yes/no column, such as "is it fake?", where TRUE means yes."""
        values = {_normalize_value(cell) for cell in cells}
        codes = set(filter(_CODE.fullmatch, values))
        if is_flag and not any(map(lookup_verdict, values - _BOOLEANS)):
            codes |= values & _BOOLEANS
        # In a column of mostly words, a number is only an unknown rating.
        coded_count = sum(count for cell, count in cells.items() if _normalize_value(cell) in codes)
        return sorted(codes - self._verdict_map.keys()) if 2 * coded_count > cells.total() else []


def _is_falsehood_flag(header: str) -> bool:
    """Returns whether `header` names an "is it false?" flag. "True or false" is not one."""
    return bool(_FALSEHOOD.search(fold_text(header))) and not re.search("true|verdad|vrai|real", fold_text(header))


@lru_cache(maxsize=10_000)
def _normalize_value(cell: str) -> str:
    return re.sub(r"(?<=\d)[.,]0+$", "", fold_text(cell.strip()))


_clean_rating = lru_cache(maxsize=10_000)(clean_markup)


def _build_ambiguity_error(file_name: str, header: str, values: Iterable[str]) -> CaribcheckError:
    examples = list(values)[:6]
    flags = " ".join(f"--verdict {shlex.quote(f'{value}=VERDICT')}" for value in examples)
    return CaribcheckError(
        f"{file_name}: the column {header!r} contains {', '.join(examples)}, which could mean either a true or a false "
        f"claim: add {flags}, where VERDICT is true, partly_false, false or other"
    )
