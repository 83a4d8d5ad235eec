"""Row and pagination models shared by search and review."""

from datetime import datetime
from typing import Any, TypeVar

import pandas as pd
import pyarrow as pa
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from caribcheck.core.errors import CaribcheckError
from caribcheck.rendering.glossary import load_glossary

ModelT = TypeVar("ModelT", bound=BaseModel)
_MAX_PER_PAGE = 500


class RequestError(CaribcheckError):
    """The request is invalid; the workspace is not the cause."""


def _add_column_descriptions(schema: dict[str, Any]) -> None:
    for name, property_schema in schema["properties"].items():
        property_schema["description"] = load_glossary()["columns"][name]


class Row(BaseModel):
    """A claim or a headline, with its label and label basis."""

    model_config = ConfigDict(json_schema_extra=_add_column_descriptions)

    id: str
    text: str
    language: str | None
    text_en: str | None
    translator: str | None
    rating: str | None
    verdict: str | None
    label: int | None
    label_basis: str | None
    needs_review: bool
    source: str
    url: str | None
    published: datetime | None
    territories: list[str]
    topics: list[str]
    cluster: str


class Page(BaseModel):
    total: int = Field(description="The row count across all pages.")
    page: int
    pages: int


class Pagination(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    page: int = Field(1, ge=1, le=10**9, description="A page after the last is empty.")
    per_page: int = Field(20, ge=1, le=_MAX_PER_PAGE)

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_values(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Drops empty values, which HTML forms submit for unfilled fields."""
        return {name: value for name, value in values.items() if value not in ("", None)}

    @property
    def row_slice(self) -> slice:
        return slice((self.page - 1) * self.per_page, self.page * self.per_page)

    def get_page_fields(self, row_count: int) -> dict[str, int]:
        return {"total": row_count, "page": self.page, "pages": -(-row_count // self.per_page)}


def to_rows(claims: pd.DataFrame) -> list[Row]:
    return [Row(**row) for row in pa.Table.from_pandas(claims, preserve_index=False).to_pylist()]


def parse_request(model_class: type[ModelT], values: dict[str, Any]) -> ModelT:
    try:
        return model_class.model_validate(values)
    except ValidationError as error:
        raise RequestError(format_validation_errors(error.errors())) from error


def format_validation_errors(errors: Any) -> str:
    """Formats the first three pydantic `errors` as one line, without the input values."""
    details = ((".".join(map(str, error["loc"])), error["msg"].removeprefix("Value error, ")) for error in errors[:3])
    return "; ".join(f"{location[:50]}: {message}" if location else message for location, message in details)
