"""Resolves a model id, `NAME` or `NAME@REVISION`, to a commit on the model hub. Default models are pinned here."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from caribcheck.nlp.inference.hub_errors import wrap_hub_errors

# Shipped weights and thresholds are fitted to this encoder, regardless of `duplicates.encoder` in params.yaml.
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The base of the pair model's adapter.
PAIR_MODEL = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"

# Detectors and creole students saved by 0.4.0 record no revision, so changing a commit needs a migration for them.
DEFAULT_REVISIONS = {
    ENCODER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    PAIR_MODEL: "1427fd652930e4ba29e8149678df786c240d8825",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
}


class HubModel(NamedTuple):
    name: str
    revision: str

    def __str__(self) -> str:
        return f"{self.name}@{self.revision}"


def split_model_id(model_id: str) -> tuple[str, str | None]:
    """Returns the name, and the revision if `model_id` has one."""
    name, _, revision = model_id.partition("@")
    return name, revision or None


def resolve_model(model_id: str, error_prefix: str = "") -> HubModel:
    """Returns the model at a commit. A branch or tag resolves from the local hub cache, or else from the hub."""
    name, revision = split_model_id(model_id)
    revision = revision or DEFAULT_REVISIONS.get(name, "main")
    if re.fullmatch("[0-9a-f]{40}", revision):
        return HubModel(name, revision)
    from huggingface_hub import hf_hub_download  # Slow to import, and a pinned model does not need it.
    from huggingface_hub.errors import LocalEntryNotFoundError

    with wrap_hub_errors(error_prefix or f"could not get the model {model_id} from the model hub"):
        # The hub client stores a file in a directory named after its commit.
        with suppress(LocalEntryNotFoundError):
            config_path = hf_hub_download(name, "config.json", revision=revision, local_files_only=True)
            return HubModel(name, Path(config_path).parent.name)
        return HubModel(name, Path(hf_hub_download(name, "config.json", revision=revision)).parent.name)


def is_same_model(left_id: str, right_id: str) -> bool:
    """Returns whether both ids resolve to the same commit of the same model."""
    if split_model_id(left_id)[0] != split_model_id(right_id)[0]:
        return False
    return left_id == right_id or resolve_model(left_id) == resolve_model(right_id)
