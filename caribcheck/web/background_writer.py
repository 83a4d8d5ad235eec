"""Writes decisions in a background thread, so that requests do not block on a run, DVC or Git."""

import threading

from caribcheck.core.progress import log
from caribcheck.core.workspace import Workspace
from caribcheck.review.pending import commit_reviews, flush_pending_decisions, read_pending_decisions


class BackgroundWriter:
    def __init__(self, workspace: Workspace) -> None:
        # The error message of the last write, or None if it succeeded.
        self.last_error: str | None = None
        self._workspace = workspace
        self._write_requested = threading.Event()
        self._write_lock = threading.Lock()
        self._is_stopped = False

    def start_thread(self) -> None:
        # A daemon thread, because a run may hold the workspace lock for hours.
        threading.Thread(target=self._process_writes, name="decision-writer", daemon=True).start()
        if read_pending_decisions(self._workspace):
            self.request_write()

    def request_write(self) -> None:
        self._write_requested.set()

    def stop_thread(self) -> None:
        """Waits for a write in progress, but not for the workspace lock."""
        with self._write_lock:
            self._is_stopped = True
        self.request_write()
        if pending_count := len(read_pending_decisions(self._workspace)):
            log.info("Decisions pending until the next `serve`, `review` or `run`: %d", pending_count)

    def _process_writes(self) -> None:
        while self._write_requested.wait() and not self._is_stopped:
            with self._workspace.acquire_lock(), self._write_lock:
                self._write_requested.clear()
                if self._is_stopped:
                    return
                try:
                    flush_pending_decisions(self._workspace)
                    commit_reviews(self._workspace)
                    self.last_error = None
                # Remote clients raise their own exception types; none may stop later decisions from being written.
                except Exception as error:
                    self.last_error = str(error)
                    log.warning("Decisions are saved, but not pushed and committed: %s", error)
