"""Formats times, scores and the push status for the terminal and the HTML pages."""

from datetime import UTC, datetime

from caribcheck.storage.git_push import PushStatus, format_names

_SECONDS_PER_UNIT = {"day": 24 * 3600, "hour": 3600, "minute": 60}


def format_timestamp(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def format_age(time: datetime | None) -> str:
    if not time:
        return "-"
    seconds = (datetime.now(UTC) - time).total_seconds()
    for unit, unit_seconds in _SECONDS_PER_UNIT.items():
        if (count := int(seconds // unit_seconds)) > 0:
            return f"{count:,} {unit}{'s' * (count > 1)} ago"
    return "just now"


def format_score(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def format_unpushed(push_status: PushStatus) -> str:
    cause = f" ({push_status.error})" if push_status.error else ""
    return f"Not pushed to {push_status.remote}: {format_names(push_status.unpushed)}{cause}"
