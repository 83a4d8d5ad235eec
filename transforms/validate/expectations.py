"""Expectation suites for a release candidate: row-level rules, and drift from the previous release."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime

import great_expectations.expectations as gxe
import pandas as pd
from great_expectations.expectations.metadata_types import FailureSeverity

from caribcheck.core.parallel import map_parallel, split_into_batches
from caribcheck.core.records import schema
from caribcheck.core.records.schema import LABEL_BASES, LABEL_BY_VERDICT, ORIGINS, POOL_COLUMNS, SPLITS
from caribcheck.core.records.verdicts import VERDICTS
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.text.urls import is_sample_url
from caribcheck.nlp.dates import MIN_YEAR
from caribcheck.nlp.territories import get_territory_codes
from caribcheck.transforms.validate.drift import DriftMetric
from caribcheck.transforms.validate.suites import Suite

_ROWS_PER_JOB = 16384
# Data Docs quote failing values, and Airflow's viewers can read them. Every other column is masked.
_UNMASKED_COLUMNS = ("id", "language", "verdict", "label_basis", "cluster", "split", "split_group", "origin")


def has_valid_date(pool: pd.DataFrame) -> pd.Series:
    """Returns a mask of the rows whose date is null or plausible. 1970 is excluded as a zero timestamp."""
    dates, latest_date = pd.to_datetime(pool["published"], utc=True), datetime.now(UTC) + schema.MAX_FUTURE_OFFSET
    return dates.isna() | dates.between(datetime(MIN_YEAR, 1, 1, tzinfo=UTC), latest_date)


def build_drift_suite(metrics: Iterable[DriftMetric], accept_reason: str | None) -> Suite:
    """Builds a one-row suite with a column per metric. With `accept_reason`, every failure is only a warning."""
    values, expectations = {}, []
    for name, value, max_value, is_blocking in metrics:
        values[name] = [value]
        severity = FailureSeverity.CRITICAL if is_blocking and not accept_reason else FailureSeverity.WARNING
        text = f"{name}: {value:,}" if is_blocking else f"{name}: {value:.0%}"
        expectations.append(
            gxe.ExpectColumnMaxToBeBetween(column=name, max_value=max_value, severity=severity, description=text)
        )
    return Suite(pd.DataFrame(values), expectations)


def build_row_suite(pool: pd.DataFrame, previous_pool: pd.DataFrame, sample_mode: bool) -> Suite:
    """Adds a Boolean column per rule, true where the row satisfies it. Never null, since expectations skip nulls."""
    label, basis, split = pool["label"].fillna(-1), pool["label_basis"], pool["split"]
    expected_label = pool["verdict"].map(LABEL_BY_VERDICT).fillna(basis.map({"debunk": 1, "outlet": 0})).fillna(-1)
    is_translated, english_text = pool["translator"].notna(), pool["text_en"].fillna("").str.strip()
    split_ranks = {name: rank for rank, name in enumerate(SPLITS)}
    previous_rank = pool["id"].map(previous_pool.set_index("id")["split"].map(split_ranks)).astype(float)
    text_keys, is_sample_row = _map_texts(normalize_phrase, pool["text"]), _map_texts(is_sample_url, pool["url"])
    is_caribbean = pool["territories"].map(get_territory_codes().issuperset, na_action="ignore").eq(True)
    rules = {
        "label follows from its basis": (label == expected_label) & (basis.notna() | (label == -1)),
        "fact-check has a link": (basis != "fact_checker") | pool["url"].notna(),
        "date is possible": has_valid_date(pool),
        "territories are Caribbean": is_caribbean,
        "English text is English or translated": pool["text_en"].notna()
        == (is_translated | (pool["language"] == "en")),
        "translation is not the original or empty": ~is_translated
        | ((english_text != pool["text"]) & (english_text != "")),
        "cluster is in one split": split.groupby(pool["cluster"], dropna=False).transform("nunique") == 1,
        "split group is in one split": split.groupby(pool["split_group"], dropna=False).transform("nunique") == 1,
        "normalized text is in one split": split.groupby(text_keys).transform("nunique") == 1,
        "no row moves to a less held-out split": ~(split.map(split_ranks).astype(float) < previous_rank),
        "sample and real rows are not mixed": is_sample_row == sample_mode,
    }
    return Suite(_mask_columns(pool).join(pd.DataFrame(rules).astype(bool)), _iter_expectations(list(rules)))


def _mask_columns(pool: pd.DataFrame) -> pd.DataFrame:
    """Keeps only whether a value is null and, of a URL, whether it has a web scheme."""
    masked_columns = pool.drop(columns=list(_UNMASKED_COLUMNS)).notna().astype("boolean").replace(False, pd.NA)
    is_web_url = pool["url"].astype("str").str.startswith(("http://", "https://"))
    urls = is_web_url.map({True: "https://(masked)", False: "(masked)"}).where(pool["url"].notna())
    return pool.assign(**dict(masked_columns.items()) | {"url": urls})


def _map_texts(function: Callable[[str], object], texts: pd.Series) -> pd.Series:
    batches = split_into_batches(texts.fillna("").to_numpy(object).tolist(), _ROWS_PER_JOB)
    results = map_parallel(lambda batch: list(map(function, batch)), batches)
    return pd.Series([result for batch in results for result in batch], texts.index)


def _iter_expectations(rules: list[str]) -> Iterator[gxe.Expectation]:
    yield gxe.ExpectTableColumnsToMatchOrderedList(column_list=[*POOL_COLUMNS, *rules])
    yield gxe.ExpectColumnValuesToBeUnique(column="id")
    for column in ("id", "text", "language", "source", "territories", "cluster", "split", "origin", "redistribute"):
        yield gxe.ExpectColumnValuesToNotBeNull(column=column)
    for column, pattern in {"id": "^[0-9a-f]{16}$", "language": "^[a-z]{2,3}$", "url": "^https?://"}.items():
        yield gxe.ExpectColumnValuesToMatchRegex(column=column, regex=pattern)
    value_sets = {"verdict": VERDICTS, "label_basis": LABEL_BASES, "split": SPLITS, "origin": ORIGINS}
    for column, values in (value_sets | dict.fromkeys(rules, (True,))).items():
        yield gxe.ExpectColumnValuesToBeInSet(column=column, value_set=list(values))
