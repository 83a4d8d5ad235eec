"""The schema of params.yaml."""

from typing import Annotated, Any, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, field_validator, model_validator

from caribcheck.core.config import ConfigModel, parse_config, read_yaml_mapping
from caribcheck.core.workspace import PARAMS, Workspace

# Keys of `check` that earlier releases wrote. They are ignored, so that those files load without an edit.
_RETIRED_CHECK_KEYS = ("reranker", "paraphrase")


class CrawlParams(ConfigModel):
    first: PositiveInt
    limit: PositiveInt
    delay: NonNegativeFloat
    timeout: float = Field(gt=0)
    # Seconds per source and crawl.
    time_budget: float = Field(600, gt=0, allow_inf_nan=False)


class DatasetParams(ConfigModel):
    name: str
    rows: PositiveInt | None = None
    redistribute: bool = False


class DuplicateParams(ConfigModel):
    encoder: str


class SplitParams(ConfigModel):
    validation: float = Field(gt=0, lt=0.5)
    test: float = Field(gt=0, lt=0.5)


class TrainParams(ConfigModel):
    model: str
    seed: NonNegativeInt
    # None selects the model's default.
    epochs: PositiveInt | None = None
    batch_size: PositiveInt | None = None
    learning_rate: float | None = Field(None, gt=0)
    max_tokens: int | None = Field(None, ge=8, le=512)
    balanced: bool | None = None
    # For the models that use word vectors, in order of preference.
    word_vectors: list[str] = Field(["glove.6B.100d", "en_core_web_md"], min_length=1)

    @field_validator("word_vectors", mode="before")
    @classmethod
    def _wrap_single_name(cls, names: Any) -> Any:
        return [names] if isinstance(names, str) else names


class CheckParams(ConfigModel):
    entailment: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"

    @model_validator(mode="before")
    @classmethod
    def _drop_retired_keys(cls, values: Any) -> Any:
        if isinstance(values, dict):
            return {key: value for key, value in values.items() if key not in _RETIRED_CHECK_KEYS}
        return values


class Params(ConfigModel):
    sample: bool
    crawl: CrawlParams
    datasets: list[DatasetParams]
    translators: dict[str, Annotated[list[str], Field(min_length=1)]]
    duplicates: DuplicateParams
    split: SplitParams
    train: TrainParams
    check: CheckParams = CheckParams()
    # The data sets whose sentence pairs adapt the encoder to the creoles. None selects all known data sets.
    creoles: list[str] | None = None
    # Claims to track after each release.
    rumours: list[str] = Field(default_factory=list)

    @field_validator("datasets", mode="before")
    @classmethod
    def _expand_names(cls, entries: Any) -> Any:
        if entries is None or isinstance(entries, list):
            return [{"name": entry} if isinstance(entry, str) else entry for entry in entries or []]
        return entries

    @field_validator("rumours", mode="before")
    @classmethod
    def _default_null_rumours(cls, rumours: Any) -> Any:
        return rumours or []

    @field_validator("translators", mode="before")
    @classmethod
    def _default_null_translators(cls, translators: Any) -> Any:
        return translators or {}

    @model_validator(mode="after")
    def _reject_datasets_in_sample(self) -> Self:
        if self.sample and self.datasets:
            raise ValueError("`datasets` must be empty in a sample workspace: create another with `caribcheck init`")
        return self


def load_params(workspace: Workspace) -> Params:
    return parse_config(Params, read_yaml_mapping(workspace / PARAMS), PARAMS)
