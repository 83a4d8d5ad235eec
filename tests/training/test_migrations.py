"""Loading skops files that name classes and functions by their module paths of version 0.4.0."""

import io
import json
import sys
from pkgutil import resolve_name
from zipfile import ZipFile

import pytest
import skops.io

from caribcheck.core.errors import CaribcheckError
from caribcheck.training import migrations
from caribcheck.training.detector import Settings
from caribcheck.training.models import blend, svm
from caribcheck.training.models.forest import Forest

# A tuple, so that search and replace on module paths leaves it unchanged.
STORED_PACKAGE = ("training", "models")
EXPECTED_OBJECTS = {
    ("blend", "EvenTrees"): blend.BalancedExtraTrees,
    ("svm", "LatentVectors"): svm.LatentVectors,
    ("svm", "Margins"): svm.MarginClassifier,
    ("svm", "marks"): svm.extract_markers,
    ("svm", "stems"): svm.extract_stems,
}


def build_archive(module, name):
    schema = json.loads(ZipFile(io.BytesIO(skops.io.dumps(json.dumps))).read("schema.json"))
    schema |= {"__module__": ".".join((*STORED_PACKAGE, module)), "__class__": name}
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("schema.json", json.dumps(schema))
    return buffer.getvalue()


def load_archive(content, directory):
    (directory / "estimator.skops").write_bytes(content)
    detector = Forest("rf", Settings(), None)
    detector.read(directory)
    return detector._fitted_estimator


@pytest.mark.parametrize(("module", "name"), list(EXPECTED_OBJECTS))
def test_stored_name_loads_as_current_object(module, name, tmp_path):
    assert load_archive(build_archive(module, name), tmp_path) is EXPECTED_OBJECTS[module, name]


def test_table_lists_every_stored_name():
    resolved_objects = {
        tuple(stored_name.split(".")): resolve_name(f"{migrations.MODELS_PACKAGE}.{current_name}")
        for stored_name, current_name in migrations.STORED_NAMES.items()
    }
    assert resolved_objects == EXPECTED_OBJECTS


def test_unlisted_name_changes_package_without_import(monkeypatch):
    monkeypatch.setattr(migrations, "MODELS_PACKAGE", "moved")
    content = migrations.migrate_skops_archive(build_archive("tfidf", "tokenize"))
    assert skops.io.get_untrusted_types(data=content) == ["moved.tfidf.tokenize"] and "moved" not in sys.modules


def test_migrated_name_is_still_checked_for_trust(tmp_path):
    with pytest.raises(CaribcheckError, match="resolve_name"):
        load_archive(build_archive("estimator", "resolve_name"), tmp_path)


def test_archive_without_stored_names_is_unchanged():
    content = skops.io.dumps({"__module__": 1})
    assert migrations.migrate_skops_archive(content) is content
