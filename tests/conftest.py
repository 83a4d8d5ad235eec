import os
import runpy
from pathlib import Path

import pytest
from hypothesis import settings

from caribcheck.pipeline.processes import prepare_environment

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

GUARD_DIR = Path(__file__).with_name("guard")
_guard = runpy.run_path(str(GUARD_DIR / "sitecustomize.py"))
prepare_environment()
os.environ |= {"CARIBCHECK_OFFLINE": "1", "PYTHONPATH": str(GUARD_DIR)}
# The tests have no Git identity, as on a fresh machine.
os.environ |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
for name in [name for name in os.environ if name.startswith(("GIT_AUTHOR", "GIT_COMMITTER", "CARIBCHECK_GOOGLE"))]:
    del os.environ[name]


def _get_directory_or_skip(variable, description):
    path = os.environ.get(variable)
    if not path or not Path(path).is_dir():
        pytest.skip(f"{variable} is not set to a directory of {description}")
    return Path(path).resolve()


@pytest.fixture(scope="session")
def real_data():
    return _get_directory_or_skip("CARIBCHECK_DATASETS", "real data sets")


@pytest.fixture(scope="session")
def real_pages():
    return _get_directory_or_skip("CARIBCHECK_TEST_PAGES", "real saved pages")


@pytest.fixture
def host_filter():
    return _guard["is_allowed_host"]


@pytest.fixture
def harness(tmp_path):
    """A new non-sample workspace with no data sets and no crawl delay."""
    from tests.support.harness import WorkspaceHarness

    harness = WorkspaceHarness.create_workspace(tmp_path / "workspace")
    return harness.set_params(datasets=[], crawl={"delay": 0, "timeout": 5})


@pytest.fixture
def site_factory():
    """A factory that starts fake sites on loopback."""
    from tests.support.fake_site import FakeSite

    sites = []

    def start_site(**options):
        sites.append(FakeSite(**options))
        return sites[-1]

    yield start_site
    for site in sites:
        site.close()


def pytest_collection_modifyitems(items):
    """Schedules the slowest files first, so that no worker is still running one after the others have finished."""
    slowest_files = ("test_cluster", "test_scheduler", "test_faults", "test_sample_pipeline")
    items.sort(key=lambda item: item.path.stem not in slowest_files)
