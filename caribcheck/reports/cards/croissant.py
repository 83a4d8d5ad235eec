"""The corpus's metadata in Croissant 1.0: https://docs.mlcommons.org/croissant/docs/croissant-spec.html"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from caribcheck.core.workspace import CORPUS
from caribcheck.rendering.glossary import load_glossary

_CORPUS_FILE, _RECORD_SET = PurePosixPath(CORPUS).name, "claims"
_LICENCE = "No licence is granted: the words belong to their publishers. README.md gives the terms of each source."
_TERMS = """citeAs column equivalentProperty extract field fileObject fileProperty fileSet format includes isLiveDataset
    jsonPath key md5 parentField path recordSet references regex repeated replace samplingRate separator source subField
    transform"""
# The standard Croissant JSON-LD context. Readers require all of it inline.
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}
_DATA_TYPES = {
    pa.string(): "sc:Text",
    pa.int8(): "sc:Integer",
    pa.bool_(): "sc:Boolean",
    pa.timestamp("us", tz="UTC"): "sc:DateTime",
}


def build_croissant(corpus_file: Path, release: Mapping[str, Any], summary: str, languages: Sequence[str]) -> str:
    with corpus_file.open("rb") as stream:
        sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
    file_object = {
        "@type": "cr:FileObject",
        "@id": _CORPUS_FILE,
        "name": _CORPUS_FILE,
        "contentUrl": _CORPUS_FILE,
        "contentSize": f"{corpus_file.stat().st_size} B",
        "encodingFormat": "application/x-parquet",
        "sha256": sha256,
    }
    record_set = {
        "@type": "cr:RecordSet",
        "@id": _RECORD_SET,
        "name": _RECORD_SET,
        "key": {"@id": f"{_RECORD_SET}/id"},
        "field": [_describe_field(column) for column in pq.read_schema(corpus_file)],
    }
    name = "caribcheck-sample" if release["sample"] else "caribcheck"
    dataset = {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": name,
        "description": summary,
        "version": f"{release['tag'].rpartition('v')[2]}.0.0",
        "citeAs": f"@misc{{{name}, title = {{{name}: claims from the Caribbean}}, note = {{{release['tag']}}}}}",
        "license": _LICENCE,
        "inLanguage": list(languages),
        "distribution": [file_object],
        "recordSet": [record_set],
    }
    return json.dumps(dataset, indent=2, ensure_ascii=False) + "\n"


def _describe_field(column: pa.Field) -> dict[str, Any]:
    is_repeated = pa.types.is_list(column.type)
    return {
        "@type": "cr:Field",
        "@id": f"{_RECORD_SET}/{column.name}",
        "name": column.name,
        "description": load_glossary()["columns"][column.name],
        "dataType": _DATA_TYPES[column.type.value_type if is_repeated else column.type],
        **({"repeated": True} if is_repeated else {}),
        "source": {"fileObject": {"@id": _CORPUS_FILE}, "extract": {"column": column.name}},
    }
