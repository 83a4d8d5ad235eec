"""Runs Great Expectations suites, and writes their Data Docs."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import great_expectations as gx
import great_expectations.expectations as gxe
import pandas as pd
from great_expectations.data_context.types import base as gx_config
from great_expectations.execution_engine import pandas_execution_engine

from caribcheck.rendering.documents import DATA_DOCS_MARKER


class Suite(NamedTuple):
    # Must hold no private values, since Data Docs quote them.
    table: pd.DataFrame
    expectations: Iterable[gxe.Expectation]


class Failure(NamedTuple):
    message: str
    is_blocking: bool


def run_suites(suites: Mapping[str, Suite], data_docs_dir: Path) -> list[Failure]:
    # Disables the library's table fingerprint, which is unused here and takes longer than all the expectations.
    pandas_execution_engine.HASH_THRESHOLD = 0
    site = {
        "class_name": "SiteBuilder",
        "show_how_to_buttons": False,
        "store_backend": {"class_name": "TupleFilesystemStoreBackend", "base_directory": str(data_docs_dir)},
        "site_index_builder": {"class_name": "DefaultSiteIndexBuilder"},
    }
    config = gx_config.DataContextConfig(
        store_backend_defaults=gx_config.InMemoryStoreBackendDefaults(),
        data_docs_sites={"gate": site},
        analytics_enabled=False,
        progress_bars=gx_config.ProgressBarsConfig(globally=False),
    )
    context = gx.get_context(project_config=config, mode="ephemeral")
    data_source = context.data_sources.add_pandas("candidate")
    failures = []
    for name, (table, expectations) in suites.items():
        definition = gx.ValidationDefinition(
            name=name,
            data=data_source.add_dataframe_asset(name).add_batch_definition_whole_dataframe("all"),
            suite=context.suites.add(gx.ExpectationSuite(name, expectations=list(expectations))),
        )
        result = context.validation_definitions.add(definition).run(batch_parameters={"dataframe": table})
        failures += [_to_failure(validation) for validation in result.results if not validation.success]
    context.build_data_docs()
    (data_docs_dir / DATA_DOCS_MARKER).touch()
    return failures


def _to_failure(validation: Any) -> Failure:
    config = validation.expectation_config
    row_count = validation.result.get("unexpected_count")
    suffix = f" for {row_count} rows" if row_count else ""
    message = f"{config.type}({config.kwargs.get('column', '')}) failed{suffix}"
    return Failure(config.description or message, config.severity != "warning")
