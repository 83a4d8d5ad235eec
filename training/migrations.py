"""Reads models that earlier versions saved: model format 1, and the class names in the skops files of 0.4.0."""

import io
import json
import re
from dataclasses import fields
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from caribcheck.core.atomic_io import read_json
from caribcheck.core.workspace import TRAINING_METADATA
from caribcheck.training.detector import Settings
from caribcheck.training.examples import REAL_AND_FALSE

MODELS_PACKAGE = f"{__package__}.models"
# Stored name to current name, each relative to its version's models package. The keys are file format: never edit them.
STORED_NAMES = {
    "blend.EvenTrees": "blend.BalancedExtraTrees",
    "svm.LatentVectors": "svm.LatentVectors",
    "svm.Margins": "svm.MarginClassifier",
    "svm.marks": "svm.extract_markers",
    "svm.stems": "svm.extract_stems",
}
# In 0.4.0 this package was top-level. That name may now belong to a user's module, so it must never be imported.
_STORED_MODULE = re.compile(r"(?<![\w.])training\.models\.([\w.]+)")
_SCHEMA_FILE = "schema.json"


def migrate_metadata(metadata: dict[str, Any], model_dir: Path) -> dict[str, Any]:
    """Converts `metadata` of format 1, which had only fine-tuned encoders, to format 2. Their other files are equal."""
    if metadata.get("format") != 1:
        return metadata
    encoder_metadata = {"model": str(model_dir), "settings": {"max_tokens": metadata["max_tokens"]}}
    return encoder_metadata | {"format": 2, "classes": REAL_AND_FALSE, "threshold": 0.5, "facts": {"device": "CPU"}}


def read_format_1_config(model_dir: Path) -> tuple[str, Settings]:
    """Returns the model name and settings that a format 1 model was trained with. Its metadata file has neither."""
    metadata = read_json(model_dir / TRAINING_METADATA)
    values = {field.name: metadata[field.name] for field in fields(Settings) if field.name in metadata}
    return metadata["model"], Settings(**values)


def migrate_skops_archive(content: bytes) -> bytes:
    """Returns the skops archive `content` with current names. Imports nothing, so trust can be checked afterwards."""
    with ZipFile(io.BytesIO(content)) as source:
        schema = source.read(_SCHEMA_FILE).decode()
        if not _STORED_MODULE.search(schema):
            return content
        migrated_schema, buffer = json.dumps(json.loads(schema, object_hook=_migrate_node)), io.BytesIO()
        with ZipFile(buffer, "w") as destination:
            for name in source.namelist():
                destination.writestr(name, migrated_schema if name == _SCHEMA_FILE else source.read(name))
    return buffer.getvalue()


def _migrate_node(node: dict[str, Any]) -> dict[str, Any]:
    """Returns `node` with its current name. A name not in STORED_NAMES (a user's model) changes package only."""
    module = node.get("__module__")
    if not isinstance(module, str) or not (match := _STORED_MODULE.fullmatch(module)):
        return node
    stored_name = f"{match[1]}.{node['__class__']}"
    module, _, name = f"{MODELS_PACKAGE}.{STORED_NAMES.get(stored_name, stored_name)}".rpartition(".")
    return node | {"__module__": module, "__class__": name}
