import hashlib
from email.utils import formatdate

import pytest

from caribcheck.core import downloads
from caribcheck.core.downloads import DownloadError, download_file
from tests.support.fake_site import FakeResponse

CONTENT = b"title\nA model-written claim\n"


@pytest.fixture
def waits(monkeypatch):
    """Records the non-zero waits, and advances the downloader's clock instead of sleeping."""
    waits = []

    class Clock:
        sleep = staticmethod(lambda seconds: seconds and waits.append(seconds))
        monotonic = staticmethod(lambda: sum(waits))

    monkeypatch.setattr(downloads, "time", Clock)
    monkeypatch.setattr(downloads, "_resume_times", {})
    monkeypatch.setattr(downloads, "_failing_hosts", set())
    return waits


def test_transient_failures_are_retried_after_the_requested_delay(site_factory, tmp_path, waits):
    responses = [
        FakeResponse(status=429, headers={"Retry-After": "60"}),
        FakeResponse(CONTENT[:5], headers={"Content-Length": len(CONTENT)}),
        FakeResponse(status=503, headers={"Retry-After": "soon"}),
        FakeResponse(status=503, headers={"Retry-After": formatdate(0, usegmt=True)}),
        FakeResponse(CONTENT),
    ]
    site = site_factory(faults={"/a": responses})
    download_file(f"{site.url}/a", tmp_path / "a", hashlib.sha256(CONTENT).hexdigest())
    assert (tmp_path / "a").read_bytes() == CONTENT and waits == [60, 2, 4, 8]


def test_permanent_failure_is_not_retried(site_factory, tmp_path, waits):
    site = site_factory(faults={"/a": FakeResponse(status=403)})
    with pytest.raises(DownloadError, match="HTTP 403") as error_info:
        download_file(f"{site.url}/a", tmp_path / "a")
    assert (error_info.value.status, error_info.value.is_transient, len(site.requests)) == (403, False, 1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("retry_after", "request_count"), [("0", 5 + 1 + 1), ("3600", 1)])
def test_failing_host_does_not_delay_every_file(site_factory, tmp_path, waits, retry_after, request_count):
    site = site_factory(faults={"/a": FakeResponse(status=429, headers={"Retry-After": retry_after})})
    for _ in range(3):
        with pytest.raises(DownloadError) as error_info:
            download_file(f"{site.url}/a", tmp_path / "a")
        assert error_info.value.is_transient
    assert len(site.requests) == request_count and sum(waits) <= 15
