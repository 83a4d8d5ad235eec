"""The Python API, which the CLI and the web server also use."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from caribcheck.cache.file_cache import FileCache
from caribcheck.checking.answer import Answer
from caribcheck.checking.engine import CheckEngine
from caribcheck.checking.message import MAX_CHARACTERS
from caribcheck.checking.prediction import load_current_detector, predict_risks
from caribcheck.core.atomic_io import read_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.params import load_params
from caribcheck.core.progress import log, track_progress
from caribcheck.core.workspace import (
    CURRENT_MODEL,
    PARAMS,
    PENDING_TOMBSTONES,
    POOL_CLAIMS,
    RELEASE,
    REVIEWS,
    Workspace,
)
from caribcheck.training.detector import Detector

if TYPE_CHECKING:
    from caribcheck.review.search import Found
    from caribcheck.review.service import Case, Decided, Queue


_BATCH_SIZE = 64


class Checker:
    """Checks claims against a workspace's latest release.

    Models are loaded on first use and cached. Each call detects a new release, withdrawal or model.
    Instances are thread-safe: a lock serializes checks.
    """

    def __init__(self, folder: str | PathLike[str] = ".") -> None:
        self.workspace = Workspace.open(Path(folder).expanduser())
        self._lock = threading.Lock()
        self._engine_cache, self._detector_cache = FileCache(self._load_engine), FileCache(self._load_detector)

    def is_ready(self) -> bool:
        """Returns whether the workspace has a release to check against."""
        return (self.workspace / POOL_CLAIMS).exists()

    def warm(self) -> None:
        """Loads the index and the models now, so that the first check has no extra latency."""
        with self._lock:
            self._get_engine()[0].load_models()
            if detector := self._get_detector():
                detector.predict_risks(["It rained"])

    def check(self, text: str) -> Answer:
        """Returns the answer for `text`, which is a claim or a whole forwarded message."""
        return next(self.check_many([text]))

    def check_many(self, texts: Iterable[str]) -> Iterator[Answer]:
        """Yields one answer per text, in input order. Processes `texts` in batches and logs progress."""
        texts = _validate_texts(texts)
        for start in track_progress(range(0, max(len(texts), 1), _BATCH_SIZE), f"checking {len(texts):,} claims"):
            yield from self._check_batch(texts[start : start + _BATCH_SIZE])

    def look_up(self, claims: Iterable[str]) -> list[Answer]:
        """Returns only verdicts and matches for `claims`. Omitting risk and evidence makes it faster."""
        with self._lock:
            engine, release = self._get_engine()
            return [replace(answer, release=release) for answer in engine.check_messages(_validate_texts(claims))]

    def search(self, q: str = "", **filters: Any) -> "Found":
        """Returns a page of the corpus rows that match the query `q` and `filters`."""
        from caribcheck.review.search import search_claims

        return search_claims(self.workspace, q, **filters)

    def waiting(self, **paging: Any) -> "Queue":
        """Returns a page of the review queue."""
        from caribcheck.review.service import get_queue_page

        return get_queue_page(self.workspace, **paging)

    def case(self, row_id: str) -> "Case":
        """Returns the row `row_id` with its duplicates and its decision."""
        from caribcheck.review.service import get_case

        return get_case(self.workspace, row_id)

    def decide(self, key: str, decision: str, **fields: str) -> "Decided | None":
        """Records a reviewer's decision, which the next release applies."""
        from caribcheck.review.service import record_decision

        return record_decision(self.workspace, key, decision, **fields)

    def _get_engine(self) -> tuple[CheckEngine, str | None]:
        """Returns the cached engine and the tag of its release."""
        paths = (POOL_CLAIMS, RELEASE, REVIEWS, PENDING_TOMBSTONES, PARAMS)
        return self._engine_cache(*(self.workspace / path for path in paths))

    def _get_detector(self) -> Detector | None:
        return self._detector_cache(self.workspace / CURRENT_MODEL)

    def _load_engine(self, *_: Path) -> tuple[CheckEngine, str | None]:
        return CheckEngine(self.workspace, load_params(self.workspace)), read_json(self.workspace / RELEASE).get("tag")

    def _load_detector(self, _: Path) -> Detector | None:
        try:
            return load_current_detector(self.workspace)
        except CaribcheckError as error:
            log.warning("Risk scores are unavailable: %s", error)
            return None

    def _check_batch(self, texts: list[str]) -> list[Answer]:
        with self._lock:
            engine, release = self._get_engine()
            answers = [replace(answer, release=release) for answer in engine.add_evidence(engine.check_messages(texts))]
            if not (detector := self._get_detector()):
                return answers
            risks = predict_risks(detector, texts)
            return [replace(answer, **risk) for answer, risk in zip(answers, risks, strict=True)]


def _validate_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str):
        raise TypeError("expected an iterable of texts, got a single str: use `check` for one text")
    text_list = list(texts)
    for position, text in enumerate(text_list, 1):
        if not isinstance(text, str):
            raise TypeError(f"text {position} is {type(text).__name__}, not str")
        if len(text) > MAX_CHARACTERS:
            subject = f"text {position}" if text_list[1:] else "the text"
            raise CaribcheckError(f"{subject} has {len(text):,} characters; the maximum is {MAX_CHARACTERS:,}")
    return text_list
