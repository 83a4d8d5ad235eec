"""Reading pinned files from a tar archive."""

import io
import re
import tarfile

import pytest

from caribcheck.core.errors import CaribcheckError
from caribcheck.crawlers.datasets.resources.tarballs import hash_files, read_tarball_files


def test_archive_is_verified_by_content_hash(tmp_path, monkeypatch):
    monkeypatch.setenv("CARIBCHECK_DATASETS", str(tmp_path))
    (tmp_path / "rumoureval2017").mkdir()
    with tarfile.open(tmp_path / "rumoureval2017/all.tar.gz", "w:gz") as archive:
        for member_path in ("set-1a2b/data/1.json", "set-1a2b/README"):
            member = tarfile.TarInfo(member_path)
            member.size = 2
            archive.addfile(member, io.BytesIO(b"{}"))
    pattern, files = re.compile(r"data/\d+\.json$"), {"data/1.json": b"{}"}
    assert read_tarball_files("rumoureval2017", "all.tar.gz", pattern, hash_files(files)) == files
    with pytest.raises(CaribcheckError, match="does not contain the pinned files"):
        read_tarball_files("rumoureval2017", "all.tar.gz", pattern, hash_files({"data/1.json": b"[]"}))
    with pytest.raises(CaribcheckError, match="CARIBCHECK_OFFLINE"):
        read_tarball_files("rumoureval2017", "missing.tar.gz", pattern, "")
