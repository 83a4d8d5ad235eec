"""Searches the bytes of every file under a directory, also inside compressed formats and Git objects."""

import gzip
import subprocess
import zipfile
from io import BytesIO

import pyarrow as pa
import pyarrow.parquet as pq


def find_on_disk(directory, *texts):
    """Returns the paths that contain any of `texts`, ignoring case. SQLite is searched raw, with its free pages."""
    needles = [text.lower().encode() for text in texts]
    contents = ((file, _decompress(file)) for file in sorted(directory.rglob("*")) if file.is_file())
    return [
        str(file.relative_to(directory))
        for file, content in contents
        if any(needle in content.lower() for needle in needles)
    ]


def _decompress(file):
    content = file.read_bytes()
    if file.name == "HEAD" and (file.parent / "objects").is_dir():
        command = ["git", "--git-dir", file.parent, "cat-file", "--batch", "--batch-all-objects"]
        return subprocess.run(command, capture_output=True, check=True).stdout
    if content.startswith(b"\x1f\x8b"):
        return gzip.decompress(content)
    if content.startswith(b"PAR1"):
        return _format_table(pq.read_table(BytesIO(content)))
    if content.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(BytesIO(content))
        return b"".join(map(archive.read, archive.namelist()))
    if file.suffix == ".memo":
        return _format_table(pa.ipc.open_stream(content[40:]).read_all())
    return content


def _format_table(table):
    return repr(table.to_pydict()).encode()
