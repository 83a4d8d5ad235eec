"""Creates a workspace."""

from pathlib import Path

from ruamel.yaml import YAML

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.format_versions import require_supported_formats
from caribcheck.core.params import load_params
from caribcheck.core.workspace import PARAMS, PIPELINE, RAW, SOURCES, Workspace
from caribcheck.crawlers.sample.pages import NOTICE, build_declarations
from caribcheck.pipeline.migrations import upgrade_workspace
from caribcheck.storage.allowlist import format_ignore_rules
from caribcheck.storage.git import Git

_COPIED_FILES = (PIPELINE, PARAMS, SOURCES, ".dvc/config", "data/README.md")
_APPENDED_FILES = (".gitignore", ".dvcignore")
_SAMPLE_TRANSLATOR = "google/flan-t5-base"


def initialise_workspace(directory: Path, sample: bool) -> list[str]:
    """Creates or upgrades a workspace without overwriting user files. Returns messages for the user."""
    workspace = Workspace(directory.resolve())
    description = f"the {'sample ' * sample}workspace {workspace.root}"
    if workspace.exists():
        if load_params(workspace).sample != sample:
            kind, command = ("real", "init") if sample else ("sample", "init --sample")
            raise CaribcheckError(f"{workspace.root} is already a {kind} workspace: `{command}` upgrades it")
        require_supported_formats(workspace)
        with workspace.acquire_lock():
            return [f"Kept {description}", *upgrade_workspace(workspace, _get_template_directory(), sample)]
    if existing_files := [name for name in _COPIED_FILES if (workspace / name).exists()]:
        raise CaribcheckError(f"{workspace.root} already has {', '.join(existing_files)}: choose another directory")
    (workspace / RAW).mkdir(parents=True, exist_ok=True)
    git = Git(workspace.root)
    git.init_repository()
    # Only new files are committed: an existing file may contain the user's uncommitted changes.
    new_files = [name for name in (*_COPIED_FILES, *_APPENDED_FILES) if not (workspace / name).exists()]
    contents = {name: (_get_template_directory() / name).read_bytes() for name in (*_COPIED_FILES, ".dvcignore")}
    for name, content in (contents | {".gitignore": format_ignore_rules().encode()}).items():
        (workspace / name).parent.mkdir(exist_ok=True)
        with (workspace / name).open("ab") as file:
            file.write((b"" if name in new_files else b"\n") + content)
    if sample:
        _configure_sample(workspace)
    workspace.restrict_private_dirs()
    git.commit_paths(new_files, "Make a caribcheck workspace")
    return [f"Made {description}"]


def _get_template_directory() -> Path:
    """Returns the directory of the workspace template: the wheel's packaged copy, or the checkout's root."""
    packaged_dir = Path(__file__).parents[1] / "template"
    return packaged_dir if packaged_dir.exists() else Path(__file__).parents[2]


def _configure_sample(workspace: Workspace) -> None:
    yaml = YAML()
    params = yaml.load(workspace / PARAMS)
    params["sample"] = True
    params["datasets"].clear()
    params["creoles"].clear()
    # A single translator needs one download, and gives the same translations on every machine.
    for language, model_names in list(params["translators"].items()):
        if _SAMPLE_TRANSLATOR in model_names:
            params["translators"][language] = [_SAMPLE_TRANSLATOR]
        else:
            del params["translators"][language]
    params["crawl"].update(first=100, delay=0)
    yaml.dump(params, workspace / PARAMS)
    with (workspace / SOURCES).open("w", encoding="utf-8") as file:
        file.write(f"# {NOTICE}\n")
        yaml.dump(build_declarations(), file)
