"""Tests the installed package. Each install has its own virtual environment, which shares only the dependencies."""

import shutil
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.support.harness import REPO_ROOT, WorkspaceHarness, run_command

pytestmark = pytest.mark.slow
LINKED_DIRECTORIES = ("crawlers", "dags", "training", "transforms")
USER_MODULES = ("checking", "corpus", "crawlers", "experiments", "training", "transforms")
USER_SCRIPT = f"""
from caribcheck import Checker
import caribcheck.crawlers.registry, caribcheck.training.registry, caribcheck.transforms.label.stage
import dags.user_dag, {", ".join(USER_MODULES)}
print(*(module.__file__ for module in (caribcheck, dags.user_dag, {", ".join(USER_MODULES)})), sep="\\n")
"""


def install_package(venv_dir, source):
    """Installs `source` into a new virtual environment, and returns its site-packages directory."""
    venv.create(venv_dir, symlinks=True)
    (site_packages,) = venv_dir.glob("lib/*/site-packages")
    # A .pth entry exposes the directory's packages, but not its own .pth files, such as the editable install's.
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    offline_options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--no-compile"]
    run_command(venv_dir / "bin/python", "-m", "pip", "install", *offline_options, source)
    return site_packages


def build_wheel(source_dir, output_dir, *options):
    """Builds from an sdist of `source_dir`, or directly if `options` has --wheel."""
    run_command(sys.executable, "-m", "build", "--no-isolation", *options, "--outdir", output_dir, source_dir)
    return next(output_dir.glob("*.whl"))


def read_wheel(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if ".dist-info/" not in name}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A Git repository with one commit of the working tree, so that uncommitted changes are tested too."""
    if not (REPO_ROOT / ".git").exists():
        pytest.skip(f"{REPO_ROOT} is not a Git checkout")
    root = tmp_path_factory.mktemp("checkout")
    listing = run_command("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=REPO_ROOT).stdout
    for path in filter(None, listing.split("\0")):
        if (REPO_ROOT / path).exists():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPO_ROOT / path, root / path, follow_symlinks=False)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "--message", "Snapshot"]):
        run_command("git", *arguments, cwd=root)
    return root


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    return build_wheel(checkout, tmp_path_factory.mktemp("wheel"), "--wheel")


def test_wheel_has_one_top_level_package_with_all_source_and_data_files(checkout, wheel):
    listing = run_command("git", "ls-files", "-z", "caribcheck", *LINKED_DIRECTORIES, cwd=checkout).stdout
    source_files = [path for path in listing.split("\0") if (checkout / path).is_file()]
    expected = {
        f"caribcheck/{path.removeprefix('caribcheck/')}": (checkout / path).read_bytes() for path in source_files
    }
    for path in (
        "dvc.yaml",
        "params.yaml",
        "sources.yaml",
        "data/README.md",
        ".dvc/config",
        ".dvcignore",
    ):
        expected[f"caribcheck/template/{path}"] = (checkout / path).read_bytes()
    files = read_wheel(wheel)
    assert "caribcheck/dags/curate.py" in files
    assert files.keys() == expected.keys()
    assert [path for path in files if files[path] != expected[path]] == []


def test_wheel_built_from_the_sdist_is_identical(checkout, wheel, tmp_path):
    assert read_wheel(build_wheel(checkout, tmp_path)) == read_wheel(wheel)


def test_install_from_git_has_the_files_of_the_wheel(checkout, wheel, tmp_path):
    site_packages = install_package(tmp_path, f"git+{checkout.as_uri()}")
    assert {path.name for path in site_packages.iterdir() if path.suffix not in (".pth", ".dist-info")} == {
        "caribcheck"
    }
    assert not any(path.is_symlink() for path in site_packages.rglob("*"))
    assert [
        member for member, content in read_wheel(wheel).items() if (site_packages / member).read_bytes() != content
    ] == []
    assert "check" in run_command(tmp_path / "bin/caribcheck", "--help", cwd=tmp_path).stdout
    _, version = run_command(tmp_path / "bin/caribcheck", "--version", cwd=tmp_path).stdout.split()
    assert (site_packages / f"caribcheck-{version}.dist-info").is_dir()


def test_user_modules_neither_shadow_nor_are_shadowed_by_the_package(wheel, tmp_path):
    site_packages = install_package(tmp_path / "venv", wheel)
    # Without __init__.py, `dags` is a namespace package, which any installed package of that name would shadow.
    (tmp_path / "dags").mkdir()
    user_files = [tmp_path / f"{name}.py" for name in ("dags/user_dag", *USER_MODULES)]
    for path in user_files:
        path.touch()
    (tmp_path / "script.py").write_text(USER_SCRIPT)
    output = run_command(tmp_path / "venv/bin/python", tmp_path / "script.py", cwd=tmp_path).stdout
    assert output.splitlines() == [str(path) for path in (site_packages / "caribcheck/__init__.py", *user_files)]


def test_dvc_runs_in_a_checkout_with_symlinks(checkout, tmp_path):
    run_command("git", "clone", checkout, tmp_path / "clone")
    harness = WorkspaceHarness(tmp_path / "clone")
    assert "Running stage 'fingerprint'" in harness.run_dvc("repro", "fingerprint")
    assert "fingerprint" in harness.run_dvc("status", "--json")


def test_install_runs_the_sample_outside_the_checkout(tmp_path, wheel):
    site_packages = install_package(venv_dir := tmp_path / "venv", wheel)
    workspace = tmp_path / "sample"
    run_command(venv_dir / "bin/caribcheck", "-C", workspace, "init", "--sample")
    WorkspaceHarness(workspace).set_params(translators={})
    output = run_command(venv_dir / "bin/caribcheck", "run", cwd=workspace).stdout
    assert "corpus-v1 (new)" in output and "PR-AUC" in output
    # These need the weights and tables that ship in the package.
    check_output = run_command(
        venv_dir / "bin/caribcheck", "check", "The moon is cheese", "--json", cwd=workspace
    ).stdout
    assert "risk" in check_output

    with (site_packages / "caribcheck/transforms/dedupe/stage.py").open("a") as source_file:
        source_file.write("CHANGED = True\n")
    output = run_command(venv_dir / "bin/caribcheck", "run", "--no-crawl", "--until", "release", cwd=workspace).stdout
    assert [line.split()[0] for line in output.splitlines() if line.endswith(" s")] == ["dedupe"]
    shutil.rmtree(workspace)
