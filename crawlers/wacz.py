"""Unpacks WACZ files, which are ZIP files with WARC files under `archive/`."""

import gzip
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from caribcheck.core.errors import CaribcheckError, CorruptFileError
from caribcheck.crawlers.warc import GZIP_MAGIC

_WARC_MEMBER = re.compile(r"archive/.+\.warc(\.gz)?", re.I)
# WARC files are stored or deflated, and HTML deflates to about a fifth of its size.
_MAX_EXPANSION_RATIO = 100


def is_wacz(path: Path) -> bool:
    if path.suffix.lower() == ".wacz":
        return True
    try:
        with zipfile.ZipFile(path) as package:
            return any(map(_WARC_MEMBER.fullmatch, package.namelist()))
    except zipfile.BadZipFile:
        return False


@contextmanager
def unpack_to_warc(path: Path) -> Iterator[Path]:
    """Yields `path` if it is a WARC file. For a WACZ, yields a temporary concatenation of its WARC files."""
    if not is_wacz(path):
        yield path
        return
    with TemporaryDirectory() as directory:
        target = Path(directory) / "package.warc"
        try:
            _concatenate_members(path, target)
        # RuntimeError: an encrypted member, or an unsupported compression method.
        except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError) as error:
            raise CorruptFileError(f"cannot read {path} as a WACZ: {error}") from error
        try:
            yield target
        except CorruptFileError as error:
            raise CorruptFileError(str(error).replace(str(target), f"a WARC file in {path}")) from error


def _concatenate_members(path: Path, target: Path) -> None:
    with zipfile.ZipFile(path) as package, target.open("wb") as output:
        members = [member for member in package.infolist() if _WARC_MEMBER.fullmatch(member.filename)]
        if not members:
            raise CaribcheckError(f"{path} has no WARC file under archive/; for a nested WACZ, import its parts")
        is_gzipped = {member: package.open(member).read(2) == GZIP_MAGIC for member in members}
        # warcio cannot read a file that has both compressed and uncompressed records.
        is_mixed = len(set(is_gzipped.values())) > 1
        max_bytes = _MAX_EXPANSION_RATIO * path.stat().st_size
        for member in sorted(members, key=lambda member: member.filename):
            stream = package.open(member)
            with gzip.open(stream) if is_mixed and is_gzipped[member] else stream as content:
                while chunk := content.read(2**20):
                    output.write(chunk)
                    if output.tell() > max_bytes:
                        raise CaribcheckError(f"{path} expands to more than {_MAX_EXPANSION_RATIO} times its size")
