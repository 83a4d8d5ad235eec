"""Loads the built-in source declarations and those of a workspace."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from caribcheck.core.config import parse_config, read_yaml_mapping
from caribcheck.core.errors import PermanentError
from caribcheck.core.params import load_params
from caribcheck.core.text.urls import get_host, is_in_domain, is_loopback
from caribcheck.core.workspace import SOURCES, Workspace, is_offline
from caribcheck.crawlers.source import GOOGLE_KEY_VARIABLE, Source, get_method_kind


def load_builtin_sources() -> dict[str, Source]:
    return _parse_declarations(_read_builtin_declarations())


def load_sources(workspace: Workspace, sample: bool) -> dict[str, Source]:
    """Returns the sources by name. Hosts must end in `.example` if `sample` is True, and must not otherwise."""
    declarations = {} if sample else _read_builtin_declarations()
    builtin_names = list(declarations)
    for name, overrides in read_yaml_mapping(workspace / SOURCES).items():
        if not isinstance(overrides, dict):
            raise PermanentError(f"{SOURCES}: {name}: expected `key: value` lines under the source's name")
        declarations[str(name)] = declarations.get(name, {}) | overrides
    sources = _parse_declarations(declarations)
    for source in sources.values():
        if source.name not in builtin_names and not (source.url or source.discovery or source.hosts):
            hint = "".join(f"; did you mean {match}?" for match in get_close_matches(source.name, builtin_names, 1))
            raise PermanentError(f"{SOURCES}: {source.name}: a new source needs a `url`{hint}")
        if any(is_in_domain(domain, "example") != sample for domain in source.domains):
            rule = "a sample workspace accepts only" if sample else "only a sample workspace accepts"
            raise PermanentError(f"{SOURCES}: {source.name}: {rule} hosts that end in .example")
    return sources


def load_sources_or_builtin(workspace: Workspace) -> dict[str, Source]:
    return load_sources(workspace, load_params(workspace).sample) if workspace.exists() else load_builtin_sources()


def get_skip_reason(source: Source, sample: bool, is_requested: bool = False) -> str | None:
    """Returns the reason that a crawl skips `source`, or None. `is_requested` is True if the user named it."""
    if not source.discovery and not source.url:
        return f"needs its `url` in {SOURCES}"
    if not source.enabled and not is_requested:
        return "not enabled"
    uses_only_google = {get_method_kind(method) for method in source.discovery} == {"google"}
    if uses_only_google and not os.environ.get(GOOGLE_KEY_VARIABLE):
        return f"needs {GOOGLE_KEY_VARIABLE}"
    if is_offline() and not sample and not any(is_loopback(get_host(url)) for url in source.declared_urls):
        return "CARIBCHECK_OFFLINE is set"
    return None


def find_source_for_url(url: str, sources: Iterable[Source]) -> Source | None:
    """Returns the source with the longest domain that matches the host of `url`, or None."""
    host = get_host(url)
    owners = [(len(domain), source) for source in sources for domain in source.domains if is_in_domain(host, domain)]
    return max(owners, key=lambda owner: owner[0])[1] if owners else None


def _read_builtin_declarations() -> dict[str, Any]:
    return read_yaml_mapping(Path(__file__).with_name("sources.yaml"))


def _parse_declarations(declarations: dict[str, Any]) -> dict[str, Source]:
    named_declarations = {name: {"title": name, **fields, "name": name} for name, fields in declarations.items()}
    return parse_config(dict[str, Source], named_declarations, SOURCES)
