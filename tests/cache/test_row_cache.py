from caribcheck.cache.row_cache import RowCache
from caribcheck.core.progress import log
from caribcheck.core.workspace import Workspace


def test_row_cache_recomputes_new_corrupt_and_outdated_rows(tmp_path, monkeypatch):
    def get_cache_misses(*texts, cache_version="one"):
        def uppercase_rows(rows):
            misses.extend(text for (text,) in rows)
            return [(text and text.upper(), len(text or "")) for (text,) in rows]

        misses = []
        results = RowCache(Workspace(tmp_path)).map_batches(
            "uppercase", uppercase_rows, [(text,) for text in texts], cache_version
        )
        assert results == [(text and text.upper(), len(text or "")) for text in texts]
        return misses

    warnings = []
    monkeypatch.setattr(log, "warning", lambda *line: warnings.append(line))
    assert get_cache_misses(None) == [None]
    assert get_cache_misses("a", None, "None") == ["a", "None"]
    assert get_cache_misses("b", "a", "a") == ["b"]
    assert get_cache_misses("a") == [] and get_cache_misses("a", "b") == ["b"]
    assert get_cache_misses("a", "b", cache_version="two") == ["a", "b"] and not warnings
    (file,) = tmp_path.rglob("*.memo")
    for mutate_bytes in (
        lambda content: content[:-9] + b"?" + content[-8:],
        lambda content: content[:200],
        lambda _: b"",
    ):
        file.write_bytes(mutate_bytes(file.read_bytes()))
        assert get_cache_misses("a", "b", cache_version="two") == ["a", "b"]
    assert len(warnings) == 3
    assert get_cache_misses() == [] and not file.exists()
