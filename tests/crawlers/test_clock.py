"""The crawl state's schedules, and their recovery from a clock that was ahead."""

import time
from contextlib import closing

from caribcheck.crawlers.engine.state import CrawlState
from caribcheck.crawlers.fetch.rate_limiter import RateLimiter

DAY = 86_400


def test_times_recorded_while_the_clock_was_ahead_are_discarded(tmp_path, monkeypatch):
    now = time.time()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: now + 400 * DAY)
        with closing(CrawlState(tmp_path / "state", [])) as state, closing(RateLimiter(tmp_path / "limits")) as limiter:
            state.record_fetch("page", "token", "digest")
            state.advance_watermark("method")
            state.commit(None)
            limiter.delay_requests("host", 10)
    with closing(CrawlState(tmp_path / "state", [])) as state, closing(RateLimiter(tmp_path / "limits")) as limiter:
        entry = state.get_link_state("page")
        assert state.is_from_earlier_crawl(entry) and entry.first_fetched == entry.last_fetched <= time.time() - DAY
        assert (state.get_watermark("method"), limiter.get_wait_seconds("host")) == (None, 0)
        limiter.delay_requests("host", float("inf"))
        assert 0 < limiter.get_wait_seconds("host") <= DAY


def test_unreadable_page_stays_scheduled_with_backoff_until_it_is_readable(tmp_path):
    with closing(CrawlState(tmp_path / "state", [])) as state:
        due_crawls = []
        for crawl_number in range(1, 40):
            state.schedule_refetch("page", "token", "https://news.test/a", None, is_unreadable=True)
            due_crawls += [crawl_number] * len(state.advance_retry_schedule())
            state.cancel_refetch("page", keep_unreadable=True)
        assert due_crawls == [1, 2, 3, 4, 8, 16, 32]
        state.cancel_refetch("page")
        assert not any(state.advance_retry_schedule() for _ in range(40))
