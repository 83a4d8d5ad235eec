"""Fixtures for the tests of remotes, pruning and purging."""

import shutil

import pytest

from caribcheck.core.workspace import Workspace
from caribcheck.storage.remote_setup import set_remotes
from tests.support.releases import create_released_workspace


@pytest.fixture(scope="module")
def template_workspace(tmp_path_factory):
    return create_released_workspace(tmp_path_factory.mktemp("remotes"))


@pytest.fixture
def workspace(template_workspace, tmp_path):
    """A workspace with two releases and a model in the default remotes."""
    return Workspace(shutil.copytree(template_workspace.root, tmp_path / "workspace"))


@pytest.fixture
def pushed_workspace(workspace, tmp_path):
    set_remotes(workspace, *(str(tmp_path / name) for name in ("public", "private", "host.git")))
    return workspace
