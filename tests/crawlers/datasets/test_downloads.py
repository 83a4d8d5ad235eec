import hashlib

import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.crawlers.datasets.downloads import fetch_dataset_file
from tests.support.fake_site import FakeResponse

CONTENT = b"title\nA model-written claim\n"
SHA256 = hashlib.sha256(CONTENT).hexdigest()


def test_hash_is_verified_for_downloaded_and_local_files(site_factory, tmp_path, monkeypatch):
    site = site_factory(faults={"/set.csv": [FakeResponse("tampered"), FakeResponse(CONTENT)]})
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("CARIBCHECK_DATASETS", str(tmp_path))
    arguments = ("set/a.csv", f"{site.url}/set.csv", SHA256)
    with pytest.raises(CaribcheckError, match="CARIBCHECK_OFFLINE"):
        fetch_dataset_file(*arguments)
    monkeypatch.delenv("CARIBCHECK_OFFLINE")
    with pytest.raises(CaribcheckError, match="does not match"):
        fetch_dataset_file(*arguments)
    assert (
        fetch_dataset_file(*arguments).read_bytes() == fetch_dataset_file(*arguments).read_bytes() == CONTENT
        and len(site.requests) == 2
    )
    (tmp_path / "set").mkdir()
    (tmp_path / "set/a.csv").write_text("another")
    with pytest.raises(CaribcheckError, match="checksum mismatch"):
        fetch_dataset_file(*arguments)
