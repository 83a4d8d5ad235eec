"""The pipeline's steps: the crawl, the stages of dvc.yaml, and the release and promote steps."""

from typing import NamedTuple

import yaml

from caribcheck.core.errors import PermanentError
from caribcheck.core.workspace import PIPELINE, Workspace

CRAWL, FINGERPRINT, RELEASE, PROMOTE = "crawl", "fingerprint", "release", "promote"
_VALIDATION_STAGE = "validate"


class PipelineSteps(NamedTuple):
    """Stage descriptions by name. `curation` ends with the validate stage, and `training` has the later stages."""

    curation: dict[str, str]
    training: dict[str, str]

    def list_names(self) -> list[str]:
        return [CRAWL, *self.curation, RELEASE, *self.training, PROMOTE]


def read_steps(workspace: Workspace) -> PipelineSteps:
    try:
        stages = yaml.safe_load((workspace / PIPELINE).read_bytes())["stages"]
        descriptions = [(name, stage.get("desc", "")) for name, stage in stages.items()]
        training_start = list(stages).index(_VALIDATION_STAGE) + 1
    except (yaml.YAMLError, LookupError, TypeError, AttributeError, ValueError) as error:
        raise PermanentError(f"{PIPELINE} does not define caribcheck's stages: {error}") from error
    return PipelineSteps(dict(descriptions[:training_start]), dict(descriptions[training_start:]))
