"""Upgrades the workspace files of earlier releases, and reads what those releases stored in another layout."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from caribcheck.core.atomic_io import write_atomically
from caribcheck.core.config import read_yaml_mapping
from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.core.params import Params, load_params
from caribcheck.core.pipeline_steps import read_steps
from caribcheck.core.workspace import PARAMS, PIPELINE, Workspace

# The SHA-256 of each earlier release's dvc.yaml.
_RELEASES_BY_HASH = {
    "62f81b814e33d9f0295520180b21be31507d7ee54f88ef49adcf9534859abcea": "0.1.0",
    "29d5605f4833d217332013afcccfa539220b4f5763999f900eca8f0a2966e505": "0.2.0",
}


def upgrade_workspace(workspace: Workspace, template: Path, sample: bool) -> Iterator[str]:
    """Yields messages about the changes made and the manual steps that remain. The next release commits the files."""
    release = _RELEASES_BY_HASH.get(hashlib.sha256((workspace / PIPELINE).read_bytes()).hexdigest())
    existing_steps = read_steps(workspace).list_names()
    missing_steps = [step for step in read_steps(Workspace(template)).list_names() if step not in existing_steps]
    # The parameter is added first: DVC fails on a stage whose parameter is missing.
    if _add_creoles_parameter(workspace, template, sample):
        yield f"Added `creoles` to {PARAMS}"
    if release and (workspace / PIPELINE).read_bytes() != (template / PIPELINE).read_bytes():
        with write_atomically(workspace / PIPELINE) as temporary_path:
            temporary_path.write_bytes((template / PIPELINE).read_bytes())
        additions = f". The next run adds: {', '.join(missing_steps)}" if missing_steps else ""
        yield f"Replaced the {PIPELINE} of version {release}{additions}"
    elif missing_steps:
        yield (
            f"{PIPELINE} has been edited, so it was not replaced. It works without these missing stages: "
            f"{', '.join(missing_steps)}. To add them, merge your edits with {template / PIPELINE}"
        )
    if missing_steps:
        yield from _suggest_detector_settings(load_params(workspace), load_params(Workspace(template)))


def read_model_card(path: Path, tag: str) -> str:
    """Returns a placeholder for a model that was promoted by a release without model cards."""
    return path.read_text(encoding="utf-8") if path.exists() else f"# {tag}\n\nIt was promoted without a card.\n"


def _suggest_detector_settings(params: Params, default_params: Params) -> Iterator[str]:
    """Yields advice without changing the user's settings. With the earlier defaults, promotion may always fail."""
    suggestions = []
    if params.train.model != default_params.train.model:
        suggestions.append(f"set `train` to {{model: {default_params.train.model}, seed: 0}}")
    dataset_names = {dataset.name for dataset in params.datasets}
    missing_datasets = [dataset.name for dataset in default_params.datasets if dataset.name not in dataset_names]
    if missing_datasets and not params.sample:
        suggestions.append(f"add {', '.join(missing_datasets)} to `datasets`")
    if suggestions:
        yield f"To use the current default detector, {' and '.join(suggestions)} in {PARAMS}"


def _add_creoles_parameter(workspace: Workspace, template: Path, sample: bool) -> bool:
    """Appends `creoles` to params.yaml, preserving the existing text. Returns False if the key already exists."""
    if "creoles" in read_yaml_mapping(workspace / PARAMS):
        return False
    line = f"creoles: [{'' if sample else ', '.join(read_yaml_mapping(template / PARAMS)['creoles'])}]"
    appended_text = f"\n# Public parallel corpora that the creole encoders are trained on.\n{line}\n"
    with write_atomically(workspace / PARAMS) as temporary_path:
        temporary_path.write_bytes((workspace / PARAMS).read_bytes() + appended_text.encode())
        try:
            read_yaml_mapping(temporary_path)
        except CaribcheckError as error:
            raise PermanentError(f"cannot append to {PARAMS}: add `{line}` manually, then try again") from error
    return True
