"""The `fingerprint` stage: writes a hash of each stage's code and external inputs, which that stage depends on.

`dvc repro` hashes a stage's dependencies after the stage has run, so it records a file that was crawled meanwhile as
processed. This hash is taken before the stage runs, so that file changes it, and the next run reruns the stage.
"""

import hashlib
import os
from pathlib import Path

import yaml

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.core.params import Params
from caribcheck.core.workspace import PIPELINE, RAW, REVIEWS, SOURCES, Workspace


def run_stage(workspace: Workspace, params: Params) -> None:
    # Git does not track empty directories, and DVC fails on a missing dependency. A versioned one must be pulled.
    for dependency in (RAW, REVIEWS):
        if not (workspace / f"{dependency}.dvc").exists():
            (workspace / dependency).mkdir(exist_ok=True)
    stages = yaml.load((workspace / PIPELINE).read_bytes(), yaml.CSafeLoader)["stages"]
    input_hashes = {path: _hash_input(workspace / path) for path in (RAW, REVIEWS, SOURCES)}
    output_dir = workspace.get_stage_dir("code")
    output_dir.mkdir(parents=True, exist_ok=True)
    for module in Path(__file__).parent.glob("[a-z]*.py"):
        dependencies = stages.get(module.stem, {}).get("deps", ())
        hashes = [input_hash for path, input_hash in input_hashes.items() if path in dependencies]
        code_hash = hash_module_code(f"caribcheck.pipeline.stages.{module.stem}")
        (output_dir / module.stem).write_text("".join(f"{line}\n" for line in (code_hash, *hashes)))


def _hash_input(path: Path) -> str:
    """Hashes a file's content, or a directory's file names and its import metadata, which a reimport rewrites."""
    digest = hashlib.sha256(path.read_bytes() if path.is_file() else b"")
    for directory, _, names in sorted(os.walk(path)):
        digest.update(os.fsencode("\0".join((os.path.relpath(directory, path), *sorted(names), ""))))
    for file in sorted(path.glob("imports/*.json")):
        digest.update(file.read_bytes() if len(file.suffixes) == 1 else b"")
    return digest.hexdigest()
