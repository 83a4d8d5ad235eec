import pytest
import skops.io
from sklearn.datasets import load_files
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.preprocessing import FunctionTransformer

from caribcheck.core.errors import CaribcheckError
from caribcheck.training.detector import Settings
from caribcheck.training.models import estimator
from caribcheck.training.models.forest import Forest


def round_trip_estimator(fitted_estimator, directory):
    skops.io.dump(fitted_estimator, directory / "estimator.skops")
    Forest("rf", Settings(), None).read(directory)


def test_load_accepts_scoring_functions_and_rejects_file_readers(tmp_path):
    round_trip_estimator(SelectKBest(chi2), tmp_path)
    with pytest.raises(CaribcheckError, match=r"untrusted types: \S+load_files;"):
        round_trip_estimator(FunctionTransformer(load_files), tmp_path)


@pytest.mark.parametrize("imported_name", ["Path", "np", "resolve_name"])
def test_imports_of_trusted_module_are_untrusted(imported_name):
    assert hasattr(estimator, imported_name) and not estimator._is_trusted_type(f"{estimator.__name__}.{imported_name}")
