"""The time limit of one source's crawl."""

import time


class TimeBudget:
    """Expires `seconds` after its creation or, if `is_renewable`, after the last successful response."""

    def __init__(self, seconds: float, is_renewable: bool) -> None:
        self.seconds, self._is_renewable = seconds, is_renewable
        self._deadline = time.monotonic() + seconds
        # Discovery yields its links after this time at the latest, to leave time for fetching them.
        self.max_batch_seconds = seconds / 4
        # True once a request was refused or cancelled for lack of time.
        self.is_exceeded = False

    @property
    def remaining_seconds(self) -> float:
        return 0.0 if self.is_exceeded else max(0.0, self._deadline - time.monotonic())

    def record_success(self) -> None:
        if self._is_renewable:
            self._deadline = time.monotonic() + self.seconds

    def describe_excess(self) -> str:
        if self._is_renewable:
            return f"no successful response within the time budget of {self.seconds:g} s; repeat the command to resume"
        return f"stopped at the time budget of {self.seconds:g} s; the next crawl continues"
