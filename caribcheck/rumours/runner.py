"""Tracks several rumours through the same posts, and writes a report for each."""

from collections.abc import Callable, Iterable, Iterator

from caribcheck.core.errors import CaribcheckError
from caribcheck.rumours.report import write_rumour_report
from caribcheck.rumours.tracking import RumourAnalysis


def write_rumour_reports(
    claims: Iterable[str], track_claim: Callable[[str], RumourAnalysis], is_sample: bool
) -> Iterator[RumourAnalysis]:
    """Yields each claim's analysis. Defers the first error until all valid claims have their reports."""
    errors = []
    for claim in dict.fromkeys(claims):
        try:
            rumour = track_claim(claim)
        except CaribcheckError as error:
            errors.append(error)
            continue
        write_rumour_report(rumour, is_sample)
        yield rumour
    if errors:
        raise errors[0]
