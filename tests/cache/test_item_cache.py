"""Tests of the item cache: misses, eviction and recovery from corruption."""

import resource
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from caribcheck.cache.item_cache import ItemCache, prune_cache
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log

KEYS = [f"claim {number}" for number in range(200)]
VALUES = {key: [key.upper() * 5] for key in KEYS}


@pytest.fixture
def warnings(monkeypatch):
    messages = []
    monkeypatch.setattr(log, "warning", lambda line, *values: messages.append(line % values))
    return messages


def get_cache_misses(cache, keys=KEYS):
    misses = []

    def compute_values(missing_keys):
        misses.extend(missing_keys)
        return ((key, VALUES[key]) for key in missing_keys)

    assert cache.get_or_compute(keys, compute_values) == {key: VALUES[key] for key in keys}
    return misses


def test_only_misses_are_computed_and_partial_results_survive_a_failure(tmp_path):
    def compute_value_then_fail(missing_keys):
        yield missing_keys[0], VALUES[missing_keys[0]]
        raise RuntimeError

    cache = ItemCache(tmp_path / "cache.sqlite", "one")
    with pytest.raises(RuntimeError):
        cache.get_or_compute(KEYS, compute_value_then_fail)
    assert get_cache_misses(cache, KEYS * 2) == KEYS[1:]
    assert get_cache_misses(cache) == []


def test_two_versions_of_each_kind_are_retained(tmp_path):
    path = tmp_path / "cache.sqlite"
    get_cache_misses(ItemCache(path, "other", kind="fr"))
    sizes = []
    for version in range(12):
        assert get_cache_misses(ItemCache(path, f"version {version}", kind="es")) == KEYS
        sizes.append(path.stat().st_size)
    assert max(sizes) < 1.5 * sizes[1]
    assert (
        get_cache_misses(ItemCache(path, "version 10", kind="es"))
        == get_cache_misses(ItemCache(path, "other", "fr"))
        == []
    )


def test_pruned_entries_are_erased_from_disk(tmp_path):
    cache = ItemCache(path := tmp_path / "cache.sqlite", "one")
    get_cache_misses(cache)
    assert b"CLAIM 199" in path.read_bytes()
    prune_cache(path, {cache: KEYS[:-1]})
    assert not any(b"CLAIM 199" in file.read_bytes() for file in tmp_path.iterdir())
    assert get_cache_misses(cache) == KEYS[-1:]


def test_corrupt_value_is_a_miss(tmp_path, warnings):
    get_cache_misses(ItemCache(path := tmp_path / "cache.sqlite", "one"))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE entries SET value = '[1]' WHERE CAST(value AS TEXT) LIKE '%CLAIM 19_CLAIM%'")
    assert get_cache_misses(ItemCache(path, "one")) == KEYS[190:]
    assert get_cache_misses(ItemCache(path, "one")) == []
    assert warnings == [f"  the cache {path} is corrupt; recomputing the lost entries"]


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 100) | st.integers(0, 45_000), st.binary(min_size=1, max_size=300), st.booleans())
def test_corruption_never_returns_a_wrong_value(tmp_path_factory, warnings, offset, random_bytes, truncate):
    get_cache_misses(ItemCache(path := tmp_path_factory.mktemp("corrupt") / "cache.sqlite", "one"))
    content = path.read_bytes()
    path.write_bytes(content[:offset] + random_bytes + (b"" if truncate else content[offset + len(random_bytes) :]))
    warnings.clear()
    get_cache_misses(ItemCache(path, "one"))
    assert len(warnings) <= 1
    get_cache_misses(ItemCache(path, "one"))
    assert get_cache_misses(ItemCache(path, "one")) == []


def test_full_disk_is_reported_and_entries_survive(tmp_path):
    cache = ItemCache(tmp_path / "cache.sqlite", "one")
    get_cache_misses(cache)
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(CaribcheckError, match="the disk is full"):
            cache.get_or_compute_bytes(["large"], lambda _: [("large", bytes(500_000))])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert get_cache_misses(cache) == []


def test_concurrent_cache_creation_succeeds(tmp_path):
    with ThreadPoolExecutor(6) as executor:
        list(
            executor.map(
                lambda offset: get_cache_misses(ItemCache(tmp_path / "c.sqlite", "one"), KEYS[offset::6]), range(6)
            )
        )
    assert get_cache_misses(ItemCache(tmp_path / "c.sqlite", "one")) == []
