"""Reads a data set of thousands of small files from one tarball of its commit."""

import hashlib
import re
import tarfile

from caribcheck.core.errors import CaribcheckError
from caribcheck.crawlers.datasets.downloads import fetch_dataset_file
from caribcheck.crawlers.datasets.resources import load_resource_declaration


def read_tarball_files(name: str, archive_name: str, pattern: re.Pattern[str], sha256: str) -> dict[str, bytes]:
    """Returns the contents of the files whose paths match `pattern`, keyed by the matched text.

    GitHub regenerates tarballs on request, so `sha256` covers these paths and contents, not the tarball.
    """
    resource = load_resource_declaration(name)
    url = f"https://codeload.github.com/{resource.repository}/tar.gz/{resource.commit}"
    archive = fetch_dataset_file(f"{name}/{archive_name}", url, None)
    try:
        with tarfile.open(archive) as tarball:
            matches = ((pattern.search(member.name), member) for member in tarball if member.isfile())
            streams = ((match[0], tarball.extractfile(member)) for match, member in matches if match)
            files = {path: stream.read() for path, stream in streams if stream}
    except (tarfile.TarError, OSError, EOFError) as error:
        raise CaribcheckError(f"could not read {archive}: {error}") from error
    if hash_files(files) != sha256:
        raise CaribcheckError(f"{archive} does not contain the pinned files: their SHA-256 should be {sha256}")
    return files


def hash_files(files: dict[str, bytes]) -> str:
    return hashlib.sha256(b"".join(b"%b\0%b\0" % (path.encode(), files[path]) for path in sorted(files))).hexdigest()
